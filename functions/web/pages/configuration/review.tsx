import type { ReactNode } from "react";
import type { ConfigurationReview } from "../../../../shared/contracts/app/configuration.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { ProposalReplay } from "../proposals/change-set/replay.tsx";
import { ItemsReview } from "../proposals/items/items-review.tsx";
import type { ReviewViewProps } from "../proposals/review-view.ts";
import { Notices } from "./notices.tsx";
import { ScheduledEffects } from "./scheduled-versions.tsx";
import { texts } from "./texts.ts";

export function ConfigurationReviewView({
  proposal,
  review,
  decisionBar,
}: ReviewViewProps<ConfigurationReview>): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  return (
    <ItemsReview proposal={proposal} decisionBar={decisionBar} hint={t.ready}>
      <div className="stack tight">
        <h2>{t.proposed[review.action](review.type.label.one[language], review.version ?? 0)}</h2>
        {proposal.summary && <p className="fact-text">{proposal.summary}</p>}
      </div>
      {proposal.status === "pending" && review.type.name !== "test_data" && <ProposalReplay id={proposal.id} />}
      <Notices notices={review.notices} />
      <ScheduledEffects type={review.type} effects={review.scheduled} />
    </ItemsReview>
  );
}
