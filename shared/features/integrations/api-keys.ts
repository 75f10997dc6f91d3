import * as z from "zod";
import type { ApiKey, apiKeyInput } from "../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { integrationLimits } from "../../contracts/limits.ts";
import { inField, say } from "../../contracts/said.ts";
import { canReach, checkReach } from "../../kernel/access.ts";
import { newId, newSecret, sha256 } from "../../kernel/ids.ts";
import type { BusinessCall, BusinessServices, Call, Services } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { collect } from "../../kernel/store/store.ts";
import { isoTime } from "../../kernel/time.ts";
import { findTenant } from "../access/index.ts";
import { audit, placedName } from "../audit/index.ts";
import { checkPlacing, isSwitchedOff } from "../configuration/index.ts";
import type { Sender } from "./destinations.ts";

const schema = z.object({
  tenantId: z.string(),
  subTenant: z.string().nullable(),
  id: z.string(),
  name: z.string(),
  /** A key is 256 random bits, so a fast hash is enough. */
  hash: z.string(),
  ending: z.string(),
  createdAt: z.string(),
  createdBy: z.string(),
  expiresAt: z.string().nullable().default(null),
  lastUsedAt: z.string().nullable().default(null),
});
type StoredKey = z.infer<typeof schema>;

const apiKeys = defineRecord({ name: "api_key", nature: "business", schema, partition: ["tenantId"], sort: ["id"] });
const byHash = defineRecord({ name: "api_key_hash", nature: "business", schema, partition: ["hash"], sort: [] });

export interface ApiCaller extends Sender {
  keyId: string;
  keyName: string;
}

function statusOf({ expiresAt }: StoredKey, now: number): ApiKey["status"] {
  const left = expiresAt === null ? Infinity : Date.parse(expiresAt) - now;
  if (left <= 0) return "expired";
  return left <= integrationLimits.keyExpiringMs ? "expiring" : "active";
}

function isUseNoted({ lastUsedAt }: StoredKey, now: number): boolean {
  return lastUsedAt !== null && now - Date.parse(lastUsedAt) < integrationLimits.keyUseMs;
}

/** It reads the key again, so that one that was revoked in the meantime does not come back. */
function noteUse({ store }: BusinessServices, key: StoredKey): Promise<void> {
  return store.transact(async (transaction) => {
    const [stored] = await Promise.all([transaction.get(apiKeys, key), transaction.get(byHash, key)]);
    if (!stored || isUseNoted(stored, transaction.now)) return;
    const used = { ...stored, lastUsedAt: isoTime(transaction.now) };
    transaction.put(apiKeys, used);
    transaction.put(byHash, used);
  });
}

/** Undefined for a key that is unknown, revoked or expired, and for a sub-tenant's key while it or that module is off. */
export async function authenticateApiKey(services: BusinessServices, key: string): Promise<ApiCaller | undefined> {
  const { store, clock, log } = services;
  const stored = await store.get(byHash, { hash: sha256(key.trim()) });
  if (!stored || statusOf(stored, clock.now()) === "expired") return undefined;
  const { tenantId, subTenant, id, name } = stored;
  if (subTenant !== null && !(await findTenant(store, tenantId))?.modules.includes("sub_tenants")) return undefined;
  if (await isSwitchedOff(store, stored)) return undefined;
  if (!isUseNoted(stored, clock.now())) {
    await noteUse(services, stored).catch((err: unknown) => log.warn({ err, keyId: id }, "A key's use was not noted"));
  }
  return { tenantId, subTenant, keyId: id, keyName: name };
}

/** All of a tenant's keys, those of its sub-tenants included. */
export async function apiKeysOf({ store, clock }: Services, tenantId: string): Promise<ApiKey[]> {
  return (await collect(store.list(apiKeys, { tenantId }))).map((stored) => {
    const { tenantId: _, hash: __, ...shown } = stored;
    return { ...shown, status: statusOf(stored, clock.now()) };
  });
}

export async function listApiKeys(call: Call): Promise<ApiKey[]> {
  const all = await apiKeysOf(call, call.actor.tenantId);
  return all.filter(({ subTenant }) => canReach(call.actor, { subTenant, subTenantDefault: false }, "read"));
}

export async function createApiKey(
  call: BusinessCall,
  { name, subTenant, expiresAt }: z.output<typeof apiKeyInput>,
): Promise<{ id: string; key: string }> {
  const { store, actor, clock } = call;
  await checkPlacing(call, subTenant, "this API key");
  if (expiresAt !== null && Date.parse(expiresAt) <= clock.now()) {
    throw new ImprimaturError("INVALID_INPUT", "expiresAt: it has passed.", "Choose a later end, or none.").shownAs(
      inField("expiresAt", say("inThePast")),
    );
  }
  if ((await collect(store.list(apiKeys, actor))).length >= integrationLimits.perKind) {
    const problem = say("manyKeys", { number: integrationLimits.perKind });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("revokeOne"));
  }
  const key = `imp_${newSecret()}`;
  const stored: StoredKey = {
    tenantId: actor.tenantId,
    subTenant,
    id: newId("key", clock.now()),
    name,
    hash: sha256(key),
    ending: key.slice(-4),
    createdAt: isoTime(clock.now()),
    createdBy: actor.email,
    expiresAt: expiresAt && isoTime(Date.parse(expiresAt)),
    lastUsedAt: null,
  };
  await store.transact(async (transaction) => {
    transaction.put(apiKeys, stored);
    transaction.put(byHash, stored);
    audit(transaction, actor, { action: "create_api_key", target: placedName(name, stored) });
  });
  return { id: stored.id, key };
}

export function revokeApiKey(call: BusinessCall, id: string): Promise<void> {
  return call.store.transact(async (transaction) => {
    const stored = await transaction.get(apiKeys, { tenantId: call.actor.tenantId, id });
    if (!stored) throw new ImprimaturError("NOT_FOUND", say("noApiKey"), say("reloadList"));
    checkReach(call, { subTenant: stored.subTenant, subTenantDefault: false }, "change", "this API key");
    transaction.remove(apiKeys, stored);
    transaction.remove(byHash, stored);
    audit(transaction, call.actor, { action: "revoke_api_key", target: placedName(stored.name, stored) });
  });
}
