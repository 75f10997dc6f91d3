import type { ReactNode } from "react";
import type { ApprovalRuleReview, ChangeKind } from "../../../../../shared/contracts/app/approval-rule.ts";
import { useTexts } from "../../../language/index.ts";
import { Notice } from "../../../ui/index.ts";
import type { ReviewViewProps } from "../../proposals/review-view.ts";
import { texts as proposalTexts } from "../../proposals/texts.ts";
import { AccountRow } from "./account.tsx";
import { texts } from "./texts.ts";

function Kinds({ title, kinds }: { title: string; kinds: ChangeKind[] }): ReactNode {
  const t = useTexts(texts);
  if (kinds.length === 0) return null;
  return (
    <div className="card stack tight">
      <h2>{title}</h2>
      {kinds.map((kind) => (
        <div key={kind}>
          <strong>{t.kinds[kind]}</strong>
          <p className="detail">{t.about[kind]}</p>
        </div>
      ))}
    </div>
  );
}

export function RuleChangeView({ proposal, review, decisionBar }: ReviewViewProps<ApprovalRuleReview>): ReactNode {
  const t = useTexts(texts);
  const { savesIt } = useTexts(proposalTexts);
  const { before, after, confirmed } = review;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section className="items-review" aria-label={t.title} tabIndex={0}>
        <div className="stack">
          {after.length === 0 && proposal.status === "pending" && <Notice tone="warning" title={t.switchedOff} />}
          <Kinds title={t.dropped} kinds={before.filter((kind) => !after.includes(kind))} />
          <Kinds title={t.added} kinds={after.filter((kind) => !before.includes(kind))} />
          {confirmed.length > 0 && (
            <div className="stack tight">
              <h2>{t.confirming}</h2>
              <p className="muted">{t.checkFirst}</p>
              <ul className="rows">
                {confirmed.map((account) => (
                  <AccountRow key={account.id} account={account} />
                ))}
              </ul>
            </div>
          )}
        </div>
      </section>
      {decisionBar({ approval: {}, hint: savesIt })}
    </>
  );
}
