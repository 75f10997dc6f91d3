import type { ReactNode } from "react";
import { useParams } from "wouter";
import type { ProposalView, Review } from "../../../../shared/contracts/app/proposals.ts";
import { useTexts } from "../../language/index.ts";
import { Loaded, useTitle } from "../../ui/index.ts";
import { RuleChangeView } from "../admin/approval/rule-change.tsx";
import { ConfigurationReviewView } from "../configuration/index.ts";
import { ImportReviewView } from "../transfer/index.ts";
import { BatchReviewView } from "./batch/batch.tsx";
import { ChangeSetView } from "./change-set/change-set.tsx";
import { DecisionBar } from "./decision-bar.tsx";
import { ItemPlace } from "./items/item-place.tsx";
import { Outcome } from "./outcome.tsx";
import { ProcessActionView } from "./process-action/index.ts";
import { useProposal } from "./queries.ts";
import { RemovalView } from "./removal.tsx";
import type { ReviewViewProps } from "./review-view.ts";
import { Origin, StatusBadge, TimeLeft } from "./status.tsx";
import { TemplateUpdate } from "./template-update/index.ts";
import { texts } from "./texts.ts";
import { useDecision } from "./use-decision.ts";
import { useSubject } from "./use-subject.ts";

function KindView({ review, ...frame }: ReviewViewProps<Review>): Exclude<ReactNode, undefined> {
  switch (review.kind) {
    case "configuration_change":
    case "configuration_version":
      return <ConfigurationReviewView review={review} {...frame} />;
    case "configuration_removal":
      return <RemovalView review={review} {...frame} />;
    case "approval_rule":
      return <RuleChangeView review={review} {...frame} />;
    case "batch":
      return <BatchReviewView review={review} {...frame} />;
    case "change_set":
      return <ChangeSetView review={review} {...frame} />;
    case "configuration_import":
      return <ImportReviewView review={review} {...frame} />;
    case "process_action":
      return <ProcessActionView review={review} {...frame} />;
    case "template_update":
      return <TemplateUpdate review={review} {...frame} />;
  }
}

export function ProposalScreen(): ReactNode {
  const t = useTexts(texts);
  const query = useProposal(useParams<{ id: string }>().id);
  const subjectOf = useSubject();
  useTitle(query.data ? `${t.kinds[query.data.kind]}: ${subjectOf(query.data)}` : t.proposal);
  return (
    <Loaded query={query} meanings={{ NOT_FOUND: t.notFound }}>
      {(proposal) => <Frame proposal={proposal} />}
    </Loaded>
  );
}

function placeOf(review: Review): { brandIdentifier: string | null; subTenant: string | null } | null {
  if (review.kind === "template_update") return review.template;
  if (review.kind === "configuration_removal") return review.item;
  if (review.kind !== "configuration_change" && review.kind !== "configuration_version") return null;
  const version = review.after ?? review.before;
  return version && { ...version, brandIdentifier: review.type.branded ? version.brandIdentifier : null };
}

/** Several items can share an identifier, so the heading says which one is meant. */
function Place({ review }: { review: Review }): ReactNode {
  const place = placeOf(review);
  return place && <ItemPlace brandIdentifier={place.brandIdentifier} subTenant={place.subTenant} />;
}

/** What all kinds share: the heading, the status, the outcome and the decision. */
function Frame({ proposal }: { proposal: ProposalView }): ReactNode {
  const subjectOf = useSubject();
  const decision = useDecision(proposal);
  const pending = proposal.status === "pending";
  return (
    <article className="proposal" data-kind={proposal.kind} data-pending={pending}>
      <div className="proposal-head">
        <h1>
          {subjectOf(proposal)} <Place review={proposal.review} />
        </h1>
        <p className="muted">
          <Origin proposal={proposal} />
        </p>
        <div className="proposal-state">
          {decision.status === "pending" && <TimeLeft expiresAt={proposal.expiresAt} />}
          <StatusBadge status={decision.status} firstApproval={proposal.firstApproval} />
        </div>
      </div>
      <Outcome proposal={proposal} decision={decision} />
      <KindView
        proposal={proposal}
        review={proposal.review}
        decisionBar={(readiness) => pending && <DecisionBar proposal={proposal} decision={decision} {...readiness} />}
      />
    </article>
  );
}
