import type { OutlierGroup, TrialView } from "../../../contracts/app/change-sets.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { callLimits } from "../../../contracts/limits.ts";
import type { Page } from "../../../contracts/paging.ts";
import { inEnglish } from "../../../contracts/said.ts";
import { isAllowed } from "../../../kernel/access.ts";
import { takeInline, takePage, takePageBySize } from "../../../kernel/paging.ts";
import { redact } from "../../../kernel/redaction.ts";
import type { Call } from "../../../kernel/services.ts";
import { viewEffect } from "../../configuration/index.ts";
import { readingProcesses } from "../../processes/index.ts";
import { listTrials, loadTrial, readOutputs, readTrialDiff, readTrialPdf } from "../checks/load-check.ts";
import type { SetCheck } from "../checks/records.ts";
import { verdictOn } from "../checks/verdict.ts";
import type { Assessment } from "./check-set.ts";
import type { OpenSet } from "./load-set.ts";

export const detailNames = ["items", "changes", "outliers", "cases", "replay"] as const;

const groupsInVerdict = 5;
/** A trial with all of its findings is about 2,700 characters. */
const trialsPerPage = 9;

export function tellStatus(
  { appliedProposalId }: OpenSet,
  { status, staleReason, check, findings }: Assessment,
): string {
  if (appliedProposalId) return "It has been applied. Close it.";
  if (staleReason) return staleReason;
  if (status === "unchecked") return "It has not been checked. Call check_change_set.";
  if (status === "interrupted") return "The check has made no progress for a long time. Wait, or check again.";
  if (status === "queued" || status === "running") return "The check is under way. Call again with waitSeconds.";
  const failure =
    check?.error && `It cannot be proposed. ${redact(inEnglish(check.error), { emailAddresses: "keep" })}`;
  return [failure, findings && verdictOn(findings.summary)].filter(Boolean).join(" ");
}

/** Each group with what its first case or request shows. */
async function withExamples(call: Call, check: SetCheck, groups: readonly OutlierGroup[]): Promise<object[]> {
  return Promise.all(
    groups.map(async ({ caseId: _, trials: [first = 0], activeFrom, ...rest }) => {
      const group = { ...rest, ...(activeFrom && { activeFrom }) };
      if (group.source === "replay" && !isAllowed(call, readingProcesses)) return group;
      const { findings, processId } = await loadTrial(call, check, first);
      const { before, after } = findings.find(({ kind }) => kind === group.kind) ?? {};
      return { ...group, trial: first, ...(processId !== null && { processId }), before, after };
    }),
  );
}

export async function listGravest(call: Call, { check, findings }: Assessment): Promise<object[] | undefined> {
  return check && findings && withExamples(call, check, findings.summary.outliers.slice(0, groupsInVerdict));
}

function forAssistants(trial: TrialView): TrialView {
  return { ...trial, findings: trial.findings.map(({ kind, before, after }) => ({ kind, before, after })) };
}

function requireCheck({ check }: Assessment): SetCheck {
  if (check) return check;
  throw new ImprimaturError("CONFLICT", "The change set has not been checked.", "Call check_change_set.");
}

export async function readDetails(
  call: Call,
  set: OpenSet,
  assessment: Assessment,
  { details, page }: { details: (typeof detailNames)[number]; page: number },
): Promise<Page<object>> {
  if (details === "items") {
    const items = set.entries.map(({ name, wish, change }) => ({
      name,
      action: change.action,
      id: change.named?.id ?? null,
      changes: Object.keys({ ...wish.fields, ...wish.files }),
      replacementCount: wish.replacements.length,
      scheduled: takeInline(change.effects.map(viewEffect)),
    }));
    return takePageBySize(items, page);
  }
  const check = requireCheck(assessment);
  if (details === "cases" || details === "replay") {
    const { items, pagination } = await takePage(listTrials(call, check, details), { page, limit: trialsPerPage });
    return { items: items.map(forAssistants), pagination };
  }
  const { distinctChanges = [], outliers = [] } = assessment.findings?.summary ?? {};
  if (details === "outliers") {
    const { items, pagination } = await takePage(outliers, { page, limit: callLimits.defaultPageSize });
    return { items: await withExamples(call, check, items), pagination };
  }
  const changes = distinctChanges.map(({ edits, editCount, items, shownIn }) => ({
    edits,
    editCount,
    itemCount: items.length,
    shownIn,
  }));
  return takePageBySize(changes, page);
}

/** One page of a trial's first changed document, with its changes marked, or else the trial's mail. */
export async function showTrial(
  call: Call,
  assessment: Assessment,
  index: number,
  page: number,
): Promise<{ trial: object; png?: Uint8Array }> {
  const check = requireCheck(assessment);
  const trial = forAssistants(await loadTrial(call, check, index));
  const { documents, mail } = await readOutputs(call, check, trial);
  const position = documents.findIndex(({ before, after }) => before.pages.length + after.pages.length > 0);
  const shown = documents[position];
  if (!shown) {
    const parts = takeInline(Object.entries(mail?.after ?? {}), callLimits.mainListBytes);
    return { trial: { ...trial, mail: redact(Object.fromEntries(parts), { emailAddresses: "keep" }) } };
  }
  const [pagesBefore, pagesAfter] = [shown.before.pages.length, shown.after.pages.length];
  const diff = pagesBefore > 0 && pagesAfter > 0 ? await readTrialDiff(call, check, trial, position) : undefined;
  const pdf = await readTrialPdf(
    call,
    check,
    trial,
    position,
    page > pagesAfter && pagesBefore > 0 ? "before" : "after",
  );
  const regions = diff?.changedPages.find((changed) => changed.page === page)?.regions;
  const changedPages = diff?.changedPages.map((changed) => changed.page);
  const { png } = await call.documents.drawPage({ pdf, page, regions });
  return { trial: { ...trial, document: shown.name, pagesBefore, pagesAfter, changedPages }, png };
}
