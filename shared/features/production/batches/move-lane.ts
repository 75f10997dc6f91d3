import { rowInWords } from "../../../contracts/batches.ts";
import { perChannel } from "../../../contracts/channels.ts";
import { say, sentences } from "../../../contracts/said.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { defineTask } from "../../../kernel/task.ts";
import { loadTenant, type Tenant } from "../../access/index.ts";
import {
  anonymize,
  batchRows,
  freshLane,
  type Lane,
  lanes,
  mergeSearchValues,
  type Process,
  processes,
  saveProcess,
} from "../../processes/index.ts";
import { versionsInAnyBrand } from "../../rendering/index.ts";
import { applyOutcome } from "../engine/apply-outcome.ts";
import { laneMessage, wake } from "../engine/messages.ts";
import { discardUnlessSaved, saveStaged, stageRequest } from "../requests.ts";
import { readSearchFields } from "../workflows/search-values.ts";
import {
  type Batch,
  countRecords,
  isBatch,
  isBusy,
  nextIndex,
  progressOfBatch,
  readLanes,
  stepNames,
} from "./batch.ts";
import { hasNewDocuments, obstacleToPacking, packAgain } from "./pack-again.ts";
import { externalIdIn, isErasedRecord, readRecord } from "./stored-list.ts";

/** A row that is held for its cells never comes to the step that reads its search fields. */
async function searchValuesOfRow(
  services: BusinessServices,
  { timeZone }: Tenant,
  batch: Batch,
  data: string,
): Promise<Process["searchValues"]> {
  const { tenantId, subTenant } = batch;
  const found = await versionsInAnyBrand(services, { tenantId, subTenant, timeZone }, batch);
  const versions = found.map(({ version }) => version);
  return mergeSearchValues([], await readSearchFields(services, versions, data));
}

/** Makes the request of the lane's next row. Of two workers that do so at once, one commits. */
async function startRow(services: BusinessServices, tenant: Tenant, batch: Batch, lane: Lane): Promise<void> {
  const { output, externalIdField } = batch.batch;
  const index = nextIndex(lane);
  const record = await readRecord(services, batch, index);
  const { data, problem, ...place } = record;
  const ownId = externalIdField === null ? undefined : externalIdIn(record, externalIdField);
  const batchRow = { ...place, batchId: batch.id, index };
  const order = {
    ...batch,
    // The destinations of a print file or a ZIP get that file, and not each document.
    ...(output !== "single" && perChannel(() => null)),
    externalId: ownId ?? batch.externalId,
    batchRow,
  };
  const { id: parentId, resolvedAt, acceptedAt } = batch;
  const staged = { ...(await stageRequest(services, order, data)), parentId, resolvedAt, acceptedAt };
  const doubt = problem ?? (externalIdField !== null && !ownId && say("noExternalId", { field: externalIdField }));
  const searchValues = doubt ? await searchValuesOfRow(services, tenant, batch, data) : [];
  const request = await services.store.transact(async (transaction): Promise<Process | undefined> => {
    const current = (await transaction.get(lanes, lane)) ?? freshLane(lane);
    if (current.started !== lane.started || current.erasures !== lane.erasures || current.isStopped) return undefined;
    transaction.put(lanes, { ...current, started: current.started + 1 });
    transaction.put(batchRows, { ...batchRow, tenantId: batch.tenantId, requestId: staged.id, undone: {}, files: [] });
    const ledger = { transaction, tenant };
    const saved = await saveStaged(ledger, staged, [
      say("logMadeFromRow", { place: rowInWords(place), number: batch.id }),
    ]);
    if (isErasedRecord(record)) return anonymize(ledger, saved, null);
    if (!doubt) return saved;
    const message = sentences(say("rowInDoubt", { place: rowInWords(place) }), doubt, say("correctOrRetry"));
    return (
      await applyOutcome(ledger, saved, { changes: { searchValues }, problem: { category: "validation", message } })
    )[0];
  });
  await (request ? wake(services, [request]) : discardUnlessSaved(services, staged));
}

/** Every lane looks at the others after its own last row has committed, so the one that ends last sees them all ended. */
async function endIfAtRest(services: BusinessServices, tenant: Tenant, found: Batch): Promise<void> {
  const { store } = services;
  const all = await readLanes(store, found);
  const { waiting, running, held } = progressOfBatch(found, all);
  if (waiting + running > 0) return;
  const moved = await store.transact(async (transaction) => {
    const batch = await transaction.get(processes, found);
    if (!isBatch(batch)) return [];
    const ledger = { transaction, tenant };
    // Saved even if it is due already, since a step that is running now may have seen a row under way.
    if (batch.step === stepNames.run) return [await saveProcess(ledger, batch, { ...batch, notBefore: null })];
    // While rows are still held, a file for each that a person releases would be a flood.
    if (held > 0 || !hasNewDocuments(batch, all) || obstacleToPacking(batch)) return [];
    return [await packAgain(ledger, batch, say("logNoneHeld"))];
  });
  await wake(services, moved);
}

export const laneTask = defineTask(laneMessage, async (services: BusinessServices, { lane: number, ...ref }) => {
  const { store } = services;
  const key = { tenantId: ref.tenantId, batchId: ref.id, lane: number };
  // The lane is read first, so the list is at least as new as its count of erasures.
  const [lane = freshLane(key), tenant] = await Promise.all([store.get(lanes, key), loadTenant(store, ref.tenantId)]);
  const batch = await store.get(processes, ref);
  if (!isBatch(batch) || batch.anonymized || lane.isStopped || isBusy(lane)) return;
  if (nextIndex(lane) >= countRecords(batch)) await endIfAtRest(services, tenant, batch);
  else if (batch.step === stepNames.run) await startRow(services, tenant, batch, lane);
});
