import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { inputRule } from "../../contracts/input-rules.ts";
import { indexLimits, processLimits } from "../../contracts/limits.ts";
import type { Page } from "../../contracts/paging.ts";
import {
  failureCategories,
  type ProcessType,
  processStates,
  processTypes,
  statesOfType,
} from "../../contracts/processes.ts";
import { inField, say } from "../../contracts/said.ts";
import type { Paging } from "../../kernel/paging.ts";
import type { Services } from "../../kernel/services.ts";
import { newestFirst } from "../../kernel/store/newest-first.ts";
import { instantInput } from "../../kernel/time.ts";
import { identifierInput } from "../configuration/index.ts";
import { isWithin, type Reach } from "./load-process.ts";
import { type Process, processes } from "./records.ts";
import { facetsOf, facetsOfSearch, failureCategoryOf, finishingOf, type IndexRow, indexRows } from "./search-index.ts";

/** Business systems often number what they send. */
const asText = (value: unknown): unknown => (typeof value === "number" ? String(value) : value);

export const externalIdInput = z
  .preprocess(
    asText,
    z
      .string()
      .trim()
      .min(1)
      .max(processLimits.externalIdLength)
      .refine((text) => !/\p{Cc}/u.test(text), inputRule("noControlCharacters")),
  )
  .describe("The caller's own id for a request.");

export const filterShape = {
  search: z
    .preprocess(asText, z.string().trim().min(1).max(indexLimits.valueLength))
    .optional()
    .describe("A recipient, externalId, or metadata or searchFields value."),
  state: z.enum(processStates).optional(),
  blocked: z.boolean().optional(),
  failureCategory: z
    .enum(failureCategories)
    .optional()
    .describe("Blocked, or still being retried, for a failure of this kind."),
  template: identifierInput.optional().describe("The exact identifier."),
  externalId: externalIdInput.optional(),
  createdFrom: instantInput.optional(),
  createdBefore: instantInput.optional(),
  finishedFrom: instantInput.optional().describe("By the time at which it first finished."),
  finishedBefore: instantInput.optional(),
};
export type ParsedFilters = z.output<z.ZodObject<typeof filterShape>>;

export interface ProcessSearch {
  reach: Reach;
  /** Left out, processes of every type are found. */
  processType: ProcessType | undefined;
  filters: ParsedFilters;
}

/** A run of index rows that ends at `limit` hits, or when as many rows have been read as one page may read. */
export interface IndexStretch {
  isLast: boolean;
  load: () => Promise<Process[]>;
}

const allows = <Value>(wanted: Value | undefined, value: Value): boolean => wanted === undefined || wanted === value;

function finishedWithin({ finishedFrom, finishedBefore }: ParsedFilters, at: number | undefined): boolean {
  if (finishedFrom === undefined && finishedBefore === undefined) return true;
  return at !== undefined && at >= (finishedFrom ?? 0) && at < (finishedBefore ?? Infinity);
}

function matches(process: Process, filters: ParsedFilters): boolean {
  return (
    allows(filters.state, process.state) &&
    allows<string | null>(filters.externalId, process.externalId) &&
    allows(filters.blocked, process.blocked) &&
    finishedWithin(filters, finishingOf(process)) &&
    allows(filters.failureCategory, failureCategoryOf(process))
  );
}

function checkState({ processType, filters: { state } }: ProcessSearch): void {
  const states: readonly string[] = processType ? statesOfType[processType] : processStates;
  if (state === undefined || states.includes(state)) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    inField("state", say("neverInState", { processType: processType ?? "process", state })),
    say("useOtherState", { states: states.join(", ") }),
  );
}

function partitionsOf({ reach, processType, filters }: ProcessSearch): Pick<IndexRow, "tenantId" | "type" | "facet">[] {
  const { tenantId, subTenant } = reach;
  return (processType ? [processType] : processTypes).flatMap((type) => {
    const narrowest = facetsOf({ ...filters, type, subTenant }).slice(0, 1);
    const facets = filters.search ? facetsOfSearch(filters.search) : narrowest;
    return facets.map((facet) => ({ tenantId, type, facet }));
  });
}

/** Newest first. It reads the rows of the narrowest facet only, so its cost does not grow with the tenant. */
export async function* stretchesOf(
  { store }: Services,
  search: ProcessSearch,
  limit: number,
): AsyncIterable<IndexStretch> {
  checkState(search);
  const { reach, filters } = search;
  const stretch = (hits: IndexRow[], isLast: boolean): IndexStretch => ({
    isLast,
    async load() {
      const found = await Promise.all(hits.map((row) => store.get(processes, row)));
      return found.filter((process) => process !== undefined).filter((process) => matches(process, filters));
    },
  });
  const before = Math.min(filters.createdBefore ?? Infinity, filters.finishedBefore ?? Infinity);
  const after = before === Infinity ? undefined : [Math.max(before, 0)];
  const lists = partitionsOf(search).map((partition) => store.list(indexRows, partition, { descending: true, after }));
  let hits: IndexRow[] = [];
  let read = 0;
  for await (const row of newestFirst(lists)) {
    if (row.createdAt < (filters.createdFrom ?? 0)) break;
    if (hits.length === limit || read === processLimits.searchRows) {
      yield stretch(hits, false);
      [hits, read] = [[], 0];
    }
    read++;
    if (row.finishedAt !== undefined && !finishedWithin(filters, row.finishedAt)) continue;
    if (isWithin(reach, row) && allows(filters.template, row.template)) hits.push(row);
  }
  yield stretch(hits, true);
}

export async function searchProcesses(
  services: Services,
  search: ProcessSearch,
  paging: Paging,
): Promise<Page<Process>> {
  const { reach, processType: type = "rendering_request", filters } = search;
  const facets = facetsOf({ ...filters, type, subTenant: reach.subTenant });
  const isNarrowed =
    !reach.subTenants ||
    filters.blocked === false ||
    (filters.finishedFrom ?? filters.finishedBefore) !== undefined ||
    (filters.state !== undefined && facets[0] !== `state:${filters.state}`) ||
    facets.length > (filters.search ? 1 : 2);
  let page = 0;
  for await (const { isLast, load } of stretchesOf(services, search, paging.limit)) {
    if (++page < paging.page) continue;
    const items = await load();
    if (!isLast) return { items, pagination: { nextPage: page + 1, nextPageMayBeEmpty: isNarrowed } };
    // Earlier pages were not loaded, so how many they held is known only if nothing was filtered out.
    const totalItems = page === 1 || !isNarrowed ? (page - 1) * paging.limit + items.length : undefined;
    return { items, pagination: { nextPage: null, totalItems, nextPageMayBeEmpty: false } };
  }
  return { items: [], pagination: { nextPage: null, nextPageMayBeEmpty: false } };
}
