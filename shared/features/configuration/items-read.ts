import { LRUCache } from "lru-cache";
import type { Services } from "../../kernel/services.ts";
import type { Store } from "../../kernel/store/store.ts";
import { type Item, revisions } from "./records.ts";

/** The items that have been read, under their type, or under their type and identifier. */
export type ItemsRead = LRUCache<string, readonly Item[]>;

/** Identifiers can come from the data, so there is a bound. */
export function noItemsRead(): ItemsRead {
  return new LRUCache({ maxSize: 2000, sizeCalculation: (items, key) => items.length + Math.ceil(key.length / 1000) });
}

const byRevision = new WeakMap<Store, LRUCache<string, ItemsRead>>();

/**
 * What earlier work has read of a tenant's items since they last changed. It is only for one machine: DynamoDB can show
 * a transaction's new revision a moment before its items, and the old items would then be kept under the new revision.
 */
export async function itemsReadSinceChange({ store }: Services, tenantId: string): Promise<ItemsRead> {
  const recent = byRevision.get(store) ?? new LRUCache<string, ItemsRead>({ max: 10 });
  byRevision.set(store, recent);
  const key = `${tenantId} ${(await store.get(revisions, { tenantId }))?.revision}`;
  const itemsRead = recent.get(key) ?? noItemsRead();
  recent.set(key, itemsRead);
  return itemsRead;
}
