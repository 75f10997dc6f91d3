import type { ReactNode } from "react";
import { Link } from "wouter";
import { configurationPaths } from "../../../../shared/contracts/app/configuration.ts";
import type { RemovalReview } from "../../../../shared/contracts/app/removal.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import type { ReviewViewProps } from "./review-view.ts";
import { texts } from "./texts.ts";

export function RemovalView({
  proposal,
  review: { action, item },
  decisionBar,
}: ReviewViewProps<RemovalReview>): ReactNode {
  const t = useTexts(texts);
  const name = `${item.label[useLanguage()]} ${item.identifier}`;
  const isGone = action === "delete" && proposal.status === "applied";
  return (
    <>
      <section className="items-review" aria-label={name}>
        <div className="card stack tight">
          <h2>{t.removals[action](name)}</h2>
          {!isGone && (
            <p>
              <Link href={configurationPaths.version(item.type, item.id)}>{t.showItem}</Link>
            </p>
          )}
        </div>
      </section>
      {decisionBar({ approval: {}, hint: t.savesIt })}
    </>
  );
}
