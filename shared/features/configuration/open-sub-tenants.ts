import { ImprimaturError } from "../../contracts/errors.ts";
import { inField, say } from "../../contracts/said.ts";
import { checkReach } from "../../kernel/access.ts";
import type { Call } from "../../kernel/services.ts";
import { collect, type Reader } from "../../kernel/store/store.ts";
import { defaultBrand, items } from "./records.ts";
import { resolveAll } from "./resolve.ts";
import { versionInForce } from "./timeline.ts";
import { subTenants } from "./types/all.ts";

/** While a sub-tenant is switched off, its users, API keys and connections do not work. */
export async function isSwitchedOff(
  reader: Reader,
  { tenantId, subTenant }: { tenantId: string; subTenant: string | null },
): Promise<boolean> {
  if (subTenant === null) return false;
  const ref = {
    tenantId,
    type: subTenants.name,
    identifier: subTenant,
    brandIdentifier: defaultBrand,
    subTenant: null,
  };
  const item = await reader.get(items, ref);
  return versionInForce(item?.timeline ?? [], reader.clock.now())?.active === false;
}

/** Gives the sub-tenants in which the caller can place an item. */
export async function openSubTenants(call: Call): Promise<string[]> {
  const { tenantId, tenant, subTenant } = call.actor;
  if (!tenant.modules.includes("sub_tenants")) return [];
  if (subTenant !== null) return [subTenant];
  const all = await collect(resolveAll(call, { tenantId, subTenant, brandIdentifier: defaultBrand }, subTenants));
  return all.map(({ identifier }) => identifier);
}

export async function checkPlacing(call: Call, subTenant: string | null, what: string): Promise<void> {
  checkReach(call, { subTenant, subTenantDefault: false }, "change", what);
  if (subTenant === null || (await openSubTenants(call)).includes(subTenant)) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    `subTenant: there is no active sub-tenant ${subTenant}.`,
    "Create it first, or choose another.",
  ).shownAs(inField("subTenant", say("noSuchItem", { name: subTenant })));
}
