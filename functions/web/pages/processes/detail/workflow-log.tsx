import { type ReactNode, useState } from "react";
import type { LogEntry, ProcessView } from "../../../../../shared/contracts/app/processes.ts";
import { api } from "../../../api/index.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { CopyBlock, Loaded, ServerWords } from "../../../ui/index.ts";
import { usePart } from "../parts/queries.ts";
import { useStepName } from "./step-names.ts";
import { texts } from "./texts.ts";

export function WorkflowLog({ process }: { process: ProcessView }): ReactNode {
  const t = useTexts(texts);
  return (
    <Loaded query={usePart(process, "log", (id) => api("GET /processes/:id/log", { params: { id } }))}>
      {(entries) =>
        entries.length === 0 ? (
          <p className="muted">{t.emptyLog}</p>
        ) : (
          <ul className="rows" aria-label={t.views.log}>
            {entries.map((entry) => (
              <Entry key={entry.index} process={process} entry={entry} />
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

function Entry({ process, entry }: { process: ProcessView; entry: LogEntry }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const nameOf = useStepName();
  const [isOpen, setOpen] = useState(false);
  const { index, time, step, level, hasCall } = entry;
  return (
    <li className="log-entry">
      <p className="actions">
        <strong>{nameOf(step)}</strong>
        {level !== "info" && (
          <span className="badge" data-tone={level === "error" ? "danger" : "warning"}>
            {t.levels[level]}
          </span>
        )}
        <time className="detail" dateTime={time} title={time}>
          {formats.dateTime(time)}
        </time>
      </p>
      <ServerWords className="process-message" message={entry} />
      {hasCall && (
        <details className="process-details" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{t.showCall}</summary>
          {isOpen && <LoggedCall process={process} index={index} />}
        </details>
      )}
    </li>
  );
}

function LoggedCall({ process, index }: { process: ProcessView; index: number }): ReactNode {
  const t = useTexts(texts);
  return (
    <Loaded
      query={usePart(process, `log ${index}`, (id) => api("GET /processes/:id/log/:index", { params: { id, index } }))}
    >
      {({ request, response }) => (
        <div className="stack tight">
          {request !== null && <CopyBlock label={t.request} text={request} />}
          {response === null ? (
            <p className="detail">{t.noResponse}</p>
          ) : (
            <CopyBlock label={t.response} text={response} />
          )}
        </div>
      )}
    </Loaded>
  );
}
