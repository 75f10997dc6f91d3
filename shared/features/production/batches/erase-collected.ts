import { say } from "../../../contracts/said.ts";
import type { BusinessCall } from "../../../kernel/services.ts";
import { loadTenant } from "../../access/index.ts";
import { audit } from "../../audit/index.ts";
import { collectedRecords, type Process, processes, saveProcess } from "../../processes/index.ts";
import { wake } from "../engine/messages.ts";
import { processesIn } from "./in-states.ts";
import { erasedData, externalIdIn } from "./stored-list.ts";

/** Whether the record was still waiting for its batch. */
async function eraseRecord(call: BusinessCall, found: Process, index: number): Promise<boolean> {
  const tenant = await loadTenant(call.store, found.tenantId);
  const saved = await call.store.transact(async (transaction) => {
    const collector = await transaction.get(processes, found);
    const record = await transaction.get(collectedRecords, { ...found, index });
    if (!collector || !record || record.data === erasedData) return undefined;
    transaction.put(collectedRecords, { ...record, data: erasedData });
    audit(transaction, call.actor, { action: "erase_process", target: String(collector.id) });
    // The new turn drops a step that has read the record and is just making the batch.
    const note = { step: collector.step ?? "close", message: say("logRowErased") };
    return saveProcess({ transaction, tenant }, collector, collector, [note]);
  });
  if (saved) await wake(call, [saved]);
  return saved?.step === "close" || saved?.step === "start";
}

/** A collector that ends in a batch has its records until that batch has them. Gives how many were still waiting. */
export async function eraseCollected(call: BusinessCall, externalId: string): Promise<number> {
  let waiting = 0;
  for await (const collector of processesIn(call, "data_collector", ["open", "closed", "discarded"])) {
    const path = collector.collector?.batch?.externalIdField;
    if (!path) continue;
    for await (const record of call.store.list(collectedRecords, collector)) {
      if (externalIdIn(record, path) === externalId && (await eraseRecord(call, collector, record.index))) waiting++;
    }
  }
  return waiting;
}
