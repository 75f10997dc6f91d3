import * as z from "zod";
import { processActionLimits, proposalLimits } from "../../../contracts/limits.ts";
import { say, worded } from "../../../contracts/said.ts";
import { DAY } from "../../../contracts/units.ts";
import type { BusinessServices, Eraser, Services } from "../../../kernel/services.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { tableLimits } from "../../../ports/table.ts";
import { listUsers } from "../../access/index.ts";
import { changeLedger, deleteContent } from "../../artifacts/index.ts";
import { jobItems } from "../../processes/index.ts";
import { erasedText, eraseProposal, proposalsOfKind } from "../../proposals/index.ts";
import { deleteOptions, jobs } from "./job.ts";
import { type ActionPlan, planSchema, reviewOf } from "./plan.ts";

const traceSchema = z.object({
  tenantId: z.string(),
  id: z.int(),
  jobId: z.string(),
  userId: z.string(),
  proposalId: z.string().nullable(),
  optionsArtifactId: z.string().nullable(),
  endsAt: z.number(),
});
type Trace = z.infer<typeof traceSchema>;

/** Leads from a process to an action on it, whose options, reason and summary may hold the same customer's data. */
const traces = defineRecord({
  name: "action-trace",
  nature: "work",
  schema: traceSchema,
  partition: ["tenantId", "id"],
  sort: ["jobId"],
  endsAt: ({ endsAt }) => endsAt,
});

/** Call it before anything of the action is stored. */
export async function traceAction(
  { store, actor, clock }: Services & { actor: Pick<Trace, "tenantId" | "userId"> },
  { jobId, items }: { jobId: string; items: readonly { id: number }[] },
  { proposalId = null, optionsArtifactId = null }: Partial<Pick<Trace, "proposalId" | "optionsArtifactId">> = {},
): Promise<void> {
  // A day longer than the proposal and the job are kept, since both are counted from the decision.
  const endsAt = clock.now() + proposalLimits.secondMs + processActionLimits.visibleMs + DAY;
  for (let first = 0; first < items.length; first += tableLimits.transactionRows) {
    await store.transact(async (transaction) => {
      const some = items.slice(first, first + tableLimits.transactionRows);
      const known = await Promise.all(some.map(({ id }) => transaction.get(traces, { ...actor, id, jobId })));
      for (const { id } of some.filter((_, index) => !known[index])) {
        transaction.put(traces, { ...actor, id, jobId, proposalId, optionsArtifactId, endsAt });
      }
    });
  }
}

const tracedTenants = defineRecord({
  name: "actions-traced",
  nature: "business",
  schema: z.object({ tenantId: z.string() }),
  partition: ["tenantId"],
  sort: [],
});

/** Release 0.1.0 left no traces. A tenant's first erasure writes them, from its proposals and then its other jobs. */
async function traceEarlierActions(services: BusinessServices, tenantId: string): Promise<void> {
  const { store } = services;
  if (await store.get(tracedTenants, { tenantId })) return;
  for await (const { userId } of listUsers(store, tenantId)) {
    for await (const { id, payload } of proposalsOfKind(services, userId, "process_action")) {
      await traceAction({ ...services, actor: { tenantId, userId } }, planSchema.parse(payload), { proposalId: id });
    }
  }
  for await (const job of store.list(jobs, { tenantId })) {
    await traceAction({ ...services, actor: job }, { jobId: job.id, items: job.items });
  }
  await store.transact(async (transaction) => {
    if (!(await transaction.get(tracedTenants, { tenantId }))) transaction.put(tracedTenants, { tenantId });
  });
}

function stripPlan(stored: unknown): { payload: ActionPlan; fields: object } {
  const plan = planSchema.parse(stored);
  const payload = {
    ...plan,
    optionsText: null,
    redirects: [],
    reason: plan.reason && erasedText,
    filters: plan.filters && { ...plan.filters, externalId: undefined, search: undefined },
    items: plan.items.map((item) => ({ ...item, externalId: null })),
  };
  const { kind: _, optionsText: _text, ...fields } = reviewOf(payload);
  return { payload, fields };
}

async function eraseJob(services: BusinessServices, { tenantId, id, jobId }: Trace): Promise<void> {
  await services.store.transact(async (transaction) => {
    const job = await transaction.get(jobs, { tenantId, id: jobId });
    if (job?.reason) transaction.put(jobs, { ...job, reason: erasedText });
    // The refusal of an action may quote its options.
    const item = await transaction.get(jobItems, { jobId, processId: id });
    if (item?.status === "failed") transaction.put(jobItems, { ...item, ...worded(say("theProcessErased", { id })) });
  });
  await deleteOptions(services, { tenantId, id: jobId });
}

async function eraseUpload(services: BusinessServices, owner: Trace, artifactId: string): Promise<void> {
  const { tenantId, userId } = owner;
  const ended = await services.store.transact((transaction) =>
    changeLedger(transaction, { tenantId, userId }, (ledger) => ledger.discard([artifactId])),
  );
  await deleteContent(services, { tenantId, userId }, ended);
}

export const eraseActions: Eraser = async (services, process) => {
  await traceEarlierActions(services, process.tenantId);
  for await (const trace of services.store.list(traces, process)) {
    const { userId, proposalId, optionsArtifactId } = trace;
    // The proposal goes first, so that no approval makes a job of it afterwards.
    if (proposalId) await eraseProposal(services, { userId, id: proposalId }, stripPlan);
    await eraseJob(services, trace);
    if (optionsArtifactId) await eraseUpload(services, trace, optionsArtifactId);
  }
};

/** Options are stored before their job, which a crash or a refusal can keep from being made. */
export const traceSweeper = defineSweeper(traces, {
  ended: (services, { tenantId, jobId }) => deleteOptions(services, { tenantId, id: jobId }),
});
