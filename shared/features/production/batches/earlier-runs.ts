import * as z from "zod";
import { batchLimits } from "../../../contracts/limits.ts";
import type { ListRecord } from "../../../contracts/lists.ts";
import { saidSchema } from "../../../contracts/said-schema.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { fingerprint } from "../../../kernel/json.ts";
import { defineRecord, type Nature } from "../../../kernel/store/record-type.ts";
import type { Reader, Transaction } from "../../../kernel/store/store.ts";
import type { Order } from "../../processes/index.ts";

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

/**
 * A list is known by its records, which stay the same when it is sorted or saved anew. It is also known by its file,
 * which stays the same when a changed template reads it in another way.
 */
export function keysOfList(
  { subTenant, template, emailServer }: Order,
  records: readonly ListRecord[],
  file: { bytes: Uint8Array; sheet: string | undefined } | undefined,
): string[] {
  const rows = records.map(({ data }) => sha256(Buffer.from(data))).sort();
  // The number of records tells a workbook's sheets apart where the template has chosen between them.
  const contents = [rows, ...(file ? [[sha256(file.bytes), file.sheet ?? null, records.length]] : [])];
  return contents.map((content) => fingerprint([subTenant, template, Boolean(emailServer), content]));
}

export async function findLastRun(reader: Reader, { tenantId, listKeys }: KnownList): Promise<ListRun | null> {
  const found = await Promise.all(listKeys.map((key) => reader.get(listRuns, { tenantId, key })));
  const [last] = found.filter((run) => run !== undefined).sort((a, b) => b.startedAt - a.startedAt);
  return last ? listRunSchema.parse(last) : null;
}

export async function noteRun(
  transaction: Transaction<Nature>,
  { tenantId, listKeys }: KnownList,
  run: Omit<ListRun, "startedAt">,
): Promise<void> {
  // A transaction replaces only what it has read.
  await findLastRun(transaction, { tenantId, listKeys });
  for (const key of listKeys) transaction.put(listRuns, { ...run, tenantId, key, startedAt: transaction.now });
}
