import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { processActionLimits, processLimits } from "../../../contracts/limits.ts";
import { processActions, processTypes, resolutionModes } from "../../../contracts/processes.ts";
import { say } from "../../../contracts/said.ts";
import type { Actor } from "../../../kernel/access.ts";
import { parseJson } from "../../../kernel/json.ts";
import type { Services } from "../../../kernel/services.ts";
import { defineRecord, type Nature } from "../../../kernel/store/record-type.ts";
import { collect, type Transaction } from "../../../kernel/store/store.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { defineMessage } from "../../../kernel/task.ts";
import { jobItems } from "../../processes/index.ts";
import { type Options, optionsInput } from "./action.ts";
import type { ActionPlan } from "./plan.ts";

const jobSchema = z.object({
  tenantId: z.string(),
  id: z.string(),
  userId: z.string(),
  subTenant: z.string().nullable(),
  /** The proposing connection; null for an action taken in the browser. */
  connectionId: z.string().nullable(),
  /** The address of the second approver, where there was one. */
  secondBy: z.string().optional(),
  processType: z.enum(processTypes),
  action: z.enum(processActions),
  reason: z.string().nullable(),
  resolutionMode: z.enum(resolutionModes),
  hasOptions: z.boolean(),
  /** How many rows the person was told would go nowhere. */
  inNoFile: z.int().default(0),
  items: z.array(z.object({ id: z.int(), turn: z.int(), retrying: z.boolean().default(false) })),
  createdAt: z.number(),
  /** Null once every item has been started. */
  dueAt: z.number().nullable(),
});
export type Job = z.infer<typeof jobSchema>;
type JobRef = Pick<Job, "tenantId" | "id">;

/** One write switches on all of a job's items. They never write it, so they do not contend. */
export const jobs = defineRecord({
  name: "process-job",
  nature: "business",
  schema: jobSchema,
  partition: ["tenantId"],
  sort: ["id"],
  dueAt: (job) => job.dueAt,
  endsAt: (job) => job.createdAt + processActionLimits.visibleMs,
});

export const itemMessage = defineMessage(
  "run_job_item",
  "worker",
  z.object({ tenantId: z.string(), id: z.string(), processId: z.int() }),
);

const folderOf = ({ tenantId, id }: JobRef): string => `${tenantId}/${id}`;

export async function stageOptions({ proposals }: Services, { tenantId }: Actor, plan: ActionPlan): Promise<void> {
  if (plan.optionsText === null) return;
  await proposals.put(`${folderOf({ tenantId, id: plan.jobId })}/options.json`, Buffer.from(plan.optionsText));
}

export async function readOptions({ proposals }: Services, job: Job): Promise<Options> {
  if (!job.hasOptions) return {};
  const bytes = await proposals.get(`${folderOf(job)}/options.json`);
  if (!bytes) throw new ImprimaturError("RESOURCE_EXPIRED", say("optionsErased"), say("startActionAgain"));
  return optionsInput.parse(parseJson(bytes, "The job's options"));
}

export function deleteOptions({ proposals }: Services, job: JobRef): Promise<void> {
  return proposals.removeFolder(folderOf(job));
}

export function createJob(transaction: Transaction<Nature>, actor: Actor, plan: ActionPlan, secondBy?: string): void {
  transaction.put(jobs, {
    ...actor,
    ...plan,
    id: plan.jobId,
    connectionId: actor.connection?.id ?? null,
    secondBy,
    hasOptions: plan.optionsText !== null,
    createdAt: transaction.now,
    dueAt: transaction.now + processLimits.resendAfterMs,
  });
}

export function sendItems({ queue }: Services, { tenantId, id }: JobRef, items: { id: number }[]): Promise<void> {
  return itemMessage.send(
    queue,
    items.map((item) => ({ tenantId, id, processId: item.id })),
  );
}

/** Sends again the items that nobody has started. When there are none, the options, which hold data, are deleted. */
export const jobSweeper = defineSweeper(jobs, {
  async due(services, job) {
    const { store } = services;
    const started = new Set((await collect(store.list(jobItems, { jobId: job.id }))).map((item) => item.processId));
    const waiting = job.items.filter(({ id }) => !started.has(id));
    await (waiting.length > 0 ? sendItems(services, job, waiting) : deleteOptions(services, job));
    await store.transact(async (transaction) => {
      const dueAt = waiting.length > 0 ? transaction.now + processLimits.resendAfterMs : null;
      const current = await transaction.get(jobs, job);
      if (current) transaction.put(jobs, { ...current, dueAt });
    });
  },
  ended: deleteOptions,
  resume: (services, job) => sendItems(services, job, job.items),
});
