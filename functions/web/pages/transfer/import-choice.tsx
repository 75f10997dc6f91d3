import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { type ScheduledChoice, scheduledChoices } from "../../../../shared/contracts/app/configuration.ts";
import type { FileView } from "../../../../shared/contracts/app/files.ts";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { isProposed } from "../../../../shared/contracts/app/proposals.ts";
import {
  activations,
  type ImportAction,
  type ImportCounts,
  type ImportItemView,
  type ImportOptions,
  type ImportRequest,
  stateChoices,
} from "../../../../shared/contracts/app/transfer.ts";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { useWallClock } from "../../language/wall-clock.ts";
import { ErrorNotice, Loaded, SelectField, Switcher } from "../../ui/index.ts";
import { ActiveFromField, isPast } from "../configuration/index.ts";
import { countActions } from "./counts.ts";
import { ImportItem, placeInImport } from "./import-item.tsx";
import { texts } from "./texts.ts";

interface ImportChoiceProps {
  file: FileView;
  /** The counts are null if the user cancelled the import. */
  onFinished: (counts: ImportCounts | null) => void;
}

export function ImportChoice({ file, onFinished }: ImportChoiceProps): ReactNode {
  const { import: t, actions, activation, states, scheduled: schedule, plan } = useTexts(texts);
  const wallClock = useWallClock();
  const [choices, setOptions] = useState<ImportOptions>({ artifactId: file.artifactId, active: "default" });
  const [from, setFrom] = useState("");
  const [scheduled, setScheduled] = useState<ScheduledChoice>();
  const activeFrom = from ? wallClock.toInstant(from) : undefined;
  const isInPast = activeFrom !== undefined && isPast(activeFrom);
  const options = { ...choices, activeFrom: isInPast ? undefined : activeFrom };
  const [chosen, setChosen] = useState<Record<string, ImportAction>>({});
  const preview = useQuery({
    queryKey: ["import", options],
    queryFn: () => api("POST /import/preview", { body: options }),
    placeholderData: keepPreviousData,
    // What is imported is checked against what the user saw, so that must not change unnoticed.
    staleTime: Infinity,
    gcTime: 0,
  });
  const [, navigate] = useLocation();
  const run = useMutation({
    mutationFn: (request: ImportRequest) => api("POST /import", { body: request }),
    onSuccess(answer) {
      onFinished(isProposed(answer) ? null : answer);
      if (isProposed(answer)) navigate(pagePaths.proposal(answer.proposalId));
    },
    onError: () => preview.refetch(),
  });

  /** Nothing is overwritten unless the user says so. */
  function actionOf(item: ImportItemView): ImportAction {
    const wanted = chosen[placeInImport(item)] ?? "create";
    return item.actions.includes(wanted) ? wanted : "skip";
  }
  const items = preview.data?.items ?? [];
  const selection = items.map((item) => ({ category: item.category, index: item.index, action: actionOf(item) }));
  const conflicts = items.filter((item) => item.actions.includes("overwrite"));
  const overwriteAll = (): void =>
    setChosen({ ...chosen, ...Object.fromEntries(conflicts.map((item) => [placeInImport(item), "overwrite"])) });
  const taken = items.filter((item) => actionOf(item) !== "skip");
  const meetsSchedule = taken.some(
    ({ scheduled, becomes }) => scheduled.length > 0 && ["in_force", "scheduled"].includes(becomes.state),
  );
  const isDecided = !isInPast && (!meetsSchedule || scheduled !== undefined);
  const isReady = !preview.isFetching && !run.isPending && taken.length > 0 && isDecided;

  return (
    <>
      <div className="transfer-options">
        <SelectField
          label={activation.label}
          onChange={({ target }) => setOptions({ ...choices, active: activations[target.selectedIndex] ?? "default" })}
        >
          {activations.map((name) => (
            <option key={name}>{activation[name]}</option>
          ))}
        </SelectField>
        <SelectField
          label={states.label}
          onChange={({ target }) => setOptions({ ...choices, states: stateChoices[target.selectedIndex] })}
        >
          {stateChoices.map((name) => (
            <option key={name}>{states[name]}</option>
          ))}
        </SelectField>
        <ActiveFromField value={from} hint={t.activeFromHint} onChange={setFrom} />
      </div>
      <section className="stack tight">
        <h2 className="transfer-name">{file.fileName}</h2>
        <Loaded query={preview} meanings={{ INVALID_INPUT: t.refused }}>
          {() => (
            <ul className="rows" aria-label={file.fileName}>
              {items.map((item) => (
                <ImportItem key={placeInImport(item)} item={item} taken={taken}>
                  <Switcher
                    label={item.identifier}
                    options={item.actions}
                    value={actionOf(item)}
                    onChange={(action) => setChosen({ ...chosen, [placeInImport(item)]: action })}
                  >
                    {(action) => actions[action]}
                  </Switcher>
                </ImportItem>
              ))}
            </ul>
          )}
        </Loaded>
      </section>
      {meetsSchedule && (
        <SelectField
          label={schedule.label}
          value={scheduled ?? ""}
          onChange={({ target }) => setScheduled(scheduledChoices.find((one) => one === target.value))}
        >
          <option value="">{schedule.undecided}</option>
          {scheduledChoices.map((name) => (
            <option key={name} value={name}>
              {schedule[name]}
            </option>
          ))}
        </SelectField>
      )}
      <div className="transfer-bar">
        <ErrorNotice error={run.error} meanings={{ CONFLICT: t.changed }} />
        <p className="muted" aria-live="polite">
          {preview.data && plan(countActions(selection))}
        </p>
        <button type="button" className="button quiet" disabled={run.isPending} onClick={() => onFinished(null)}>
          {t.cancel}
        </button>
        {conflicts.length > 0 && (
          <button type="button" className="button" onClick={overwriteAll}>
            {t.overwriteAll}
          </button>
        )}
        <button
          type="button"
          className="button primary"
          disabled={!isReady}
          onClick={() =>
            preview.data && run.mutate({ ...options, previewSha256: preview.data.previewSha256, selection, scheduled })
          }
        >
          {t.run}
        </button>
      </div>
    </>
  );
}
