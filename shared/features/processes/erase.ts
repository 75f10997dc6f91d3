import type { Erasure } from "../../contracts/app/processes.ts";
import { processLimits } from "../../contracts/limits.ts";
import { processTypes } from "../../contracts/processes.ts";
import { checkAccess } from "../../kernel/access.ts";
import type { BusinessCall, BusinessServices } from "../../kernel/services.ts";
import type { RecordType } from "../../kernel/store/record-type.ts";
import { tableLimits } from "../../ports/table.ts";
import { loadTenant } from "../access/index.ts";
import { audit } from "../audit/index.ts";
import { deleteProcessContent } from "./content.ts";
import { findProcesses, reachOf } from "./load-process.ts";
import { collectedRecords, type Process, type ProcessRef, processes } from "./records.ts";
import { type ProcessWriter, saveProcess } from "./save-process.ts";
import { stretchesOf } from "./search.ts";
import { logEntries } from "./workflow-log.ts";

/**
 * From this commit on nothing of the content can be read, and the process runs no further. Then call `clearContent`.
 * The end of retention keeps the external id, by which the caller still finds what became of a request.
 */
export function anonymize(ledger: ProcessWriter, process: Process, externalId = process.externalId): Promise<Process> {
  return saveProcess(ledger, process, {
    ...process,
    anonymized: true,
    externalId,
    step: null,
    blocked: false,
    failure: null,
    notBefore: null,
    comment: null,
    metadata: "{}",
    parts: {},
    file: null,
    discardReason: null,
    warnings: [],
    recipients: null,
    sendTo: null,
    searchValues: [],
    batchRow: process.batchRow && { ...process.batchRow, label: "" },
    batch: process.batch && { ...process.batch, packing: null, files: [] },
  });
}

async function deleteRows<Value>(
  { store }: BusinessServices,
  type: RecordType<Value, ProcessRef & { index: number }, never>,
  process: ProcessRef,
  count: number,
): Promise<void> {
  for (let first = 0; first < count; first += tableLimits.transactionRows) {
    await store.transact(async (transaction) => {
      for (let index = first; index < Math.min(count, first + tableLimits.transactionRows); index++) {
        transaction.remove(type, { ...process, index });
      }
    });
  }
}

export function deleteCollected(services: BusinessServices, process: Process): Promise<void> {
  return deleteRows(services, collectedRecords, process, process.collector?.records ?? 0);
}

export async function clearContent(services: BusinessServices, process: Process): Promise<void> {
  const { tenantId, childIds, parentId } = process;
  // A corrected request has its data from an action on the process that it replaced.
  const sources = process.type === "rendering_request" && parentId !== null ? [process.id, parentId] : [process.id];
  // A request that was stopped while it made its processes has left their content behind.
  const made = await findProcesses(services.store, tenantId, childIds);
  const unmade = childIds.filter((id) => !made.some((child) => child.id === id));
  await Promise.all([
    ...[process.id, ...unmade].map((id) => deleteProcessContent(services, { tenantId, id })),
    deleteRows(services, logEntries, process, process.logLength),
    deleteCollected(services, process),
    ...services.catalogue.erasers.flatMap((erase) => sources.map((id) => erase(services, { tenantId, id }))),
  ]);
}

/** For work that was running at an erasure, and may have stored a file since. The sweep does it if that work died. */
export async function clearIfErased(services: BusinessServices, ref: ProcessRef): Promise<void> {
  const process = await services.store.get(processes, ref);
  if (process?.anonymized) await clearContent(services, process);
}

/** Stops and erases the processes of an external id, finished or not, and the id too, which may name a customer. */
export async function eraseByExternalId(call: BusinessCall, externalId: string): Promise<Erasure> {
  checkAccess(call, { scopes: [], role: "admin" });
  const unmade = await Promise.all(call.catalogue.idErasers.map((erase) => erase(call, externalId)));
  const { erased, moreRemain } = await eraseSome(call, externalId);
  if (!moreRemain) await call.disk?.scrub("now");
  return { erased: unmade.reduce((sum, count) => sum + count, erased), moreRemain };
}

/** Makers go first, so they make no more. */
async function eraseSome(call: BusinessCall, externalId: string): Promise<Erasure> {
  const { store, actor } = call;
  const tenant = await loadTenant(store, actor.tenantId);
  let erased = 0;
  for (const processType of new Set(["data_collector", "batch", ...processTypes] as const)) {
    const search = { reach: reachOf(actor), processType, filters: { externalId } };
    for await (const stretch of stretchesOf(call, search, processLimits.erasuresPerCall)) {
      for (const found of await stretch.load()) {
        if (erased === processLimits.erasuresPerCall) return { erased, moreRemain: true };
        const process = await store.transact(async (transaction) => {
          audit(transaction, actor, { action: "erase_process", target: String(found.id) });
          return anonymize({ transaction, tenant }, (await transaction.get(processes, found)) ?? found, null);
        });
        await clearContent(call, process);
        erased++;
      }
    }
  }
  return { erased, moreRemain: false };
}
