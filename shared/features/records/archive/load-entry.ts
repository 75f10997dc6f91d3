import * as z from "zod";
import type { ArchiveEntryView, ArchiveState, RetentionRules } from "../../../contracts/archive.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { checkAccess, checkReach, type Feature } from "../../../kernel/access.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { type ArchivedFile, entries } from "./records.ts";
import { readRules, retentionEnd } from "./retention.ts";

export const usingArchive: Feature = {
  feature: "archive",
  scopes: ["mcp:reports-archive"],
  role: "operator",
  module: "archive",
};

export const entryIdInput = z.string().min(1).max(100);

export async function loadEntry(call: Call, id: string): Promise<ArchivedFile> {
  checkAccess(call, usingArchive);
  const entry = await call.store.get(entries, { tenantId: call.actor.tenantId, id });
  if (!entry) throw new ImprimaturError("NOT_FOUND", say("noArchiveEntry", { id }), say("searchArchive"));
  checkReach(call, { subTenant: entry.subTenant, subTenantDefault: false }, "read", `the archive entry ${id}`);
  return entry;
}

/** An entry that still has its file. */
export async function loadKept(call: Call, id: string): Promise<ArchivedFile> {
  const entry = await loadEntry(call, id);
  if (entry.removedAt === null) return entry;
  throw new ImprimaturError(
    "RESOURCE_EXPIRED",
    say("archivedFileRemoved", { id, at: isoTime(entry.removedAt) }),
    say("archiveCannotGive"),
  );
}

export function viewWith(call: Call, rules: RetentionRules, entry: ArchivedFile): ArchiveEntryView {
  const { id, source, processId, template, subTenant, externalId, legalCategory, hold, removedAt } = entry;
  const { fileName, mimeType, size, sha256 } = entry;
  const end = removedAt === null ? retentionEnd(entry, rules, call.actor.tenant.timeZone) : entry.retainUntil;
  const kept: ArchiveState = end > call.clock.now() ? "retained" : "expired";
  return {
    id,
    state: removedAt === null ? kept : "removed",
    source,
    processId,
    template,
    subTenant,
    externalId,
    legalCategory,
    fileName,
    mimeType,
    size,
    sha256,
    createdAt: isoTime(entry.createdAt),
    retainUntil: isoTime(end),
    legalHold: hold !== null,
    hold: hold && { ...hold, setAt: isoTime(hold.setAt) },
    removedAt: removedAt === null ? null : isoTime(removedAt),
  };
}

export async function viewEntry(call: Call, entry: ArchivedFile): Promise<ArchiveEntryView> {
  return viewWith(call, await readRules(call.store, entry.tenantId), entry);
}
