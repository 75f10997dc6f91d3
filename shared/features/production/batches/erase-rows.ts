import { say } from "../../../contracts/said.ts";
import type { BusinessCall, IdEraser } from "../../../kernel/services.ts";
import { loadTenant } from "../../access/index.ts";
import { audit } from "../../audit/index.ts";
import { laneOf, lanes, processes, saveProcess } from "../../processes/index.ts";
import { wake } from "../engine/messages.ts";
import { type Batch, holdLanes, isBatch, nextIndex, type Part, stepNames } from "./batch.ts";
import { eraseDrafts } from "./drafts/erase-drafts.ts";
import { eraseCollected } from "./erase-collected.ts";
import { processesIn } from "./in-states.ts";
import { discardParts, erasedRecord, externalIdIn, readPart, storePart } from "./stored-list.ts";

const hasList = ({ step }: Batch): boolean => step === stepNames.collect || step === stepNames.run;

/** Puts `after` in the place of `before`, and counts the erased rows that had not started. Null if the part has gone. */
async function replacePart(
  call: BusinessCall,
  found: Batch,
  { before, after, places }: { before: Part; after: Part; places: number[] },
): Promise<{ batch: Batch; waiting: number } | null> {
  const tenant = await loadTenant(call.store, found.tenantId);
  return call.store.transact(async (transaction) => {
    const batch = await transaction.get(processes, found);
    if (!isBatch(batch) || !hasList(batch)) return null;
    const { parts } = batch.batch;
    const position = parts.findIndex(({ hash }) => hash === before.hash);
    if (position < 0) return null;
    const all = await holdLanes(transaction, batch);
    for (const lane of all) transaction.put(lanes, { ...lane, erasures: lane.erasures + 1 });
    audit(transaction, call.actor, { action: "erase_process", target: String(batch.id) });
    // A running batch looks at its lanes at once, since a row that was just starting has been stopped.
    const notBefore = batch.step === stepNames.run ? null : batch.notBefore;
    const changed = { ...batch, notBefore, batch: { ...batch.batch, parts: parts.with(position, after) } };
    await saveProcess({ transaction, tenant }, batch, changed, [
      { step: batch.step ?? stepNames.run, message: say("logRowErased") },
    ]);
    const first = parts.slice(0, position).reduce((sum, { records }) => sum + records, 0);
    const isWaiting = (index: number): boolean =>
      all.some((lane) => lane.lane === laneOf(index) && index >= nextIndex(lane));
    return { batch: changed, waiting: places.filter((place) => isWaiting(first + place)).length };
  });
}

async function eraseFromPart(call: BusinessCall, batch: Batch, number: number, externalId: string): Promise<number> {
  const path = batch.batch.externalIdField;
  if (path === null) return 0;
  const current = await call.store.get(processes, batch);
  const before = isBatch(current) && hasList(current) && current.batch.parts.find((part) => part.number === number);
  if (!before) return 0;
  const records = await readPart(call, batch, before);
  const kept = records.map((record) => (externalIdIn(record, path) === externalId ? erasedRecord(record) : record));
  const places = [...records.keys()].filter((place) => kept[place] !== records[place]);
  if (places.length === 0) return 0;
  const after = await storePart(call, batch, number, kept);
  const replaced = await replacePart(call, batch, { before, after, places }).finally(() =>
    discardParts(call, batch, [before, after]),
  );
  // Another erasure, or the sender, has replaced the part meanwhile.
  if (!replaced) return eraseFromPart(call, batch, number, externalId);
  await wake(call, [replaced.batch]);
  return replaced.waiting;
}

/** A list keeps every row until the last has started. An erased row that was still waiting is dropped at its turn. */
export const eraseListedRows: IdEraser = async (call, externalId) => {
  // Drafts and collectors go first, so that one that is started meanwhile is found as a batch.
  await eraseDrafts(call, externalId);
  let waiting = await eraseCollected(call, externalId);
  for await (const batch of processesIn(call, "batch", ["open", "running"])) {
    if (!isBatch(batch)) continue;
    for (const { number } of batch.batch.parts) waiting += await eraseFromPart(call, batch, number, externalId);
  }
  return waiting;
};
