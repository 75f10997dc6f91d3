import * as z from "zod";
import type { ReviewFindings } from "../../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { fingerprint, jsonBytes } from "../../../kernel/json.ts";
import type { Kept } from "../../../kernel/proposal-behaviour.ts";
import { refusalOf } from "../../../kernel/refusal.ts";
import type { Call } from "../../../kernel/services.ts";
import { loadReady, readContent, readPart } from "../../artifacts/index.ts";
import {
  checkMayChange,
  checkStillScheduled,
  loadItem,
  scheduledVersions,
  startOf,
  templates,
} from "../../configuration/index.ts";
import { readingProcesses } from "../../processes/index.ts";
import { readEvidence, readEvidenceJson } from "../../proposals/index.ts";
import { findChanged } from "../../rendering/index.ts";
import { loadComparison } from "../comparisons/load-comparison.ts";
import { loadOverlay } from "../comparisons/overlays.ts";
import { type Side, sides } from "../comparisons/records.ts";
import { contextPartOf } from "../edits/context.ts";
import { loadEdit } from "../edits/load-edit.ts";
import { checkDraft } from "../template-checks/check-draft.ts";
import type { TemplateUpdatePayload } from "./payload.ts";

export const pdfEvidence = (caseIndex: number, side: Side): string => `${caseIndex}-${side}`;

export async function findReviewFindings(proposer: Call, payload: TemplateUpdatePayload): Promise<ReviewFindings> {
  const edit = await loadEdit(proposer, payload.editId);
  const comparison = await loadComparison(proposer, edit, payload.comparisonId);
  const { addressWindow } = (await loadOverlay(proposer, payload.overlay ?? {})) ?? {};
  const draft = await loadReady(proposer, payload.draftArtifactId);
  const { findings } = await checkDraft(proposer, edit, draft, { comparison, addressWindow });
  return { findings };
}

/** Copies all that the review shows out of the edit, so that the second approver sees the very pages that the first did. */
export async function keepUpdate(call: Call, payload: TemplateUpdatePayload): Promise<Kept> {
  const edit = await loadEdit(call, payload.editId);
  const read = (id: string): Promise<Uint8Array> => readContent(call, { ...call.actor, id });
  const evidence: Record<string, Uint8Array> = {
    draft: await read(payload.draftArtifactId),
    context: await readPart(call, edit.original, contextPartOf(edit.context)),
    setting: jsonBytes({ subTenant: edit.subTenant }),
  };
  for (const [index, testCase] of payload.cases.entries()) {
    for (const side of sides) evidence[pdfEvidence(index, side)] = await read(testCase[side].pdfArtifactId);
  }
  const overlay = await loadOverlay(call, payload.overlay ?? {});
  if (overlay) evidence.overlay = await overlay.read();
  // Findings that cannot be had are a gap in both reviews, which each approver has to confirm.
  const findings = findReviewFindings(call, payload);
  if (!(await refusalOf(findings))) evidence.findings = jsonBytes(await findings);
  const hasProcessData = edit.cases.some(({ processId }) => processId !== undefined);
  const scheduled = scheduledVersions(await loadItem(call, payload.base, "change"), call.clock.now());
  const deadlines = [payload, ...scheduled].map(({ activeFrom }) => activeFrom);
  return { evidence, deadlines, roles: hasProcessData && readingProcesses.role ? [readingProcesses.role] : [] };
}

const settingSchema = z.object({ subTenant: z.string().nullable() });

export async function fingerprintKeptUpdate(call: Call, payload: TemplateUpdatePayload, id: string): Promise<string> {
  const { base, activeFrom, schedule, cases } = payload;
  const { tenantId, tenant } = call.actor;
  checkMayChange(call, templates, base);
  const item = await loadItem(call, base, "change");
  startOf(call, activeFrom);
  if (schedule) checkStillScheduled(schedule.effects, item, call.clock.now());
  const { subTenant } = settingSchema.parse(await readEvidenceJson(call, id, "setting"));
  for (const testCase of cases) {
    for (const { production, dependencies } of sides.map((side) => testCase[side])) {
      const { brandIdentifier } = production ?? testCase;
      const setting = { tenantId, subTenant, brandIdentifier, timeZone: tenant.timeZone, hidesSecrets: true };
      const changed = await findChanged(call, setting, dependencies);
      if (!changed) continue;
      throw new ImprimaturError(
        "CONFLICT",
        `${changed} has changed since the case ${testCase.caseId} was rendered.`,
        "Compare again, and propose the change again.",
      ).shownAs(say("pagesOutdated"));
    }
  }
  return fingerprint([item.revision, scheduledVersions(item, call.clock.now()).length]);
}

export function readProposedDraft(
  call: Call,
  proposalId: string,
  { payload, isKept }: { payload: TemplateUpdatePayload; isKept: boolean },
): Promise<Uint8Array> {
  return isKept
    ? readEvidence(call, proposalId, "draft")
    : readContent(call, { ...call.actor, id: payload.draftArtifactId });
}
