import { DateTime } from "luxon";
import * as z from "zod";
import { type Retention, type RetentionRules, retentionUnits } from "../../../contracts/archive.ts";
import { inputRule } from "../../../contracts/input-rules.ts";
import { archiveLimits } from "../../../contracts/limits.ts";
import { basedOnInput, type Seen } from "../../../contracts/seen-state.ts";
import { checkAccess, checkReach, checkUndelegated } from "../../../kernel/access.ts";
import { guardSave, seenState } from "../../../kernel/seen-state.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { audit } from "../../audit/index.ts";
import { identifierInput } from "../../configuration/index.ts";
import type { ArchivedFile } from "./records.ts";

const period = z
  .strictObject({ length: z.int().min(1), unit: z.enum(retentionUnits) })
  .refine(({ length, unit }) => length <= archiveLimits.retention[unit], {
    path: ["length"],
    error: inputRule("mostYears", { years: archiveLimits.retention.years }),
  });

/** A template that says `Invoices` means the category `invoices`. */
export const categoryKey = (name: string): string => name.normalize().toLowerCase();

const rulesSchema = z.strictObject({
  categories: z
    .array(period.safeExtend({ name: identifierInput }))
    .max(archiveLimits.categories)
    .refine((all) => new Set(all.map(({ name }) => categoryKey(name))).size === all.length, inputRule("eachOnce")),
  otherwise: period,
});

export const rulesInput = rulesSchema.extend({ basedOn: basedOnInput });

const retentionRules = defineRecord({
  name: "archive-retention",
  nature: "business",
  schema: z.object({ tenantId: z.string(), rules: rulesSchema }),
  partition: ["tenantId"],
  sort: [],
});

export async function readRules(reader: Reader, tenantId: string): Promise<RetentionRules> {
  const otherwise: Retention = { length: archiveLimits.standardRetention, unit: "calendar_years" };
  return (await reader.get(retentionRules, { tenantId }))?.rules ?? { categories: [], otherwise };
}

export function viewRules(rules: RetentionRules): RetentionRules & Seen {
  return { ...rules, basedOn: seenState(rules) };
}

export async function saveRules(
  call: BrowserCall,
  { basedOn, ...rules }: z.output<typeof rulesInput>,
): Promise<RetentionRules> {
  const { actor, store } = call;
  const { tenantId } = actor;
  checkAccess(call, { scopes: [], role: "admin", module: "archive" });
  checkReach(call, { subTenant: null, subTenantDefault: true }, "change", "the archive's retention");
  checkUndelegated(actor, "change the archive's retention");
  const target = [...rules.categories, { ...rules.otherwise, name: "otherwise" }]
    .map(({ name, length, unit }) => `${name}: ${length} ${unit}`)
    .join(", ");
  await store.transact(async (transaction) => {
    const noteSaved = await guardSave(transaction, actor, {
      subject: [retentionRules.name],
      what: "the archive's retention",
      basedOn,
      before: await readRules(transaction, tenantId),
    });
    noteSaved(rules);
    transaction.put(retentionRules, { tenantId, rules });
    audit(transaction, actor, { action: "change_archive_retention", target });
  });
  return rules;
}

function endOf({ length, unit }: Retention, start: number, timeZone: string): number {
  const from = DateTime.fromMillis(start, { zone: "UTC" });
  if (unit === "days") return from.plus({ days: length }).toMillis();
  // Counted from the first of the month, 29 February ends on 1 March, and never a day early.
  if (unit === "years")
    return from
      .set({ day: 1 })
      .plus({ years: length, days: from.day - 1 })
      .toMillis();
  return from
    .setZone(timeZone)
    .startOf("year")
    .plus({ years: length + 1 })
    .toMillis();
}

/** The later of the ends by the rules at its archiving and by those of today. So no change of rules removes a file early. */
export function retentionEnd(
  { legalCategory, createdAt, retainUntil }: Pick<ArchivedFile, "legalCategory" | "createdAt" | "retainUntil">,
  { categories, otherwise }: RetentionRules,
  timeZone: string,
): number {
  const retention = categories.find(({ name }) => categoryKey(name) === legalCategory) ?? otherwise;
  return Math.max(retainUntil, endOf(retention, createdAt, timeZone));
}
