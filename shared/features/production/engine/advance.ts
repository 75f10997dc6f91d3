import { processLimits } from "../../../contracts/limits.ts";
import type { BusinessServices, RenderServices } from "../../../kernel/services.ts";
import { defineTask } from "../../../kernel/task.ts";
import { loadTenant } from "../../access/index.ts";
import { callNextSoon, type Health, noteAttempt } from "../../integrations/index.ts";
import {
  clearIfErased,
  isUnderWay,
  type Process,
  type ProcessRef,
  type ProcessWriter,
  processes,
} from "../../processes/index.ts";
import { callNext } from "./admit-call.ts";
import { applyOutcome } from "./apply-outcome.ts";
import { announce } from "./awaited.ts";
import { claimStep, endClaim, type Go, isFor, type StepWorker } from "./claim-step.ts";
import { takeHeadStart } from "./head-start.ts";
import { advanceMessage, convertMessage, hurryMessage, wake, wakeLanes } from "./messages.ts";
import { failed, runSteps } from "./run-steps.ts";
import type { Outcomes } from "./workflow.ts";

interface Committed {
  /** The process itself comes first. Empty when its outcome was dropped. */
  moved: Process[];
  health: Health | undefined;
}

/** It is as it was made: nothing has changed it since it was first saved. */
const isUntouched = ({ turn }: Process): boolean => turn === 1;

async function commit(
  worker: StepWorker,
  ledger: ProcessWriter,
  go: Go,
  [outcome, ...further]: Outcomes,
): Promise<Committed> {
  const { transaction } = ledger;
  const { attempt, problem } = outcome;
  const destination = go.call?.peer.destination;
  const tried = attempt && { ...attempt, isRepeat: go.process.failedAttempts > 0 };
  const [current, isHeld, health] = await Promise.all([
    transaction.get(processes, go.process),
    endClaim(ledger, go),
    destination && tried && noteAttempt(worker, transaction, destination, tried),
  ]);
  if (!isHeld || current?.turn !== go.process.turn) return { moved: [], health };
  const waitsFor = health && health.pausedUntil > transaction.now ? health.key : undefined;
  const first = { ...outcome, problem: problem && { ...problem, waitsFor } };
  return { moved: await applyOutcome(ledger, current, first, ...further), health };
}

/** Runs a process's steps for as long as they are this worker's to run, and then those of the one that it has set going. */
async function advance(worker: StepWorker, first: ProcessRef): Promise<void> {
  const { store, clock } = worker;
  let [ref, ahead] = [first, takeHeadStart(worker, first)];
  const tenant = await loadTenant(store, ref.tenantId);
  const started = performance.now();
  const mayGoOn = (): boolean => !worker.isStopping() && performance.now() - started <= processLimits.turnMs;
  for (;;) {
    const go = await claimStep(worker, tenant, ref);
    if ("toWake" in go) {
      await wake(worker, go.toWake);
      await wakeLanes(worker, go.waiting ?? []);
      return go.callsNext ? callNext(worker, ref.tenantId) : undefined;
    }

    const begun = isUntouched(go.process) ? ahead?.run : undefined;
    const run = await (begun ?? runSteps({ ...worker, tenant, process: go.process }, mayGoOn));
    const outcomes = await run.storeContent().then(
      () => run.outcomes,
      (error: unknown): Outcomes => [failed({ ...worker, process: go.process }, error)],
    );
    const { moved, health } = await store.transact((transaction) =>
      commit(worker, { transaction, tenant }, go, outcomes),
    );
    const [after, ...others] = moved;
    await (after ? announce(after) : clearIfErased(worker, ref));
    const heir = others.find(({ id }) => id === run.next?.process.id);
    await wake(
      worker,
      others.filter((other) => other !== heir),
    );
    if (health && health.pausedUntil > clock.now()) await callNextSoon(worker, ref.tenantId, health.pausedUntil);
    if (go.call) await callNext(worker, ref.tenantId);

    const isAtRest = !after || !isUnderWay(after) || after.line;
    if (isAtRest) await wakeLanes(worker, after ? [after] : []);
    else if (heir || !isFor(worker, after) || after.notBefore !== null || !mayGoOn()) await wake(worker, [after]);
    else continue;
    if (!heir) return;
    [ref, ahead] = [{ tenantId: heir.tenantId, id: heir.id }, run.next];
  }
}

export const advanceTask = defineTask(advanceMessage, (services: BusinessServices, ref) => advance(services, ref));
export const convertTask = defineTask(convertMessage, (services: RenderServices, ref) => advance(services, ref));
export const hurryTask = defineTask(hurryMessage, (services: RenderServices, ref) => advance(services, ref));
