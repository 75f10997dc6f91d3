import { LRUCache } from "lru-cache";
import { MiB } from "../../contracts/units.ts";
import { fingerprint, frozen, isJsonObject, type JsonObject, parseJson } from "../../kernel/json.ts";
import type { Services } from "../../kernel/services.ts";
import type { BlobReader } from "../../ports/blobs.ts";
import type { ConfigurationType, FieldContent } from "./configuration-type.ts";
import { earlierFields } from "./field.ts";
import { type ItemRef, itemRefSchema, items, type StoredFile, type VersionDraft } from "./records.ts";
import type { Contents } from "./version-input.ts";

export function itemFolder(item: ItemRef): string {
  return `${item.tenantId}/${item.type}/${fingerprint(itemRefSchema.parse(item))}`;
}

/** Named by hash inside the item's folder: versions share what is unchanged, and writing twice does no harm. */
export function contentKey(item: ItemRef, sha256: string): string {
  return `${itemFolder(item)}/${sha256}`;
}

/** What a hash names never changes. Which version is in force, and who may see it, is still read each time. */
const recentlyRead = new WeakMap<BlobReader, LRUCache<string, Uint8Array>>();
const cacheSize = { max: 1000, maxSize: 16 * MiB, sizeCalculation: ({ length }: Uint8Array) => length || 1 };

export async function readStored({ permanent }: Services, item: ItemRef, sha256: string): Promise<Uint8Array> {
  const cache = recentlyRead.get(permanent) ?? new LRUCache(cacheSize);
  recentlyRead.set(permanent, cache);
  const { pk, sk } = items.key(item);
  const key = pk + sk + sha256;
  const bytes = cache.get(key) ?? (await permanent.get(contentKey(item, sha256)));
  if (!bytes) throw new Error(`Stored content of a ${item.type} item is missing: ${sha256}.`);
  cache.set(key, bytes);
  return bytes;
}

/** One rendering asks for its template's fields a dozen times. They are kept as long as their bytes are. */
const parsedFields = new WeakMap<Uint8Array, JsonObject>();

/** `contents` holds the fields of a version that is not stored yet. What it gives is shared, and so frozen. */
export async function readFields<Fields extends JsonObject>(
  services: Services,
  type: ConfigurationType<Fields>,
  version: VersionDraft,
  contents: Contents = {},
): Promise<Fields> {
  const bytes = contents[version.fieldsSha256] ?? (await readStored(services, version, version.fieldsSha256));
  const fields =
    parsedFields.get(bytes) ?? frozen(type.fields.parse(upgradeFields(type, parseJson(bytes, "The stored fields"))));
  parsedFields.set(bytes, fields);
  // The same bytes always belong to the same type.
  return fields as Fields;
}

/** Fields as they were stored or exported by any release, with those that it did not have yet. */
export function upgradeFields(type: ConfigurationType, stored: unknown): unknown {
  if (!isJsonObject(stored)) return stored;
  return { ...earlierFields(type.fields.shape), ...stored };
}

export function fileOf(version: VersionDraft, slot = "file"): StoredFile {
  const file = version.files[slot];
  if (!file) throw new Error(`A ${version.type} version has no ${slot}.`);
  return file;
}

export function readFile(services: Services, version: VersionDraft, slot = "file"): Promise<Uint8Array> {
  return readStored(services, version, fileOf(version, slot).sha256);
}

/** A version with its fields and the bytes of its files. */
export async function readWhole<Fields extends JsonObject>(
  services: Services,
  type: ConfigurationType<Fields>,
  version: VersionDraft,
): Promise<FieldContent<Fields>> {
  const [fields, files] = await Promise.all([
    readFields(services, type, version),
    Promise.all(
      Object.keys(version.files).map(async (slot) => [slot, await readFile(services, version, slot)] as const),
    ),
  ]);
  return { ...version, fields, files: Object.fromEntries(files) };
}

/** The hashes under which a version's fields and files are stored. */
export function hashesOf({ fieldsSha256, files }: VersionDraft): string[] {
  return [fieldsSha256, ...Object.values(files).map(({ sha256 }) => sha256)];
}

/** One hash over a version's fields and files. */
export function contentSha256({ fieldsSha256, files }: VersionDraft): string {
  return fingerprint([
    fieldsSha256,
    Object.entries(files)
      .map(([slot, { sha256 }]) => [slot, sha256])
      .sort(),
  ]);
}
