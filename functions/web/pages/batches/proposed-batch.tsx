import type { ReactNode } from "react";
import { Link } from "wouter";
import type { BatchReview } from "../../../../shared/contracts/app/batches.ts";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import type { ProposalView } from "../../../../shared/contracts/app/proposals.ts";
import { channelFields } from "../../../../shared/contracts/channels.ts";
import { useTexts } from "../../language/index.ts";
import { Loaded } from "../../ui/index.ts";
import { Facts, terms } from "../processes/index.ts";
import { Progress, useBatch } from "./batch-screen.tsx";
import { Columns, ListFindings } from "./columns.tsx";
import { EarlierRun } from "./earlier-run.tsx";
import { Samples, useBatchDraft } from "./samples.tsx";
import { texts } from "./texts.ts";

function Started({ id }: { id: number | string }): ReactNode {
  const t = useTexts(texts);
  return (
    <Loaded query={useBatch(id)}>
      {(batch) => (
        <Progress batch={batch}>
          <p>
            <Link href={pagePaths.batch(id)}>{t.open}</Link>
          </p>
        </Progress>
      )}
    </Loaded>
  );
}

function ProposedList({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useBatchDraft(id)}>
      {(draft) => (
        <div className="card stack">
          <Columns draft={draft} />
          <ListFindings draft={draft} />
        </div>
      )}
    </Loaded>
  );
}

function EarlierRunOf({ id }: { id: string }): ReactNode {
  return <EarlierRun run={useBatchDraft(id).data?.earlierRun} />;
}

/** The list is shown only while it can be decided on. After that it is the batch's, or gone. */
export function ProposedBatch({ proposal, review }: { proposal: ProposalView; review: BatchReview }): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const { draftId, settings, records } = review;
  const isOpen = proposal.status === "pending";
  return (
    <div className="batch-layout">
      <div className="stack">
        {proposal.result && <Started id={proposal.result.entityId} />}
        {isOpen && <EarlierRunOf id={draftId} />}
        <div className="card stack">
          <p className="process-action-summary">{proposal.summary}</p>
          <Facts
            of={{
              [t.template]: settings.template,
              [t.rows]: records,
              [t.output]: t.outputs[settings.output] + (settings.duplex ? `, ${t.duplexShort}` : ""),
              [t.externalIdField]: settings.externalIdField,
              ...Object.fromEntries(channelFields.map((field) => [words.channels[field], settings[field]])),
            }}
          />
        </div>
        {isOpen && <ProposedList id={draftId} />}
      </div>
      {isOpen && <Samples id={draftId} />}
    </div>
  );
}
