import type { ReviewedDocument, TemplateReview } from "../../../contracts/app/proposals.ts";
import type { Feature } from "../../../kernel/access.ts";
import { fingerprint } from "../../../kernel/json.ts";
import { defineProposalKind } from "../../../kernel/proposal-kind.ts";
import { isoTime } from "../../../kernel/time.ts";
import {
  addFitted,
  auditItem,
  checkStillScheduled,
  findItem,
  stageFile,
  stakesOfItems,
  startOf,
  viewEffect,
} from "../../configuration/index.ts";
import { stageFrozenFields } from "../../configuration-changes/index.ts";
import { checkConfirmed } from "../../proposals/index.ts";
import { completedSteps, loadComparison } from "../comparisons/load-comparison.ts";
import { loadOverlay } from "../comparisons/overlays.ts";
import { loadEdit, templateEditing } from "../edits/load-edit.ts";
import { fingerprintKeptUpdate, keepUpdate, readProposedDraft } from "./evidence.ts";
import { type BoundPreview, payloadSchema, type TemplateUpdatePayload } from "./payload.ts";
import { prepareUpdate, type UpdateInput } from "./prepare.ts";

export const proposingTemplates: Feature = {
  ...templateEditing,
  feature: "template_proposals",
  scopes: [...templateEditing.scopes, "mcp:write"],
};

function reviewOf({
  base,
  active,
  activeFrom,
  fixedDate,
  draft,
  cases,
  ...payload
}: TemplateUpdatePayload): TemplateReview {
  const shown = ({ pages, warnings, production }: BoundPreview): ReviewedDocument => ({ pages, warnings, production });
  const { id, identifier, version, brandIdentifier, subTenant } = base;
  return {
    kind: "template_update",
    template: { id, identifier, version, brandIdentifier, subTenant },
    activation: { active, activeFrom: activeFrom === null ? null : isoTime(activeFrom) },
    scheduled: payload.schedule?.effects.map(viewEffect) ?? [],
    fixedDate,
    draft,
    cases: cases.map(({ caseId, name, brandIdentifier, original, draft }) => ({
      caseId,
      name,
      brandIdentifier,
      original: shown(original),
      draft: shown(draft),
    })),
    changes: payload.changes,
    untestedBrands: payload.untestedBrands,
    overlay: payload.overlay && { name: payload.overlay.name },
  };
}

export const templateUpdate = defineProposalKind<UpdateInput, TemplateUpdatePayload>({
  name: "template_update",
  requires: proposingTemplates,
  readRequires: templateEditing,
  payload: payloadSchema,
  prepare: prepareUpdate,
  async fingerprint(call, { editId, comparisonId, overlay, base, activeFrom, schedule }) {
    const edit = await loadEdit(call, editId);
    const steps = await completedSteps(call, edit, await loadComparison(call, edit, comparisonId));
    startOf(call, activeFrom);
    if (schedule) checkStillScheduled(schedule.effects, await findItem(call, base), call.clock.now());
    const { sha256, revision } = (overlay && (await loadOverlay(call, overlay))) ?? {};
    return fingerprint([steps, sha256, revision]);
  },
  stakes: ({ base }) => stakesOfItems([base]),
  kept: { save: keepUpdate, fingerprint: fingerprintKeptUpdate },
  checkConfirmation: (payload, confirmation) =>
    checkConfirmed(confirmation, {
      comparisonFingerprint: fingerprint(payload),
      confirmedCaseIds: payload.cases.map(({ caseId }) => caseId),
    }),
  async stage(call, payload, { proposalId }, isKept) {
    const { base, draft, schedule } = payload;
    await stageFile(call, base, { ...draft, bytes: await readProposedDraft(call, proposalId, { payload, isKept }) });
    if (!schedule) return;
    const successors = schedule.effects.flatMap(({ successor }) => successor ?? []);
    await stageFrozenFields(call, proposalId, [schedule.version, ...successors]);
  },
  async apply(transaction, { actor }, { base, draft, active, activeFrom, schedule, cases }, approval) {
    const fitted = schedule ?? {
      version: { ...base, active, activeFrom, files: { ...base.files, file: draft } },
      effects: [],
    };
    const { id, version } = await addFitted(transaction, actor, fitted, { ...approval, cases });
    auditItem(transaction, actor, "update", { ...base, version });
    return { entityId: id, version };
  },
  review: (payload) => ({ review: reviewOf(payload), comparisonFingerprint: fingerprint(payload) }),
});
