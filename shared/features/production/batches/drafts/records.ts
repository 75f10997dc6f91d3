import * as z from "zod";
import { ImprimaturError } from "../../../../contracts/errors.ts";
import { forecastOutcomes } from "../../../../contracts/forecast.ts";
import { batchLimits } from "../../../../contracts/limits.ts";
import { say } from "../../../../contracts/said.ts";
import { saidSchema } from "../../../../contracts/said-schema.ts";
import { checkAccess, checkReach } from "../../../../kernel/access.ts";
import type { Call, Services } from "../../../../kernel/services.ts";
import { defineRecord } from "../../../../kernel/store/record-type.ts";
import { defineSweeper } from "../../../../kernel/store/sweep.ts";
import { defineWorkMessage } from "../../../../kernel/task.ts";
import { batchSettingsSchema, orderSchema, readingProcesses } from "../../../processes/index.ts";
import { dependencySchema } from "../../../rendering/index.ts";
import { listRunSchema } from "../earlier-runs.ts";

const sampleSchema = z.object({
  row: z.int(),
  label: z.string(),
  forecast: z.object({
    outcome: z.enum(forecastOutcomes),
    cause: z.string().nullable(),
    saidCause: saidSchema.optional(),
    brandIdentifier: z.string(),
  }),
  pages: z.int(),
  mail: z.object({ to: z.string(), subject: z.string() }).nullable(),
  dependencies: z.array(dependencySchema),
});
export type Sample = z.infer<typeof sampleSchema>;

const draftSchema = z.object({
  tenantId: z.string(),
  userId: z.string(),
  id: z.string(),
  order: orderSchema,
  options: batchSettingsSchema,
  records: z.int(),
  digest: z.string(),
  /** The ids of the template's versions in all brands. */
  versionIds: z.array(z.int()),
  /** The fingerprint of the fields that its columns were matched with. */
  fieldsSha256: z.string(),
  listKeys: z.array(z.string()),
  /** The last run of the same list when this one was read, which its reader has been warned of. */
  earlierRun: listRunSchema.nullable(),
  /** An assistant learns what the samples come to, so they must print no stored secret. */
  hidesSecrets: z.boolean(),
  samples: z.array(sampleSchema).nullable(),
  /** Where its list has been copied to for a batch that is about to be saved. */
  staged: z.object({ id: z.int(), hash: z.string(), bytes: z.int() }).nullable(),
  batchId: z.int().nullable(),
  createdAt: z.number(),
  isErased: z.boolean().optional(),
});
export type BatchDraft = z.infer<typeof draftSchema>;

/** A list that a person or an assistant has had read for a template. Nothing in production knows of it yet. */
export const drafts = defineRecord({
  name: "batch-draft",
  nature: "work",
  schema: draftSchema,
  partition: ["userId"],
  sort: ["id"],
  endsAt: ({ createdAt, isErased }) => createdAt + (isErased ? 0 : batchLimits.draftMs),
});

export const samplesMessage = defineWorkMessage(
  "render_samples",
  "interactive",
  z.object({ userId: z.string(), id: z.string() }),
);

const folderOf = ({ tenantId, userId, id }: BatchDraft): string => `${tenantId}/${userId}/${id}`;

type DraftPart = "list" | "outline" | `sample-${number}` | `mail-${number}`;

export function putDraftPart(
  { temporary }: Services,
  draft: BatchDraft,
  part: DraftPart,
  bytes: Uint8Array,
): Promise<void> {
  return temporary.put(`${folderOf(draft)}/${part}`, bytes);
}

export const findDraftList = ({ temporary }: Services, draft: BatchDraft): Promise<Uint8Array | undefined> =>
  temporary.get(`${folderOf(draft)}/list`);

/** The draft without anything that could tell of a person. */
export function emptied(draft: BatchDraft): BatchDraft {
  return { ...draft, order: { ...draft.order, externalId: null, comment: null, metadata: "{}" }, samples: [] };
}

const ended = (): ImprimaturError => new ImprimaturError("RESOURCE_EXPIRED", say("listEnded"), say("sendListAgain"));

export async function readDraftPart(
  { temporary }: Services,
  draft: BatchDraft,
  part: DraftPart,
  range?: { start: number; end: number },
): Promise<Uint8Array> {
  const bytes = await temporary.get(`${folderOf(draft)}/${part}`, range);
  if (!bytes) throw ended();
  return bytes;
}

export const clearDraft = ({ temporary }: Services, draft: BatchDraft): Promise<void> =>
  temporary.removeFolder(folderOf(draft));

export const draftSweeper = defineSweeper(drafts, { ended: clearDraft });

export async function loadDraft(call: Call, id: string): Promise<BatchDraft> {
  checkAccess(call, readingProcesses);
  const draft = await call.store.get(drafts, { userId: call.actor.userId, id });
  if (!draft) throw ended();
  checkReach(call, { subTenant: draft.order.subTenant, subTenantDefault: false }, "read", "this list");
  return draft;
}
