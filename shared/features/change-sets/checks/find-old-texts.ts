import { isAllowed } from "../../../kernel/access.ts";
import type { Call } from "../../../kernel/services.ts";
import { configurationTypes, emailTemplates, templates, type VersionDraft } from "../../configuration/index.ts";
import { itemName } from "../item-names.ts";
import { readVersionText, type VersionText } from "../search/places.ts";
import { lookAtTexts } from "../search/remembered-text.ts";
import { listSearched } from "../search/search-items.ts";
import { essenceOf, spellingsPattern } from "../search/spellings.ts";
import { inertTypes } from "./reach.ts";
import type { ItemInCheck } from "./records.ts";
import { textOfHtml } from "./wording.ts";

/** The texts that were replaced, without those that are a part of their own replacement. */
export function listOldTexts(items: readonly ItemInCheck[]): string[] {
  const replaced = items.flatMap((item) => item.replaced).map((one) => ({ ...one, before: textOfHtml(one.before) }));
  return replaced.flatMap(({ before, after }) =>
    essenceOf(before) && !essenceOf(after).includes(essenceOf(before)) ? before : [],
  );
}

/** A trial names a template or mail by its identifier, and each is to be named once. */
function nameOf(version: VersionDraft): string {
  return version.type === templates.name || version.type === emailTemplates.name
    ? version.identifier
    : itemName(version);
}

/** The active items that still hold a replaced text once the changes are made. No case reaches one that was overlooked. */
export async function findOldTexts(call: Call, items: readonly ItemInCheck[]): Promise<string[]> {
  const oldTexts = listOldTexts(items);
  if (oldTexts.length === 0) return [];
  const [inText, inHtml] = [spellingsPattern(oldTexts), spellingsPattern(oldTexts, { isHtml: true })];
  const look = (version: VersionDraft, { places }: VersionText): string[] =>
    places.some(({ kind, text }) => kind !== "name" && text.search(kind === "html" ? inHtml : inText) >= 0)
      ? [nameOf(version)]
      : [];
  const counts = ({ active, type }: VersionDraft): boolean => active && !inertTypes.includes(type);

  const changed = new Set(items.map(({ item }) => itemName(item)));
  const types = configurationTypes.filter(({ module }) => isAllowed(call, { scopes: [], module }));
  const others = (await listSearched(call, types)).filter(
    (version) => counts(version) && !changed.has(itemName(version)),
  );
  const found = await lookAtTexts(call, others, look);
  for (const version of items.flatMap((item) => [item, ...item.later].flatMap(({ after }) => after ?? []))) {
    if (counts(version)) found.push(look(version, await readVersionText(call, version)));
  }
  return [...new Set(found.flat())];
}
