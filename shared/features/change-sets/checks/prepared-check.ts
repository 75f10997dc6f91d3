import { LRUCache } from "lru-cache";
import type { Sides } from "../../../contracts/app/item-reviews.ts";
import type { Call, RenderServices } from "../../../kernel/services.ts";
import type { BlobReader } from "../../../ports/blobs.ts";
import { loadHolder } from "../../artifacts/index.ts";
import { type ItemsRead, noItemsRead } from "../../configuration/index.ts";
import type { Override } from "../../rendering/index.ts";
import { spellingsPattern } from "../search/spellings.ts";
import { readWorkFile, withContentsOf } from "../work-files.ts";
import { listOldTexts } from "./find-old-texts.ts";
import { parseOwn } from "./load-check.ts";
import { type CheckPlan, checkPlanFile, readCheckedItems } from "./plan-check.ts";
import { assumedVersions } from "./reach.ts";
import { type ItemInCheck, itemsFrom, type SetCheck } from "./records.ts";
import { sharingJobs } from "./shared-jobs.ts";

/** What all trials of a check share. It never changes, so a worker reads it once. */
interface Shared {
  plan: CheckPlan;
  items: ItemInCheck[];
  expected: ReadonlySet<string>;
  overrides: Sides<Override[]>;
  /** Finds the texts that were replaced. */
  oldTexts: RegExp | undefined;
  permanent: RenderServices["permanent"];
  itemsRead: ItemsRead;
}

export interface PreparedCheck extends Shared {
  check: SetCheck;
  /** The holder's call, which finds the changed fields and files in permanent storage. */
  call: Call & RenderServices;
}

const recent = new WeakMap<BlobReader, LRUCache<string, Shared>>();

function withItems(items: ItemInCheck[], at: number): Pick<Shared, "items" | "overrides" | "oldTexts"> {
  const { before, after } = assumedVersions(items, at);
  const gone = listOldTexts(items);
  return {
    items,
    overrides: {
      before: before.map((version) => ({ version, contents: {} })),
      after: after.map((version) => ({ version, contents: {} })),
    },
    oldTexts: gone.length > 0 ? spellingsPattern(gone) : undefined,
  };
}

async function readOnce(services: RenderServices, check: SetCheck): Promise<Shared> {
  const plan = parseOwn<CheckPlan>(await readWorkFile(services, check, checkPlanFile));
  return {
    ...withItems(await readCheckedItems(services, check), check.at),
    plan,
    expected: new Set(plan.expected),
    itemsRead: noItemsRead(),
    permanent: withContentsOf(services, { ...check, id: check.contentsOf }).permanent,
  };
}

/** The same check at a later time, when scheduled versions have come into force. */
export function movedTo(prepared: PreparedCheck, at: number): PreparedCheck {
  const { check, items, plan } = prepared;
  const editedWords = plan.editedWords.map((words, index) => [...words, ...(plan.editedLater[index] ?? [])]);
  return {
    ...prepared,
    ...withItems(itemsFrom(items, at), at),
    check: { ...check, at },
    plan: { ...plan, editedWords },
  };
}

/** The holder's rights are read for every trial, so a revocation stops a long replay. */
export async function prepareCheck(services: RenderServices, check: SetCheck): Promise<PreparedCheck> {
  const cache = recent.get(services.permanent) ?? new LRUCache<string, Shared>({ max: 4 });
  recent.set(services.permanent, cache);
  const actor = await loadHolder(services, check);
  const shared = cache.get(check.id) ?? (await readOnce(services, check));
  cache.set(check.id, shared);
  return { ...shared, check, call: { ...sharingJobs(services), actor, permanent: shared.permanent } };
}
