import * as z from "zod";
import { type CheckStatus, outlierKinds, trialOutcomes, trialSources } from "../../../contracts/app/change-sets.ts";
import { changeSetLimits, editLimits } from "../../../contracts/limits.ts";
import { saidSchema } from "../../../contracts/said-schema.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { defineWorkMessage } from "../../../kernel/task.ts";
import { versionDraftSchema, versionSchema } from "../../configuration/index.ts";
import { storedReplaySchema } from "./replay-input.ts";

const versionPairSchema = z.object({
  before: versionSchema.nullable(),
  after: versionDraftSchema.nullable(),
  /** The replacements in those fields and files that nothing else has changed. */
  replaced: z.array(z.object({ part: z.string(), before: z.string(), after: z.string() })),
});

export const checkedItemsSchema = z.array(
  versionPairSchema.extend({
    item: versionDraftSchema,
    /** The scheduled versions that follow, in their order. The changes may leave one as it is. */
    later: z.array(versionPairSchema.extend({ from: z.number(), isRewritten: z.boolean() })),
    /** The data, as JSON text, that a new template was given with. */
    sample: z.object({ data: z.string(), mapped: z.boolean() }).nullable(),
  }),
);
export type ItemInCheck = z.infer<typeof checkedItemsSchema>[number];

/** Each item with the versions that stand for it at a later time. */
export function itemsFrom(items: readonly ItemInCheck[], time: number): ItemInCheck[] {
  return items.map((item) => ({ ...item, ...item.later.findLast(({ from }) => from <= time) }));
}

const checkSchema = z.object({
  tenantId: z.string(),
  userId: z.string(),
  id: z.string(),
  /** The connection that asked, or else the browser session. It runs with that one's rights. */
  holder: z.object({ id: z.string(), isConnection: z.boolean() }),
  subTenant: z.string().nullable(),
  /** The change set, proposal or form that it is about. */
  subject: z.string(),
  /** The id of the set or check in whose folder the new fields and files lie. */
  contentsOf: z.string(),
  withCases: z.boolean(),
  replay: storedReplaySchema.nullable(),
  /** Together they fix the configuration that every trial starts from. */
  at: z.number(),
  upToId: z.int(),
  /** It is null until the check is planned. */
  total: z.int().nullable(),
  done: z.int(),
  /** The trials that leave the changes unproved, and the first one's cause. That never quotes a request. */
  failed: z.int(),
  error: saidSchema.nullable(),
  bytes: z.int(),
  progressAt: z.number(),
  resends: z.int(),
  isDropped: z.boolean(),
  expiresAt: z.number(),
});
export type SetCheck = z.infer<typeof checkSchema>;

export function isUnfinished({ total, done, isDropped }: SetCheck): boolean {
  return !isDropped && (total === null || done < total);
}

export const setChecks = defineRecord({
  name: "check",
  nature: "work",
  schema: checkSchema,
  partition: ["userId"],
  sort: ["id"],
  dueAt: (check) =>
    isUnfinished(check) && check.resends < changeSetLimits.resends
      ? check.progressAt + (check.resends + 1) * changeSetLimits.resendAfterMs
      : null,
  endsAt: ({ expiresAt }) => expiresAt,
});

/** Gives the status that follows from the trials. One that was interrupted goes on if its work does. */
export function progressOfCheck(check: SetCheck, now: number): Exclude<CheckStatus, "stale"> {
  if (!isUnfinished(check)) {
    if (check.error === null) return "completed";
    return check.failed === check.total ? "failed" : "partial";
  }
  if (now >= check.progressAt + editLimits.interruptedAfterMs) return "interrupted";
  return check.done === 0 ? "queued" : "running";
}

const trialResultSchema = z.object({
  checkId: z.string(),
  index: z.int(),
  source: z.enum(trialSources),
  template: z.string(),
  brandIdentifier: z.string(),
  subTenant: z.string().nullable(),
  name: z.string(),
  activeFrom: z.string().nullable(),
  processId: z.int().nullable(),
  /** `idle` is a case that only looked whether a template uses a changed item, and found that it does not. */
  outcome: z.enum([...trialOutcomes, "idle"]),
  /** These are all that quotes a request's data, besides its files. */
  findings: z.array(
    z.object({
      kind: z.enum(outlierKinds),
      before: z.string().nullable(),
      after: z.string().nullable(),
      said: saidSchema.optional(),
    }),
  ),
  hasPages: z.boolean(),
  /** The type and identifier of all that it looked for. */
  used: z.array(z.string()),
  /** The distinct changes that it shows, and how well. */
  shows: z.array(z.object({ change: z.int(), score: z.int(), pages: z.array(z.int()) })),
  hasLeftover: z.boolean(),
  expiresAt: z.number(),
});
export type TrialResult = z.infer<typeof trialResultSchema>;

/** Creating the row is what makes a trial count once, however often it is run. */
export const trialResults = defineRecord({
  name: "trial",
  nature: "work",
  schema: trialResultSchema,
  partition: ["checkId"],
  sort: ["index"],
  endsAt: ({ expiresAt }) => expiresAt,
});

/** Leads from a request to what a replay keeps of it. It outlasts that, since an ended row is deleted some time later. */
export const replayTraces = defineRecord({
  name: "replay-trace",
  nature: "work",
  schema: z.object({
    tenantId: z.string(),
    id: z.int(),
    checkId: z.string(),
    userId: z.string(),
    index: z.int(),
    endsAt: z.number(),
  }),
  partition: ["tenantId", "id"],
  sort: ["checkId"],
  endsAt: ({ endsAt }) => endsAt,
});

export const trialFolder = (index: number): string => `trials/${index}`;

const checkRef = z.object({ tenantId: z.string(), userId: z.string(), id: z.string() });

export const planMessage = defineWorkMessage("plan_check", "worker", checkRef);

/** Each check is a group of its own, so that a short one does not wait for the end of a long replay. */
export const trialMessage = defineWorkMessage(
  "run_trial",
  "background",
  checkRef.extend({ index: z.int(), group: z.string() }),
);

/** A check that a second approver is to see. It stays when its set is closed, and they find it through its proposal. */
export const keptChecks = defineRecord({
  name: "kept-check",
  nature: "work",
  schema: checkRef.extend({ proposalId: z.string(), endsAt: z.number() }),
  partition: ["tenantId"],
  sort: ["id"],
  endsAt: ({ endsAt }) => endsAt,
});
