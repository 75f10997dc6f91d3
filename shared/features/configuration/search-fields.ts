import * as z from "zod";
import type { Services } from "../../kernel/services.ts";
import { defineRecord, type Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { readFields } from "./content.ts";
import type { Version } from "./records.ts";
import { emailTemplates, templates } from "./types/all.ts";

export const typesWithSearchFields = [templates, emailTemplates];

/** The `searchFields` of a Word or e-mail template. */
export async function readSearchPaths(services: Services, version: Version): Promise<string[]> {
  const { searchFields = [] } = await (version.type === templates.name
    ? readFields(services, templates, version)
    : readFields(services, emailTemplates, version));
  return searchFields;
}

/**
 * The next time at which a tenant's search fields may have changed, so that earlier processes need indexing. It is
 * `work`, since an assistant's search may deal with it before the sweep does.
 */
export const searchFieldReminders = defineRecord({
  name: "search-field-reminder",
  nature: "work",
  schema: z.object({ tenantId: z.string(), dueAt: z.number() }),
  partition: ["tenantId"],
  sort: [],
  dueAt: ({ dueAt }) => dueAt,
});

/** Belongs in the transaction that stores a version. */
export async function remindOfSearchFields(transaction: Transaction<Nature>, version: Version): Promise<void> {
  const { tenantId, type, activeFrom } = version;
  if (!typesWithSearchFields.some(({ name }) => name === type)) return;
  const earlier = await transaction.get(searchFieldReminders, { tenantId });
  if (!earlier || activeFrom < earlier.dueAt) transaction.put(searchFieldReminders, { tenantId, dueAt: activeFrom });
}
