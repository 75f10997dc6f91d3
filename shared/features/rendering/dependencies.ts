import * as z from "zod";
import { sha256 } from "../../kernel/ids.ts";
import { configurationTypes, contentSha256, type Setting, type Version } from "../configuration/index.ts";

/** Something that a rendering used. With a null hash, something that it looked for and did not find. */
export const dependencySchema = z.object({
  type: z.string(),
  identifier: z.string(),
  id: z.int().nullable(),
  version: z.int().nullable(),
  sha256: z.string().nullable(),
});
export type Dependency = z.infer<typeof dependencySchema>;

export interface RenderSetting extends Setting {
  timeZone: string;
  /** For what an assistant gets to see, whose draft could otherwise print a stored secret onto a page. */
  hidesSecrets?: boolean | undefined;
  /** For work that compares what two fills print and show. */
  reportsContent?: boolean | undefined;
  /** What an earlier rendering recorded. Those items are used as they were then, and only others are resolved. */
  pinned?: readonly Dependency[] | undefined;
}

/** One rendering notes its template and its brand many times. */
const hashes = new WeakMap<Version, string>();

export function onVersion(type: string, identifier: string, version: Version | undefined): Dependency {
  if (!version) return { type, identifier, id: null, version: null, sha256: null };
  const sha256 = hashes.get(version) ?? contentSha256(version);
  hashes.set(version, sha256);
  return { type, identifier, id: version.id, version: version.version, sha256 };
}

export function onFact(type: "time_zone" | "converter" | "obstacle" | "fonts", identifier: string): Dependency {
  return { type, identifier, id: null, version: null, sha256: sha256(identifier) };
}

/** A later entry takes the place of an earlier one for the same item. */
export function mergeDependencies(...lists: (readonly Dependency[])[]): Dependency[] {
  return [...new Map(lists.flat().map((one) => [`${one.type} ${one.identifier}`, one])).values()];
}

/** Stands before the type of what was resolved before the brand was known, such as a value in a brand's condition. */
export const defaultBrandMark = "default:";

export function inDefaultBrand(dependencies: readonly Dependency[]): Dependency[] {
  return dependencies
    .filter(({ type }) => configurationTypes.some(({ name, branded }) => name === type && branded))
    .map((one) => ({ ...one, type: defaultBrandMark + one.type }));
}

export function withoutMarked(dependencies: readonly Dependency[]): Dependency[] {
  return dependencies.filter(({ type }) => !type.startsWith(defaultBrandMark));
}
