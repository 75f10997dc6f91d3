import * as z from "zod";
import type { ReviewFindings } from "../../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { artifactLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { chunkInput, readBytesChunk } from "../../../kernel/chunking.ts";
import type { Routes } from "../../../kernel/http/app-routes.ts";
import { pngResponse } from "../../../kernel/http/byte-responses.ts";
import { isJsonObject } from "../../../kernel/json.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import { drawArtifactPage, loadReady } from "../../artifacts/index.ts";
import { wrongField } from "../../configuration/index.ts";
import { openPending, readEvidence, readEvidenceJson } from "../../proposals/index.ts";
import { loadComparison } from "../comparisons/load-comparison.ts";
import { loadOverlay } from "../comparisons/overlays.ts";
import { type Side, sides } from "../comparisons/records.ts";
import { readContextChunk } from "../edits/context.ts";
import { loadEdit } from "../edits/load-edit.ts";
import { diffPair, loadPreviewPair } from "../template-checks/diff.ts";
import { findReviewFindings, pdfEvidence } from "./evidence.ts";
import { templateUpdate } from "./kind.ts";
import type { TemplateUpdatePayload } from "./payload.ts";

const positionQuery = z.object({ offset: chunkInput.offset, sha256: chunkInput.sha256 });
const overlayQuery = z.object({ overlay: z.boolean().default(false) });
const pageAddress = z.object({
  caseIndex: z.coerce.number().int().min(0),
  side: z.enum(sides),
  page: z.coerce.number().int().min(1),
});

function caseAt({ cases }: TemplateUpdatePayload, index: number): TemplateUpdatePayload["cases"][number] {
  const testCase = cases[index];
  if (!testCase) throw new ImprimaturError("NOT_FOUND", say("noCase", { index }), say("reloadProposal"));
  return testCase;
}

/**
 * What the review screen loads. It is read with the proposing connection's rights or, once the proposal waits for a
 * second approver, from what was kept for them.
 */
export const templateUpdateRoutes = {
  "GET /proposals/:id/context": async ({ call, params, query }) => {
    const { payload, proposer, isKept } = await openPending(call, params.id, templateUpdate);
    const request = { ...query(positionQuery), encoding: "utf8" } as const;
    if (isKept) {
      const context = await readEvidence(call, params.id, "context");
      return readBytesChunk(context, request, artifactLimits.browserChunkBytes);
    }
    return readContextChunk(
      proposer,
      await loadEdit(proposer, payload.editId),
      request,
      artifactLimits.browserChunkBytes,
    );
  },
  "GET /proposals/:id/pages/:caseIndex/:side/:page": async ({ call, params, query }) => {
    const { caseIndex, side, page } = parseInput(pageAddress, params);
    const { payload, proposer, isKept } = await openPending(call, params.id, templateUpdate);
    const preview = caseAt(payload, caseIndex)[side];
    const hasOverlay = query(overlayQuery).overlay && payload.overlay !== null;
    if (isKept) {
      if (page > preview.pages.length) throw wrongField("page", say("pdfHasNoPage", { page }));
      const pdf = await readEvidence(call, params.id, pdfEvidence(caseIndex, side));
      const overlay = hasOverlay ? await readEvidence(call, params.id, "overlay") : undefined;
      return pngResponse((await call.documents.drawPage({ pdf, page, overlay })).png);
    }
    const overlay = hasOverlay ? await loadOverlay(proposer, payload.overlay ?? {}) : undefined;
    const { png } = await drawArtifactPage(proposer, await loadReady(proposer, preview.pdfArtifactId), page, overlay);
    return pngResponse(png);
  },
  "GET /proposals/:id/diff/:caseIndex": async ({ call, params }) => {
    const { caseIndex } = parseInput(pageAddress.pick({ caseIndex: true }), params);
    const { payload, proposer, isKept } = await openPending(call, params.id, templateUpdate);
    const { caseId } = caseAt(payload, caseIndex);
    if (isKept) {
      const read = (side: Side): Promise<Uint8Array> => readEvidence(call, params.id, pdfEvidence(caseIndex, side));
      return call.documents.diffPages({ before: await read("original"), after: await read("draft") });
    }
    const comparison = await loadComparison(proposer, await loadEdit(proposer, payload.editId), payload.comparisonId);
    return diffPair(proposer, await loadPreviewPair(proposer, comparison, caseId));
  },
  "GET /proposals/:id/findings": async ({ call, params }) => {
    const { payload, proposer, isKept } = await openPending(call, params.id, templateUpdate);
    if (!isKept) return findReviewFindings(proposer, payload);
    return z.custom<ReviewFindings>(isJsonObject).parse(await readEvidenceJson(call, params.id, "findings"));
  },
} satisfies Routes;
