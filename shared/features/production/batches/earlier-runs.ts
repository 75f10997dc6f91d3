import * as z from "zod";
import { batchLimits } from "../../../contracts/limits.ts";
import type { ListRecord } from "../../../contracts/lists.ts";
import { type Said, say } from "../../../contracts/said.ts";
import { saidSchema } from "../../../contracts/said-schema.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { fingerprint } from "../../../kernel/json.ts";
import { defineRecord, type Nature } from "../../../kernel/store/record-type.ts";
import type { Reader, Transaction } from "../../../kernel/store/store.ts";
import type { Order } from "../../processes/index.ts";
import type { Batch } from "./batch.ts";

export const listRunSchema = z.object({
  batchId: z.int(),
  /** A person's e-mail address, or the name of an API key. */
  startedBy: saidSchema,
  startedAt: z.number(),
});
export type ListRun = z.infer<typeof listRunSchema>;

/** The last batch that was started with some list and template. Of the list it has only a hash. */
const listRuns = defineRecord({
  name: "list-run",
  nature: "business",
  schema: listRunSchema.extend({ tenantId: z.string(), key: z.string() }),
  partition: ["tenantId"],
  sort: ["key"],
  endsAt: ({ startedAt }) => startedAt + batchLimits.runRememberedMs,
});

export interface KnownList {
  tenantId: string;
  listKeys: string[];
}

const DIGEST_BITS = 128;

function sumOf(digests: readonly string[]): string {
  const sum = digests.reduce((total, digest) => total + BigInt(`0x${digest}`), 0n);
  return BigInt.asUintN(DIGEST_BITS, sum).toString(16);
}

/** A sum of the records' hashes, so that neither their order matters nor how they are split into parts. */
export const digestOf = (records: readonly ListRecord[]): string => sumOf(records.map(({ data }) => sha256(data)));

/**
 * A list is known by its records, which stay the same when it is sorted or saved anew. It is also known by its file,
 * which stays the same when a changed template reads it in another way.
 */
export function identifyList(
  { tenantId, subTenant, template, emailServer }: Order,
  parts: readonly { digest: string; records: number }[],
  file?: { bytes: Uint8Array; sheet: string | undefined },
): KnownList {
  const count = parts.reduce((sum, { records }) => sum + records, 0);
  // The number of records tells a workbook's sheets apart where the template has chosen between them.
  const contents = [
    sumOf(parts.map(({ digest }) => digest)),
    ...(file ? [[sha256(file.bytes), file.sheet ?? null]] : []),
  ];
  const listKeys = contents.map((content) => fingerprint([subTenant, template, Boolean(emailServer), count, content]));
  return { tenantId, listKeys };
}

export async function findLastRun(reader: Reader, { tenantId, listKeys }: KnownList): Promise<ListRun | null> {
  const found = await Promise.all(listKeys.map((key) => reader.get(listRuns, { tenantId, key })));
  const [last] = found.filter((run) => run !== undefined).sort((a, b) => b.startedAt - a.startedAt);
  return last ? listRunSchema.parse(last) : null;
}

export async function withEarlierRun(reader: Reader, batch: Batch, list: KnownList): Promise<Batch> {
  const last = await findLastRun(reader, list);
  const earlierRun = last && { batchId: last.batchId, startedAt: last.startedAt };
  return { ...batch, batch: { ...batch.batch, earlierRun } };
}

/** Records that the batch starts with this list. Gives it with the run before it, and the lines for its log. */
export async function noteRun(
  transaction: Transaction<Nature>,
  starting: Batch,
  list: KnownList,
  startedBy: Said,
): Promise<{ batch: Batch; notes: Said[] }> {
  const batch = await withEarlierRun(transaction, starting, list);
  const { tenantId, id: batchId } = batch;
  for (const key of list.listKeys)
    transaction.put(listRuns, { tenantId, key, batchId, startedBy, startedAt: transaction.now });
  const { earlierRun } = batch.batch;
  return { batch, notes: earlierRun ? [say("logListRepeated", { number: earlierRun.batchId })] : [] };
}
