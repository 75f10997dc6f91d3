import type { Services } from "../../kernel/services.ts";
import { lastIdTaken } from "../../kernel/store/sequence.ts";
import { collect } from "../../kernel/store/store.ts";
import type { ConfigurationType } from "./configuration-type.ts";
import type { ItemsRead } from "./items-read.ts";
import { defaultBrand, type Item, type ItemRef, items, type Version, versions } from "./records.ts";
import { inOrderOfEffect, takesEffect, versionInForce } from "./timeline.ts";

/** For whom something is rendered. */
export interface Setting {
  tenantId: string;
  subTenant: string | null;
  brandIdentifier: string;
  /** The time whose configuration counts. The default is the present. */
  at?: number | undefined;
  /**
   * With `at`: versions above this id do not count. A version's time is set a moment before it commits, so time alone
   * would let one piece of work see the items of a change set first without it, and then with it.
   */
  upToId?: number | null | undefined;
  /** Versions that are only proposed, taken to be in force. */
  assuming?: readonly Version[] | undefined;
  /** With `at` and `upToId` the answers never change, so work that asks again and again keeps them here. */
  itemsRead?: ItemsRead | undefined;
}

async function readItems(
  { store }: Services,
  { tenantId, itemsRead }: Setting,
  type: string,
  identifier?: string,
): Promise<readonly Item[]> {
  const startingWith = identifier === undefined ? [] : [identifier];
  const key = [type, ...startingWith].join(" ");
  const found =
    itemsRead?.get(key) ??
    itemsRead?.get(type)?.filter((item) => item.identifier === identifier) ??
    (await collect(store.list(items, { tenantId, type }, { startingWith })));
  itemsRead?.set(key, found);
  return found;
}

/** A version that this work has already read as a part of its item. */
export function versionRead({ itemsRead }: Setting, type: string, identifier: string, id: number): Version | undefined {
  const known = itemsRead?.get(`${type} ${identifier}`) ?? [];
  return known.flatMap(({ timeline }) => timeline).find((version) => version.id === id);
}

/** The `upToId` for work that begins now. */
export function newestVersionId({ store }: Services): Promise<number> {
  return lastIdTaken(store, "version");
}

export function isSameItem(a: ItemRef, b: ItemRef): boolean {
  return items.key(a).pk === items.key(b).pk && items.key(a).sk === items.key(b).sk;
}

/** An item's timeline reaches back to its last change. Only for an earlier time is its history read. */
async function reachingBack({ store }: Services, item: Item, at: number, upToId = Infinity): Promise<Item> {
  const counts = ({ id }: Version): boolean => id <= upToId;
  const timeline = item.timeline.filter(counts);
  if (versionInForce(timeline, at) || item.timeline.every(({ version }) => version === 1)) return { ...item, timeline };
  const startingWith = [item.identifier, item.brandIdentifier, item.subTenant];
  const history = await collect(store.list(versions, item, { startingWith }));
  return { ...item, timeline: inOrderOfEffect(history.filter(takesEffect).filter(counts)) };
}

async function choose(
  services: Services,
  setting: Setting,
  named: Pick<ItemRef, "type" | "identifier">,
  stored: readonly Item[],
): Promise<Version | undefined> {
  const { at, upToId, assuming = [] } = setting;
  const candidates =
    at === undefined
      ? stored
      : await Promise.all(stored.map((one) => reachingBack(services, one, at, upToId ?? undefined)));
  const assumed = assuming.filter(({ type, identifier }) => type === named.type && identifier === named.identifier);
  return chooseVersion(
    [
      ...candidates.filter((item) => !assumed.some((version) => isSameItem(item, version))),
      ...assumed.map((version) => ({ timeline: [{ ...version, activeFrom: 0 }] })),
    ],
    setting,
    at ?? services.clock.now(),
  );
}

/**
 * Of the items of one identifier, the version that a rendering uses: the brand's before the inherited one, and at each
 * step the sub-tenant's before the main tenant's. An item that is off gives way to the next.
 */
export function chooseVersion(
  candidates: readonly Pick<Item, "timeline">[],
  setting: Setting,
  now: number,
): Version | undefined {
  const usable = candidates
    .map((item) => versionInForce(item.timeline, now))
    .filter((version) => version !== undefined)
    .filter(
      ({ active, brandIdentifier }) => active && [setting.brandIdentifier, defaultBrand].includes(brandIdentifier),
    )
    .filter(
      ({ subTenant, subTenantDefault }) => subTenant === setting.subTenant || (subTenant === null && subTenantDefault),
    );
  const rank = (version: Version): number =>
    (version.brandIdentifier === setting.brandIdentifier ? 0 : 2) + (version.subTenant === setting.subTenant ? 0 : 1);
  return usable.sort((a, b) => rank(a) - rank(b))[0];
}

export async function resolveVersion(
  services: Services,
  setting: Setting,
  type: ConfigurationType,
  identifier: string,
): Promise<Version | undefined> {
  const candidates = await readItems(services, setting, type.name, identifier);
  return choose(services, setting, { type: type.name, identifier }, candidates);
}

/** Items come from storage in the order of their identifiers. */
export async function* byIdentifier(all: AsyncIterable<Item> | Iterable<Item>): AsyncIterable<Item[]> {
  let group: Item[] = [];
  for await (const item of all) {
    if (group[0] && group[0].identifier !== item.identifier) {
      yield group;
      group = [];
    }
    group.push(item);
  }
  if (group.length > 0) yield group;
}

/** Everything of one type that a rendering could use. */
export async function* resolveAll(
  services: Services,
  setting: Setting,
  type: ConfigurationType,
): AsyncIterable<Version> {
  const stored = await collect(byIdentifier(await readItems(services, setting, type.name)));
  const groups = new Map(stored.map((group) => [group[0]?.identifier ?? "", group]));
  const added = (setting.assuming ?? []).filter((one) => one.type === type.name && !groups.has(one.identifier));
  const identifiers = [...new Set([...groups.keys(), ...added.map(({ identifier }) => identifier)])];
  // A new item takes the place that storage would give it, since that decides among equal priorities.
  if (added.length > 0) identifiers.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  for (const identifier of identifiers) {
    const version = await choose(services, setting, { type: type.name, identifier }, groups.get(identifier) ?? []);
    if (version) yield version;
  }
}
