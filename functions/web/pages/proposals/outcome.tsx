import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import type { ProposalStatus, ProposalView } from "../../../../shared/contracts/app/proposals.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { ErrorNotice, ErrorWords, Notice } from "../../ui/index.ts";
import { statusTones } from "./status.tsx";
import { texts } from "./texts.ts";
import type { Decision } from "./use-decision.ts";

export function Outcome({ proposal, decision }: { proposal: ProposalView; decision: Decision }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const element = useRef<HTMLDivElement>(null);
  const { status, running, error, run } = decision;

  const { firstApproval, decidedBy, comment, turn } = proposal;
  const isPassedOn = turn === "given";

  // The button that had the focus is gone or locked by now.
  useEffect(() => {
    if (status !== "pending" || isPassedOn) element.current?.focus();
  }, [status, isPassedOn]);

  const firstApproved = firstApproval && t.firstApproved(firstApproval.by, formats.dateTime(firstApproval.at));
  if (status === "pending") {
    if (!firstApproved) return null;
    return (
      <div className="outcome" ref={element} tabIndex={-1}>
        <Notice tone="neutral" title={isPassedOn ? t.passedOn : firstApproved}>
          {isPassedOn && <p>{t.passedOnText}</p>}
        </Notice>
      </div>
    );
  }

  const isWithdrawn = status === "rejected" && proposal.reason !== null;
  const rejectedBy = status === "rejected" && (decidedBy ?? firstApproval?.by);
  const afterTwo: Partial<Record<ProposalStatus, string>> = firstApproval ? t.afterTwo : {};

  function actions(): ReactNode {
    if (status === "applying") return null;
    if (status === "unknown") {
      return (
        <button
          type="button"
          className="button primary"
          disabled={running !== null}
          onClick={() => run({ name: "check-save-status" })}
        >
          {t.checkSaveStatus}
        </button>
      );
    }
    return proposal.nextProposalId ? (
      <Link className="button primary" href={pagePaths.proposal(proposal.nextProposalId)}>
        {t.next}
      </Link>
    ) : (
      <Link className="button" href="/">
        {t.all}
      </Link>
    );
  }

  return (
    <div className="outcome stack tight" ref={element} tabIndex={-1}>
      <Notice
        tone={statusTones[status]}
        title={isWithdrawn ? t.withdrawn : rejectedBy ? t.rejectedBy(rejectedBy) : t.outcomes[status].title}
        actions={actions()}
      >
        <p>{afterTwo[status] ?? t.outcomes[status].text}</p>
        {comment && <blockquote className="rejection-comment">{comment}</blockquote>}
        {firstApproved && (
          <p>
            {firstApproved} {status === "applied" && decidedBy && t.secondApproved(decidedBy)}
          </p>
        )}
        {proposal.reason && !isWithdrawn && <ErrorWords message={proposal.reason} said={proposal.saidReason} />}
        {proposal.decidedAt && <p className="detail">{formats.dateTime(proposal.decidedAt)}</p>}
      </Notice>
      <ErrorNotice error={error} />
    </div>
  );
}
