import type { RowFileView } from "../../../contracts/batches.ts";
import { refusalOf } from "../../../kernel/refusal.ts";
import type { Services } from "../../../kernel/services.ts";
import { type BatchRow, batchRows, type Process } from "../../processes/index.ts";
import { type Batch, hasDestination } from "./batch.ts";
import { type BatchFile, editionsIn, isDiscarded, isWaiting, mayBeOut } from "./files.ts";
import { findBundlingBatch } from "./row-destinations.ts";

interface RowFiles {
  batch: Batch;
  row: BatchRow;
  /** All files of the batch. */
  files: (BatchFile & { editions: Map<number, number> })[];
}

/** Undefined unless the process belongs to a row of a print file or ZIP whose batch has not been erased. */
export async function findRowFiles(services: Services, process: Process): Promise<RowFiles | undefined> {
  const { tenantId, batchRow } = process;
  const batch = await findBundlingBatch(services, process);
  if (!batchRow || !batch || batch.anonymized) return undefined;
  const row = await services.store.get(batchRows, { tenantId, ...batchRow });
  const reading = Promise.all(
    batch.batch.files.map(async (file) => ({ ...file, editions: await editionsIn(services, batch, file) })),
  );
  // The batch may have been erased meanwhile.
  return (await refusalOf(reading)) || !row ? undefined : { batch, row, files: await reading };
}

function stateOf(batch: Batch, file: BatchFile): RowFileView["state"] {
  const isCurrent = isWaiting(batch, file) || isDiscarded(batch, file);
  if (!isCurrent && !file.withdrawn) {
    if (hasDestination(batch)) return "delivered";
    return file.replaced || file.erased ? "unknown" : "ready";
  }
  if (file.mayHaveArrived || (isCurrent && mayBeOut(batch))) return "unknown";
  return isWaiting(batch, file) ? "waiting" : "withdrawn";
}

/** The files that have a document, or one that a request has made. */
export async function viewRowFiles(services: Services, process: Process): Promise<RowFileView[] | null> {
  const found = process.anonymized ? undefined : await findRowFiles(services, process);
  if (!found) return null;
  const { batch, row, files } = found;
  return files.flatMap((file) => {
    const id = [process.id, ...process.childIds].findLast((one) => file.editions.has(one));
    if (id === undefined) return [];
    const isOutdated = !row.files.some((one) => one.id === id && one.edition === file.editions.get(id));
    return { fileName: file.fileName, state: stateOf(batch, file), isOutdated };
  });
}
