import type * as z from "zod";
import { type BatchProgress, undoneStatuses } from "../../../contracts/batches.ts";
import { channelFields } from "../../../contracts/channels.ts";
import { batchLimits } from "../../../contracts/limits.ts";
import type { Nature } from "../../../kernel/store/record-type.ts";
import { collect, type Reader, type Transaction } from "../../../kernel/store/store.ts";
import {
  type batchSettingsSchema,
  blankProcess,
  freshLane,
  type Lane,
  lanes,
  type Order,
  type Process,
  untroubled,
} from "../../processes/index.ts";

export type Batch = Process & { batch: NonNullable<Process["batch"]> };
export type BatchOptions = z.infer<typeof batchSettingsSchema>;
export type Part = Batch["batch"]["parts"][number];

export const stepNames = { collect: "collect", run: "run", pack: "pack" } as const;

export const isBatch = (process: Process | undefined): process is Batch => Boolean(process?.batch);

export function asBatch(process: Process | undefined): Batch {
  if (isBatch(process)) return process;
  throw new Error(`The process ${process?.id} is no batch.`);
}

/** It takes parts until it is started. */
export function openBatch(id: number, order: Order, options: BatchOptions, parts: Part[], now: number): Batch {
  return {
    ...blankProcess("batch", id, order, now),
    step: stepNames.collect,
    notBefore: now + batchLimits.openMs,
    batch: { ...options, parts, earlierRun: null, packing: null, packedFinishes: 0, files: [] },
  };
}

/** All rows take the configuration of the moment `at`, and print its date, however long the batch runs. */
export function started(batch: Batch, at: number): Batch {
  return { ...batch, ...untroubled, state: "running", step: stepNames.run, resolvedAt: at, acceptedAt: at };
}

export const hasDestination = (order: Order): boolean => channelFields.some((field) => order[field] !== null);

export const countRecords = ({ batch }: Batch): number => batch.parts.reduce((sum, { records }) => sum + records, 0);

/** The index of the row that a lane starts next. It is past the last row once the lane has started all of its own. */
export const nextIndex = ({ lane, started: count }: Lane): number => lane + count * batchLimits.lanes;

export const isBusy = ({ undone }: Lane): boolean => Boolean(undone.running?.length);

export async function readLanes(reader: Reader, { tenantId, id: batchId }: Batch): Promise<Lane[]> {
  const stored = await collect(reader.list(lanes, { tenantId, batchId }));
  return Array.from(
    { length: batchLimits.lanes },
    (_, lane) => stored.find((one) => one.lane === lane) ?? freshLane({ tenantId, batchId, lane }),
  );
}

/** Reads every lane as a condition of the transaction, also one that has no record yet. */
export function holdLanes(transaction: Transaction<Nature>, { tenantId, id: batchId }: Batch): Promise<Lane[]> {
  const keys = Array.from({ length: batchLimits.lanes }, (_, lane) => ({ tenantId, batchId, lane }));
  return Promise.all(keys.map(async (key) => (await transaction.get(lanes, key)) ?? freshLane(key)));
}

const sum = (all: readonly Lane[], count: (lane: Lane) => number): number =>
  all.reduce((total, lane) => total + count(lane), 0);

export const countFinishes = (all: readonly Lane[]): number => sum(all, ({ finishes }) => finishes);

export function progressOfBatch(batch: Batch, all: readonly Lane[]): BatchProgress {
  const [records, begun] = [countRecords(batch), sum(all, (lane) => lane.started)];
  // An erased batch has let go of its rows.
  if (batch.anonymized) return { records, waiting: 0, running: 0, retrying: 0, held: 0, dropped: records, done: 0 };
  const [running = 0, retrying = 0, held = 0, dropped = 0] = undoneStatuses.map((status) =>
    sum(all, ({ undone }) => undone[status]?.length ?? 0),
  );
  const done = begun - running - retrying - held - dropped;
  return { records, waiting: records - begun, running, retrying, held, dropped, done };
}
