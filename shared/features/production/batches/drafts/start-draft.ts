import { ImprimaturError } from "../../../../contracts/errors.ts";
import { type Said, say } from "../../../../contracts/said.ts";
import { fingerprint } from "../../../../kernel/json.ts";
import type { BusinessCall, Call } from "../../../../kernel/services.ts";
import type { Nature } from "../../../../kernel/store/record-type.ts";
import type { Reader, Transaction } from "../../../../kernel/store/store.ts";
import { loadTenant } from "../../../access/index.ts";
import { audit } from "../../../audit/index.ts";
import { processes } from "../../../processes/index.ts";
import { findChanged } from "../../../rendering/index.ts";
import { checkOrder } from "../../order.ts";
import { beginStaging, discardUnlessSaved, saveStaged, wakeAccepted } from "../../requests.ts";
import { openBatch, started } from "../batch.ts";
import { fieldsFor } from "../batch-input.ts";
import { findLastRun, noteRun } from "../earlier-runs.ts";
import { listFolder } from "../stored-list.ts";
import { versionIdsOf } from "./create-draft.ts";
import { type BatchDraft, clearDraft, drafts, emptied, loadDraft, readDraftPart } from "./records.ts";

async function findChangedSinceRead(call: Call, draft: BatchDraft): Promise<string | undefined> {
  const { order, options, versionIds, fieldsSha256, samples } = draft;
  if (fingerprint(await versionIdsOf(call, order)) !== fingerprint(versionIds)) return `The template ${order.template}`;
  const setting = { tenantId: order.tenantId, subTenant: order.subTenant, timeZone: call.actor.tenant.timeZone };
  for (const { forecast, dependencies } of samples ?? []) {
    const changed = await findChanged(call, { ...setting, brandIdentifier: forecast.brandIdentifier }, dependencies);
    if (changed) return changed;
  }
  // No sample shows what a workflow step reads, or what only a later row's brand does.
  const fields = await fieldsFor(call, order, options.externalIdField);
  return fingerprint(fields) === fieldsSha256 ? undefined : "What the configuration reads from a row";
}

/** A batch runs with the configuration that its list was read with, so that must still be the one in force. */
export async function checkDraftCurrent(call: Call, draft: BatchDraft): Promise<void> {
  await checkOrder(call, draft.order);
  const name = await findChangedSinceRead(call, draft);
  if (name) throw new ImprimaturError("CONFLICT", say("changedSinceRead", { name }), say("lookAtLetters"));
}

/** Nobody starts a list without having been told of its last run, even if that began after the preview. */
export async function checkNotRunSince(reader: Reader, draft: BatchDraft): Promise<void> {
  const last = await findLastRun(reader, draft);
  if (!last || last.batchId === draft.earlierRun?.batchId) return;
  const problem = say("listRunSince", { name: last.startedBy, id: last.batchId });
  throw new ImprimaturError("CONFLICT", problem, say("sendListAgainToRepeat"));
}

/** Copies the list to where a batch keeps it. Until `saveBatchOf` commits, only the draft refers to the copy. */
export async function stageDraft(call: BusinessCall, id: string): Promise<void> {
  const draft = await loadDraft(call, id);
  if (draft.batchId !== null) return;
  const list = await readDraftPart(call, draft, "list");
  const ref = { tenantId: draft.tenantId, id: await beginStaging(call, draft.order) };
  const staged = { id: ref.id, hash: await listFolder(call, ref).put(list), bytes: list.length };
  const unused = await call.store.transact(async (transaction) => {
    const current = await transaction.get(drafts, draft);
    if (current?.batchId !== null) return staged;
    transaction.put(drafts, { ...current, staged });
    return current.staged;
  });
  if (unused) await discardUnlessSaved(call, { ...ref, id: unused.id });
}

/** A draft gives one batch, however often it is started. */
export async function saveBatchOf(
  transaction: Transaction<Nature>,
  call: Call,
  id: string,
  note: Said,
): Promise<number> {
  const draft = await transaction.get(drafts, { userId: call.actor.userId, id });
  if (draft?.batchId) return draft.batchId;
  if (!draft?.staged) throw new ImprimaturError("RESOURCE_EXPIRED", say("listGone"), say("sendListAgain"));
  await checkNotRunSince(transaction, draft);
  const { order, options, records, digest, staged, createdAt } = draft;
  const opened = openBatch(staged.id, order, options, [{ ...staged, number: 1, records, digest }], transaction.now);
  const { batch, notes } = await noteRun(transaction, started(opened, createdAt), draft, call.actor.email);
  await saveStaged({ transaction, tenant: await loadTenant(transaction, order.tenantId) }, batch, [note, ...notes]);
  // From here on only the batch has anything of the list, so that erasing it leaves nothing behind.
  transaction.put(drafts, { ...emptied(draft), batchId: batch.id });
  audit(transaction, call.actor, { action: "start_batch", target: String(batch.id) });
  return batch.id;
}

export async function wakeBatchOf(call: BusinessCall, id: string): Promise<void> {
  const draft = await loadDraft(call, id);
  const batch = draft.batchId && (await call.store.get(processes, { tenantId: draft.tenantId, id: draft.batchId }));
  if (!batch) return;
  await Promise.all([wakeAccepted(call, batch), clearDraft(call, draft)]);
}

export async function startDraft(call: BusinessCall, id: string): Promise<number> {
  const draft = await loadDraft(call, id);
  if (draft.batchId !== null) return draft.batchId;
  await checkDraftCurrent(call, draft);
  await stageDraft(call, id).catch(async (error: unknown) => {
    // Another click has started it, and cleared the list.
    if ((await loadDraft(call, id)).batchId === null) throw error;
  });
  const batchId = await call.store.transact((transaction) =>
    saveBatchOf(transaction, call, id, say("logStarted", { name: call.actor.email })),
  );
  await wakeBatchOf(call, id);
  return batchId;
}
