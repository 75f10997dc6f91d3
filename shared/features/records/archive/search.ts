import * as z from "zod";
import { type ArchiveEntryView, archiveSources, archiveStates } from "../../../contracts/archive.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { archiveLimits } from "../../../contracts/limits.ts";
import type { Page } from "../../../contracts/paging.ts";
import { inField, say } from "../../../contracts/said.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { paging } from "../../../kernel/paging.ts";
import type { Call } from "../../../kernel/services.ts";
import { newestFirst } from "../../../kernel/store/newest-first.ts";
import { instantInput } from "../../../kernel/time.ts";
import { identifierInput } from "../../configuration/index.ts";
import { externalIdInput, facetsOfSearch, isWithin, reachOf } from "../../processes/index.ts";
import { usingArchive, viewWith } from "./load-entry.ts";
import { type ArchivedFile, archiveFacetsOf, archiveIndexRows } from "./records.ts";
import { categoryKey, readRules } from "./retention.ts";

export const searchShape = {
  search: z
    .string()
    .trim()
    .max(archiveLimits.searchLength)
    .optional()
    .describe("As in search_processes, or part of the file name, template or SHA-256."),
  state: z.enum(archiveStates).optional().describe("Removed entries are listed only when asked for."),
  source: z.enum(archiveSources).optional(),
  legalCategory: identifierInput.optional(),
  legalHold: z.boolean().optional(),
  externalId: externalIdInput.optional(),
  createdFrom: instantInput.optional(),
  createdBefore: instantInput.optional(),
  ...paging,
};
type Search = z.output<z.ZodObject<typeof searchShape>>;

const folded = (text: string): string => text.normalize().toLowerCase();

function matches(entry: ArchivedFile, { search = "", legalHold, ...exact }: Search): boolean {
  const { fileName, template, externalId, sha256 } = entry;
  return (
    (["source", "legalCategory", "externalId"] as const).every((name) =>
      [undefined, entry[name]].includes(exact[name]),
    ) &&
    [undefined, entry.hold !== null].includes(legalHold) &&
    [fileName, template, externalId ?? "", sha256].some((text) => folded(text).includes(folded(search)))
  );
}

/**
 * First come the entries that the index has for the very text, however old, and then the rest of the narrowest facet.
 * Each part runs from the newest down.
 */
async function* candidatesOf(call: Call, search: Search): AsyncIterable<{ entry: ArchivedFile; isExact: boolean }> {
  const { tenantId, subTenant } = call.actor;
  const { createdFrom = 0, createdBefore } = search;
  const isRemoved = search.state === "removed";
  const after = createdBefore === undefined ? undefined : [Math.max(createdBefore, 0)];
  const rowsUnder = (facets: string[]): AsyncIterable<ArchivedFile> =>
    newestFirst(
      facets.map((facet) => call.store.list(archiveIndexRows, { tenantId, facet }, { descending: true, after })),
    );

  const given = new Set<string>();
  for await (const entry of rowsUnder(search.search && !isRemoved ? facetsOfSearch(search.search) : [])) {
    if (entry.createdAt < createdFrom) break;
    given.add(entry.id);
    yield { entry, isExact: true };
  }
  for await (const entry of rowsUnder(archiveFacetsOf({ ...search, subTenant, isRemoved }).slice(0, 1))) {
    if (entry.createdAt < createdFrom) break;
    if (!given.has(entry.id)) yield { entry, isExact: false };
  }
}

/** It reads the narrowest facet only, and a page ends early once it has read its share of rows. */
export async function searchArchive(call: Call, input: Search): Promise<Page<ArchiveEntryView>> {
  checkAccess(call, usingArchive);
  if (input.page > archiveLimits.searchPages) {
    const problem = inField("page", say("manySearchPages", { searchPages: archiveLimits.searchPages }));
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("searchEarlier"));
  }
  const search = { ...input, legalCategory: input.legalCategory && categoryKey(input.legalCategory) };
  const { state, limit } = search;
  const rules = await readRules(call.store, call.actor.tenantId);
  const isHit = (entry: ArchivedFile, isExact: boolean): boolean =>
    isWithin(reachOf(call.actor), entry) &&
    matches(entry, isExact ? { ...search, search: "" } : search) &&
    (state === undefined || viewWith(call, rules, entry).state === state);

  let hits: ArchivedFile[] = [];
  let [page, read, totalItems] = [1, 0, 0];
  const items = (): ArchiveEntryView[] => (page === search.page ? hits.map((hit) => viewWith(call, rules, hit)) : []);
  for await (const { entry, isExact } of candidatesOf(call, search)) {
    const isWanted = isHit(entry, isExact);
    if ((isWanted && hits.length === limit) || read === archiveLimits.searchRows) {
      if (page === search.page) {
        return { items: items(), pagination: { nextPage: page + 1, nextPageMayBeEmpty: !isWanted } };
      }
      [page, read, hits] = [page + 1, 0, []];
    }
    read++;
    if (!isWanted) continue;
    hits.push(entry);
    totalItems++;
  }
  return { items: items(), pagination: { nextPage: null, totalItems, nextPageMayBeEmpty: false } };
}
