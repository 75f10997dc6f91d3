import * as z from "zod";
import type { ScheduledChoice } from "../../contracts/app/configuration.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { inField, say } from "../../contracts/said.ts";
import { checkAccess } from "../../kernel/access.ts";
import type { JsonObject } from "../../kernel/json.ts";
import { parseInput } from "../../kernel/parse-input.ts";
import type { Call } from "../../kernel/services.ts";
import {
  blaming,
  type ConfigurationType,
  checkBuildsOn,
  checkMayChange,
  checkReferences,
  checkSeen,
  checkVersion,
  currentVersion,
  defaultBrand,
  draftVersion,
  findItem,
  fitIntoSchedule,
  type Item,
  type ItemRef,
  identifierInput,
  inputOfSlot,
  itemRefSchema,
  loadVersion,
  type NewFile,
  noteOf,
  readFields,
  readFile,
  referencesOf,
  sharedFields,
  startOf,
  type Version,
  type VersionDraft,
  wrongField,
} from "../configuration/index.ts";
import type { PreparedChange } from "./change.ts";
import { readUpload } from "./read-fields.ts";

export type Shared = z.output<typeof sharedFields>;

function withoutNulls(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

export function readShared(given: JsonObject): Shared {
  const emptied = ["description", "comment"].filter((name) => given[name] === null).map((name) => [name, ""]);
  return parseInput(sharedFields, { ...withoutNulls(given), ...Object.fromEntries(emptied) });
}

export function newPlace({ actor }: Call, type: ConfigurationType, given: JsonObject): ItemRef {
  const { brandIdentifier = defaultBrand, subTenant = actor.subTenant } = readShared(given);
  const identifier = parseInput(identifierInput, given[type.identity], [type.identity]);
  return { tenantId: actor.tenantId, type: type.name, identifier, brandIdentifier, subTenant };
}

function checkStaysInPlace(type: ConfigurationType, base: Version, given: JsonObject): void {
  const fixed = { [type.identity]: base.identifier, brandIdentifier: base.brandIdentifier, subTenant: base.subTenant };
  const moved = Object.entries(fixed).find(([name, value]) => (given[name] ?? value) !== value)?.[0];
  if (moved) throw wrongField(moved, say("cannotRename"), say("leaveOrCreate"));
}

export function checkNotTaken(call: Call, type: ConfigurationType, item: Item | undefined): void {
  const current = item && currentVersion(item, call.clock.now());
  if (!current) return;
  throw new ImprimaturError(
    "CONFLICT",
    `${type.identity}: the ${type.singular} ${current.identifier} exists already.`,
    `Change its present version, which has the id ${current.id}.`,
  ).shownAs(inField(type.identity, say("exists", { name: current.identifier })));
}

/** By slot, the files that a change brings. Null takes one away. */
export type FileChanges = Record<string, NewFile | null>;

export async function readGivenFiles(
  call: Call,
  type: ConfigurationType,
  isUpdate: boolean,
  given: JsonObject,
): Promise<FileChanges> {
  const files: FileChanges = {};
  for (const [slot, { kinds, removedBy, changedThrough }] of Object.entries(type.files)) {
    const field = inputOfSlot(slot);
    const id = parseInput(z.string().nullish(), given[field], [field]);
    const isRemoved = removedBy !== undefined && parseInput(z.boolean().nullish(), given[removedBy], [removedBy]);
    if (id && isRemoved) throw wrongField(field, say("uploadOrRemove", { removedBy }));
    if (id && isUpdate && changedThrough && call.actor.connection) {
      throw wrongField(field, say("fileNotChangedHere", { singular: type.singular }), changedThrough);
    }
    if (id) files[slot] = await readUpload(call, id, field, kinds);
    else if (isRemoved) files[slot] = null;
  }
  return files;
}

export async function mergeFiles(
  call: Call,
  base: VersionDraft | null,
  changes: FileChanges,
): Promise<Record<string, NewFile>> {
  const files: Record<string, NewFile> = {};
  for (const slot of Object.keys({ ...base?.files, ...changes })) {
    const [kept, changed] = [base?.files[slot], changes[slot]];
    if (changed) files[slot] = changed;
    else if (base && kept && changed !== null) files[slot] = { ...kept, bytes: await readFile(call, base, slot) };
  }
  return files;
}

export function uploadsIn(type: ConfigurationType, given: JsonObject): string[] {
  return Object.keys(type.files)
    .map((slot) => given[inputOfSlot(slot)])
    .filter((id) => typeof id === "string");
}

async function mergeFields(
  call: Call,
  type: ConfigurationType,
  base: Version | null,
  given: JsonObject,
): Promise<JsonObject> {
  const kept = base ? await readFields(call, type, base) : {};
  const hasNewFile = uploadsIn(type, given).length > 0;
  const merged = Object.entries(type.fields.shape).map(([name, schema]) => {
    const isFresh = name in given || (hasNewFile && noteOf(schema).derived);
    return [name, (isFresh ? given : kept)[name] ?? null];
  });
  return withoutNulls(Object.fromEntries(merged));
}

interface EditOptions {
  scheduled?: ScheduledChoice | undefined;
  basedOn?: string | undefined;
  /** In place of the uploads that `given` names. */
  files?: FileChanges;
}

/** Works out and checks a new item or, with `id`, that version's successor. Nothing is stored. */
export async function prepareEdit(...edit: Parameters<typeof draftEdit>): Promise<PreparedChange> {
  const prepared = await draftEdit(...edit);
  await checkReferences(edit[0], prepared.change.references);
  return prepared;
}

/** As `prepareEdit`, for a change that may name items which are created together with it. */
export async function draftEdit(
  call: Call,
  type: ConfigurationType,
  id: number | undefined,
  given: JsonObject,
  { scheduled, basedOn, files: givenFiles }: EditOptions,
): Promise<PreparedChange> {
  const base = id === undefined ? null : (await loadVersion(call, type, id, "change")).version;
  const shared = readShared(given);
  const place = base ? itemRefSchema.parse(base) : newPlace(call, type, given);
  checkMayChange(call, type, { ...place, subTenantDefault: false });
  if (shared.subTenantDefault && !base?.subTenantDefault) checkAccess(call, { scopes: [], module: "sub_tenants" });
  if (base) checkStaysInPlace(type, base, given);
  const item = await findItem(call, place);
  if (base && item) {
    await blaming("id", checkBuildsOn(call, base, item));
    await checkSeen(call, item, basedOn);
  } else checkNotTaken(call, type, item);

  const [files, fields] = await Promise.all([
    mergeFiles(call, base, givenFiles ?? (await readGivenFiles(call, type, base !== null, given))),
    mergeFields(call, type, base, given),
  ]);
  const keptFrom = base && base.activeFrom > call.clock.now() ? base.activeFrom : null;
  const activeFrom = "activeFrom" in given ? startOf(call, shared.activeFrom) : keptFrom;
  const checked = await checkVersion(call, type, { ...base, ...shared, ...place, activeFrom, fields, files });
  const drafted = draftVersion(place.tenantId, type, checked);
  const references = referencesOf(type, drafted.draft, checked.fields);
  const { draft, contents, before, effects } = await fitIntoSchedule(call, {
    ...drafted,
    item,
    base,
    replacesBase: true,
    stated: Object.keys(given),
    choice: scheduled,
  });
  const revision = item?.revision ?? null;
  const action = base ? "update" : "create";
  return {
    change: { action, named: base, before, after: draft, item: draft, revision, effects, references },
    contents,
  };
}
