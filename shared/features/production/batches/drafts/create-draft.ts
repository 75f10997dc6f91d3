import * as z from "zod";
import type { BatchDraftView } from "../../../../contracts/app/batches.ts";
import { batchLimits, callLimits } from "../../../../contracts/limits.ts";
import { SECOND } from "../../../../contracts/units.ts";
import { checkAccess } from "../../../../kernel/access.ts";
import { newId } from "../../../../kernel/ids.ts";
import { fingerprint, jsonBytes } from "../../../../kernel/json.ts";
import { countAttempt, type RateLimit } from "../../../../kernel/rate-limit.ts";
import type { Call } from "../../../../kernel/services.ts";
import { isoTime, waitUntil } from "../../../../kernel/time.ts";
import { type Order, readingProcesses } from "../../../processes/index.ts";
import { versionsInAnyBrand } from "../../../rendering/index.ts";
import { checkOrder, orderOf } from "../../order.ts";
import { batchShape, fieldsFor, listOptionsShape, optionsOf, readListWith } from "../batch-input.ts";
import { digestOf, findLastRun, identifyList } from "../earlier-runs.ts";
import { checkPrintable } from "../locked-letters.ts";
import { packRecords } from "../stored-list.ts";
import { type BatchDraft, drafts, loadDraft, putDraftPart, readDraftPart, samplesMessage } from "./records.ts";

export const draftInput = z.strictObject({ ...batchShape, ...listOptionsShape });

type Outline = Omit<BatchDraftView, "id" | "records" | "samples" | "earlierRun">;

const creations: RateLimit = { name: "lists", ...batchLimits.drafts };

export async function versionIdsOf(call: Call, order: Order): Promise<number[]> {
  const setting = { tenantId: order.tenantId, subTenant: order.subTenant, timeZone: call.actor.tenant.timeZone };
  return (await versionsInAnyBrand(call, setting, order)).map(({ version }) => version.id);
}

export async function createBatchDraft(
  call: Call,
  input: z.output<typeof draftInput>,
  bytes: Uint8Array,
): Promise<BatchDraft> {
  const { actor, store, clock } = call;
  checkAccess(call, readingProcesses);
  const order = orderOf(actor, input);
  const options = optionsOf(order, input);
  await checkOrder(call, order);
  await checkPrintable(call, order, options);
  await countAttempt(store, creations, actor.userId);
  const createdAt = clock.now();
  const versionIds = await versionIdsOf(call, order);
  const fields = await fieldsFor(call, order, options.externalIdField);
  const { records, ...list } = await readListWith(call, fields, bytes, input);
  const packed = packRecords(records);
  const problems = records.flatMap(({ row, label, problem }) => (problem ? { row, label, problem } : []));
  const outline: Outline = {
    ...list,
    problems: problems.slice(0, callLimits.defaultPageSize),
    problemCount: problems.length,
  };
  const part = { digest: digestOf(records), records: records.length };
  const { listKeys } = identifyList(order, [part], { bytes, sheet: input.sheet });
  const draft: BatchDraft = {
    tenantId: actor.tenantId,
    userId: actor.userId,
    id: newId("lst", createdAt),
    order,
    options,
    ...part,
    versionIds,
    fieldsSha256: fingerprint(fields),
    listKeys,
    earlierRun: await findLastRun(store, { tenantId: actor.tenantId, listKeys }),
    hidesSecrets: actor.connection !== undefined,
    samples: null,
    staged: null,
    batchId: null,
    createdAt,
  };
  // The record comes first, so that the sweep knows of every blob.
  await store.transact(async (transaction) => transaction.put(drafts, draft));
  await Promise.all([
    putDraftPart(call, draft, "list", packed),
    putDraftPart(call, draft, "outline", jsonBytes(outline)),
  ]);
  await samplesMessage.send(call.queue, [{ userId: draft.userId, id: draft.id }]);
  return draft;
}

export async function viewBatchDraft(call: Call, draft: BatchDraft): Promise<BatchDraftView> {
  const outline: Outline = JSON.parse(Buffer.from(await readDraftPart(call, draft, "outline")).toString());
  const samples = draft.samples?.map(({ dependencies: _, ...sample }) => sample) ?? null;
  const earlierRun = draft.earlierRun && { ...draft.earlierRun, startedAt: isoTime(draft.earlierRun.startedAt) };
  return { ...outline, id: draft.id, records: draft.records, samples, earlierRun };
}

/** The draft as soon as it has its samples, or as it is when a call can wait no longer. */
export function awaitSamples(call: Call, id: string, seconds: number = callLimits.waitSeconds): Promise<BatchDraft> {
  return waitUntil(
    () => loadDraft(call, id),
    ({ samples }) => samples !== null,
    seconds * SECOND,
  );
}
