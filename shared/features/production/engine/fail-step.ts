import { deliveryLimits, processLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { DAY, SECOND } from "../../../contracts/units.ts";
import { pauseAfter } from "../../integrations/index.ts";
import { keptMessage, type Note, type Process, untroubled } from "../../processes/index.ts";
import type { Problem, ProductionStep } from "./workflow.ts";

type Failed = [Process, Omit<Note, "step">];

export const isOutOfTime = ({ failingSince }: Process, now: number): boolean =>
  failingSince !== null && now - failingSince.at >= deliveryLimits.retryMs;

function failureOf(
  step: ProductionStep,
  { kind, category = step.category, message }: Problem,
  at: number,
): Process["failure"] {
  return { category, step: step.name, at, ...keptMessage(message), outcomeUnknown: kind === "unknown" };
}

function stop(process: Process, step: ProductionStep, problem: Problem, now: number): Failed {
  const failure = failureOf(step, problem, now);
  const ending = problem.kind === "rejected" ? ({ state: "rejected", step: null } as const) : { blocked: true };
  const level = failure?.category === "review" ? "warning" : "error";
  return [
    { ...process, ...untroubled, ...ending, failure },
    { level, message: problem.message },
  ];
}

function tryAgainIn(pauseMs: number, process: Process, { message }: Problem, now: number): Failed {
  const failedAttempts = process.failedAttempts + 1;
  const note = say("logAttemptFailed", { failedAttempts, seconds: Math.ceil(pauseMs / SECOND) });
  return [
    { ...process, failedAttempts, notBefore: now + pauseMs, line: null },
    { level: "warning", message: sentences(note, message) },
  ];
}

/** A delivery shows its failure from the first attempt on, although it is not blocked. */
function keepTrying(process: Process, step: ProductionStep, problem: Problem, now: number): Failed {
  const { message, waitsFor, isUntried } = problem;
  const failingSince = process.failingSince ?? { at: now, turn: process.turn };
  const failure = (isUntried && process.failure) || failureOf(step, problem, now);
  const failing = { ...process, failingSince, failure };
  if (!waitsFor) return tryAgainIn(pauseAfter(now - failingSince.at), failing, problem, now);

  // A probe that failed goes to the end of the line, so one that can never be delivered does not keep the others waiting.
  const failedAttempts = process.failedAttempts + (isUntried ? 0 : 1);
  const lead = isUntried ? say("logWaits") : say("logWaitsInLine", { failedAttempts });
  return [
    { ...failing, failedAttempts, notBefore: null, line: { peer: waitsFor, since: now } },
    { level: "warning", message: sentences(lead, message) },
  ];
}

/** What a problem makes of a process, with the line for its log. */
export function failStep(process: Process, step: ProductionStep, problem: Problem, now: number): Failed {
  if (problem.kind === "undelivered") {
    if (!isOutOfTime(process, now)) return keepTrying(process, step, problem, now);
    const message = sentences(say("undeliveredFor", { days: deliveryLimits.retryMs / DAY }), problem.message);
    return stop(process, step, { ...problem, message }, now);
  }
  const pause = problem.kind === "temporary" ? processLimits.backOffSeconds[process.failedAttempts] : undefined;
  return pause === undefined ? stop(process, step, problem, now) : tryAgainIn(pause * SECOND, process, problem, now);
}
