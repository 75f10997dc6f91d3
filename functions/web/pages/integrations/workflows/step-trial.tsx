import type { ReactNode } from "react";
import type { Step, StepTest, WorkflowView } from "../../../../../shared/contracts/app/integrations.ts";
import type { BodyOf } from "../../../../../shared/contracts/app/route-shapes.ts";
import { api } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import {
  CodeField,
  CopyBlock,
  Dialog,
  ErrorNotice,
  Form,
  Notice,
  reveal,
  SelectField,
  ServerWords,
  useKept,
} from "../../../ui/index.ts";
import { editing } from "../parts/draft.ts";
import { useIntegrationChoices, useWrite } from "../parts/queries.ts";
import { texts as partTexts } from "../parts/texts.ts";
import { texts } from "./texts.ts";

/** What one test hands on to the next. Each of `results` is JSON text, so that its numbers keep their digits. */
export interface TrialState {
  testDataId: string;
  data: string;
  results: Record<string, string>;
}

function varsText({ results }: TrialState, { name: own }: Step): string {
  const lines = Object.entries(results)
    .filter(([name]) => name !== own)
    .map(([name, value]) => `\n  ${JSON.stringify(name)}: ${value}`);
  return lines.length > 0 ? `{${lines.join(",")}\n}` : "{}";
}

function Outcome({ name, test }: { name: string; test: StepTest }): ReactNode {
  const t = useTexts(texts);
  const { value, failure, log } = test;
  return (
    <div ref={reveal} className="stack tight exchange">
      {failure ? (
        <Notice tone="warning" title={t.failures[failure.kind]}>
          <ServerWords className="detail" message={failure} />
        </Notice>
      ) : (
        <Notice tone="success" title={t.worked(log.durationMs)} />
      )}
      {log.request !== null && <CopyBlock label={t.request} text={log.request} />}
      {log.response !== null && <CopyBlock label={t.response} text={log.response} />}
      {value !== null && <CopyBlock label={`$vars.${name}`} text={value} />}
    </div>
  );
}

interface StepTrialProps {
  view: WorkflowView;
  step: Step;
  state: TrialState;
  onChange: (state: TrialState) => void;
  onClose: () => void;
}

export function StepTrial({ view, step, state, onChange, onClose }: StepTrialProps): ReactNode {
  const t = useTexts(texts);
  const parts = useTexts(partTexts);
  const stored = useIntegrationChoices().data?.testData ?? [];
  const [{ vars }, setTyped, kept] = useKept(["step variables", view.templateIdentifier, view.subTenant, step.name], {
    vars: varsText(state, step),
  });
  const test = useWrite((body: BodyOf<"POST /integrations/workflow/test">) =>
    api("POST /integrations/workflow/test", { body }),
  );

  function run(): void {
    const { templateIdentifier, subTenant } = view;
    const data = state.testDataId ? Number(state.testDataId) : state.data;
    const keep = ({ value }: StepTest): void => {
      if (value !== null) onChange({ ...state, results: { ...state.results, [step.name]: value } });
    };
    test.mutate({ templateIdentifier, subTenant, step, data, vars }, { onSuccess: keep });
  }

  return (
    <Dialog title={`${parts.test}: ${step.name}`} onClose={onClose}>
      <Form kept={kept} onSubmit={run}>
        <p className="muted">{t.testLead}</p>
        <SelectField
          label={t.testData}
          {...editing(state.testDataId, (testDataId) => onChange({ ...state, testDataId }))}
        >
          <option value="">{t.ownData}</option>
          {stored.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        {!state.testDataId && (
          <CodeField label={t.data} rows={3} {...editing(state.data, (data) => onChange({ ...state, data }))} />
        )}
        <CodeField label={t.vars} hint={t.varsHint} rows={3} {...editing(vars, (typed) => setTyped({ vars: typed }))} />
        <div className="actions end">
          <button type="submit" className="button primary" disabled={test.isPending}>
            {test.isPending ? parts.testing : t.run}
          </button>
        </div>
        <ErrorNotice error={test.error} />
        {test.data && <Outcome name={step.name} test={test.data} />}
      </Form>
    </Dialog>
  );
}
