import type * as z from "zod";
import type { Module } from "../../contracts/access.ts";
import type { Label, TypeView } from "../../contracts/app/configuration.ts";
import type { Resource, ResourceKind } from "../../contracts/resources.ts";
import type { Said } from "../../contracts/said.ts";
import type { TaggedSource } from "../../contracts/template-analysis.ts";
import type { JsonObject } from "../../kernel/json.ts";
import type { Documents, FileKind } from "../../ports/documents.ts";
import type { VersionDraft } from "./records.ts";

/** A file of a version. Callers fill the slot `x` with the field `xArtifactId`. */
export interface FileSlot {
  label: Label;
  kinds: readonly FileKind[];
  required: boolean;
  /** The flag with which a caller takes the file away. */
  removedBy?: string;
  /** An assistant may give it to a new item only. This says what to do for an existing one. */
  changedThrough?: string;
}

/** A version with all that it holds. */
export interface FieldContent<Fields = JsonObject>
  extends Pick<VersionDraft, "identifier" | "active" | "subTenant" | "subTenantDefault"> {
  fields: Fields;
  files: Readonly<Record<string, Uint8Array>>;
}

/**
 * One kind of configuration. Versions, brand inheritance, reading, checks, proposals, transfer and browser forms all
 * derive from this.
 */
export interface ConfigurationType<Fields extends JsonObject = JsonObject> {
  /** Tools accept either of the type's names. */
  name: string;
  singular: string;
  label: { one: Label; many: Label };
  /** Where the browser lists it. */
  group: TypeView["group"];
  /** The field by which people know an item. */
  identity: "identifier" | "name";
  /** Whether a brand can override an item of the `default` brand. */
  branded: boolean;
  /** The type's own fields as they are stored, each declared with `field`. */
  fields: z.ZodType<Fields> & { shape: Readonly<Record<string, z.ZodType>> };
  /** The fields that lists show. They are small and hold no personal data. */
  compact: readonly string[];
  files: Readonly<Record<string, FileSlot>>;
  /** A new item, without its files. */
  example: { identifier: string; fields: JsonObject };
  /** The type's name in an export. A type without one is not transferred. */
  category?: string;
  /** A tenant without this module can neither read nor change items of the type. */
  module?: Module;
  /** Its items belong to no sub-tenant, and only an admin with main-tenant access changes them. */
  tenantWide?: boolean;
  /** It may hold personal data, so an admin can delete an item whatever has used it, and no copy of it is kept. */
  deletable?: boolean;
  /** The kind of resource by which tags refer to an item, and how to read one. */
  resource?: { kind: ResourceKind; read(content: FieldContent<Fields>): Resource };
  /** What has tags and is more than one field's text, by the input field to blame for it. */
  sources?(content: FieldContent<Fields>): Record<string, TaggedSource>;
  /** Rules between fields: what is wrong, by input field. */
  problems?(content: FieldContent<Fields>): Record<string, Said | false | undefined>;
  /** What is allowed but likely to surprise. Whoever saves, proposes, imports or approves the version is told. */
  notices?(fields: Fields): Label[];
  /** Checks the files, and gives the `derived` fields. */
  derive?(documents: Documents, content: FieldContent): Promise<Partial<Fields>>;
}

export function defineConfigurationType<Fields extends JsonObject>(
  type: ConfigurationType<NoInfer<Fields>> & { fields: z.ZodType<Fields>; compact: readonly (keyof NoInfer<Fields>)[] },
): ConfigurationType<Fields> {
  return type;
}

export function inputOfSlot(slot: string): string {
  return `${slot}ArtifactId`;
}

/** The bytes in a slot that is `required`. */
export function requiredFile({ files }: Pick<FieldContent, "files">, slot: string): Uint8Array {
  const bytes = files[slot];
  if (!bytes) throw new Error(`A version has no ${slot}.`);
  return bytes;
}
