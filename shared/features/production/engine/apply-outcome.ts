import type { Tenant } from "../../access/index.ts";
import {
  findProcesses,
  isRetrying,
  type Note,
  type Process,
  type ProcessWriter,
  saveProcess,
  searchTermsOf,
  untroubled,
} from "../../processes/index.ts";
import { countProcess } from "../../records/index.ts";
import { stepsByType } from "../workflows/index.ts";
import { failStep } from "./fail-step.ts";
import type { ProductionStep, StepOutcome } from "./workflow.ts";

export function stepOf({ type, step: name }: Process): ProductionStep {
  const step = stepsByType[type].find((candidate) => candidate.name === name);
  if (!step) throw new Error(`A ${type} process has no step ${name}.`);
  return step;
}

export function pass(process: Process, step: ProductionStep, tenant: Tenant): Process {
  const steps = stepsByType[process.type];
  const next = steps
    .slice(steps.indexOf(step) + (step.repeats ? 0 : 1))
    .find(({ applies }) => applies?.(process, tenant) ?? true);
  return {
    ...process,
    ...untroubled,
    step: next?.name ?? null,
    state: next ? (step.reaches ?? process.state) : "done",
  };
}

function stay(process: Process, pauseMs: number, now: number): Process {
  return { ...process, ...untroubled, notBefore: pauseMs > 0 ? now + pauseMs : null };
}

/** Neither a review hold nor a delivery that is still being tried is a failure. A process that fails and is then set right counts as both. */
async function count(ledger: ProcessWriter, process: Process): Promise<Process> {
  const hasFailed = process.failure !== null && process.failure.category !== "review" && !isRetrying(process);
  const event = hasFailed ? "failed" : process.state === "done" ? "finished" : undefined;
  if (!event || process.countedAt[event] !== undefined) return process;
  await countProcess(ledger, process, event);
  return { ...process, countedAt: { ...process.countedAt, [event]: ledger.transaction.now } };
}

async function openGates(ledger: ProcessWriter, { tenantId, id, awaitedBy, errand }: Process): Promise<Process[]> {
  const opened: Process[] = [];
  for (const waiting of await findProcesses(ledger.transaction, tenantId, awaitedBy)) {
    if (waiting.anonymized || !waiting.gate?.waitsFor.includes(id)) continue;
    const gate = { ...waiting.gate, waitsFor: waiting.gate.waitsFor.filter((other) => other !== id) };
    opened.push(await saveProcess(ledger, waiting, { ...waiting, gate, errand }));
  }
  return opened;
}

/** A process with the outcomes of its next steps. */
export interface Ran {
  process: Process;
  outcomes: readonly StepOutcome[];
}

interface Moving {
  /** The process as it is on record. */
  before: Process | undefined;
  /** What its log says before these steps. */
  notes?: readonly Note[];
  /** The processes that these steps made, and whose own steps have run already. */
  further?: readonly Ran[];
}

async function move(ledger: ProcessWriter, ran: Ran, moving: Moving): Promise<[Process, ...Process[]]> {
  let after = ran.process;
  const log = [...(moving.notes ?? [])];
  // These are saved first, so that a job's item is never without a process that is under way.
  const others: Process[] = [];
  for (const { problem, changes, againInMs, notes = [], made = [] } of ran.outcomes) {
    const step = stepOf(after);
    const changed = { ...after, ...changes };
    const [moved, ...problemNotes] = problem
      ? failStep(changed, step, problem, ledger.transaction.now)
      : [
          againInMs === undefined
            ? pass(changed, step, ledger.tenant)
            : stay(changed, againInMs, ledger.transaction.now),
        ];
    after = moved;
    log.push(...[...notes, ...problemNotes].map((note) => ({ ...note, step: step.name })));
    if (step.opensGates && !problem) others.push(...(await openGates(ledger, after)));
    for (const one of made) {
      const process = { ...one, errand: after.errand };
      const outcomes = moving.further?.find((next) => next.process.id === process.id)?.outcomes;
      if (outcomes) others.push(...(await move(ledger, { process, outcomes }, { before: undefined })));
      else others.push(await saveProcess(ledger, undefined, process));
    }
  }
  const indexed = { ...after, isIndexed: searchTermsOf(after).length > 0 };
  return [await saveProcess(ledger, moving.before, await count(ledger, indexed), log), ...others];
}

/**
 * Moves a process on from its present step, by one step for each outcome, and saves it once. Gives it first, and then
 * all others that it has set going.
 */
export function applyOutcome(
  ledger: ProcessWriter,
  before: Process,
  ...outcomes: StepOutcome[]
): Promise<[Process, ...Process[]]> {
  return move(ledger, { process: before, outcomes }, { before });
}

/** The same for a process whose first steps ran before it was saved, as may those of what it made. */
export function saveRanAhead(
  ledger: ProcessWriter,
  first: Ran,
  further: readonly Ran[],
  notes: readonly Note[],
): Promise<[Process, ...Process[]]> {
  return move(ledger, first, { before: undefined, notes, further });
}
