import * as z from "zod";
import type { Destination } from "../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { integrationLimits } from "../../contracts/limits.ts";
import { inField, say } from "../../contracts/said.ts";
import { canReach, checkReach, type Requirement, type TenantPlace } from "../../kernel/access.ts";
import { guardSave } from "../../kernel/seen-state.ts";
import type { BusinessCall, Call } from "../../kernel/services.ts";
import type { Nature, RecordType } from "../../kernel/store/record-type.ts";
import { collect, type Reader, type Transaction } from "../../kernel/store/store.ts";
import { audit, placedName } from "../audit/index.ts";
import { checkPlacing } from "../configuration/index.ts";
import { callNextSoon, noteChange } from "./health.ts";

export const integrating: Requirement = { scopes: [], role: "integrator" };

/** For whom something is sent. */
export interface Sender {
  tenantId: string;
  subTenant: string | null;
}

export interface DestinationRef extends Sender {
  identifier: string;
}

export interface StoredDestination extends Destination {
  tenantId: string;
}

export const destinationShape = {
  tenantId: z.string(),
  identifier: z.string(),
  subTenant: z.string().nullable(),
  subTenantDefault: z.boolean(),
  description: z.string(),
};

export const destinationKey = {
  nature: "business",
  partition: ["tenantId"],
  sort: ["identifier", "subTenant"],
} as const;

/** The destinations of all channels, and MCP servers, differ in their fields only. */
export interface DestinationType<Input extends Destination, Stored extends StoredDestination, View = Input> {
  /** What messages call one. */
  singular: string;
  records: RecordType<Stored, DestinationRef, { tenantId: string }, "business">;
  input: z.ZodType<Input>;
  seal: (call: BusinessCall, input: Input, stored: Stored | undefined) => Promise<Stored>;
  /** Gives the destination without its secrets. */
  show: (stored: Stored) => View;
  /** What its form can overwrite, under the names that `show` uses. Secrets stay sealed. */
  edited: (stored: Stored) => object;
}

type Readable<Stored extends StoredDestination> = Pick<DestinationType<never, Stored, unknown>, "singular" | "records">;

/** A sub-tenant's own comes first, then the main tenant's if that is a default for sub-tenants. */
export async function findPlaced<Value extends TenantPlace>(
  subTenant: string | null,
  get: (subTenant: string | null) => Promise<Value | undefined>,
): Promise<Value | undefined> {
  const own = await get(subTenant);
  if (own || subTenant === null) return own;
  const inherited = await get(null);
  return inherited?.subTenantDefault ? inherited : undefined;
}

export function findDestination<Stored extends StoredDestination>(
  reader: Reader,
  { records }: Readable<Stored>,
  sender: Sender,
  identifier: string,
): Promise<Stored | undefined> {
  return findPlaced(sender.subTenant, (subTenant) => reader.get(records, { ...sender, subTenant, identifier }));
}

export async function listDestinations<Stored extends StoredDestination>(
  { store, actor }: Call,
  { records }: Readable<Stored>,
): Promise<Stored[]> {
  return (await collect(store.list(records, actor))).filter((stored) => canReach(actor, stored, "read"));
}

export async function loadForChange<Stored extends StoredDestination>(
  call: Call,
  { singular, records }: Readable<Stored>,
  ref: Omit<DestinationRef, "tenantId">,
  reader: Reader = call.store,
): Promise<Stored> {
  checkReach(call, { subTenant: ref.subTenant, subTenantDefault: false }, "change", `this ${singular}`);
  const stored = await reader.get(records, { ...ref, tenantId: call.actor.tenantId });
  if (stored) return stored;
  throw new ImprimaturError("NOT_FOUND", say("noDestination", { singular, name: ref.identifier }), say("reloadList"));
}

/** Changes or, when `change` gives nothing, removes one; and records that as `verb` in the audit log. */
export async function changeDestination<Stored extends StoredDestination>(
  call: BusinessCall,
  type: Readable<Stored>,
  ref: Omit<DestinationRef, "tenantId">,
  verb: string,
  change: (stored: Stored, transaction: Transaction<Nature>) => Promise<Stored | undefined>,
): Promise<void> {
  const wasInTrouble = await call.store.transact(async (transaction) => {
    const stored = await loadForChange(call, type, ref, transaction);
    const changed = await change(stored, transaction);
    if (changed) transaction.put(type.records, changed);
    else transaction.remove(type.records, stored);
    audit(transaction, call.actor, { action: `${verb}_${type.records.name}`, target: placedName(ref.identifier, ref) });
    return noteChange(transaction, { ...stored, kind: type.records.name }, changed ? "changed" : "deleted");
  });
  if (wasInTrouble) await callNextSoon(call, call.actor.tenantId);
}

function guardDestination<Input extends Destination, Stored extends StoredDestination, View extends object>(
  { actor }: Call,
  transaction: Transaction<Nature>,
  type: DestinationType<Input, Stored, View>,
  stored: Stored,
  basedOn: string | undefined,
): ReturnType<typeof guardSave> {
  return guardSave(transaction, actor, {
    subject: [type.records.name, stored.identifier, stored.subTenant],
    what: `the ${type.singular} ${stored.identifier}`,
    basedOn,
    before: type.edited(stored),
    shown: type.show(stored),
  });
}

export function deleteDestination<Input extends Destination, Stored extends StoredDestination, View extends object>(
  call: BusinessCall,
  type: DestinationType<Input, Stored, View>,
  ref: Omit<DestinationRef, "tenantId">,
  basedOn: string | undefined,
): Promise<void> {
  return changeDestination(call, type, ref, "delete", async (stored, transaction) => {
    await guardDestination(call, transaction, type, stored, basedOn);
    return undefined;
  });
}

export function saveDestination<Input extends Destination, Stored extends StoredDestination, View extends object>(
  call: BusinessCall,
  type: DestinationType<Input, Stored, View>,
  input: Input,
  basedOn: string | undefined,
): Promise<void> {
  return changeDestination(call, type, input, "change", async (stored, transaction) => {
    const noteSaved = await guardDestination(call, transaction, type, stored, basedOn);
    const sealed = await type.seal(call, input, stored);
    noteSaved(type.edited(sealed));
    return sealed;
  });
}

export async function addDestination<Stored extends StoredDestination>(
  call: BusinessCall,
  { singular, records }: Readable<Stored>,
  stored: Stored,
): Promise<void> {
  await checkPlacing(call, stored.subTenant, `this ${singular}`);
  if ((await collect(call.store.list(records, stored))).length >= integrationLimits.perKind) {
    const problem = say("manyDestinations", { perKind: integrationLimits.perKind, singular });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("deleteUnused"));
  }
  await call.store.transact(async (transaction) => {
    if (await transaction.get(records, stored)) {
      throw new ImprimaturError(
        "CONFLICT",
        `The ${singular} ${stored.identifier} exists.`,
        "Choose another identifier.",
      ).shownAs(inField("identifier", say("exists", { name: stored.identifier })));
    }
    transaction.put(records, stored);
    audit(transaction, call.actor, { action: `create_${records.name}`, target: placedName(stored.identifier, stored) });
  });
}

export function showDestination({ identifier, subTenant, subTenantDefault, description }: Destination): Destination {
  return { identifier, subTenant, subTenantDefault, description };
}
