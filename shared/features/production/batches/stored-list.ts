import { randomBytes } from "node:crypto";
import * as z from "zod";
import type { RowPlace } from "../../../contracts/batches.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { processLimits } from "../../../contracts/limits.ts";
import type { ListRecord } from "../../../contracts/lists.ts";
import { say } from "../../../contracts/said.ts";
import { saidSchema } from "../../../contracts/said-schema.ts";
import { formatBytes } from "../../../contracts/units.ts";
import { jsonText, parseJson, valueAtPath } from "../../../kernel/json.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import {
  type ContentFolder,
  contentFolder,
  externalIdInput,
  type ProcessRef,
  processes,
} from "../../processes/index.ts";
import type { Batch, Part } from "./batch.ts";
import { digestOf } from "./earlier-runs.ts";

const recordSchema = z.object({
  row: z.int(),
  label: z.string(),
  data: z.string(),
  problem: saidSchema.optional(),
  isSheetRow: z.boolean().optional(),
});
const OFFSET_BYTES = 4;
const SALT_BYTES = 16;

/** An erased record keeps its place, so that the others keep theirs. */
export const erasedData = "null";
export const erasedRecord = ({ row }: ListRecord): ListRecord => ({ row, label: "", data: erasedData });
export const isErasedRecord = ({ data }: ListRecord): boolean => data === erasedData;

export function externalIdIn({ data }: Pick<ListRecord, "data">, path: string): string | undefined {
  const found = valueAtPath(parseJson(data, "The record"), path);
  const text = typeof found === "string" ? found.trim() : jsonText(found ?? null);
  return typeof found === "string" || /^-?\d/.test(text) ? externalIdInput.safeParse(text).data : undefined;
}

/** The records behind a table of where each starts, so that one can be read without the others. */
export function packRecords(records: readonly ListRecord[]): Uint8Array {
  const large = records.find(({ data }) => Buffer.byteLength(data) > processLimits.requestBytes);
  if (large) {
    const problem = say("largeRow", { row: large.row, size: formatBytes(processLimits.requestBytes) });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("leaveOutUnread"));
  }
  const entries = records.map((record) => Buffer.from(JSON.stringify(record)));
  const table = Buffer.alloc((entries.length + 1) * OFFSET_BYTES);
  let offset = table.length;
  table.writeUInt32BE(offset);
  for (const [index, { length }] of entries.entries()) {
    offset += length;
    table.writeUInt32BE(offset, (index + 1) * OFFSET_BYTES);
  }
  return Buffer.concat([table, ...entries]);
}

export async function unpackRecord(
  read: (range: { start: number; end: number }) => Promise<Uint8Array>,
  index: number,
): Promise<ListRecord> {
  const offsets = Buffer.from(await read({ start: index * OFFSET_BYTES, end: (index + 2) * OFFSET_BYTES }));
  const entry = await read({ start: offsets.readUInt32BE(0), end: offsets.readUInt32BE(OFFSET_BYTES) });
  return recordSchema.parse(JSON.parse(Buffer.from(entry).toString()));
}

/** It is cleared once every row has a request, so that erasing a request erases the only copy of its data. */
export const listFolder = (services: BusinessServices, batch: ProcessRef): ContentFolder =>
  contentFolder(services, batch, "list");

export async function storePart(
  services: BusinessServices,
  batch: ProcessRef,
  number: number,
  records: readonly ListRecord[],
): Promise<Part> {
  // No two parts get the same name, so one that is replaced can be deleted although its twin is being stored.
  const packed = Buffer.concat([packRecords(records), randomBytes(SALT_BYTES)]);
  const hash = await listFolder(services, batch).put(packed);
  return { number, hash, records: records.length, bytes: packed.length, digest: digestOf(records) };
}

export function unpackRecords(packed: Uint8Array, count: number): Promise<ListRecord[]> {
  const read = async ({ start, end }: { start: number; end: number }): Promise<Uint8Array> =>
    packed.subarray(start, end);
  return Promise.all(Array.from({ length: count }, (_, index) => unpackRecord(read, index)));
}

export async function readPart(services: BusinessServices, batch: ProcessRef, part: Part): Promise<ListRecord[]> {
  return unpackRecords(await listFolder(services, batch).read(part.hash), part.records);
}

/** Deletes those of the parts that the batch does not have, or no longer has. */
export async function discardParts(services: BusinessServices, ref: ProcessRef, parts: readonly Part[]): Promise<void> {
  const used = (await services.store.get(processes, ref))?.batch?.parts ?? [];
  const unused = parts.filter(({ hash }) => !used.some((part) => part.hash === hash));
  await Promise.all(unused.map(({ hash }) => listFolder(services, ref).remove(hash)));
}

/** `index` counts through all parts. */
export async function readRecord(
  services: BusinessServices,
  batch: Batch,
  index: number,
): Promise<ListRecord & RowPlace> {
  const { parts } = batch.batch;
  let rest = index;
  for (const { number, hash, records } of parts) {
    if (rest < records) {
      const record = await unpackRecord((range) => listFolder(services, batch).read(hash, range), rest);
      return { ...record, part: parts.length > 1 ? number : null };
    }
    rest -= records;
  }
  throw new Error(`The batch ${batch.id} has no record ${index}.`);
}
