import { ImprimaturError } from "../../../contracts/errors.ts";
import { batchLimits } from "../../../contracts/limits.ts";
import { describeRows } from "../../../contracts/lists.ts";
import { say } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { loadTenant } from "../../access/index.ts";
import {
  clearIfErased,
  type Process,
  type ProcessRef,
  type ProcessWriter,
  processes,
  saveProcess,
  untroubled,
} from "../../processes/index.ts";
import { type Submitter, wakeAccepted } from "../requests.ts";
import { asBatch, type Batch, countRecords, started, stepNames } from "./batch.ts";
import { identifyList, noteRun, withEarlierRun } from "./earlier-runs.ts";
import { stopLanes } from "./erasure.ts";
import { fileFolder } from "./files.ts";
import { discardParts, listFolder, storePart } from "./stored-list.ts";
import { type Accepted, type BatchSource, readBatchSource } from "./submit-batch.ts";

/** Changes a batch as it is now. */
export async function changeBatch(
  services: BusinessServices,
  ref: ProcessRef,
  work: (ledger: ProcessWriter, batch: Batch) => Promise<Process>,
): Promise<Batch> {
  const { store } = services;
  const tenant = await loadTenant(store, ref.tenantId);
  return asBatch(
    await store.transact(async (transaction) =>
      work({ transaction, tenant }, asBatch(await transaction.get(processes, ref))),
    ),
  );
}

function checkOpen({ id, step, state }: Batch): void {
  if (step === stepNames.collect) return;
  const problem = `The batch ${id} ${state === "discarded" ? "was cancelled" : "has been started"}, and takes no more parts.`;
  throw new ImprimaturError("CONFLICT", problem, "Send the rest as a new batch.");
}

/** A part that is sent again takes the place of the earlier one, so a repeat adds no record. */
export async function putBatchPart(
  services: BusinessServices,
  found: Batch,
  number: number,
  source: BatchSource,
): Promise<Accepted> {
  checkOpen(found);
  const { records, list } = await readBatchSource(services, found, found.batch, source);
  const part = await storePart(services, found, number, records);
  const touched = [part];
  const batch = await changeBatch(services, found, async (ledger, before) => {
    checkOpen(before);
    touched.push(...before.batch.parts.filter((one) => one.number === number));
    const parts = [...before.batch.parts.filter((one) => one.number !== number), part].sort(
      (a, b) => a.number - b.number,
    );
    const after = { ...before, batch: { ...before.batch, parts } };
    if (
      countRecords(after) > batchLimits.records ||
      parts.reduce((sum, { bytes }) => sum + bytes, 0) > batchLimits.totalBytes
    ) {
      const problem = `A batch has at most ${batchLimits.records} records and ${formatBytes(batchLimits.totalBytes)}.`;
      throw new ImprimaturError("LIMIT_EXCEEDED", problem, "Start it, and send this part as a new batch.");
    }
    return saveProcess(ledger, before, await withEarlierRun(ledger.transaction, after, identifyList(after, parts)));
  }).finally(() => Promise.all([discardParts(services, found, touched), clearIfErased(services, found)]));
  return { batch, list };
}

/** The caller says how many parts it has sent, so that one that got lost does not go unnoticed. */
export async function startBatch(
  services: BusinessServices,
  submitter: Submitter,
  found: Batch,
  parts: number,
): Promise<Batch> {
  const batch = await changeBatch(services, found, async (ledger, before) => {
    const numbers = before.batch.parts.map(({ number }) => number);
    if (numbers.length !== parts || numbers.at(-1) !== parts) {
      const problem = `parts: the batch has ${numbers.length > 0 ? `the parts ${describeRows(numbers)}` : "no part"}, and not 1 to ${parts}.`;
      throw new ImprimaturError("CONFLICT", problem, "Send what is missing, then start it.");
    }
    if (before.state === "discarded") checkOpen(before);
    if (before.step !== stepNames.collect) return before;
    const { transaction } = ledger;
    const list = identifyList(before, before.batch.parts);
    const { batch: after, notes } = await noteRun(transaction, started(before, transaction.now), list, submitter.name);
    const lines = [say("logStarted", { name: submitter.name }), ...notes];
    return saveProcess(
      ledger,
      before,
      after,
      lines.map((message) => ({ step: stepNames.collect, message })),
    );
  });
  await wakeAccepted(services, batch);
  return batch;
}

/** No further row is started, and no file is made. The rows that are under way go on. */
export async function cancelBatch(services: BusinessServices, submitter: Submitter, found: Batch): Promise<Batch> {
  const batch = await changeBatch(services, found, async (ledger, before) => {
    if (before.state === "discarded") return before;
    if (!["open", "running"].includes(before.state) || before.anonymized || before.batch.files.length > 0) {
      const problem = say("batchThrough", { id: before.id });
      throw new ImprimaturError("CONFLICT", problem, say("discardRest"));
    }
    await stopLanes(ledger.transaction, before, null);
    const note = { step: before.step ?? stepNames.run, message: say("logCancelled", { name: submitter.name }) };
    return saveProcess(ledger, before, { ...before, ...untroubled, state: "discarded", step: null }, [note]);
  });
  if (batch.batch.files.length === 0) {
    await Promise.all([listFolder(services, batch).clear(), fileFolder(services, batch, batch.edition).clear()]);
  }
  return batch;
}
