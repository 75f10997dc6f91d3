import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { SearchValue } from "../../contracts/app/processes.ts";
import type { FailureCategory, ProcessState, ProcessType } from "../../contracts/processes.ts";
import { defineRecord, type Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { isRetrying, type Process, type ProcessRef, processes } from "./records.ts";
import { mergeSearchValues, searchTermOf, searchTermsOf } from "./search-values.ts";

const rowSchema = z.object({
  tenantId: z.string(),
  type: z.string(),
  facet: z.string(),
  createdAt: z.number(),
  id: z.int(),
  template: z.string(),
  subTenant: z.string().nullable(),
  /** Only under a state. */
  finishedAt: z.number().optional(),
});
export type IndexRow = z.infer<typeof rowSchema>;

/** A process has a row under each facet by which it can be found. */
export const indexRows = defineRecord({
  name: "process-index",
  nature: "business",
  schema: rowSchema,
  partition: ["tenantId", "type", "facet"],
  sort: ["createdAt", "id"],
});

export interface Facets {
  type: ProcessType;
  externalId?: string | null | undefined;
  failureCategory?: FailureCategory | undefined;
  blocked?: boolean | undefined;
  state?: ProcessState | undefined;
  template?: string | undefined;
  subTenant?: string | null | undefined;
}

/** From the one that the fewest processes share to the one that all do. */
export function facetsOf({ type, externalId, failureCategory, blocked, state, template, subTenant }: Facets): string[] {
  // Nearly all requests are done, so a facet of those would narrow nothing.
  const isTelling = type !== "rendering_request" || state !== "done";
  return [
    externalId && `external:${externalId}`,
    failureCategory && `failure:${failureCategory}`,
    blocked && "blocked",
    state && isTelling && `state:${state}`,
    template && `template:${template}`,
    subTenant && `sub-tenant:${subTenant}`,
    "all",
  ].filter((facet): facet is string => Boolean(facet));
}

export const facetOfTerm = (term: string): string => `term:${term}`;

/** The facets under which stands all that a search for this text finds. */
export function facetsOfSearch(text: string): string[] {
  const term = searchTermOf(text);
  return [...new Set([facetOfTerm(term), `external:${term}`, `external:${text}`])];
}

/** Only a process that is blocked or being retried has a category. A rejected e-mail keeps its failure, but is finished. */
export function failureCategoryOf(process: Process): FailureCategory | undefined {
  return process.blocked || isRetrying(process) ? process.failure?.category : undefined;
}

/** The moment by which the dashboard and the reports count a finished process. */
export function finishingOf({ state, countedAt, finishedAt }: Process): number | undefined {
  return (state === "done" && countedAt.finished) || (finishedAt ?? undefined);
}

function rowsOf(process: Process): IndexRow[] {
  const facets = facetsOf({ ...process, failureCategory: failureCategoryOf(process) });
  const terms = process.isIndexed ? searchTermsOf(process) : [];
  const { tenantId, type, createdAt, id, template, subTenant } = process;
  return [...facets, ...terms.map(facetOfTerm)].map((facet) => {
    const finishedAt = facet.startsWith("state:") ? finishingOf(process) : undefined;
    return { tenantId, type, facet, createdAt, id, template, subTenant, finishedAt };
  });
}

/** Writes only the rows that differ. */
export async function reindex(
  transaction: Transaction<Nature>,
  before: Process | undefined,
  after: Process,
): Promise<void> {
  const earlier = new Map((before ? rowsOf(before) : []).map((row) => [row.facet, row]));
  for (const row of rowsOf(after)) {
    const stored = earlier.get(row.facet);
    earlier.delete(row.facet);
    if (stored && isDeepStrictEqual(stored, row)) continue;
    // Only a row that was read can be replaced.
    if (stored) await transaction.get(indexRows, row);
    transaction.put(indexRows, row);
  }
  for (const row of earlier.values()) transaction.remove(indexRows, row);
}

/** This takes no turn of the process, so it disturbs neither a running step nor a proposal that waits. */
export async function addSearchValues(
  transaction: Transaction<Nature>,
  ref: ProcessRef,
  values: readonly SearchValue[],
): Promise<void> {
  const before = await transaction.get(processes, ref);
  if (!before || before.anonymized) return;
  const isKnown = ({ name, value }: SearchValue): boolean =>
    before.searchValues.some((one) => one.name === name && one.value === value);
  const merged = {
    ...before,
    searchValues: mergeSearchValues(
      before.searchValues,
      values.filter((one) => !isKnown(one)),
    ),
  };
  const after = { ...merged, isIndexed: searchTermsOf(merged).length > 0 };
  if (isDeepStrictEqual(after, before)) return;
  transaction.put(processes, after);
  await reindex(transaction, before, after);
}
