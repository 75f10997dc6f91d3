import { processLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { claim, isUnsettled, releaseClaim, type Ticket } from "../../../kernel/run-once.ts";
import type { BusinessServices, RenderServices } from "../../../kernel/services.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { isoTime } from "../../../kernel/time.ts";
import type { Tenant } from "../../access/index.ts";
import {
  findProcesses,
  isUnderWay,
  type Process,
  type ProcessRef,
  type ProcessWriter,
  processes,
} from "../../processes/index.ts";
import { admitCall, type Peer, peerOf } from "./admit-call.ts";
import { applyOutcome, stepOf } from "./apply-outcome.ts";
import { type CallSlot, freeSlot } from "./call-slots.ts";
import { isHurried } from "./messages.ts";
import type { Problem, ProductionStep } from "./workflow.ts";

export type StepWorker = BusinessServices | RenderServices;

/** The right to run a process's step. */
export interface Go {
  process: Process;
  ticket?: Ticket;
  call?: { peer: Peer; slot: CallSlot } | undefined;
}

/** The step is not to be run here and now. `callsNext` says that a line may have changed. */
interface NoGo {
  toWake: Process[];
  /** What has joined a line, or been stopped before it. */
  waiting?: Process[];
  callsNext?: boolean;
}

const cutOff: Problem = {
  kind: "unknown",
  message: sentences(say("stoppedInCall"), say("askReceiver")),
};
const neverEnds: Problem = {
  message: sentences(say("stoppedInStep", { interruptions: processLimits.interruptions }), say("lookAtServerLog")),
};

export function isFor(worker: StepWorker, process: Process): boolean {
  const { converts = false } = stepOf(process);
  return "converter" in worker ? converts || isHurried(process, worker.clock.now()) : !converts;
}

const claimKeyOf = ({ id, turn }: Process): Omit<Ticket, "fence"> => ({ scope: `process:${id}`, key: String(turn) });

/** Whether a worker has begun the process's present step, and stored no outcome yet. */
export function isBegun(reader: Reader, process: Process): Promise<boolean> {
  return isUnsettled(reader, claimKeyOf(process));
}

/**
 * A step that calls nobody is harmless to run twice, and only one outcome can commit for a turn. It is claimed only once
 * its process is overdue: the sweep then sends its message again, and the workers that it may have killed are counted.
 */
function needsClaim({ createdAt }: Process, { callsOutside }: ProductionStep, now: number): boolean {
  return callsOutside === true || now - createdAt >= processLimits.resendAfterMs;
}

/** After a restore, nothing is known of what a process did between the backup and the loss. A person must find out. */
function isDoubtedSince(restoredAt: number, process: Process, { callsOutside }: ProductionStep): boolean {
  const { type, acceptedAt, actedAt } = process;
  return (callsOutside || type === "data_collector") && Math.max(acceptedAt, actedAt ?? 0) <= restoredAt;
}

const restoredTo = (at: number): Problem => ({
  kind: "unknown",
  message: sentences(say("restoredBefore", { at: isoTime(at) }), say("askReceiver")),
});

/** What a finished process has made, and what those have made in turn. */
async function findAllMade(reader: Reader, { tenantId, childIds }: Process): Promise<Process[]> {
  const made = await findProcesses(reader, tenantId, childIds);
  const further = await Promise.all(made.filter(({ step }) => step === null).map((one) => findAllMade(reader, one)));
  return [...made, ...further.flat()];
}

async function decide(worker: StepWorker, ledger: ProcessWriter, ref: ProcessRef): Promise<Go | NoGo> {
  const { transaction } = ledger;
  const process = await transaction.get(processes, ref);
  if (!process) return { toWake: [] };
  // The worker that finished it may have gone on with what it made, and failed. This message then stands for that too.
  if (process.step === null) return { toWake: await findAllMade(transaction, process) };
  if (!isUnderWay(process)) return { toWake: [] };
  const step = stepOf(process);
  if (!isFor(worker, process) || transaction.now < (process.notBefore ?? 0)) return { toWake: [process] };
  const { restoredAt } = worker.settings;
  if (isDoubtedSince(restoredAt, process, step)) {
    return { toWake: await applyOutcome(ledger, process, { problem: restoredTo(restoredAt) }), callsNext: true };
  }
  if (!needsClaim(process, step, transaction.now)) return { process };

  let call: Go["call"];
  const wasBegun = step.callsOutside && (await isBegun(transaction, process));
  const isInDoubt = wasBegun && !(await step.isRepeatable?.(worker, process));
  if (step.callsOutside && !wasBegun) {
    const peer = await peerOf(worker, process, step);
    const admitted = await admitCall(worker, ledger, { process, step, peer });
    if ("moved" in admitted) return { toWake: [], waiting: admitted.moved, callsNext: admitted.moved.length > 0 };
    call = { peer, slot: admitted.slot };
  }
  const claimed = await claim(transaction, {
    ...claimKeyOf(process),
    input: step.name,
    timeoutMs: processLimits.stepMs,
    afterTimeout: isInDoubt ? "unknown" : "rerun",
    endsAt: transaction.now + processLimits.claimMs,
  });
  if (claimed.state === "running") return { toWake: [] };
  if (claimed.state !== "yours") {
    return { toWake: await applyOutcome(ledger, process, { problem: cutOff }), callsNext: true };
  }
  if (claimed.ticket.fence <= processLimits.interruptions) {
    // DynamoDB bills a condition as a write of the whole row. `claimStep` reads it again, for an eighth of that.
    transaction.waive(processes, process);
    return { process, ticket: claimed.ticket, call };
  }
  await releaseClaim(transaction, claimed.ticket);
  return { toWake: await applyOutcome(ledger, process, { problem: neverEnds }) };
}

/**
 * An action that must not meet a call reads its claim. So it has either committed before the claim did, and shows in the
 * process now, or it will find the claim.
 */
export async function claimStep(worker: StepWorker, tenant: Tenant, ref: ProcessRef): Promise<Go | NoGo> {
  const { store } = worker;
  const go = await store.transact((transaction) => decide(worker, { transaction, tenant }, ref));
  if ("toWake" in go || !go.ticket || (await store.get(processes, ref))?.turn === go.process.turn) return go;
  await store.transact((transaction) => endClaim({ transaction, tenant }, go));
  const current = await store.get(processes, ref);
  return { toWake: current ? [current] : [], callsNext: true };
}

/** False when the claim was lost meanwhile. The step's outcome must then be dropped. */
export async function endClaim({ transaction }: ProcessWriter, { ticket, call }: Go): Promise<boolean> {
  if (call) await freeSlot(transaction, call.slot);
  return !ticket || releaseClaim(transaction, ticket);
}
