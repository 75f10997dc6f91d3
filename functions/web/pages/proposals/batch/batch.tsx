import type { ReactNode } from "react";
import type { BatchReview } from "../../../../../shared/contracts/app/batches.ts";
import { useTexts } from "../../../language/index.ts";
import { batchTexts, ProposedBatch } from "../../batches/index.ts";
import type { ReviewViewProps } from "../review-view.ts";

export function BatchReviewView({ proposal, review, decisionBar }: ReviewViewProps<BatchReview>): ReactNode {
  const t = useTexts(batchTexts);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section className="process-action" aria-label={proposal.subject} tabIndex={0}>
        <div className="stack">
          <ProposedBatch proposal={proposal} review={review} />
        </div>
      </section>
      {decisionBar({ approval: {}, hint: t.approving(review.records, Boolean(review.settings.emailServer)) })}
    </>
  );
}
