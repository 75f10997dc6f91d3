import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { Services } from "../../../kernel/services.ts";
import { loadTenant } from "../../access/index.ts";
import { readFields, templates } from "../../configuration/index.ts";
import type { Order } from "../../processes/index.ts";
import { versionsInAnyBrand } from "../../rendering/index.ts";
import type { BatchOptions } from "./batch.ts";
import { findBundlingBatch } from "./row-destinations.ts";

/** One file cannot keep a password for each letter, and no document leaves without the password that its template sets. */
export function lockedInPrintFile(template: string): ImprimaturError {
  return new ImprimaturError("CONFLICT", say("lockedLetters", { template }), say("avoidLockedPrint"));
}

/** Refuses a print file that could have no letter. Where only some brands have a password, their rows are blocked. */
export async function checkPrintable(
  services: Services,
  order: Order,
  { output }: Pick<BatchOptions, "output">,
): Promise<void> {
  if (output !== "pdf") return;
  const { tenantId, subTenant } = order;
  const { timeZone } = await loadTenant(services.store, tenantId);
  const versions = await versionsInAnyBrand(
    services,
    { tenantId, subTenant, timeZone },
    { ...order, emailServer: null },
  );
  const all = await Promise.all(versions.map(({ version }) => readFields(services, templates, version)));
  if (all.length > 0 && all.every(({ passwordFrom }) => passwordFrom?.trim())) throw lockedInPrintFile(order.template);
}

export async function isForPrintFile(services: Services, order: Order): Promise<boolean> {
  return (await findBundlingBatch(services, order))?.batch.output === "pdf";
}
