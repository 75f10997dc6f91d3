import { ImprimaturError } from "../../../contracts/errors.ts";
import { say, worded } from "../../../contracts/said.ts";
import { type Actor, checkAccess } from "../../../kernel/access.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { Nature } from "../../../kernel/store/record-type.ts";
import type { Reader, Transaction } from "../../../kernel/store/store.ts";
import { defineTask } from "../../../kernel/task.ts";
import { loadActor, loadConnectionActor, loadTenant } from "../../access/index.ts";
import {
  clearIfErased,
  isRetrying,
  jobItems,
  loadProcess,
  type Process,
  processes,
  type StoredJobItem,
} from "../../processes/index.ts";
import { discardUnlessSaved, goesNowhere, isBegun, wake } from "../../production/index.ts";
import { destinationsAfter } from "./action.ts";
import { actions } from "./actions/index.ts";
import { itemMessage, type Job, jobs, readOptions } from "./job.ts";
import { actingOnProcesses } from "./kind.ts";

const actionNames = {
  retry: "actionRetry",
  release: "actionRelease",
  resend: "actionResend",
  reprocess: "actionReprocess",
  regenerate: "actionRegenerate",
  reassign: "actionReassign",
  correct_request: "actionCorrectRequest",
  simulate_request: "actionSimulate",
  correct_xml: "actionCorrectXml",
  discard: "actionDiscard",
} as const;

type ItemRef = Pick<StoredJobItem, "jobId" | "processId">;

const blankItem = { message: null, newRequestId: null, simulation: null, underWay: [] };

async function actorOf(reader: Reader, job: Job): Promise<Actor> {
  const { connectionId } = job;
  const actor = await (connectionId ? loadConnectionActor(reader, { ...job, connectionId }) : loadActor(reader, job));
  if (actor) return actor;
  throw new ImprimaturError("ACCESS_DENIED", say("starterDeactivated"), say("startAgain"));
}

const wasRetrying = (job: Job, process: Process): boolean =>
  job.items.some(({ id, retrying }) => id === process.id && retrying);

/** The attempts that a failing delivery makes on its own are no change. */
function checkUnchanged(job: Job, process: Process | undefined): asserts process is Process {
  const frozen = job.items.find(({ id }) => id === process?.id);
  if (frozen && process) {
    const failsAsBefore = isRetrying(process) && frozen.turn > (process.failingSince?.turn ?? Infinity);
    if (frozen.turn === process.turn || failsAsBefore) return;
  }
  throw new ImprimaturError("CONFLICT", say("processChanged"), say("lookAgain"));
}

/** Deals with a delivery that was being retried and needs no push any more. False if the action is still to be done. */
async function followAttempt(
  transaction: Transaction<Nature>,
  job: Job,
  errand: ItemRef,
  process: Process,
): Promise<boolean> {
  if (!wasRetrying(job, process)) return false;
  const hastens = actions[job.action].onlyHastens && job.resolutionMode === "original";
  const item = { ...blankItem, ...errand, startedAt: transaction.now };
  if (hastens && ["delivered", "sent", "done"].includes(process.state) && !process.failure) {
    transaction.put(jobItems, { ...item, status: "successful", ...worded(say("deliveredMeanwhile")) });
    return true;
  }
  if (!isRetrying(process) || !(await isBegun(transaction, process))) return false;
  if (!hastens || process.errand) {
    throw new ImprimaturError("CONFLICT", say("deliveryUnderWay"), say("lookAgain"));
  }
  transaction.put(jobItems, { ...item, status: "running", underWay: [process.id] });
  // Its turn stays the same, or the outcome of the attempt would be dropped.
  transaction.put(processes, { ...process, errand });
  return true;
}

/** What a job did between a backup and the loss is not on record, so going on with it could send a document twice. */
function checkNotRestored({ settings }: BusinessServices, job: Job): void {
  if (job.createdAt > settings.restoredAt) return;
  throw new ImprimaturError("CONFLICT", say("jobRestored"), say("askBeforeRestart"));
}

/** A row's batch can end without a change to the row. */
async function checkHasWayOut(services: BusinessServices, job: Job, process: Process): Promise<void> {
  if (job.inNoFile > 0 || !actions[job.action].mayDeliver || !(await goesNowhere(services, process))) return;
  throw new ImprimaturError("CONFLICT", say("batchEndedSince"), say("lookAgain"));
}

/** Only the first to create the item's record has any effect, so an item is prepared once however often it is sent. */
async function startItem(services: BusinessServices, job: Job, errand: ItemRef): Promise<void> {
  const { store } = services;
  checkNotRestored(services, job);
  const call = { ...services, actor: await actorOf(store, job) };
  checkAccess(call, actingOnProcesses);
  const process = await loadProcess(call, errand.processId);
  if (!wasRetrying(job, process)) checkUnchanged(job, process);
  const [tenant, options] = await Promise.all([loadTenant(store, job.tenantId), readOptions(services, job)]);
  await checkHasWayOut(services, job, { ...process, ...destinationsAfter(process, options) });
  const by = job.secondBy ? `${call.actor.email} and ${job.secondBy}` : call.actor.email;
  const note = {
    step: job.action,
    message: say("logActionStarted", { by, action: say(actionNames[job.action]), id: job.id }),
  };
  const assignment = { tenant, process, options, errand, note, reason: job.reason, resolutionMode: job.resolutionMode };
  const { commit, newRequest, simulation = null } = await actions[job.action].prepare(services, assignment);

  try {
    const moved = await store.transact(async (transaction) => {
      const [item, current] = await Promise.all([
        transaction.get(jobItems, errand),
        transaction.get(processes, process),
      ]);
      if (item || (current && (await followAttempt(transaction, job, errand, current)))) return [];
      checkUnchanged(job, current);
      transaction.put(jobItems, {
        ...blankItem,
        ...errand,
        simulation,
        startedAt: transaction.now,
        status: commit ? "running" : "successful",
        newRequestId: newRequest?.id ?? null,
        underWay: commit ? [(newRequest ?? process).id] : [],
      });
      return (await commit?.({ transaction, tenant }, current)) ?? [];
    });
    await wake(services, moved);
  } finally {
    await discardUnlessSaved(services, newRequest);
    await clearIfErased(services, process);
  }
}

export const jobItemTask = defineTask(itemMessage, async (services: BusinessServices, { processId, ...ref }) => {
  const { store } = services;
  const errand = { jobId: ref.id, processId };
  const [job, started] = await Promise.all([store.get(jobs, ref), store.get(jobItems, errand)]);
  if (!job || started) return;
  try {
    await startItem(services, job, errand);
  } catch (error) {
    if (!(error instanceof ImprimaturError)) throw error;
    const status = ["INVALID_INPUT", "NOT_FOUND", "LIMIT_EXCEEDED"].includes(error.code) ? "failed" : "skipped";
    await store.transact(async (transaction) => {
      if (await transaction.get(jobItems, errand)) return;
      transaction.put(jobItems, {
        ...blankItem,
        ...errand,
        status,
        ...worded(error.said),
        startedAt: transaction.now,
      });
    });
  }
});
