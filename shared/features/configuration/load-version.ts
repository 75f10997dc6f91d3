import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { canReach, checkReach } from "../../kernel/access.ts";
import type { Call, Services } from "../../kernel/services.ts";
import { collect } from "../../kernel/store/store.ts";
import type { ConfigurationType } from "./configuration-type.ts";
import { type Item, type ItemRef, items, type ReadRef, type Version, versionIds, versions } from "./records.ts";
import { checkMayRead } from "./rights.ts";
import { placementOf } from "./timeline.ts";

/** An item, if the caller may reach it as it is now, and the version too where `ref` is one. */
export async function loadItem(call: Call, ref: ReadRef, purpose: "read" | "change"): Promise<Item> {
  const item = await call.store.get(items, ref);
  if (!item)
    throw new ImprimaturError(
      "RESOURCE_EXPIRED",
      `An item of ${ref.type} that this rests on was deleted.`,
      "Start again without it.",
    ).shownAs(say("itemGone"));
  checkReach(call, placementOf(item, call.clock.now(), ref), purpose, `this item of ${ref.type}`);
  return item;
}

/** Gives every item of a type, whatever the caller's rights. */
export function listItems({ store }: Services, tenantId: string, type: ConfigurationType): Promise<Item[]> {
  return collect(store.list(items, { tenantId, type: type.name }));
}

export function findItem({ store }: Services, ref: ItemRef): Promise<Item | undefined> {
  return store.get(items, ref);
}

/** Whatever the caller's rights. */
export async function findVersion({ store }: Services, tenantId: string, id: number): Promise<Version | undefined> {
  const ref = await store.get(versionIds, { tenantId, id });
  return ref && store.get(versions, ref);
}

export async function loadVersion(
  call: Call,
  type: ConfigurationType,
  id: number,
  purpose: "read" | "change" = "read",
): Promise<{ version: Version; item: Item }> {
  checkMayRead(call, type);
  const version = await findVersion(call, call.actor.tenantId, id);
  if (version?.type !== type.name) {
    throw new ImprimaturError(
      "NOT_FOUND",
      `There is no ${type.singular} with the id ${id}.`,
      `Find its id with list_entities and entityType "${type.name}".`,
    ).shownAs(say("itemGone"));
  }
  return { version, item: await loadItem(call, version, purpose) };
}

/** What the caller may read of an item's history, newest first. */
export async function* listVersions({ store, actor }: Call, item: ItemRef, batchSize: number): AsyncIterable<Version> {
  const startingWith = [item.identifier, item.brandIdentifier, item.subTenant];
  for await (const version of store.list(versions, item, { startingWith, descending: true, batchSize })) {
    if (canReach(actor, version, "read")) yield version;
  }
}
