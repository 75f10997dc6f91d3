import { ImprimaturError } from "../../../../contracts/errors.ts";
import { say } from "../../../../contracts/said.ts";
import type { Reader, Transaction } from "../../../../kernel/store/store.ts";
import { findProcesses, isUnderWay, isWithdrawn, type Process, untroubled } from "../../../processes/index.ts";
import { isBegun } from "../../../production/index.ts";

/** A call that is being made cannot be called back. No worker takes up a step before its pause is over. */
export async function checkAtRest(transaction: Transaction, affected: readonly Process[]): Promise<void> {
  const isBusy = async (process: Process): Promise<boolean> =>
    process.line ? isBegun(transaction, process) : isUnderWay(process) && (process.notBefore ?? 0) <= transaction.now;
  const busy = affected[(await Promise.all(affected.map(isBusy))).indexOf(true)];
  if (!busy) return;
  throw new ImprimaturError("CONFLICT", say("processUnderWay", { type: busy.type, id: busy.id }), say("tryInAMoment"));
}

/** Finds the processes among these ids that an action can still change. */
export async function findLiving(reader: Reader, tenantId: string, ids: readonly number[]): Promise<Process[]> {
  const found = await findProcesses(reader, tenantId, ids);
  return found.filter((process) => !process.anonymized && !isWithdrawn(process));
}

/** The other processes that its request made. */
export async function siblingsOf(reader: Reader, { tenantId, id, parentId }: Process): Promise<Process[]> {
  const [parent] = await findProcesses(reader, tenantId, parentId === null ? [] : [parentId]);
  const ids = parent?.childIds.includes(id) ? parent.childIds.filter((other) => other !== id) : [];
  return findLiving(reader, tenantId, ids);
}

/** All that came of a request, with the requests by which its mail was reprocessed, and what came of those. */
export async function offspringOf(reader: Reader, { tenantId, childIds, successorId }: Process): Promise<Process[]> {
  const next = await findProcesses(reader, tenantId, successorId === null ? childIds : [successorId]);
  const further = await Promise.all(next.map((process) => offspringOf(reader, process)));
  return [...next, ...further.flat()];
}

export function isUnsentMail({ type, state }: Process): boolean {
  return type === "email" && (state === "created" || state === "composed");
}

/** What has gone out belongs in the archive, even if it was wrong. */
export function isOwedToArchive({ step, deliveredAt }: Process): boolean {
  return step === "archive" && deliveredAt !== null;
}

/** Ends a process for good. Its last failure stays, since that tells whether something may have arrived. */
export function withdrawn(process: Process, state: "replaced" | "discarded"): Process {
  return { ...process, ...untroubled, failure: process.failure, state, step: null };
}
