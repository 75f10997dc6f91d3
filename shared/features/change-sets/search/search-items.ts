import pMap from "p-map";
import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { docxType, pdfType } from "../../../contracts/files.ts";
import { searchLimits } from "../../../contracts/limits.ts";
import { canReach, isAllowed } from "../../../kernel/access.ts";
import { fingerprint, jsonText } from "../../../kernel/json.ts";
import { paginationOutput, shorten, takeInline } from "../../../kernel/paging.ts";
import { redact } from "../../../kernel/redaction.ts";
import type { Call } from "../../../kernel/services.ts";
import {
  type ConfigurationType,
  currentVersion,
  defaultBrand,
  listItems,
  placementOf,
  readFile,
  scheduledVersions,
  typeNamed,
  type Version,
} from "../../configuration/index.ts";
import { itemName } from "../item-names.ts";
import { matchIdOf, obstacleInField, surroundings, type TextRange } from "./matches.ts";
import { allPlaces, type SearchedPlace, syntaxOf, type VersionText } from "./places.ts";
import { lookAtTexts } from "./remembered-text.ts";
import { spellingsPattern } from "./spellings.ts";

const matchOutput = z.object({
  matchId: z.string(),
  entityType: z.string(),
  id: z.int(),
  identifier: z.string(),
  /** These three are left out for the brand `default`, the main tenant, and a version that is in force. */
  brandIdentifier: z.string().optional(),
  subTenant: z.string().optional(),
  state: z.enum(["scheduled", "inactive"]).optional(),
  place: z.string(),
  text: z.string(),
  snippet: z.string(),
  canReplace: z.boolean(),
  reason: z.string().optional(),
});
type ShownMatch = z.infer<typeof matchOutput>;

export const searchOutput = z.object({
  matches: z.array(matchOutput),
  pagination: paginationOutput,
  searchedItems: z.int(),
  /** On the first page only. `items` has the first few. */
  notSearched: z.array(z.object({ what: z.string(), count: z.int(), items: z.array(z.string()) })).optional(),
});

interface Match {
  version: Version;
  place: SearchedPlace;
  range: TextRange;
  /** A hash of the whole field or file that it is in. */
  part: string;
  shown: ShownMatch;
}

const snippetWidth = 25;
/** Room on a page for a match's place and reason, which are worked out for that page only. */
const placeLength = 60;
const openedAtOnce = 4;

/** Each item's version in force, followed by those that are scheduled. */
export async function listSearched(call: Call, types: readonly ConfigurationType[]): Promise<Version[]> {
  const now = call.clock.now();
  const items = await Promise.all(types.map((type) => listItems(call, call.actor.tenantId, type)));
  return items.flat().flatMap((item) => {
    const versions = new Set([currentVersion(item, now) ?? [], scheduledVersions(item, now)].flat());
    return [...versions].filter((version) => canReach(call.actor, placementOf(item, now, version), "read"));
  });
}

function show(call: Call, version: Version, placeIndex: number, place: SearchedPlace, range: TextRange): ShownMatch {
  const { type, id, identifier, brandIdentifier, subTenant, active, activeFrom } = version;
  const text = shorten(place.text.slice(range.start, range.end).replaceAll("\0", "¶"), 2 * searchLimits.textLength);
  const [before, after] = surroundings(place, range, snippetWidth);
  const role = typeNamed(type).tenantWide ? "admin" : "template_editor";
  const mayChange = isAllowed(call, { scopes: [], role }) && canReach(call.actor, version, "change");
  const reason = mayChange ? obstacleInField(place, range) : "You may not change this item.";
  return {
    matchId: matchIdOf({ versionId: id, placeIndex, ...range }, place),
    entityType: type,
    id,
    identifier,
    ...(brandIdentifier !== defaultBrand && { brandIdentifier }),
    ...(subTenant !== null && { subTenant }),
    ...(!active && { state: "inactive" }),
    ...(activeFrom > call.clock.now() && { state: "scheduled" }),
    place: shorten(place.path.join("."), 100),
    text,
    snippet: String(redact(before + text + after, { emailAddresses: "keep" })),
    canReplace: !reason,
    reason,
  };
}

/** A change is carried into a scheduled version wherever that has the same field or file, so it needs no matches of its own. */
function withoutCarried(matches: readonly Match[]): Match[] {
  const earliest = new Map<string, Version>();
  return matches.filter(({ version, part }) => {
    const key = `${itemName(version)} ${part}`;
    earliest.set(key, earliest.get(key) ?? version);
    return earliest.get(key) === version;
  });
}

function cutPage(all: readonly Match[], page: number): { matches: Match[]; hasMore: boolean } {
  const matches: Match[] = [];
  let [number, length] = [1, 0];
  for (const match of all) {
    const size = jsonText(match.shown).length + placeLength;
    length += size;
    if (length > searchLimits.pageLength) [number, length] = [number + 1, size];
    if (number > page) return { matches, hasMore: true };
    if (number === page) matches.push(match);
  }
  return { matches, hasMore: false };
}

/** Opens the Word files of these matches, to name each one's paragraph and to see what stands in its way. */
async function placeInWordFiles(call: Call, matches: readonly Match[]): Promise<void> {
  const inWord = matches.filter(({ place }) => place.kind === "word");
  const firsts = inWord.filter(
    (match, index) => inWord[index - 1]?.place !== match.place || inWord[index - 1]?.version !== match.version,
  );
  await pMap(
    firsts,
    async ({ version, place }) => {
      const own = inWord.filter((match) => match.version === version && match.place === place);
      const docx = await readFile(call, version, place.path[0]);
      const ranges = own.map(({ range }) => range);
      const placed = await call.documents.placeRanges({ docx, ranges, syntax: syntaxOf(version) });
      for (const [index, { shown }] of own.entries()) {
        const { kind, paragraph, reason } = placed[index] ?? {};
        shown.place = `${kind}, paragraph ${paragraph}`;
        shown.reason ??= reason;
        shown.canReplace = !shown.reason;
      }
    },
    { concurrency: openedAtOnce },
  );
}

function unsearchedIn({ files }: Version, { hasPictures }: VersionText): string[] {
  const others = Object.values(files).flatMap(({ mimeType }) => {
    if (mimeType === docxType) return [];
    if (mimeType === pdfType) return "PDF files";
    return mimeType.startsWith("image/") ? "pictures" : "other files";
  });
  return hasPictures ? [...others, "pictures and objects inside Word files"] : others;
}

function tooManyMatches(): ImprimaturError {
  return new ImprimaturError(
    "LIMIT_EXCEEDED",
    `A search gives at most ${searchLimits.matches} matches.`,
    "Search for a longer text, or name entityTypes.",
  );
}

export async function searchItems(
  call: Call,
  { spellings, types, page }: { spellings: string[]; types: readonly ConfigurationType[]; page: number },
): Promise<z.infer<typeof searchOutput>> {
  const [inText, inHtml] = [spellingsPattern(spellings), spellingsPattern(spellings, { isHtml: true })];
  const versions = await listSearched(call, types);
  let count = 0;
  const found = await lookAtTexts(call, versions, (version, text) => {
    const matches: Match[] = [];
    const places = allPlaces(version, text);
    const parts = new Map<string, string>();
    function partOf({ path: [name = ""] }: SearchedPlace): string {
      const whole = (): unknown => version.files[name] ?? places.filter(({ path }) => path[0] === name);
      parts.set(name, parts.get(name) ?? fingerprint(whole()));
      return parts.get(name) ?? "";
    }
    for (const [placeIndex, place] of places.entries()) {
      for (const { 0: written, index: start } of place.text.matchAll(place.kind === "html" ? inHtml : inText)) {
        if (++count > searchLimits.matches) throw tooManyMatches();
        const range = { start, end: start + written.length };
        matches.push({
          version,
          place,
          range,
          part: partOf(place),
          shown: show(call, version, placeIndex, place, range),
        });
      }
    }
    return { name: itemName(version), matches, unsearched: unsearchedIn(version, text) };
  });

  const all = withoutCarried(found.flatMap(({ matches }) => matches));
  const { matches, hasMore } = cutPage(all, page);
  await placeInWordFiles(call, matches);
  const notSearched = [...new Set(found.flatMap(({ unsearched }) => unsearched))].map((what) => {
    const names = [...new Set(found.filter(({ unsearched }) => unsearched.includes(what)).map(({ name }) => name))];
    return { what, count: names.length, items: takeInline(names, searchLimits.unsearchedLength) };
  });
  return {
    matches: matches.map(({ shown }) => shown),
    pagination: { nextPage: hasMore ? page + 1 : null, totalItems: all.length, nextPageMayBeEmpty: false },
    searchedItems: new Set(found.map(({ name }) => name)).size,
    ...(page === 1 && { notSearched }),
  };
}
