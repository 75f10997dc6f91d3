import * as z from "zod";
import type { Overdue, TenantView } from "../../../contracts/app/administration.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { basedOnInput } from "../../../contracts/seen-state.ts";
import { checkAccess, checkReach } from "../../../kernel/access.ts";
import { guardSave, seenState } from "../../../kernel/seen-state.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import {
  administer,
  administering,
  changeTenant,
  loadTenant,
  type Tenant,
  tenantSettings,
} from "../../access/index.ts";
import { audit } from "../../audit/index.ts";
import { applyRetention, countOverdue, noteShorterRetention } from "../../processes/index.ts";

export const settingsInput = tenantSettings.extend({
  basedOn: basedOnInput,
  confirmErasure: z.boolean().default(false),
});

const settingNames = tenantSettings.keyof().options;
const settingsOf = (tenant: Tenant): object => Object.fromEntries(settingNames.map((name) => [name, tenant[name]]));

function viewTenant(tenant: Tenant): TenantView {
  const { signInRule: _, ...shown } = tenant;
  return { ...shown, basedOn: seenState(settingsOf(tenant)) };
}

export async function readTenantSettings(call: BrowserCall): Promise<TenantView> {
  checkAccess(call, administering);
  return viewTenant(await loadTenant(call.store, call.actor.tenantId));
}

function checkMayChange(call: BrowserCall): void {
  checkAccess(call, administering);
  checkReach(call, { subTenant: null, subTenantDefault: true }, "change", "the tenant's settings");
}

export async function previewRetention(call: BrowserCall, days: number): Promise<Overdue> {
  checkMayChange(call);
  const tenant = await loadTenant(call.store, call.actor.tenantId);
  return days < tenant.processRetentionDays ? countOverdue(call, tenant.id, days) : { processes: 0, isAtLeast: false };
}

function checkNoneErased({ processes, isAtLeast }: Overdue): void {
  if (processes === 0 && !isAtLeast) return;
  const what = processes === 1 ? say("oneFinished") : say("manyFinished", { count: processes });
  throw new ImprimaturError(
    "CONFLICT",
    say("retentionErases", { processes: isAtLeast ? say("atLeast", { what }) : what }),
    say("confirmRetention"),
  );
}

export async function saveSettings(
  call: BrowserCall,
  { basedOn, confirmErasure, ...settings }: z.output<typeof settingsInput>,
): Promise<TenantView> {
  // Counted outside the transaction, of which every process that is read would be a condition.
  const overdue = confirmErasure ? undefined : await previewRetention(call, settings.processRetentionDays);
  const { view, isShorter } = await administer(call, async (inside, transaction) => {
    checkMayChange(inside);
    const before = await loadTenant(transaction, inside.actor.tenantId);
    const noteSaved = await guardSave(transaction, inside.actor, {
      subject: ["settings"],
      what: "the tenant's settings",
      basedOn,
      before: settingsOf(before),
    });
    noteSaved(settings);
    if (overdue) checkNoneErased(overdue);
    const isShorter = settings.processRetentionDays < before.processRetentionDays;
    if (isShorter) await noteShorterRetention(transaction, before.id);
    const changes = settingNames
      .filter((field) => settings[field] !== before[field])
      .map((field) => `${field}: ${before[field]} → ${settings[field]}`);
    if (changes.length > 0) audit(transaction, inside.actor, { action: "change_settings", target: changes.join(", ") });
    return { view: viewTenant(await changeTenant(inside, before.id, settings)), isShorter };
  });
  if (isShorter) {
    await applyRetention(call, call.actor).catch((error: unknown) =>
      call.log.error({ err: error }, "A shorter retention period is left for the sweep to apply"),
    );
  }
  return view;
}
