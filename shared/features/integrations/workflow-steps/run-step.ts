import type { StepFailure, StepLog } from "../../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { expressionLimits, integrationLimits } from "../../../contracts/limits.ts";
import { mapTexts, type Said, say, worded } from "../../../contracts/said.ts";
import { SECOND } from "../../../contracts/units.ts";
import { type JsonObject, parseJson } from "../../../kernel/json.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { CallFailure, type CallFailureKind } from "../../../ports/call-failure.ts";
import type { Sender } from "../destinations.ts";
import { hideSecrets } from "../secrets.ts";
import { runHttpStep } from "./http-step.ts";
import { runMcpStep } from "./mcp-step.ts";
import { runPromptStep } from "./prompt-step.ts";
import type { WorkflowStep } from "./records.ts";
import { evaluateForStep, StepFailed, type StepRun } from "./step-run.ts";

export interface StepInput {
  /** JSON text, so that numbers keep their digits. */
  data: string;
  /** The results of earlier steps. No step can be named `process`, which is free for facts about the process. */
  vars: JsonObject;
  timeZone: string;
  /** The data is a row of a CSV or XLSX file, whose headers may be spelt in any way. */
  isSheetRow?: boolean | undefined;
}

/** `value` becomes `$vars.<name>`. Store it with `jsonText`: it may hold numbers that keep their digits. */
export type StepResult = { log: StepLog } & (
  | { state: "done"; value: unknown }
  | { state: "continued"; value: unknown; failure: StepFailure }
  | { state: "failed"; failure: StepFailure; mayHaveActed: boolean }
);

const kindOfCall: Record<CallFailureKind, StepFailure["kind"]> = {
  forbidden: "setup",
  unreachable: "transport",
  transport: "transport",
  timeout: "timeout",
  protocol: "protocol",
};

async function perform(run: StepRun, step: WorkflowStep): Promise<unknown> {
  if (step.kind === "mcp") return runMcpStep(run, step);
  if (step.kind === "http") return runHttpStep(run, step);
  if (step.kind === "prompt") return runPromptStep(run, step);
  run.trace.request = step.expression;
  run.trace.response = (await evaluateForStep(run, { name: say("theExpression"), content: step.expression })) ?? "null";
  return parseJson(run.trace.response, "The result");
}

function failureOf(error: unknown, ranOutOfTime: boolean): { kind: StepFailure["kind"]; said: Said } {
  if (error instanceof StepFailed) return { kind: error.kind, said: error.said };
  if (error instanceof CallFailure) return { kind: kindOfCall[error.kind], said: error.said };
  if (!(error instanceof ImprimaturError)) throw error;
  if (error.code === "MODULE_DISABLED") return { kind: "setup", said: error.saidInFull };
  return { kind: error.code === "LIMIT_EXCEEDED" && ranOutOfTime ? "timeout" : "input", said: error.said };
}

/** Runs one step, once. `owner` is its workflow. Whatever the other system or the data does is a result, not an error. */
export async function runStep(
  services: BusinessServices,
  owner: Sender,
  step: WorkflowStep,
  input: StepInput,
): Promise<StepResult> {
  const started = performance.now();
  const timeoutMs = step.timeoutSeconds * SECOND;
  const trace: StepRun["trace"] = { request: null, response: null, secrets: [] };
  const shown = (text: string): string => {
    const safe = hideSecrets(text, trace.secrets);
    const more = safe.length - integrationLimits.loggedLength;
    return more > 0 ? `${safe.slice(0, integrationLimits.loggedLength)} [and ${more} more characters]` : safe;
  };
  const log = (): StepLog => ({
    step: step.name,
    kind: step.kind,
    request: trace.request && shown(trace.request),
    response: trace.response && shown(trace.response),
    durationMs: Math.round(performance.now() - started),
  });

  try {
    return { state: "done", value: await perform({ ...input, services, owner, timeoutMs, trace }, step), log: log() };
  } catch (error) {
    const { kind, said } = failureOf(
      error,
      performance.now() - started >= Math.min(timeoutMs, expressionLimits.timeoutMs),
    );
    const failure = { kind, ...worded(mapTexts(said, shown)) };
    const gotNoAnswer = error instanceof CallFailure && ["timeout", "transport"].includes(error.kind);
    const mayHaveActed = gotNoAnswer && step.kind !== "prompt";
    if (step.onFailure === "block") return { state: "failed", failure, mayHaveActed, log: log() };
    return {
      state: "continued",
      value: parseJson(step.defaultValue || "null", "The default value"),
      failure,
      log: log(),
    };
  }
}
