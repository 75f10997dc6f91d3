import * as z from "zod";
import { defineRecord } from "../../kernel/store/record-type.ts";

export const defaultBrand = "default";

/** Raised by every configuration write. A transaction that reads any configuration is conditional on it. */
export const revisions = defineRecord({
  name: "revision",
  nature: "business",
  schema: z.object({ tenantId: z.string(), revision: z.int() }),
  partition: ["tenantId"],
  sort: [],
});

/** For a record of another feature that follows from configuration alone. */
export const configurationGuard = revisions.key;

/** What stays the same over all versions of an item. Types without brands all belong to `default`. */
export const itemRefSchema = z.object({
  tenantId: z.string(),
  type: z.string(),
  identifier: z.string(),
  brandIdentifier: z.string(),
  subTenant: z.string().nullable(),
});
export type ItemRef = z.infer<typeof itemRefSchema>;

/** Something that was read from an item. If it was a version, a sub-tenant needs that very version to be shared. */
export const readRefSchema = itemRefSchema.extend({ subTenantDefault: z.boolean().optional() });
export type ReadRef = z.infer<typeof readRefSchema>;

export const storedFileSchema = z.object({
  fileName: z.string(),
  mimeType: z.string(),
  size: z.int(),
  sha256: z.string(),
});
export type StoredFile = z.infer<typeof storedFileSchema>;

/** A version before it is numbered. Its fields and files are blobs, named here by their hashes. */
export const versionDraftSchema = itemRefSchema.extend({
  description: z.string(),
  comment: z.string(),
  active: z.boolean(),
  /** Null means from when it is saved. */
  activeFrom: z.number().nullable(),
  subTenantDefault: z.boolean(),
  fieldsSha256: z.string(),
  compact: z.record(z.string(), z.unknown()),
  files: z.record(z.string(), storedFileSchema),
});
export type VersionDraft = z.infer<typeof versionDraftSchema>;

/** A test case whose pages were confirmed. Temporary data is not kept, so only stored data has an id. */
export const approvedCaseSchema = z.object({
  caseId: z.string(),
  name: z.string(),
  brandIdentifier: z.string(),
  testDataId: z.int().nullable(),
  /** Release 0.1.0 stored none, and skipped the mappings for every case. */
  mapped: z.boolean().default(true),
});

export const versionSchema = versionDraftSchema.extend({
  id: z.int(),
  version: z.int(),
  activeFrom: z.number(),
  createdAt: z.number(),
  /** The address of whoever saved or approved it; null for what the system made. */
  createdBy: z.string().nullable(),
  approval: z
    .object({
      proposalId: z.string(),
      summary: z.string(),
      /** The address of the second approver, where there was one. */
      secondBy: z.string().optional(),
      cases: z.array(approvedCaseSchema).optional(),
    })
    .nullable(),
  /** Set if the version was scheduled and then called off. */
  cancellation: z
    .object({ at: z.number(), by: z.string(), proposalId: z.string().nullable(), secondBy: z.string().optional() })
    .optional(),
  /** Of a scheduled version that was corrected or moved before its time, or of a cancelled one that was revived. */
  replacedBy: z.object({ id: z.int(), version: z.int() }).optional(),
  /** Set if the version was imported only as a part of the history. */
  historyOnly: z.boolean().optional(),
});
export type Version = z.infer<typeof versionSchema>;

/** Every version ever saved. Nothing in one changes afterwards, but a cancellation or replacement is noted on it. */
export const versions = defineRecord({
  name: "version",
  nature: "business",
  schema: versionSchema,
  partition: ["tenantId", "type"],
  sort: ["identifier", "brandIdentifier", "subTenant", "version"],
  guard: revisions.key,
});

export const versionIds = defineRecord({
  name: "version-id",
  nature: "business",
  schema: itemRefSchema.extend({ id: z.int(), version: z.int() }),
  partition: ["tenantId"],
  sort: ["id"],
  guard: revisions.key,
});

const itemSchema = itemRefSchema.extend({
  lastVersion: z.int(),
  /** The tenant's revision at the item's last change. */
  revision: z.int(),
  /** The version in force at that change and those scheduled after it, in the order they take effect. */
  timeline: z.array(versionSchema),
  /** A retired item is hidden from the browser's lists until it is brought back or gets a new version. */
  retired: z.boolean().optional(),
});
export type Item = z.infer<typeof itemSchema>;

/** One record an item, so that listing and resolving cost the same however long its history is. */
export const items = defineRecord({
  name: "item",
  nature: "business",
  schema: itemSchema,
  partition: ["tenantId", "type"],
  sort: ["identifier", "brandIdentifier", "subTenant"],
  guard: revisions.key,
});

/** The records that saving a version writes. An import stages them, so none may have a due time or an end. */
export const versionRecords = [items.name, versions.name, versionIds.name];
