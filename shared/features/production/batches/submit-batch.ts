import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { batchLimits } from "../../../contracts/limits.ts";
import type { ListOutline, ListReadingOptions, ListRecord } from "../../../contracts/lists.ts";
import { say } from "../../../contracts/said.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { jsonText } from "../../../kernel/json.ts";
import { takeInline } from "../../../kernel/paging.ts";
import { refusalOf } from "../../../kernel/refusal.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import { objectOrArray } from "../../../kernel/tools/json-schema.ts";
import { loadTenant } from "../../access/index.ts";
import { dataMappings, defaultBrand, resolveAll } from "../../configuration/index.ts";
import { type Order, processes } from "../../processes/index.ts";
import { oncePerKey } from "../idempotency.ts";
import { checkOrder, orderOf } from "../order.ts";
import { beginStaging, discardUnlessSaved, type Submitter, saveStaged, wakeAccepted } from "../requests.ts";
import { asBatch, type Batch, type BatchOptions, openBatch, started } from "./batch.ts";
import { batchShape, fieldsFor, optionsOf, readListWith } from "./batch-input.ts";
import { identifyList, noteRun, withEarlierRun } from "./earlier-runs.ts";
import { checkPrintable } from "./locked-letters.ts";
import { storePart } from "./stored-list.ts";

export const recordsInput = z.array(objectOrArray).min(1).max(batchLimits.records);

export const batchInput = z.strictObject({
  ...batchShape,
  start: z.boolean().default(true).describe("With false, it waits for further parts and for its start."),
});

/** Records as JSON, or a CSV or XLSX file. */
export type BatchSource =
  { records: z.output<typeof recordsInput> } | { bytes: Uint8Array; options: ListReadingOptions };

export interface Accepted {
  batch: Batch;
  /** How a file was understood. */
  list: ListOutline | null;
}

/** The wrong list would have every row held. Only a mapping could make something of columns that no template reads. */
async function checkSomethingFits(
  services: BusinessServices,
  order: Order,
  { columns, missingFields }: ListOutline,
): Promise<void> {
  if (missingFields.length === 0 || columns.some(({ isRead }) => isRead)) return;
  const setting = { tenantId: order.tenantId, subTenant: order.subTenant, brandIdentifier: defaultBrand };
  if ((await collect(resolveAll(services, setting, dataMappings))).length > 0) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    `No column of the list fills a field of ${order.template}, which reads ${takeInline(missingFields).join(", ")}.`,
    "Name each column's field under columns, or check the list and the template.",
  );
}

export async function readBatchSource(
  services: BusinessServices,
  order: Order,
  { externalIdField }: BatchOptions,
  source: BatchSource,
): Promise<{ records: ListRecord[]; list: ListOutline | null }> {
  if ("records" in source) {
    return {
      records: source.records.map((data, index) => ({ row: index + 1, label: "", data: jsonText(data) })),
      list: null,
    };
  }
  const fields = await fieldsFor(services, order, externalIdField);
  const { records, ...list } = await readListWith(services, fields, source.bytes, source.options);
  await checkSomethingFits(services, order, list);
  return { records, list };
}

export async function submitBatch(
  services: BusinessServices,
  submitter: Submitter,
  input: z.output<typeof batchInput>,
  source: BatchSource | undefined,
): Promise<Accepted> {
  const { store } = services;
  const order = orderOf(submitter, input);
  const options = optionsOf(order, input);
  if (!source && input.start) {
    const nextStep =
      "Send records, or a file as text/csv or with the type of XLSX. With start: false, parts can follow.";
    throw new ImprimaturError("INVALID_INPUT", "records: the batch has none.", nextStep);
  }
  // A refusal waits, because a repeat gets its batch although its template may have changed or gone since.
  const reading = checkOrder(services, order)
    .then(() => checkPrintable(services, order, options))
    .then(() => source && readBatchSource(services, order, options, source));
  const [tenant, refusal] = await Promise.all([loadTenant(store, order.tenantId), refusalOf(reading)]);
  const read = refusal ? undefined : await reading;
  const staged = { tenantId: order.tenantId, id: await beginStaging(services, order) };
  const parts = read ? [await storePart(services, staged, 1, read.records)] : [];
  const given = source && "bytes" in source ? { ...source, bytes: sha256(source.bytes) } : source;
  const file = source && "bytes" in source ? { bytes: source.bytes, sheet: source.options.sheet } : undefined;
  const list = identifyList(order, parts, file);
  const batch = await store
    .transact(async (transaction) => {
      const id = await oncePerKey(
        transaction,
        submitter,
        { key: submitter.idempotencyKey, input: { input, given } },
        async () => {
          if (refusal) throw refusal;
          const opened = openBatch(staged.id, order, options, parts, transaction.now);
          const { batch, notes } = input.start
            ? await noteRun(transaction, started(opened, transaction.now), list, submitter.name)
            : { batch: await withEarlierRun(transaction, opened, list), notes: [] };
          const accepted = say("logAccepted", { name: submitter.name });
          await saveStaged({ transaction, tenant }, batch, [accepted, ...notes]);
          return batch.id;
        },
      );
      return asBatch(await transaction.get(processes, { ...staged, id }));
    })
    .finally(() => discardUnlessSaved(services, staged));
  if (batch.id === staged.id) await wakeAccepted(services, batch);
  return { batch, list: read?.list ?? null };
}
