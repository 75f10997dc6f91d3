import { ImprimaturError } from "../../contracts/errors.ts";
import { inField, say } from "../../contracts/said.ts";
import { canReach } from "../../kernel/access.ts";
import type { JsonObject } from "../../kernel/json.ts";
import type { Call, Services } from "../../kernel/services.ts";
import { collect } from "../../kernel/store/store.ts";
import type { ConfigurationType } from "./configuration-type.ts";
import { readFields } from "./content.ts";
import { noteOf } from "./field.ts";
import { defaultBrand, type Item, type ItemRef, items, type Version } from "./records.ts";
import { resolveAll, type Setting } from "./resolve.ts";
import { placementOf } from "./timeline.ts";
import { brands, subTenants } from "./types/all.ts";
import { configurationTypes } from "./types/index.ts";

/** An item that a version names. */
export interface Reference {
  field: string;
  type: string;
  identifier: string;
}

export function referencesOf(
  type: ConfigurationType,
  { brandIdentifier, subTenant }: Pick<ItemRef, "brandIdentifier" | "subTenant">,
  fields: JsonObject,
): Reference[] {
  const named = Object.entries(type.fields.shape).flatMap(([field, schema]) => {
    const { refersTo } = noteOf(schema);
    const identifiers = [fields[field]].flat().filter((value) => typeof value === "string");
    return refersTo ? identifiers.map((identifier) => ({ field, type: refersTo, identifier })) : [];
  });
  if (brandIdentifier !== defaultBrand) {
    named.push({ field: "brandIdentifier", type: brands.name, identifier: brandIdentifier });
  }
  if (subTenant !== null) named.push({ field: "subTenant", type: subTenants.name, identifier: subTenant });
  return named;
}

/** An item counts also while it is off or only scheduled, and in any brand. */
async function findReferenced({ store, actor, clock }: Call, { type, identifier }: Reference): Promise<Item[]> {
  const found = await collect(store.list(items, { ...actor, type }, { startingWith: [identifier] }));
  return found.filter((item) => item.timeline.length > 0 && canReach(actor, placementOf(item, clock.now()), "read"));
}

export async function referenceExists(call: Call, reference: Reference): Promise<boolean> {
  if (reference.type === subTenants.name && reference.identifier === call.actor.subTenant) return true;
  return (await findReferenced(call, reference)).length > 0;
}

/** Gives numbers that change whenever one of the named items does. */
export function revisionsOf(call: Call, references: readonly Reference[]): Promise<number[][]> {
  return Promise.all(references.map(async (one) => (await findReferenced(call, one)).map(({ revision }) => revision)));
}

export async function checkReferences(call: Call, references: readonly Reference[]): Promise<void> {
  const exists = await Promise.all(references.map((reference) => referenceExists(call, reference)));
  const missing = references.find((_, index) => !exists[index]);
  if (!missing) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    `${missing.field}: there is no ${missing.identifier} among the ${missing.type}.`,
    "Name one that exists, or create it first.",
  ).shownAs(inField(missing.field, say("noSuchItem", { name: missing.identifier })));
}

/** The items of a type that a rendering could use and that name `target`, such as the validators of a template. */
export async function listAssigned<Fields extends JsonObject>(
  services: Services,
  setting: Setting,
  type: ConfigurationType<Fields>,
  target: Pick<Reference, "type" | "identifier">,
): Promise<{ version: Version; fields: Fields }[]> {
  const versions = await collect(resolveAll(services, setting, type));
  const all = await Promise.all(
    versions.map(async (version) => ({ version, fields: await readFields(services, type, version) })),
  );
  return all.filter(({ version, fields }) =>
    referencesOf(type, version, fields).some((one) => one.type === target.type && one.identifier === target.identifier),
  );
}

/** The identifiers of all that is assigned to `target`, under the name of each type that can be. */
export async function listAssignments(
  services: Services,
  setting: Setting,
  target: Pick<Reference, "type" | "identifier">,
): Promise<Record<string, string[]>> {
  const assignable = configurationTypes.filter(({ fields }) =>
    Object.values(fields.shape).some((schema) => noteOf(schema).refersTo === target.type),
  );
  const assigned = await Promise.all(assignable.map((type) => listAssigned(services, setting, type, target)));
  return Object.fromEntries(
    assignable.map(({ name }, index) => [name, assigned[index]?.map(({ version }) => version.identifier) ?? []]),
  );
}
