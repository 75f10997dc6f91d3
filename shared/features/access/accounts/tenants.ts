import * as z from "zod";
import { languages, type Module, modules } from "../../../contracts/access.ts";
import type { TenantSettings } from "../../../contracts/app/administration.ts";
import { isTimeZone } from "../../../contracts/calendar.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inputRule } from "../../../contracts/input-rules.ts";
import { tenantLimits } from "../../../contracts/limits.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { addVersion, stageDefaultBrand } from "../../configuration/index.ts";
import { type Tenant, tenants } from "./records.ts";

const { nameLength, slaTargetSeconds, processRetentionDays } = tenantLimits;

/** What a tenant's own admins decide. */
export const tenantSettings = z.strictObject({
  name: z.string().trim().min(1).max(nameLength),
  timeZone: z.string().trim().refine(isTimeZone, inputRule("someTimeZone")),
  language: z.enum(languages),
  slaTargetSeconds: z.int().min(1).max(slaTargetSeconds.max),
  processRetentionDays: z.int().min(1).max(processRetentionDays.max),
});

const { shape } = tenantSettings;
const newTenant = z.object({
  id: z.string().regex(/^[a-z\d][a-z\d-]{0,39}$/, "Must be up to 40 lower-case letters, digits and hyphens"),
  name: shape.name,
  modules: z.array(z.enum(modules)).default([]),
  timeZone: shape.timeZone.default("UTC"),
  language: shape.language.default("en"),
  slaTargetSeconds: shape.slaTargetSeconds.default(slaTargetSeconds.default),
  processRetentionDays: shape.processRetentionDays.default(processRetentionDays.default),
});

export async function createTenant(services: BusinessServices, input: z.input<typeof newTenant>): Promise<Tenant> {
  const tenant: Tenant = { ...parseInput(newTenant, input), signInRule: "password" };
  const defaultBrand = await stageDefaultBrand(services, tenant.id, tenant.name);
  return services.store.transact(async (transaction) => {
    if (await transaction.get(tenants, tenant)) {
      throw new ImprimaturError("CONFLICT", `The tenant ${tenant.id} exists already.`, "Choose another id.");
    }
    transaction.put(tenants, tenant);
    await addVersion(transaction, defaultBrand, { createdBy: null });
    return tenant;
  });
}

export function findTenant(reader: Reader, id: string): Promise<Tenant | undefined> {
  return reader.get(tenants, { id });
}

export async function loadTenant(reader: Reader, id: string): Promise<Tenant> {
  const tenant = await findTenant(reader, id);
  if (!tenant) throw new ImprimaturError("NOT_FOUND", `There is no tenant ${id}.`, "Check its id, or create it first.");
  return tenant;
}

export function changeTenant(
  { store }: BusinessServices,
  id: string,
  settings: TenantSettings | Pick<Tenant, "signInRule">,
): Promise<Tenant> {
  return store.transact(async (transaction) => {
    const changed = { ...(await loadTenant(transaction, id)), ...settings };
    transaction.put(tenants, changed);
    return changed;
  });
}

export function switchModule({ store }: BusinessServices, id: string, module: Module, on: boolean): Promise<Tenant> {
  return store.transact(async (transaction) => {
    const tenant = await loadTenant(transaction, id);
    const switched = {
      ...tenant,
      modules: modules.filter((name) => (name === module ? on : tenant.modules.includes(name))),
    };
    transaction.put(tenants, switched);
    return switched;
  });
}
