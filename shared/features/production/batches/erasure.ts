import { batchLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import type { BusinessServices, Eraser } from "../../../kernel/services.ts";
import type { Nature } from "../../../kernel/store/record-type.ts";
import { collect, type Transaction } from "../../../kernel/store/store.ts";
import { tableLimits } from "../../../ports/table.ts";
import { loadTenant } from "../../access/index.ts";
import { batchRows, lanes, type Process, processes, saveProcess, untroubled } from "../../processes/index.ts";
import { wake } from "../engine/messages.ts";
import { type Batch, holdLanes, isBatch, stepNames } from "./batch.ts";
import { fileFolder, readManifest } from "./files.ts";

/** Starting a row is conditional on its lane, so none starts after this has committed. */
export async function stopLanes(transaction: Transaction<Nature>, batch: Batch, endsAt: number | null): Promise<void> {
  for (const lane of await holdLanes(transaction, batch))
    if (lane.endsAt === null) transaction.put(lanes, { ...lane, isStopped: true, endsAt });
}

async function forgetRows({ store }: BusinessServices, batch: Batch): Promise<void> {
  await store.transact((transaction) => stopLanes(transaction, batch, transaction.now + batchLimits.openMs));
  const rows = await collect(store.list(batchRows, { tenantId: batch.tenantId, batchId: batch.id }));
  for (let first = 0; first < rows.length; first += tableLimits.transactionRows) {
    await store.transact(async (transaction) => {
      for (const row of rows.slice(first, first + tableLimits.transactionRows)) transaction.remove(batchRows, row);
    });
  }
}

/** A document cannot be cut out of a finished file, so the file goes with it. One that is being made starts over. */
async function eraseFiles(services: BusinessServices, document: Process, batchId: number): Promise<void> {
  const { store } = services;
  const ref = { tenantId: document.tenantId, id: batchId };
  const tenant = await loadTenant(store, ref.tenantId);
  const { gone, moved } = await store.transact(async (transaction) => {
    const before = await transaction.get(processes, ref);
    if (!isBatch(before) || before.anonymized) return { gone: [], moved: [] };
    const files = await Promise.all(
      before.batch.files.map(async (file) => ({
        ...file,
        erased: file.erased || (await readManifest(services, ref, file)).documents.some(([id]) => id === document.id),
      })),
    );
    const isPacking = before.step === stepNames.pack;
    const numbers = Array.from({ length: before.edition }, (_, index) => index + 1);
    const unwanted = numbers.filter((number) => files.find((file) => file.number === number)?.erased ?? true);
    if (!isPacking && files.every((file, index) => file.erased === before.batch.files[index]?.erased)) {
      // An earlier run may have died before it cleared what it marked.
      return { gone: files.filter((file) => file.erased).map(({ number }) => number), moved: [] };
    }
    const after = { ...before, batch: { ...before.batch, files, packing: null } };
    if (!isPacking) {
      // Its turn stays the same, or the outcome of a delivery that is under way would be dropped.
      transaction.put(processes, after);
      return { gone: unwanted, moved: [] };
    }
    const again = { ...after, ...untroubled, edition: before.edition + 1 };
    const note = { step: stepNames.pack, message: say("logFileAnew", { id: document.id }) };
    return { gone: unwanted, moved: [await saveProcess({ transaction, tenant }, before, again, [note])] };
  });
  await Promise.all(gone.map((number) => fileFolder(services, ref, number).clear()));
  await wake(services, moved);
}

export const eraseFromBatch: Eraser = async (services, ref) => {
  const process = await services.store.get(processes, ref);
  if (!process?.anonymized) return;
  const { type, batchRow } = process;
  if (batchRow && (type === "document" || type === "xml")) await eraseFiles(services, process, batchRow.batchId);
  if (isBatch(process)) await forgetRows(services, process);
};
