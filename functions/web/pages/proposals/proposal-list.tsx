import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import type { ProposalSummary } from "../../../../shared/contracts/app/proposals.ts";
import { useTexts } from "../../language/index.ts";
import { Empty, ErrorNotice, Loaded } from "../../ui/index.ts";
import { useInbox, useProposals } from "./queries.ts";
import { isOpen, Origin, StatusBadge, TimeLeft } from "./status.tsx";
import { texts } from "./texts.ts";
import { useSubject } from "./use-subject.ts";

export function ProposalList(): ReactNode {
  const t = useTexts(texts);
  const proposals = useProposals();
  const inbox = useInbox();
  const forSecond = inbox.data?.items ?? [];
  return (
    <section className="stack" aria-label={t.title}>
      <div>
        <h2>{t.title}</h2>
        <p className="muted">{forSecond.length > 0 ? t.leadWithInbox : t.lead}</p>
      </div>
      {forSecond.length > 0 && <Group title={t.inbox} proposals={forSecond} />}
      {proposals.data && <ErrorNotice error={inbox.error} />}
      <Loaded query={proposals}>
        {({ pages }) => <Groups proposals={pages.flatMap(({ items }) => items)} hasInbox={forSecond.length > 0} />}
      </Loaded>
      {proposals.data && <ErrorNotice error={proposals.error} />}
      {proposals.hasNextPage && (
        <button
          type="button"
          className="button"
          disabled={proposals.isFetchingNextPage}
          onClick={() => proposals.fetchNextPage()}
        >
          {t.more}
        </button>
      )}
    </section>
  );
}

function Groups({ proposals, hasInbox }: { proposals: ProposalSummary[]; hasInbox: boolean }): ReactNode {
  const t = useTexts(texts);
  const open = proposals.filter(({ status }) => isOpen(status));
  const decided = proposals.filter(({ status }) => !isOpen(status));
  return (
    <>
      {open.length > 0 && <Group title={t.open} proposals={open} />}
      {open.length === 0 && !hasInbox && (
        <Empty icon={Inbox} title={t.noneOpen}>
          <p>{t.noneOpenText}</p>
          <Link href={pagePaths.connections()}>{t.connect}</Link>
        </Empty>
      )}
      {decided.length > 0 && <Group title={t.decided} proposals={decided} />}
    </>
  );
}

function Group({ title, proposals }: { title: string; proposals: ProposalSummary[] }): ReactNode {
  return (
    <section className="stack tight" aria-label={title}>
      <h3>{title}</h3>
      <ul className="rows">
        {proposals.map((proposal) => (
          <Row key={proposal.id} proposal={proposal} />
        ))}
      </ul>
    </section>
  );
}

function Row({ proposal }: { proposal: ProposalSummary }): ReactNode {
  const subjectOf = useSubject();
  const { id, status, summary, firstApproval, expiresAt } = proposal;
  return (
    <li>
      <Link className="proposal-row" href={pagePaths.proposal(id)}>
        <span className="proposal-row-text">
          <strong>{subjectOf(proposal)}</strong>
          <span className="proposal-row-summary">{summary}</span>
          <span className="detail">
            <Origin proposal={proposal} />
          </span>
        </span>
        <span className="proposal-state">
          {status === "pending" && <TimeLeft expiresAt={expiresAt} />}
          <StatusBadge status={status} firstApproval={firstApproval} />
        </span>
      </Link>
    </li>
  );
}
