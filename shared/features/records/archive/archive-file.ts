import type { ArchiveSource } from "../../../contracts/archive.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { sha256 } from "../../../kernel/ids.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { Tenant } from "../../access/index.ts";
import { type Process, readProcessFile, searchTermsOf } from "../../processes/index.ts";
import { type ArchivedFile, archiveKeyOf, entries, entryIdOf, saveEntry } from "./records.ts";
import { categoryKey, readRules, retentionEnd } from "./retention.ts";

/** Archives a process's file. Doing so again for the same edition changes nothing. */
export async function archiveFile(
  call: BusinessServices & { tenant: Tenant; process: Process },
  source: ArchiveSource,
  category: string,
): Promise<ArchivedFile> {
  const { store, tenant, process } = call;
  const { tenantId, subTenant, template, externalId } = process;
  const { bytes, pages: _, ...file } = await readProcessFile(call, process);
  if (sha256(bytes) !== file.sha256) {
    throw new ImprimaturError("CONFLICT", say("changedBeforeArchive", { id: process.id }), say("restoreThenRetry"));
  }
  const ref = { tenantId, id: entryIdOf(process, file.sha256) };
  const [existing, rules] = await Promise.all([store.get(entries, ref), readRules(store, tenantId)]);
  if (existing) return existing;

  await call.archive.put(archiveKeyOf(ref), bytes);
  return store.transact(async (transaction) => {
    const start = { legalCategory: categoryKey(category), createdAt: transaction.now, retainUntil: 0 };
    const retainUntil = retentionEnd(start, rules, tenant.timeZone);
    const entry: ArchivedFile = {
      ...ref,
      ...file,
      ...start,
      source,
      processId: process.id,
      subTenant,
      template,
      externalId,
      terms: searchTermsOf(process),
      retainUntil,
      dueAt: retainUntil,
      hold: null,
      removedAt: null,
    };
    return (await transaction.get(entries, ref)) ?? saveEntry(transaction, undefined, entry);
  });
}
