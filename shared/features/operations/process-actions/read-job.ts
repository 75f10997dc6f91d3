import * as z from "zod";
import type { JobItem, JobView, Simulation } from "../../../contracts/app/processes.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { processActionLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { checkAccess, checkReach } from "../../../kernel/access.ts";
import { isJsonObject, parseJson } from "../../../kernel/json.ts";
import { takePage } from "../../../kernel/paging.ts";
import type { Call } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import { isoTime } from "../../../kernel/time.ts";
import { erased, jobItems, loadProcess, readingProcesses, readProcessContent } from "../../processes/index.ts";
import { type Job, jobs } from "./job.ts";

async function loadJob(call: Call, id: string): Promise<Job> {
  checkAccess(call, readingProcesses);
  const job = await call.store.get(jobs, { tenantId: call.actor.tenantId, id });
  if (!job) {
    throw new ImprimaturError("NOT_FOUND", say("noJob", { id }), say("jobIdIs"));
  }
  checkReach(call, { subTenant: job.subTenant, subTenantDefault: false }, "read", "this job");
  return job;
}

export async function readJob(call: Call, jobId: string, page: number): Promise<JobView> {
  const job = await loadJob(call, jobId);
  const stored = await collect(call.store.list(jobItems, { jobId }, { batchSize: processActionLimits.ids }));
  const started = new Map(stored.map((item) => [item.processId, item]));
  const counts = { queued: 0, running: 0, successful: 0, skipped: 0, failed: 0 };
  const all = job.items.map(({ id }): JobItem => {
    const { status = "queued", message = null, said, newRequestId = null } = started.get(id) ?? {};
    counts[status]++;
    return { processId: id, status, message, said, newRequestId };
  });
  const { items, pagination } = await takePage(all, { page, limit: processActionLimits.itemsPerPage });
  const isOpen = counts.queued + counts.running > 0;
  return {
    jobId,
    processType: job.processType,
    action: job.action,
    createdAt: isoTime(job.createdAt),
    counts,
    items,
    status: counts.queued === all.length ? "queued" : isOpen ? "running" : "completed",
    pagination: { ...pagination, totalItems: all.length },
  };
}

/** The job stored a `Simulation` under its hash, so the fields need no second check. */
const storedSimulation = z.custom<Simulation>(isJsonObject);

export async function readSimulation(call: Call, jobId: string, processId: number): Promise<Simulation> {
  await loadJob(call, jobId);
  const hash = (await call.store.get(jobItems, { jobId, processId }))?.simulation;
  if (!hash) {
    throw new ImprimaturError(
      "NOT_FOUND",
      say("noSimulation", { jobId, processId }),
      sentences(say("onlySuccessfulSimulation"), say("lookAtJob")),
    );
  }
  const process = await loadProcess(call, processId);
  if (process.anonymized) throw erased(process);
  return storedSimulation.parse(parseJson(await readProcessContent(call, process, hash), "The simulation"));
}
