import * as z from "zod";
import { numberInPath, type Routes } from "../../../kernel/http/app-routes.ts";
import { pageInput } from "../../../kernel/paging.ts";
import { checkSecondApproved, needsSecond } from "../../approval-rule/index.ts";
import { audit } from "../../audit/index.ts";
import { proposeToSecond } from "../../proposals/index.ts";
import { actionShape } from "./action-input.ts";
import { traceAction } from "./erasure.ts";
import { createJob, sendItems, stageOptions } from "./job.ts";
import { processAction, stakesOfAction } from "./kind.ts";
import { planAction, reviewOf } from "./plan.ts";
import { readJob, readSimulation } from "./read-job.ts";

const actionInput = z.strictObject(actionShape);
const startInput = actionInput.extend({
  turns: z.record(z.string(), z.int()).optional(),
  inNoFile: z.int().optional(),
});
const pageQuery = z.object({ page: pageInput });

/** A person acts through the same plan and job, and needs a proposal only where the tenant requires a second approver. */
export const processActionRoutes = {
  "POST /process-actions/review": async ({ call, body }) => {
    const plan = await planAction(call, await body(actionInput));
    const turns = Object.fromEntries(plan.items.map(({ id, turn }) => [id, turn]));
    return { ...reviewOf(plan), turns };
  },
  "POST /process-actions": async ({ call, body, http }) => {
    const { turns, inNoFile, ...input } = await body(startInput);
    const planned = await planAction(call, input);
    // As with a proposal, the job skips a process that has changed since the person saw it.
    const plan = {
      ...planned,
      inNoFile: inNoFile ?? planned.inNoFile,
      items: planned.items.map((item) => ({ ...item, turn: turns?.[item.id] ?? item.turn })),
    };
    const { kinds } = stakesOfAction(plan);
    if (await needsSecond(call.store, call.actor.tenantId, kinds)) {
      return proposeToSecond({ call, http }, processAction, { plan, summary: plan.reason ?? "" }, ({ id }) =>
        traceAction(call, plan, { proposalId: id }),
      );
    }
    await traceAction(call, plan);
    await stageOptions(call, call.actor, plan);
    await call.store.transact(async (transaction) => {
      await checkSecondApproved(transaction, call.actor.tenantId, kinds, null);
      createJob(transaction, call.actor, plan);
      audit(transaction, call.actor, { action: "process_action", target: plan.jobId });
    });
    await sendItems(call, { ...call.actor, id: plan.jobId }, plan.items);
    http.status(201);
    return { jobId: plan.jobId };
  },
  "GET /process-jobs/:id": ({ call, params, query }) => readJob(call, params.id, query(pageQuery).page),
  "GET /process-jobs/:id/simulations/:processId": ({ call, params }) =>
    readSimulation(call, params.id, numberInPath(params.processId)),
} satisfies Routes;
