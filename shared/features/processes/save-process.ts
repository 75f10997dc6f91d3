import { processLimits } from "../../contracts/limits.ts";
import { type ProcessType, statesOfType } from "../../contracts/processes.ts";
import { DAY } from "../../contracts/units.ts";
import type { Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import type { Tenant } from "../access/index.ts";
import { followRow } from "./batch-rows.ts";
import { followErrand } from "./job-items.ts";
import { moveInLine } from "./lines.ts";
import { measureProcess } from "./measure-process.ts";
import { isUnderWay, type Order, orderSchema, type Process, processes, untroubled } from "./records.ts";
import { reindex } from "./search-index.ts";
import { retally } from "./tallies.ts";
import { appendToLog, type Note } from "./workflow-log.ts";

/** The tenant is read before the transaction: as a condition, it would be one row that all steps contend for. */
export interface ProcessWriter {
  transaction: Transaction<Nature>;
  tenant: Tenant;
}

export function blankProcess(type: ProcessType, id: number, order: Order, now: number): Process {
  return {
    id,
    type,
    state: statesOfType[type][0],
    anonymized: false,
    step: null,
    turn: 0,
    gate: null,
    awaitedBy: [],
    errand: null,
    actedAt: null,
    dueAt: null,
    awaitedUntil: null,
    parentId: null,
    childIds: [],
    sourceIds: [],
    successorId: null,
    brandIdentifier: null,
    resolvedAt: now,
    upToId: null,
    versions: [],
    workflow: null,
    stepsDone: [],
    parts: {},
    file: null,
    edition: 1,
    recipients: null,
    sendTo: null,
    searchValues: [],
    isIndexed: false,
    einvoice: null,
    collector: null,
    batch: null,
    logLength: 0,
    acceptedAt: now,
    createdAt: now,
    deliveredAt: null,
    finishedAt: null,
    countedAt: {},
    firstAcceptedAt: now,
    discardReason: null,
    warnings: [],
    ...untroubled,
    ...orderSchema.parse(order),
  };
}

/** When the sweep must look at a process: to send a step that stalled again, or to erase it. */
export function nextDue(process: Process, tenant: Tenant, now: number): number | null {
  // A step that was running at the erasure may still write a file. By then it has ended.
  if (process.anonymized) return now + processLimits.stepMs;
  if (process.finishedAt !== null) return process.finishedAt + tenant.processRetentionDays * DAY;
  if (!isUnderWay(process)) return null;
  return process.notBefore !== null && process.notBefore > now ? process.notBefore : now + processLimits.resendAfterMs;
}

/**
 * The one place where a process is created or changed. Its log, index rows, place in line, tallies, job item, row of
 * a batch and next due time commit with it.
 */
export async function saveProcess(
  { transaction, tenant }: ProcessWriter,
  before: Process | undefined,
  changed: Process,
  notes: readonly Note[] = [],
): Promise<Process> {
  const finishedAt = changed.step === null ? (changed.finishedAt ?? transaction.now) : null;
  const after: Process = {
    ...changed,
    finishedAt,
    turn: changed.turn + 1,
    line: isUnderWay(changed) ? changed.line : null,
    actedAt: changed.errand && changed.errand.jobId !== before?.errand?.jobId ? transaction.now : changed.actedAt,
    errand: await followErrand(transaction, changed),
    logLength: appendToLog(transaction, changed, notes),
    dueAt: nextDue({ ...changed, finishedAt }, tenant, transaction.now),
  };
  transaction.put(processes, after);
  moveInLine(transaction, before, after);
  await reindex(transaction, before, after);
  await followRow(transaction, before, after);
  await retally(transaction, tenant.timeZone, before, after);
  measureProcess(transaction, before, after);
  return after;
}
