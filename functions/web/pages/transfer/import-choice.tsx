import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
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
import { ErrorNotice, Loaded, RestoredNotice, SelectField, Switcher, useKept } from "../../ui/index.ts";
import { ActiveFromField, isPast } from "../configuration/index.ts";
import { countActions } from "./counts.ts";
import { ImportItem, placeInImport } from "./import-item.tsx";
import { texts } from "./texts.ts";

interface ImportChoiceProps {
  file: FileView;
  /** The counts are null if the user cancelled the import. */
  onFinished: (counts: ImportCounts | null) => void;
}

interface ImportInput extends Pick<ImportOptions, "active" | "states"> {
  from: string;
  scheduled?: ScheduledChoice | undefined;
  /** The action for each item, by its place in the ZIP. */
  chosen: Record<string, ImportAction>;
}

const blank: ImportInput = { active: "default", from: "", chosen: {} };

export function ImportChoice({ file, onFinished }: ImportChoiceProps): ReactNode {
  const { import: t, actions, activation, states, scheduled: schedule, plan } = useTexts(texts);
  const wallClock = useWallClock();
  // The choices belong to the ZIP's content, so they come back too when it has to be uploaded again.
  const [input, setInput, kept] = useKept(["import choices", file.sha256], blank);
  const { from, scheduled, chosen, ...choices } = input;
  const enter = (changes: Partial<ImportInput>): void => setInput({ ...input, ...changes });
  const activeFrom = from ? wallClock.toInstant(from) : undefined;
  const isInPast = activeFrom !== undefined && isPast(activeFrom);
  const options = { ...choices, artifactId: file.artifactId, activeFrom: isInPast ? undefined : activeFrom };
  const setChosen = (next: ImportInput["chosen"]): void => enter({ chosen: next });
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
      finish(isProposed(answer) ? null : answer);
      if (isProposed(answer)) navigate(pagePaths.proposal(answer.proposalId));
    },
    onError: () => preview.refetch(),
  });

  function finish(counts: ImportCounts | null): void {
    kept.forget();
    onFinished(counts);
  }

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
      <RestoredNotice {...kept} />
      <div className="transfer-options">
        <SelectField
          label={activation.label}
          value={choices.active}
          onChange={({ target }) => enter({ active: activations[target.selectedIndex] ?? "default" })}
        >
          {activations.map((name) => (
            <option key={name} value={name}>
              {activation[name]}
            </option>
          ))}
        </SelectField>
        <SelectField
          label={states.label}
          value={choices.states ?? stateChoices[0]}
          onChange={({ target }) => enter({ states: stateChoices[target.selectedIndex] })}
        >
          {stateChoices.map((name) => (
            <option key={name} value={name}>
              {states[name]}
            </option>
          ))}
        </SelectField>
        <ActiveFromField value={from} hint={t.activeFromHint} onChange={(typed) => enter({ from: typed })} />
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
          onChange={({ target }) => enter({ scheduled: scheduledChoices.find((one) => one === target.value) })}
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
        <button type="button" className="button quiet" disabled={run.isPending} onClick={() => finish(null)}>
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
