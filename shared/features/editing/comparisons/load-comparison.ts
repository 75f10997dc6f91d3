import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { refusalOf } from "../../../kernel/refusal.ts";
import type { Call } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import { loadArtifact } from "../../artifacts/index.ts";
import { checkTemplateUnchanged } from "../edits/load-edit.ts";
import type { Edit } from "../edits/records.ts";
import {
  type Comparison,
  type ComparisonStatus,
  type ComparisonStep,
  comparisons,
  isRunning,
  progressOf,
} from "./records.ts";
import { findChangedSince, readReport } from "./reports.ts";

export const comparisonIdInput = z.string().min(1).max(100);

export async function loadComparison({ store }: Call, edit: Edit, id: string): Promise<Comparison> {
  const comparison = await store.get(comparisons, { editId: edit.id, id });
  if (comparison) return comparison;
  throw new ImprimaturError("NOT_FOUND", say("comparisonUnknown", { id }), say("findComparisons"));
}

/** Newest first. */
export function listComparisons({ store }: Call, edit: Pick<Edit, "id">): Promise<Comparison[]> {
  return collect(store.list(comparisons, { editId: edit.id }, { descending: true }));
}

const compareAgain = say("compareAgain");

async function checkStep(call: Call, edit: Edit, { caseId, pdfArtifactId }: ComparisonStep): Promise<void> {
  if (pdfArtifactId === null) return;
  await loadArtifact(call, pdfArtifactId);
  const changed = await findChangedSince(call, edit, caseId, await readReport(call, pdfArtifactId));
  if (!changed) return;
  throw new ImprimaturError(
    "CONFLICT",
    `${changed} has changed since the case ${caseId} was rendered.`,
    compareAgain,
  ).shownAs(say("pagesOutdated"));
}

/** Throws what has made a comparison stale. It renders nothing. */
async function checkCurrent(call: Call, edit: Edit, comparison: Comparison): Promise<void> {
  if (comparison.dropped) {
    throw new ImprimaturError(
      "CONFLICT",
      "Its previews were dropped to make room for newer ones.",
      compareAgain,
    ).shownAs(say("pagesDropped"));
  }
  await Promise.all([checkTemplateUnchanged(call, edit), loadArtifact(call, comparison.draftArtifactId)]);
  await Promise.all(comparison.steps.map((step) => checkStep(call, edit, step)));
}

async function examineComparison(
  call: Call,
  edit: Edit,
  comparison: Comparison,
): Promise<{ status: ComparisonStatus; refusal: ImprimaturError | undefined }> {
  const now = call.clock.now();
  const refusal = isRunning(comparison, now) ? undefined : await refusalOf(checkCurrent(call, edit, comparison));
  return { status: refusal ? "stale" : progressOf(comparison, now), refusal };
}

export async function assessComparison(
  call: Call,
  edit: Edit,
  comparison: Comparison,
): Promise<{ status: ComparisonStatus; staleReason?: string }> {
  const { status, refusal } = await examineComparison(call, edit, comparison);
  return refusal ? { status, staleReason: refusal.message } : { status };
}

export interface RenderedStep extends ComparisonStep {
  pdfArtifactId: string;
}

/** The steps of a comparison that is `completed`, and a `CONFLICT` for any other. */
export async function completedSteps(call: Call, edit: Edit, comparison: Comparison): Promise<RenderedStep[]> {
  const { status, refusal } = await examineComparison(call, edit, comparison);
  if (status !== "completed") {
    throw new ImprimaturError(
      "CONFLICT",
      `The comparison ${comparison.id} is ${status}, not completed. ${refusal?.message ?? ""}`.trim(),
      isRunning(comparison, call.clock.now()) ? "Wait for it with get_template_comparison." : compareAgain,
    ).shownAs(refusal?.said ?? say("notCompleted"));
  }
  return comparison.steps.filter((step): step is RenderedStep => step.pdfArtifactId !== null);
}
