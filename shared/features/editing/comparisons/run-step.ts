import { ImprimaturError } from "../../../contracts/errors.ts";
import { editLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { describeError } from "../../../kernel/error-body.ts";
import { claim, settle, type Ticket } from "../../../kernel/run-once.ts";
import type { RenderServices } from "../../../kernel/services.ts";
import type { Transaction } from "../../../kernel/store/store.ts";
import { defineTask } from "../../../kernel/task.ts";
import { loadConnectionActor } from "../../access/index.ts";
import { changeLedger, extendReservation } from "../../artifacts/index.ts";
import { templateEditing } from "../edits/load-edit.ts";
import { forgottenAt } from "../edits/records.ts";
import { makePreview } from "./make-preview.ts";
import { type Comparison, type ComparisonStep, comparisons, interruptedAt, isRunning } from "./records.ts";
import { shortError } from "./reports.ts";
import { stepMessage } from "./send-steps.ts";

interface StepRef {
  editId: string;
  id: string;
  index: number;
}

const workerDied = new ImprimaturError(
  "RENDER_FAILED",
  sentences(say("rendererStopped"), say("notRepeated")),
  say("compareAgain"),
);

/** Records progress, and keeps the reservation for as long as the comparison runs. */
async function advance(
  transaction: Transaction,
  comparison: Comparison,
  index: number,
  changes: Partial<ComparisonStep>,
): Promise<void> {
  const steps = comparison.steps.map((step, at) => (at === index ? { ...step, ...changes } : step));
  const advanced = { ...comparison, steps, progressAt: transaction.now };
  transaction.put(comparisons, advanced);
  await changeLedger(transaction, comparison, (ledger) => {
    if (isRunning(advanced, transaction.now)) extendReservation(ledger, comparison.id, interruptedAt(advanced));
    else ledger.end([comparison.id]);
  });
}

type Claimed = { comparison: Comparison; step: ComparisonStep; ticket: Ticket } | undefined;

async function claimStep(transaction: Transaction, ref: StepRef): Promise<Claimed> {
  const comparison = await transaction.get(comparisons, ref);
  const step = comparison?.steps[ref.index];
  if (!comparison || !step || !isRunning(comparison, transaction.now)) return undefined;
  const claimed = await claim(transaction, {
    scope: comparison.id,
    key: String(ref.index),
    input: null,
    timeoutMs: editLimits.stepMs,
    afterTimeout: "unknown",
    endsAt: forgottenAt(comparison),
  });
  if (claimed.state === "unknown" && step.phase === "rendering") {
    await advance(transaction, comparison, ref.index, { phase: "failed", error: workerDied.withCodes() });
  }
  if (claimed.state !== "yours") return undefined;
  await advance(transaction, comparison, ref.index, { phase: "rendering" });
  return { comparison, step, ticket: claimed.ticket };
}

/** False when the step was given up meanwhile. */
async function endStep(
  transaction: Transaction,
  ref: StepRef,
  ticket: Ticket,
  outcome: Partial<ComparisonStep>,
): Promise<boolean> {
  const comparison = await transaction.get(comparisons, ref);
  if (!comparison || !isRunning(comparison, transaction.now)) return false;
  if (!(await settle(transaction, ticket, { state: "done", result: null }))) return false;
  await advance(transaction, comparison, ref.index, outcome);
  return true;
}

async function runStep(services: RenderServices, ref: StepRef): Promise<void> {
  const claimed = await services.store.transact((transaction) => claimStep(transaction, ref));
  if (!claimed) return;
  const { comparison, step, ticket } = claimed;
  try {
    const call = { ...services, actor: await loadConnectionActor(services.store, comparison) };
    checkAccess(call, templateEditing);
    await makePreview(call, comparison, step, async (transaction, preview) => {
      if (!(await endStep(transaction, ref, ticket, { ...preview, phase: "completed" }))) throw workerDied;
    });
  } catch (cause) {
    const error = shortError(describeError(cause, services.log).withCodes());
    await services.store.transact((transaction) => endStep(transaction, ref, ticket, { phase: "failed", error }));
  }
}

export const comparisonStep = defineTask(stepMessage, runStep);
