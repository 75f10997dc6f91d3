import * as z from "zod";
import { type RowStatus, undoneStatuses } from "../../contracts/batches.ts";
import { batchLimits } from "../../contracts/limits.ts";
import { fingerprint } from "../../kernel/json.ts";
import { defineRecord, type Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { isRetrying, isWithdrawn, type Process } from "./records.ts";

const ids = z.array(z.int());

const rowSchema = z.object({
  tenantId: z.string(),
  batchId: z.int(),
  index: z.int(),
  part: z.int().nullable(),
  row: z.int(),
  /** The latest, if the row has been corrected. */
  requestId: z.int(),
  /** Its processes that are not done, by the status that each gives it. */
  undone: z.partialRecord(z.enum(undoneStatuses), ids),
  /** Its finished documents and e-invoices. */
  files: z.array(z.object({ id: z.int(), edition: z.int(), isDocument: z.boolean() })),
});
export type BatchRow = z.infer<typeof rowSchema>;

/** A row has no record until it is started. It holds nothing of the row's data. */
export const batchRows = defineRecord({
  name: "batch-row",
  nature: "business",
  schema: rowSchema,
  partition: ["tenantId", "batchId"],
  sort: ["index"],
});

const laneSchema = z.object({
  tenantId: z.string(),
  batchId: z.int(),
  lane: z.int(),
  started: z.int(),
  /** The indexes of its rows that are started and not done. */
  undone: z.partialRecord(z.enum(undoneStatuses), ids),
  /** How often one of its rows has become done. A row that is corrected or rendered again does so again. */
  finishes: z.int(),
  /** The id and edition of each document that was finished, and has been corrected or made again since. */
  outdated: z.array(z.tuple([z.int(), z.int()])).default([]),
  /** Rises when a row is erased from the list, so that no row starts with what was read before. */
  erasures: z.int(),
  isStopped: z.boolean(),
  endsAt: z.number().nullable(),
});
export type Lane = z.infer<typeof laneSchema>;

/**
 * The rows of a batch are dealt out to lanes, each of which runs one row after another. So only a few are under way at
 * once, and no two of them write the same record.
 */
export const lanes = defineRecord({
  name: "batch-lane",
  nature: "business",
  schema: laneSchema,
  partition: ["tenantId", "batchId"],
  sort: ["lane"],
  endsAt: ({ endsAt }) => endsAt,
});

export const laneOf = (index: number): number => index % batchLimits.lanes;

export function freshLane({ tenantId, batchId, lane }: Pick<Lane, "tenantId" | "batchId" | "lane">): Lane {
  return {
    tenantId,
    batchId,
    lane,
    started: 0,
    undone: {},
    finishes: 0,
    outdated: [],
    erasures: 0,
    isStopped: false,
    endsAt: null,
  };
}

/** A mail that waits for its held document is not running, so a hold comes first. */
export function statusOfRow({ undone }: Pick<BatchRow, "undone">): RowStatus {
  return (["held", "retrying", "running", "dropped"] as const).find((status) => undone[status]?.length) ?? "done";
}

function statusOfProcess(before: Process | undefined, process: Process): RowStatus {
  if (process.blocked) return "held";
  if (process.step !== null) return isRetrying(process) ? "retrying" : "running";
  // What has a successor has handed the row on, and so has a request that has made its processes.
  if (process.successorId !== null || (process.type === "rendering_request" && process.state === "done")) return "done";
  // A rejected mail has ended, but a person can still send it to another address or correct its row.
  if (process.state === "rejected" && !process.anonymized) return "held";
  const wasErased = process.anonymized && (before?.step !== null || process.type === "document");
  return wasErased || process.state !== "done" ? "dropped" : "done";
}

function moved(undone: Lane["undone"], id: number, to: RowStatus): Lane["undone"] {
  const lists = undoneStatuses.map((status): [string, number[]] => {
    const others = undone[status]?.filter((other) => other !== id) ?? [];
    return [status, status === to ? [...others, id] : others];
  });
  return Object.fromEntries(lists.filter(([, list]) => list.length > 0));
}

function isOutput(process: Process): boolean {
  const { type, state, einvoice, successorId, anonymized, mailOnly } = process;
  const isFile = type === "document" || (type === "xml" && einvoice?.format !== "zugferd");
  return isFile && state === "done" && successorId === null && !anonymized && !mailOnly && !isWithdrawn(process);
}

/** Keeps the row that a process belongs to, and its lane, in step with the process. */
export async function followRow(
  transaction: Transaction<Nature>,
  before: Process | undefined,
  process: Process,
): Promise<void> {
  const { tenantId, id, edition, type, batchRow } = process;
  const row = batchRow && (await transaction.get(batchRows, { tenantId, ...batchRow }));
  if (!row) return;
  const isNewRequest = !before && type === "rendering_request";
  const files = row.files.filter((file) => file.id !== id);
  const next: BatchRow = {
    ...row,
    requestId: isNewRequest ? id : row.requestId,
    // A correction is a new start, whatever was discarded before it.
    undone: moved(isNewRequest ? { ...row.undone, dropped: [] } : row.undone, id, statusOfProcess(before, process)),
    files: isOutput(process) ? [...files, { id, edition, isDocument: type === "document" }] : files,
  };
  next.files.sort((a, b) => a.id - b.id);
  if (fingerprint(next) === fingerprint(row)) return;
  transaction.put(batchRows, next);

  const status = statusOfRow(next);
  const hasMoved = status !== statusOfRow(row);
  // An erased document takes its files with it.
  const lost = isOutput(process) || process.anonymized ? undefined : row.files.find((file) => file.id === id);
  const lane = (hasMoved || lost) && (await transaction.get(lanes, { ...row, lane: laneOf(row.index) }));
  if (!lane) return;
  transaction.put(lanes, {
    ...lane,
    undone: moved(lane.undone, row.index, status),
    finishes: lane.finishes + (hasMoved && status === "done" && next.files.length > 0 ? 1 : 0),
    outdated: lost ? [...lane.outdated, [id, lost.edition]] : lane.outdated,
  });
}
