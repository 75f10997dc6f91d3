import * as z from "zod";
import { processActionLimits } from "../../contracts/limits.ts";
import { jobItemStatuses } from "../../contracts/processes.ts";
import { type Said, say, worded } from "../../contracts/said.ts";
import { saidSchema } from "../../contracts/said-schema.ts";
import { defineRecord, type Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { isRetrying, isUnderWay, isWithdrawn, type Process } from "./records.ts";

const itemSchema = z.object({
  jobId: z.string(),
  processId: z.int(),
  status: z.enum(jobItemStatuses),
  /** It names processes and steps but quotes no data, since a job outlives an erasure. */
  message: z.string().nullable(),
  said: saidSchema.optional(),
  newRequestId: z.int().nullable(),
  /** The hash of a simulation, in the content of the process that was simulated. */
  simulation: z.string().nullable(),
  /** The processes that the item has set going and that have not come to rest. */
  underWay: z.array(z.int()),
  startedAt: z.number(),
});
export type StoredJobItem = z.infer<typeof itemSchema>;

/** An item has no record until it is started. Creating the record is what makes it start only once. */
export const jobItems = defineRecord({
  name: "job-item",
  nature: "business",
  schema: itemSchema,
  partition: ["jobId"],
  sort: ["processId"],
  endsAt: ({ startedAt }) => startedAt + processActionLimits.visibleMs,
});

function troubleWith(process: Process): Said | null {
  const { id, type, state, step, blocked, failure, failedAttempts, anonymized } = process;
  const name = say("theProcess", { type, id });
  if (anonymized) return say("itemErased", { name });
  if (state === "rejected") return say("itemRejected", { name });
  if (failure?.outcomeUnknown) return say("itemUnknown", { name, step: failure.step });
  if (blocked && failure?.category !== "review") return say("itemBlocked", { name, step: step ?? "" });
  const triesAgain = failedAttempts > 0 || isRetrying(process);
  return triesAgain ? say("itemRetries", { name, step: step ?? "" }) : null;
}

/** Ends the job item that set a process going, once all that followed from it is at rest. Gives the errand to keep. */
export async function followErrand(transaction: Transaction<Nature>, process: Process): Promise<Process["errand"]> {
  const item = process.errand && (await transaction.get(jobItems, process.errand));
  if (item?.status !== "running") return null;
  const trouble = isWithdrawn(process) ? null : troubleWith(process);
  const goesOn = isUnderWay(process) && !trouble;
  if (goesOn && item.underWay.includes(process.id)) return process.errand;

  const underWay = [...item.underWay.filter((id) => id !== process.id), ...(goesOn ? [process.id] : [])];
  const told = trouble ?? (process.blocked && say("itemHeld", { type: process.type, id: process.id }));
  const status = trouble ? "failed" : underWay.length > 0 ? "running" : "successful";
  transaction.put(jobItems, { ...item, status, underWay, ...(told && worded(told)) });
  return goesOn ? process.errand : null;
}
