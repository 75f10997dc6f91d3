import { LRUCache } from "lru-cache";
import type { RowFileView } from "../../../contracts/batches.ts";
import { fileChannelFields } from "../../../contracts/channels.ts";
import { batchLimits } from "../../../contracts/limits.ts";
import { refusalOf } from "../../../kernel/refusal.ts";
import type { Services } from "../../../kernel/services.ts";
import { type BatchRow, batchRows, type Process } from "../../processes/index.ts";
import type { Batch } from "./batch.ts";
import { type BatchFile, isDiscarded, readManifest } from "./files.ts";
import { findBundlingBatch } from "./row-destinations.ts";

/** By the hash of a manifest, since the sweep asks for each of a batch's rows in turn. */
const contents = new LRUCache<string, Set<string>>({
  maxSize: 10 * batchLimits.records,
  sizeCalculation: ({ size }) => size + 1,
});

async function contentsOf(services: Services, batch: Batch, file: BatchFile): Promise<Set<string>> {
  const documents =
    contents.get(file.manifest) ?? new Set((await readManifest(services, batch, file)).documents.map(String));
  contents.set(file.manifest, documents);
  return documents;
}

/** Where the present letter of a row is. */
export interface RowFile {
  batch: Batch;
  row: BatchRow;
  /** Undefined if no file has it. */
  file: BatchFile | undefined;
  state: RowFileView["state"];
}

function stateOf(batch: Batch, file: BatchFile | undefined): RowFileView["state"] {
  if (!file) return "none";
  if (isDiscarded(batch, file)) return "withdrawn";
  if (file.number === batch.edition && batch.step !== null) return "waiting";
  if (fileChannelFields.some((field) => batch[field] !== null)) return "delivered";
  return file.erased ? "withdrawn" : "ready";
}

/** Undefined unless the process belongs to a row of a print file or ZIP, and that row has a finished letter. */
export async function findRowFile(services: Services, process: Process): Promise<RowFile | undefined> {
  const { tenantId, batchRow } = process;
  const batch = await findBundlingBatch(services, process);
  const row =
    batchRow && batch?.anonymized === false && (await services.store.get(batchRows, { tenantId, ...batchRow }));
  const letter = row ? row.files.find(({ isDocument }) => isDocument) : undefined;
  if (!batch || !row || !letter) return undefined;
  const inForce = batch.batch.files.filter(({ replaced }) => !replaced);
  const reading = Promise.all(inForce.map((file) => contentsOf(services, batch, file)));
  // The batch has been erased meanwhile.
  if (await refusalOf(reading)) return undefined;
  const all = await reading;
  const file = inForce[all.findIndex((documents) => documents.has(String([letter.id, letter.edition])))];
  return { batch, row, file, state: stateOf(batch, file) };
}

export async function viewRowFile(services: Services, process: Process): Promise<RowFileView | null> {
  const found = await findRowFile(services, process);
  return found ? { fileName: found.file?.fileName ?? null, state: found.state } : null;
}
