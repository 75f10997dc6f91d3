import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import type { Call } from "../../kernel/services.ts";
import { changeLedger, type Ledger } from "./ledger.ts";
import type { LedgerEntry } from "./records.ts";

type Reservation = Pick<LedgerEntry, "id" | "bytes" | "files" | "sources" | "editId"> & { until: number };

/** Holds quota for files that a job will make. Unless it is extended it lapses by itself, so a dead job leaks none. */
export function reserve(ledger: Ledger, { until, ...reservation }: Reservation): void {
  ledger.add({ ...reservation, origin: "reservation", expiresAt: until, busyUntil: until, usedBy: [] });
}

/** Keeps an operation's sources from being discarded under it. It takes no quota. */
export async function whileUsing<Result>(
  { store, actor }: Call,
  use: Omit<Reservation, "bytes" | "files">,
  operation: () => Promise<Result>,
): Promise<Result> {
  const change = (how: (ledger: Ledger) => unknown): Promise<unknown> =>
    store.transact((transaction) => changeLedger(transaction, actor, how));
  await change((ledger) => reserve(ledger, { ...use, bytes: 0, files: 0 }));
  return operation().finally(() => change((ledger) => ledger.end([use.id])));
}

export function extendReservation(ledger: Ledger, id: string, until: number): void {
  if (ledger.find(id)) ledger.change(id, { expiresAt: until, busyUntil: until });
}

export function drawOnReservation(ledger: Ledger, id: string, size: number): void {
  const reservation = ledger.find(id);
  if (!reservation) {
    throw new ImprimaturError("RESOURCE_EXPIRED", say("jobEnded"), say("startAgain"));
  }
  if (size > reservation.bytes) {
    throw new ImprimaturError(
      "LIMIT_EXCEEDED",
      `This file needs ${formatBytes(size)}, and ${formatBytes(reservation.bytes)} of outputBudgetBytes are left.`,
      "Start again with a larger outputBudgetBytes or fewer cases.",
    );
  }
  ledger.change(id, { bytes: reservation.bytes - size, files: reservation.files - 1 });
}
