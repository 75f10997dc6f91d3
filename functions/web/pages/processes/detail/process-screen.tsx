import { type ReactNode, useState } from "react";
import { Link, Redirect, useParams, useSearchParams } from "wouter";
import { pagePaths } from "../../../../../shared/contracts/app/pages.ts";
import type { ProcessView } from "../../../../../shared/contracts/app/processes.ts";
import {
  type ChannelField,
  carriesFiles,
  channelFields,
  fileChannelFields,
} from "../../../../../shared/contracts/channels.ts";
import type { ProcessAction, ProcessType } from "../../../../../shared/contracts/processes.ts";
import { isFault } from "../../../../../shared/contracts/warnings.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { ErrorNotice, Heading, Loaded } from "../../../ui/index.ts";
import { ActionDialog } from "../actions/action-dialog.tsx";
import type { ActionTarget } from "../actions/action-form.tsx";
import { texts as actionTexts } from "../actions/texts.ts";
import { Facts } from "../parts/facts.tsx";
import { processPath } from "../parts/paths.ts";
import { ProcessLink } from "../parts/process-link.tsx";
import { useProcess } from "../parts/queries.ts";
import { StateBadges } from "../parts/state-badges.tsx";
import { terms } from "../parts/texts.ts";
import { ProcessContents } from "./contents.tsx";
import { RecipientList } from "./recipients.tsx";
import { RetryNow } from "./retry-now.tsx";
import { Situation } from "./situation.tsx";
import { texts } from "./texts.ts";

/** A request hands all its destinations down, and each of its processes uses those that carry its kind. */
function channelsOf(type: ProcessType): ChannelField[] {
  if (type === "email") return channelFields.filter((field) => !carriesFiles(field));
  return type === "document" || type === "xml" ? fileChannelFields : channelFields;
}

export function ProcessScreen(): ReactNode {
  const t = useTexts(texts);
  const { types } = useTexts(terms);
  const query = useProcess(useParams<{ id: string }>().id);
  const [search] = useSearchParams();
  const made = query.data?.related.find(({ processType }) => processType === search.get("then"));
  if (made) return <Redirect href={processPath(made.id)} replace />;
  return (
    <Loaded query={query} meanings={{ NOT_FOUND: t.notFound }}>
      {(process) => (
        <article className="stack process">
          <div className="process-head">
            <Heading title={`${types[process.processType].one} ${process.id}`} />
            <StateBadges process={process} />
            <Actions process={process} />
          </div>
          <ErrorNotice error={query.error} />
          <Situation process={process} />
          <div className="process-body">
            {!process.anonymized && <ProcessContents process={process} />}
            <aside className="stack">
              {process.recipients.length > 0 && <RecipientList process={process} />}
              <Details process={process} />
              {process.related.length > 0 && <Related process={process} />}
            </aside>
          </div>
        </article>
      )}
    </Loaded>
  );
}

/** What most likely helps. Wrong data stays wrong however often it is tried. */
function remedyOf({ actions, failureCategory, successorId, warnings }: ProcessView): ProcessAction | undefined {
  // A release would send the fault out. The notice of the hold offers what mends it.
  if (failureCategory === "review" && warnings.some(isFault)) return undefined;
  const corrections: ProcessAction[] =
    failureCategory === "validation" || failureCategory === "xml" ? ["correct_request", "correct_xml"] : [];
  const remedies: ProcessAction[] = ["release", ...corrections, "retry", "reprocess"];
  return successorId === null ? remedies.find((action) => actions.includes(action)) : undefined;
}

function Actions({ process }: { process: ProcessView }): ReactNode {
  const { actions } = useTexts(actionTexts);
  const [target, setTarget] = useState<ActionTarget | null>(null);
  const { processType, id } = process;
  const remedy = remedyOf(process);
  return (
    <p className="actions">
      {process.retrying && <RetryNow process={process} />}
      {process.actions
        .filter((action) => !(process.retrying && action === "retry"))
        .map((action) => (
          <button
            key={action}
            type="button"
            className={action === remedy ? "button primary" : "button"}
            title={actions[action].effect}
            onClick={() => setTarget({ processType, action, ids: [id] })}
          >
            {actions[action].name}
          </button>
        ))}
      {target && <ActionDialog target={target} onClose={() => setTarget(null)} />}
    </p>
  );
}

function Details({ process }: { process: ProcessView }): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const formats = useFormats();
  const { processType, einvoice, collector, batchRow, finishedAt } = process;
  const batchId = processType === "batch" ? process.id : batchRow?.batchId;
  return (
    <section className="stack tight" aria-label={t.details}>
      <h2>{t.details}</h2>
      <Facts
        of={{
          [words.template]: process.template,
          [words.externalId]: process.externalId,
          ...Object.fromEntries(
            process.searchValues.filter(({ name }) => name !== "recipient").map(({ name, value }) => [name, value]),
          ),
          [words.brand]: process.brandIdentifier,
          [t.subTenant]: process.subTenant,
          [words.format]: processType !== "email" && processType !== "xml" && process.format.toUpperCase(),
          [words.profile]: einvoice && `${einvoice.profile} (${einvoice.format})`,
          ...Object.fromEntries(channelsOf(processType).map((field) => [words.channels[field], process[field]])),
          [words.types.batch.one]: batchId && (
            <Link href={pagePaths.batch(batchId)}>
              {batchRow ? t.rowOfBatch(batchRow.row, batchId) : t.rowsAndFiles}
            </Link>
          ),
          [t.batchFile]:
            batchRow?.files?.length === 0
              ? t.inNoFile
              : batchRow?.files?.map(({ fileName, state, isOutdated }) => (
                  <div key={fileName}>
                    {[fileName, t.fileStates[state], isOutdated && t.earlierLetter].filter(Boolean).join(" · ")}
                  </div>
                )),
          [t.collectorKey]: collector?.key,
          [t.records]: collector && t.recordsOf(collector.records, collector.closeAtCount),
          [words.created]: formats.dateTime(process.createdAt),
          [t.finished]: finishedAt && formats.dateTime(finishedAt),
          [words.comment]: process.comment,
        }}
      />
    </section>
  );
}

function Related({ process }: { process: ProcessView }): ReactNode {
  const t = useTexts(texts);
  return (
    <section className="stack tight" aria-label={t.related}>
      <h2>{t.related}</h2>
      <ul className="rows">
        {process.related.map((other) => (
          <li key={other.id} className="process-line">
            <ProcessLink id={other.id} type={other.processType} />
            <StateBadges process={other} />
          </li>
        ))}
      </ul>
    </section>
  );
}
