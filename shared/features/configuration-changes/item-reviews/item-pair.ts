import type { ItemChange, Sides } from "../../../contracts/app/item-reviews.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { docxType } from "../../../contracts/files.ts";
import { say } from "../../../contracts/said.ts";
import { fingerprint } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import {
  brands,
  dataMappings,
  dataValidators,
  emailTemplates,
  findItem,
  hashesOf,
  itemRefSchema,
  loadItem,
  pdfFiles,
  readStored,
  standardEmailTemplates,
  templates,
  typeNamed,
  type Version,
  type VersionDraft,
  viewDraft,
  viewType,
} from "../../configuration/index.ts";
import { readFrozenFile } from "../../proposals/index.ts";
import type { Override } from "../../rendering/index.ts";
import { asVersion, findReplaced } from "../impact.ts";
import { isOwnReview, readOwnContent } from "./own-reviews.ts";
import { listProposedItems, type ProposedItem } from "./proposed-items.ts";

/** An item before and after, among the others of its proposal. */
export interface ItemPair extends ProposedItem {
  proposalId: string;
  index: number;
  /** What `after` is shown against: the item's own earlier version, or else what it overrides. */
  shownBefore: Version | null;
  others: ProposedItem[];
}

const placeOf = ({ item }: ProposedItem): string => fingerprint(itemRefSchema.parse(item));

async function pairUp(call: Call, proposalId: string, all: ProposedItem[], index: number): Promise<ItemPair> {
  const proposed = all[index];
  if (!proposed) throw new ImprimaturError("NOT_FOUND", say("noProposalItem"), say("reloadIt"));
  const place = placeOf(proposed);
  const start = Math.max(proposed.item.activeFrom ?? 0, call.clock.now());
  const inForceThen = all.filter(({ item }) => (item.activeFrom ?? 0) <= start);
  const byPlace = new Map(inForceThen.map((other) => [placeOf(other), other]));
  byPlace.delete(place);
  const shownBefore = proposed.before ?? (await findReplaced(call, proposed.item));
  return { ...proposed, proposalId, index, shownBefore, others: [...byPlace.values()] };
}

export async function loadPair(call: Call, proposalId: string, index: number): Promise<ItemPair> {
  return pairUp(call, proposalId, await listProposedItems(call, proposalId), index);
}

export async function listPairs(call: Call, proposalId: string): Promise<ItemPair[]> {
  const all = await listProposedItems(call, proposalId);
  return Promise.all(all.map((_, index) => pairUp(call, proposalId, all, index)));
}

function readProposed(call: Call, id: string, sha256: string): Promise<Uint8Array> {
  return isOwnReview(id) ? readOwnContent(call, id, sha256) : readFrozenFile(call, id, sha256);
}

/** What is proposed lies with the proposal. So do the earlier fields of an item that has been deleted since. */
export async function readSide(call: Call, pair: ItemPair, side: VersionDraft, sha256: string): Promise<Uint8Array> {
  if (side === pair.after) return readProposed(call, pair.proposalId, sha256);
  if (!(await findItem(call, side))) return readProposed(call, pair.proposalId, sha256);
  await loadItem(call, side, "read");
  return readStored(call, side, sha256);
}

export function changedWordFile({ item, shownBefore, after }: ItemPair): string | undefined {
  return Object.keys(typeNamed(item.type).files).find((slot) => {
    const files = [shownBefore?.files[slot], after?.files[slot]];
    const isWord = files.some(Boolean) && files.every((file) => !file || file.mimeType === docxType);
    return isWord && files[0]?.sha256 !== files[1]?.sha256;
  });
}

function trialOf({ item: { type } }: ItemPair): ItemChange["trial"] {
  if (type === emailTemplates.name || type === standardEmailTemplates.name) return "mail";
  if (type === dataMappings.name || type === dataValidators.name) return "data";
  return [templates.name, brands.name, pdfFiles.name].includes(type) || typeNamed(type).resource ? "pages" : null;
}

export function viewPair(pair: ItemPair): ItemChange {
  const { index, item, before, shownBefore, after } = pair;
  return {
    index,
    type: viewType(typeNamed(item.type)),
    before: shownBefore && viewDraft(shownBefore),
    after: after && viewDraft(after),
    isOverride: shownBefore !== before,
    wordFile: changedWordFile(pair) ?? null,
    trial: trialOf(pair),
  };
}

/** What a preview has to take as in force, without the proposal and with the whole of it. The item itself comes first. */
export async function overridesOf(call: Call, pair: ItemPair, others = pair.others): Promise<Sides<Override[]>> {
  async function proposed({ item, after }: ProposedItem): Promise<Override> {
    if (!after) return { version: asVersion({ ...item, active: false }), contents: {} };
    const read = hashesOf(after).map(async (sha256) => [sha256, await readProposed(call, pair.proposalId, sha256)]);
    return { version: asVersion(after), contents: Object.fromEntries(await Promise.all(read)) };
  }
  return {
    before: pair.before ? [{ version: asVersion(pair.before), contents: {} }] : [],
    after: await Promise.all([pair, ...others].map(proposed)),
  };
}
