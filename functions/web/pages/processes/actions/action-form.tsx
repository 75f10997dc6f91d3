import { type ReactNode, useState } from "react";
import type { ActionRequest } from "../../../../../shared/contracts/app/processes.ts";
import { processActionLimits } from "../../../../../shared/contracts/limits.ts";
import { resolutionModes } from "../../../../../shared/contracts/processes.ts";
import { useTexts } from "../../../language/index.ts";
import { Check, Field, Form, Loaded, Notice, SelectField, ServerWords, useKeptFields } from "../../../ui/index.ts";
import { usePayload, useProcess } from "../parts/queries.ts";
import { terms } from "../parts/texts.ts";
import { OptionField, useOptionLabels } from "./option-field.tsx";
import {
  changedOptions,
  holdsJson,
  InvalidJson,
  inheritedFrom,
  keptNameOf,
  type OptionTexts,
  optionsOfAction,
  takesResolutionMode,
} from "./options.ts";
import { texts } from "./texts.ts";

export type ActionTarget = Pick<ActionRequest, "processType" | "action" | "ids" | "filters" | "resolutionMode">;

interface ActionFormProps {
  target: ActionTarget;
  onSubmit: (request: ActionRequest) => void;
  /** The form's end, with its buttons. */
  children: ReactNode;
}

/** Options are offered for one process only, since each starts out as what that process has. */
function editedId({ action, ids }: ActionTarget): number | null {
  return (optionsOfAction[action] && ids?.length === 1 && ids[0]) || null;
}

const asksForMode = ({ action, resolutionMode }: ActionTarget): boolean =>
  takesResolutionMode(action) && !resolutionMode;

export function hasChoices(target: ActionTarget): boolean {
  return (
    editedId(target) !== null || asksForMode(target) || target.action === "discard" || target.filters !== undefined
  );
}

export function ActionForm(props: ActionFormProps): ReactNode {
  const id = editedId(props.target);
  return id === null ? <Choices {...props} /> : <ChoicesOfProcess id={id} {...props} />;
}

function ChoicesOfProcess({ id, ...props }: ActionFormProps & { id: number }): ReactNode {
  const { action } = props.target;
  const own = useProcess(id);
  // An e-mail is made anew from its request, so it is the request's data that is corrected.
  const request = useProcess(action === "reprocess" ? (own.data?.parentId ?? null) : null);
  const source = action === "reprocess" && own.data ? request : own;
  const needsData = optionsOfAction[action]?.some(holdsJson);
  const payload = usePayload(needsData ? (source.data?.id ?? null) : null);
  return (
    <Loaded query={source}>
      {(process) => {
        const show = (data: string): ReactNode => <Choices {...props} process={inheritedFrom(process, data)} />;
        return needsData ? <Loaded query={payload}>{show}</Loaded> : show("");
      }}
    </Loaded>
  );
}

function Choices({ target, process, onSubmit, children }: ActionFormProps & { process?: OptionTexts }): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const labels = useOptionLabels();
  // A refresh of the process must not make a field that was left alone count as changed.
  const [inherited] = useState(process);
  const [includeUnknownOutcomes, setIncludeUnknown] = useState(false);
  const [invalid, setInvalid] = useState<InvalidJson | null>(null);
  const kept = useKeptFields(keptNameOf(target));
  const names = (inherited && optionsOfAction[target.action]) ?? [];

  function submit(field: (name: string) => string): void {
    const typed: OptionTexts = Object.fromEntries(names.map((name) => [name, field(name)]));
    const resolutionMode = resolutionModes.find((mode) => mode === field("resolutionMode")) ?? target.resolutionMode;
    try {
      const options = changedOptions(names, typed, inherited ?? {});
      setInvalid(null);
      onSubmit({ ...target, resolutionMode, includeUnknownOutcomes, options, reason: field("reason") });
    } catch (error) {
      if (!(error instanceof InvalidJson)) throw error;
      setInvalid(error);
    }
  }

  return (
    <Form kept={kept} onSubmit={submit}>
      <p className="muted">
        {t.actions[target.action].effect} {names.length > 1 && t.inheritedHint}
      </p>
      {names.length > 0 && (
        <div className="action-options">
          {names.map((name) => (
            <OptionField key={name} name={name} defaultValue={inherited?.[name] ?? ""} />
          ))}
        </div>
      )}
      {target.action === "discard" && (
        <Field label={t.reason} name="reason" maxLength={processActionLimits.reasonLength} />
      )}
      {asksForMode(target) && (
        <SelectField label={words.configuration} name="resolutionMode">
          {resolutionModes.map((mode) => (
            <option key={mode} value={mode}>
              {t.modes[mode]}
            </option>
          ))}
        </SelectField>
      )}
      {target.filters && (
        <Check checked={includeUnknownOutcomes} onChange={setIncludeUnknown}>
          {t.includeUnknown}
        </Check>
      )}
      {invalid && (
        <Notice tone="danger" title={t.invalidJson(labels[invalid.option])}>
          <ServerWords className="detail" message={invalid.said} />
        </Notice>
      )}
      {children}
    </Form>
  );
}
