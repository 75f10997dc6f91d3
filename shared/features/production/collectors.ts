import * as z from "zod";
import { channelFields } from "../../contracts/channels.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { collectorLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes, SECOND } from "../../contracts/units.ts";
import { fingerprint, jsonText } from "../../kernel/json.ts";
import { refusalOf } from "../../kernel/refusal.ts";
import type { BusinessServices, Eraser } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import type { Reader } from "../../kernel/store/store.ts";
import { loadTenant } from "../access/index.ts";
import type { Sender } from "../integrations/index.ts";
import {
  blankProcess,
  collectedRecords,
  type Order,
  type Process,
  type ProcessWriter,
  processes,
  saveProcess,
  takeProcessId,
} from "../processes/index.ts";
import { batchOptionsShape, optionsOf } from "./batches/batch-input.ts";
import { checkPrintable } from "./batches/locked-letters.ts";
import { oncePerKey } from "./idempotency.ts";
import { checkOrder, orderOf, requestShape } from "./order.ts";
import { type Submitter, wakeAccepted } from "./requests.ts";
import { close } from "./workflows/collector.ts";

const { records, recordBytes, totalBytes, openSeconds } = collectorLimits;

export const recordInput = z.strictObject({
  ...requestShape,
  data: requestShape.data.describe("One record."),
  closeAtCount: z.int().min(1).max(records).default(records),
  closeAfterSeconds: z
    .int()
    .min(1)
    .max(openSeconds.max)
    .default(openSeconds.default)
    .describe("From the first record."),
  batch: z.strictObject(batchOptionsShape).optional().describe("Ends in a batch, with a document for each record."),
});
type RecordInput = z.output<typeof recordInput>;

/** The latest collector of a key. */
const keys = defineRecord({
  name: "collector-key",
  nature: "business",
  schema: z.object({
    tenantId: z.string(),
    subTenant: z.string().nullable(),
    key: z.string(),
    id: z.int(),
    endsAt: z.number(),
  }),
  partition: ["tenantId", "subTenant", "key"],
  sort: [],
  endsAt: ({ endsAt }) => endsAt,
});

async function findCollector(
  reader: Reader,
  { tenantId, subTenant }: Sender,
  key: string,
): Promise<Process | undefined> {
  const latest = await reader.get(keys, { tenantId, subTenant, key });
  return latest && reader.get(processes, latest);
}

export async function loadCollector(reader: Reader, sender: Sender, key: string): Promise<Process> {
  const collector = await findCollector(reader, sender, key);
  if (collector) return collector;
  throw new ImprimaturError("NOT_FOUND", `There is no collector ${key}.`, "Its first record opens it.");
}

/** A key is often a customer's number or address. */
export const eraseCollectorKey: Eraser = ({ store }, ref) =>
  store.transact(async (transaction) => {
    const process = await transaction.get(processes, ref);
    if (!process?.anonymized || !process.collector?.key) return;
    const latest = await transaction.get(keys, { ...process, key: process.collector.key });
    if (latest?.id === process.id) transaction.remove(keys, latest);
    transaction.put(processes, { ...process, collector: { ...process.collector, key: "" } });
  });

const isOpen = ({ step, notBefore }: Process, now: number): boolean => step === close.name && now < (notBefore ?? 0);

function open({ transaction }: ProcessWriter, id: number, order: Order, key: string, input: RecordInput): Process {
  const notBefore = transaction.now + input.closeAfterSeconds * SECOND;
  transaction.put(keys, { ...order, key, id, endsAt: notBefore + openSeconds.max * SECOND });
  const collector = {
    key,
    records: 0,
    bytes: 0,
    closeAtCount: input.closeAtCount,
    batch: input.batch && optionsOf(order, input.batch),
  };
  return { ...blankProcess("data_collector", id, order, transaction.now), step: close.name, notBefore, collector };
}

function checkFits(collector: Process, input: RecordInput, size: number): void {
  const fields = ["template", "format", "externalId", ...channelFields] as const;
  const differing = fields.find((field) => input[field] && input[field] !== collector[field]);
  if (differing) {
    const problem = `${differing}: the open collector of this key has ${collector[differing] ?? "none"}.`;
    throw new ImprimaturError("CONFLICT", problem, "Use another key, or close that collector first.");
  }
  if (input.batch && fingerprint(optionsOf(collector, input.batch)) !== fingerprint(collector.collector?.batch)) {
    const problem = "batch: the open collector of this key ends in another way.";
    throw new ImprimaturError("CONFLICT", problem, "Use another key, or close that collector first.");
  }
  if (size > recordBytes || (collector.collector?.bytes ?? 0) + size > totalBytes) {
    const problem = `data: a record is at most ${formatBytes(recordBytes)}, and all of a collector's ${formatBytes(totalBytes)}.`;
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, "Send less, or close the collector first.");
  }
}

/** The first record of a key opens a collector and fixes its request's fields. Gives the collector that took it. */
export async function addRecord(
  services: BusinessServices,
  submitter: Submitter,
  key: string,
  input: RecordInput,
): Promise<Process> {
  const { store } = services;
  const order = orderOf(submitter, input);
  const data = jsonText(input.data);
  const size = Buffer.byteLength(data);
  const [tenant, refusal, spareId] = await Promise.all([
    loadTenant(store, order.tenantId),
    refusalOf(checkOrder(services, order).then(() => input.batch && checkPrintable(services, order, input.batch))),
    takeProcessId(services),
  ]);
  const repeatable = { key: submitter.idempotencyKey, input: { ...input, key } };
  const collector = await store.transact(async (transaction) => {
    const ledger = { transaction, tenant };
    const id = await oncePerKey(transaction, submitter, repeatable, async () => {
      const latest = await findCollector(transaction, order, key);
      const before = latest && isOpen(latest, transaction.now) ? latest : undefined;
      if (!before && refusal) throw refusal;
      const taking = before ?? open(ledger, spareId, order, key, input);
      checkFits(taking, input, size);
      const { records: index = 0, bytes = 0, closeAtCount = 0 } = taking.collector ?? {};
      transaction.put(collectedRecords, { ...taking, index, data });
      const counted = { ...taking.collector, key, records: index + 1, bytes: bytes + size, closeAtCount };
      const notBefore = counted.records < closeAtCount ? taking.notBefore : null;
      const notes = before ? [] : [{ step: "open", message: say("logOpened", { name: submitter.name }) }];
      return (await saveProcess(ledger, before, { ...taking, collector: counted, notBefore }, notes)).id;
    });
    return transaction.get(processes, { ...order, id });
  });
  if (!collector) throw new Error(`The collector of the key ${key} is missing.`);
  if (collector.id === spareId || collector.notBefore === null) await wakeAccepted(services, collector);
  return collector;
}

/** Closing one that is closed changes nothing. */
export async function closeCollector(services: BusinessServices, submitter: Submitter, key: string): Promise<Process> {
  const tenant = await loadTenant(services.store, submitter.tenantId);
  const closing = await services.store.transact(async (transaction) => {
    const collector = await loadCollector(transaction, submitter, key);
    if (!isOpen(collector, transaction.now)) return collector;
    const note = { step: close.name, message: say("logToldToClose", { name: submitter.name }) };
    return saveProcess({ transaction, tenant }, collector, { ...collector, notBefore: null }, [note]);
  });
  await wakeAccepted(services, closing);
  return closing;
}
