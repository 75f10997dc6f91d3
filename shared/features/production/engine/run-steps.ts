import { ImprimaturError } from "../../../contracts/errors.ts";
import { describeError } from "../../../kernel/error-body.ts";
import { unwatched } from "../../../kernel/promises.ts";
import { newestVersionId, noItemsRead } from "../../configuration/index.ts";
import { isUnderWay, type Process, storeFromDesk, withDesk } from "../../processes/index.ts";
import { pass, stepOf } from "./apply-outcome.ts";
import { isFor, type StepWorker } from "./claim-step.ts";
import type { Outcomes, StepCall, StepOutcome } from "./workflow.ts";

type Call = StepCall<StepWorker>;

/** The steps of one commit, once they have run. */
export interface Run {
  outcomes: Outcomes;
  /** Stores the content that they made. It must end before they are committed. */
  storeContent: () => Promise<void>;
  /** The process that they set going, whose own steps are running already. */
  next: Ahead | undefined;
}

/** The first run of a process, begun before the process was saved. It counts only if that is saved as it was made. */
export interface Ahead {
  process: Process;
  run: Promise<Run>;
}

export function failed({ process, log }: Pick<Call, "process" | "log">, error: unknown): StepOutcome {
  const { saidInFull } = describeError(error, log);
  const unexpected = stepOf(process).callsOutside ? "unknown" : "temporary";
  const kind = error instanceof ImprimaturError ? undefined : unexpected;
  return { problem: { kind, message: saidInFull } };
}

async function runStep(call: Call): Promise<StepOutcome> {
  const step = stepOf(call.process);
  if (step.applies?.(call.process, call.tenant) === false) return {};
  try {
    if (!step.converts) return await step.run(call);
    if ("converter" in call) return await step.run(call);
    throw new Error(`The step ${step.name} needs the converter.`);
  } catch (error) {
    return failed(call, error);
  }
}

/** Runs a step, and those that can be committed with it. */
async function runTogether(call: Call): Promise<Outcomes> {
  const outcome = await runStep(call);
  if (outcome.problem || outcome.mustCommit || outcome.againInMs !== undefined || call.isStopping()) return [outcome];
  const step = stepOf(call.process);
  const process = pass({ ...call.process, ...outcome.changes }, step, call.tenant);
  const next = isUnderWay(process) ? stepOf(process) : undefined;
  const goesOn = next?.sharesCommit && !(next.archives && "converter" in call);
  return goesOn ? [outcome, ...(await runTogether({ ...call, process }))] : [outcome];
}

/** Fixes which versions a process sees before it reads any, so that it gets all of an approval or none of it. */
async function runInSnapshot(call: Call): Promise<Outcomes> {
  if (call.process.upToId !== null) return runTogether(call);
  const upToId = await newestVersionId(call);
  const [first, ...further] = await runTogether({ ...call, process: { ...call.process, upToId } });
  return [{ ...first, changes: { ...first.changes, upToId } }, ...further];
}

/**
 * Runs the next steps of a process. Unless they call outside, their content stays on a desk. So a step that `runsAhead`
 * can be dropped without a trace, and a request's document is rendered while the request is still being written down.
 */
export async function runSteps(given: Call, mayGoOn: () => boolean): Promise<Run> {
  // What a call has brought is stored at once, since it cannot be had again.
  const services = stepOf(given.process).callsOutside ? given : withDesk(given);
  // What was read before a process has its snapshot may lack a version that counts for it.
  const itemsRead = (given.process.upToId !== null && given.itemsRead) || noItemsRead();
  const call = { ...services, itemsRead };
  const outcomes = await runInSnapshot(call);
  const [process, ...others] = outcomes.flatMap(({ made = [] }) => made).filter(isUnderWay);
  const goesOn = process && others.length === 0 && isFor(call, process) && stepOf(process).runsAhead && mayGoOn();
  return {
    outcomes,
    storeContent: () => storeFromDesk(call),
    next: goesOn ? runAhead({ ...call, process }, mayGoOn) : undefined,
  };
}

export function runAhead(call: Call, mayGoOn: () => boolean): Ahead {
  return { process: call.process, run: unwatched(runSteps(call, mayGoOn)) };
}
