import * as z from "zod";
import type { RowPlace } from "../../../contracts/batches.ts";
import { describeRows } from "../../../contracts/lists.ts";
import type { Services } from "../../../kernel/services.ts";
import { batchRows, statusOfRow } from "../../processes/index.ts";
import type { Batch } from "./batch.ts";
import { readManifest } from "./files.ts";

const placeSchema = z.object({ part: z.int().nullable(), row: z.int() });

export const filePlanSchema = z.object({
  /** In the order of the list. */
  documents: z.array(placeSchema.extend({ id: z.int(), edition: z.int() })),
  lacking: z.array(placeSchema),
});
export type Plan = z.infer<typeof filePlanSchema>;

const ROWS_AT_ONCE = 1000;

/** What the batch's next file is to have, and which rows have nothing to put into it. */
export async function planFile(services: Services, process: Batch): Promise<Plan> {
  const { output, files } = process.batch;
  const inForce = files.filter(({ replaced }) => !replaced);
  const manifests = await Promise.all(inForce.map((file) => readManifest(services, process, file)));
  const earlier = manifests.flatMap(({ documents }) => documents);
  const [packed, packedIds] = [new Set(earlier.map(String)), new Set(earlier.map(([id]) => id))];
  const plan: Plan = { documents: [], lacking: [] };
  const key = { tenantId: process.tenantId, batchId: process.id };
  for await (const found of services.store.list(batchRows, key, { batchSize: ROWS_AT_ONCE })) {
    const place = placeSchema.parse(found);
    const wanted =
      statusOfRow(found) === "done" ? found.files.filter((file) => file.isDocument || output === "zip") : [];
    // A row is dropped when its document is erased, also after it has gone out in a file.
    const hasGoneOut = found.undone.dropped?.some((id) => packedIds.has(id));
    if (wanted.length === 0 && !hasGoneOut) plan.lacking.push(place);
    for (const { id, edition } of wanted) {
      if (!packed.has(String([id, edition]))) plan.documents.push({ ...place, id, edition });
    }
  }
  return plan;
}

const NAMED_PARTS = 10;

/** The sentence with which a file says what it lacks. */
export function describeLacking(lacking: readonly RowPlace[]): string | null {
  const parts = [...new Set(lacking.map(({ part }) => part))].sort((a, b) => Number(a) - Number(b));
  const named = parts.slice(0, NAMED_PARTS).map((part) => {
    const rows = [...new Set(lacking.filter((one) => one.part === part).map(({ row }) => row))].sort((a, b) => a - b);
    const listed = describeRows(rows, part === null ? undefined : NAMED_PARTS);
    return `${rows.length === 1 ? "row" : "rows"} ${listed}${part === null ? "" : ` of part ${part}`}`;
  });
  if (parts.length > NAMED_PARTS) named.push(`rows of ${parts.length - NAMED_PARTS} more parts`);
  return named.length > 0 ? `Incomplete: this file lacks ${named.join("; ")}.` : null;
}
