import type { StepFailure } from "../../../contracts/app/integrations.ts";
import { type Said, saidIn, say, sentences } from "../../../contracts/said.ts";
import { jsonText } from "../../../kernel/json.ts";
import type { Services } from "../../../kernel/services.ts";
import { loadWorkflow, resolveWorkflow, runStep, workflowRefSchema } from "../../integrations/index.ts";
import { type Order, type Process, putProcessContent } from "../../processes/index.ts";
import type { ProductionStep, StepCall, StepOutcome } from "../engine/workflow.ts";
import { objectOf, readInput } from "../planning/setting.ts";

type Phase = "before" | "after";

const causes: Record<StepFailure["kind"], Said> = {
  timeout: say("stepTimeout"),
  transport: say("stepTransport"),
  protocol: say("stepProtocol"),
  tool: say("stepToolError"),
  status: say("stepHttpError"),
  input: say("stepInput"),
  setup: say("stepSetUp"),
};

export async function workflowFor({ store }: Services, order: Order): Promise<Process["workflow"]> {
  const workflow = await resolveWorkflow(store, order, order.template);
  const namesIn = (phase: Phase): string[] => workflow?.[phase].map(({ name }) => name) ?? [];
  return workflow ? { ...workflowRefSchema.parse(workflow), before: namesIn("before"), after: namesIn("after") } : null;
}

export function nextWorkflowStep({ workflow, stepsDone }: Process, phase: Phase): string | undefined {
  return workflow?.[phase].find((name) => !stepsDone.includes(name));
}

/** What a step reads as `$vars.process`. */
function factsOf({ id, type, template, brandIdentifier, externalId, metadata, file }: Process): object {
  return { id, type, template, brandIdentifier, externalId, metadata: objectOf(metadata), fileName: file?.fileName };
}

async function runNext(call: StepCall, phase: Phase): Promise<StepOutcome> {
  const { process, tenant } = call;
  const name = nextWorkflowStep(process, phase);
  const workflow = process.workflow && (await loadWorkflow(call.store, process.workflow));
  const step = workflow?.[phase].find((candidate) => candidate.name === name);
  if (!workflow || !step) throw new Error(`The workflow of process ${process.id} has no step ${name}.`);

  const { data, vars, isSheetRow } = await readInput(call);
  const input = { data, isSheetRow, vars: { ...vars, process: factsOf(process) }, timeZone: tenant.timeZone };
  const result = await runStep(call, workflow, step, input);
  const logged = await putProcessContent(call, process, jsonText(result.log));
  const named = say("theStep", { kind: step.kind, name: step.name });
  const notes: StepOutcome["notes"] = [
    { message: say("logStepRan", { named, durationMs: result.log.durationMs }), call: logged },
  ];
  if (result.state !== "done") {
    const { kind } = result.failure;
    const message = say("stepFailed", { named, cause: causes[kind], words: saidIn(result.failure) });
    if (result.state === "failed")
      return { notes, problem: { message, kind: result.mayHaveActed ? "unknown" : undefined } };
    notes.push({ level: "warning", message: sentences(message, say("logDefaultUsed")) });
  }
  const parts = {
    ...process.parts,
    vars: await putProcessContent(call, process, jsonText({ ...vars, [step.name]: result.value })),
  };
  // A mapping or validator that follows may run for seconds, and a crash then would leave this call in doubt.
  return { notes, changes: { parts, stepsDone: [...process.stepsDone, step.name] }, mustCommit: true };
}

/** Each of a template's own steps is a turn of its own, so none is repeated because a later one fails. */
function stepsOf(phase: Phase): ProductionStep {
  return {
    name: `${phase}_steps`,
    category: "step",
    applies: (process) => nextWorkflowStep(process, phase) !== undefined,
    repeats: true,
    callsOutside: true,
    async isRepeatable({ store }, process) {
      const workflow = process.workflow && (await loadWorkflow(store, process.workflow));
      const step = workflow?.[phase].find(({ name }) => name === nextWorkflowStep(process, phase));
      return step?.kind === "prompt" || step?.kind === "function";
    },
    run: (call) => runNext(call, phase),
  };
}

export const beforeSteps = stepsOf("before");
export const afterSteps = stepsOf("after");
