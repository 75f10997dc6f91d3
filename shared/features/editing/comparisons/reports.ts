import type { Warning } from "../../../contracts/documents.ts";
import type { ErrorBody } from "../../../contracts/errors.ts";
import { editLimits } from "../../../contracts/limits.ts";
import { cutTo, saidIn } from "../../../contracts/said.ts";
import { faultsFirst, newWarning } from "../../../contracts/warnings.ts";
import { jsonBytes, parseJson } from "../../../kernel/json.ts";
import { shorten, takeInline } from "../../../kernel/paging.ts";
import type { Call } from "../../../kernel/services.ts";
import { readPart } from "../../artifacts/index.ts";
import { resolveVersion, templates } from "../../configuration/index.ts";
import { findChanged } from "../../rendering/index.ts";
import { caseOf, settingOf } from "../edits/load-edit.ts";
import type { Edit } from "../edits/records.ts";
import { type ComparisonReport, reportSchema } from "./records.ts";

const messageLength = 400;

export function reportParts(report: ComparisonReport): Record<string, Uint8Array> {
  return { report: jsonBytes(report) };
}

export async function readReport(call: Call, pdfArtifactId: string): Promise<ComparisonReport> {
  const bytes = await readPart(call, { ...call.actor, id: pdfArtifactId }, "report");
  return reportSchema.parse(parseJson(bytes, "A preview's report"));
}

/** Names the first thing that a preview used and that has changed since. */
export async function findChangedSince(
  call: Call,
  edit: Edit,
  caseId: string,
  report: ComparisonReport,
): Promise<string | undefined> {
  const setting = settingOf(call, edit, caseId);
  const { brandIdentifier } = report.production ?? setting;
  const { shownIn } = caseOf(edit, caseId);
  const template = shownIn === undefined ? undefined : await resolveVersion(call, setting, templates, shownIn);
  if (shownIn !== undefined && !report.dependencies.some(({ id }) => id === template?.id))
    return `The template ${shownIn}`;
  return findChanged(call, { ...setting, brandIdentifier }, report.dependencies);
}

/** Ten steps' warnings must fit into one tool result. */
export function firstWarnings(warnings: readonly Warning[]): Warning[] {
  const short = faultsFirst(warnings).map(({ code, severity, message }) => ({
    code,
    severity,
    message: shorten(message, messageLength),
  }));
  const first = takeInline(short, editLimits.stepReportLength);
  const more = warnings.length - first.length;
  return more > 0 ? [...first, newWarning("MORE_WARNINGS", `${more} more are shown in the review.`)] : first;
}

export function shortError(error: ErrorBody): ErrorBody {
  const half = editLimits.stepReportLength / 2;
  return { ...error, ...cutTo(half, saidIn(error), shorten), nextStep: shorten(error.nextStep, half) };
}
