import type { ReactNode } from "react";
import type { ProcessActionReview } from "../../../../../shared/contracts/app/processes.ts";
import { useTexts } from "../../../language/index.ts";
import { ActionReview, JobSummary } from "../../processes/index.ts";
import type { ReviewViewProps } from "../review-view.ts";
import { useSubject } from "../use-subject.ts";
import { texts } from "./texts.ts";

export function ProcessActionView({ proposal, review, decisionBar }: ReviewViewProps<ProcessActionReview>): ReactNode {
  const t = useTexts(texts);
  const subjectOf = useSubject();
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section className="process-action" aria-label={subjectOf(proposal)} tabIndex={0}>
        <div className="stack">
          {proposal.result && <JobSummary id={String(proposal.result.entityId)} />}
          <div className="card stack">
            {proposal.connectionName !== null && (
              <div>
                <h2 className="detail">{t.summary}</h2>
                <p className="process-action-summary">{proposal.summary}</p>
              </div>
            )}
            <ActionReview review={review} />
          </div>
        </div>
      </section>
      {decisionBar({ approval: {}, hint: t.hint(review.items.length) })}
    </>
  );
}
