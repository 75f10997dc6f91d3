import * as z from "zod";
import type { ConfigurationReview } from "../../contracts/app/configuration.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { saidIn, say, sentences } from "../../contracts/said.ts";
import type { Feature } from "../../kernel/access.ts";
import { jsonBytes } from "../../kernel/json.ts";
import type { Kept } from "../../kernel/proposal-behaviour.ts";
import { defineProposalKind, type Prepared, type ProposalKind } from "../../kernel/proposal-kind.ts";
import type { Call } from "../../kernel/services.ts";
import { loadReady } from "../artifacts/index.ts";
import {
  type Contents,
  hashesOf,
  noticesSchema,
  readingContent,
  readNotices,
  readStored,
  stageContents,
  stakesOfItems,
  typeNamed,
  type VersionDraft,
  versionSchema,
  viewDraft,
  viewEffect,
  viewType,
} from "../configuration/index.ts";
import { readEvidenceJson, readFrozenFiles } from "../proposals/index.ts";
import { dependencySchema, findChanged } from "../rendering/index.ts";
import { applyChange, changeSchema, checkStillPossible, deadlinesOf, type PreparedChange } from "./change.ts";
import { describeChange } from "./describe-change.ts";
import { findAffected } from "./impact.ts";
import { stageFrozenFields } from "./stage-frozen-fields.ts";
import { loadRendering, settingOfRendering } from "./test-renderings/load-rendering.ts";
import { readRenderingPart, type TestRendering } from "./test-renderings/records.ts";

export const proposingConfiguration: Feature = {
  feature: "configuration_proposals",
  scopes: ["mcp:write", "mcp:data"],
  role: "template_editor",
};

const payloadSchema = changeSchema.extend({
  /** The uploads that it was made from. */
  artifactIds: z.array(z.string()),
  notices: noticesSchema,
  /** The test rendering that shows a new template. */
  renderId: z.string().nullable(),
  impact: z.array(
    z.object({ id: z.int(), identifier: z.string(), subTenant: z.string().nullable(), brands: z.array(z.string()) }),
  ),
});
export type ChangePayload = z.infer<typeof payloadSchema>;

export interface ProposedChange extends PreparedChange, Partial<Pick<ChangePayload, "artifactIds" | "renderId">> {
  summary: string;
}

/** They are frozen with the proposal, which still shows its differences once the item has been deleted. */
async function readEarlierFields(call: Call, before: VersionDraft | null): Promise<Contents> {
  return before ? { [before.fieldsSha256]: await readStored(call, before, before.fieldsSha256) } : {};
}

async function prepare(call: Call, proposed: ProposedChange): Promise<Prepared<ChangePayload>> {
  const { change, contents, artifactIds = [], renderId = null } = proposed;
  const [impact, { fields, differences }, earlier] = await Promise.all([
    findAffected(call, change.item),
    describeChange(call, proposed),
    readEarlierFields(call, change.before),
  ]);
  const notices = change.after ? await readNotices(call, change.after, contents) : [];
  return {
    subject: change.item.identifier,
    payload: { ...change, artifactIds, renderId, impact, notices },
    binds: artifactIds,
    files: { ...earlier, ...contents },
    fields: { ...fields, impact, notices: notices.map(({ en }) => en) },
    differences,
  };
}

export function checkRendered({ outcome }: TestRendering): void {
  const [error] = outcome?.errors ?? [];
  if (error)
    throw new ImprimaturError(
      error.code,
      sentences(say("unrenderable"), saidIn(error)),
      error.saidNext ?? error.nextStep,
    );
}

/** What the pages of a new template were rendered with. */
const basisSchema = z.object({
  subTenant: z.string().nullable(),
  brandIdentifier: z.string(),
  assuming: z.array(versionSchema).optional(),
  hidesSecrets: z.boolean().optional(),
  dependencies: z.array(dependencySchema),
});
type PreviewBasis = z.infer<typeof basisSchema>;

function basisOf(call: Call, rendering: TestRendering): PreviewBasis {
  checkRendered(rendering);
  return basisSchema.parse({
    ...settingOfRendering(call, rendering),
    dependencies: rendering.outcome?.dependencies ?? [],
  });
}

async function checkPreview(call: Call, { dependencies, ...place }: PreviewBasis): Promise<void> {
  const { tenantId, tenant } = call.actor;
  const changed = await findChanged(call, { ...place, tenantId, timeZone: tenant.timeZone }, dependencies);
  if (!changed) return;
  throw new ImprimaturError(
    "CONFLICT",
    `${changed} has changed since the template was rendered for review.`,
    "Propose the template again.",
  ).shownAs(say("pagesOutdated"));
}

async function keepChange(call: Call, payload: ChangePayload): Promise<Kept> {
  const deadlines = deadlinesOf(payload);
  if (!payload.renderId) return { deadlines };
  const rendering = await loadRendering(call, payload.renderId);
  const data = new TextDecoder().decode(await readRenderingPart(call, rendering, "data"));
  const sample = jsonBytes({ data, mapped: rendering.mapped });
  return { deadlines, evidence: { sample, basis: jsonBytes(basisOf(call, rendering)) } };
}

async function fingerprintKeptChange(call: Call, payload: ChangePayload, id: string): Promise<string> {
  const fingerprint = await checkStillPossible(call, payload);
  if (payload.renderId) await checkPreview(call, basisSchema.parse(await readEvidenceJson(call, id, "basis")));
  return fingerprint;
}

function defineKind(name: ConfigurationReview["kind"]): ProposalKind<ProposedChange, ChangePayload> {
  return defineProposalKind<ProposedChange, ChangePayload>({
    name,
    requires: proposingConfiguration,
    readRequires: readingContent,
    payload: payloadSchema,
    prepare,
    async fingerprint(call, payload) {
      const fingerprint = await checkStillPossible(call, payload);
      await Promise.all(payload.artifactIds.map((id) => loadReady(call, id)));
      if (payload.renderId) await checkPreview(call, basisOf(call, await loadRendering(call, payload.renderId)));
      return fingerprint;
    },
    stakes: ({ item }) => stakesOfItems([item]),
    kept: { save: keepChange, fingerprint: fingerprintKeptChange },
    async preview(call, { renderId }) {
      if (!renderId) return undefined;
      const { outcome } = await loadRendering(call, renderId);
      return { pdfArtifactId: outcome?.pdfArtifactId ?? null, pageCount: outcome?.pages.length ?? null };
    },
    async stage(call, { action, item, effects }, { proposalId }) {
      if (action !== "cancel") await stageContents(call, item, await readFrozenFiles(call, proposalId, hashesOf(item)));
      await stageFrozenFields(
        call,
        proposalId,
        effects.flatMap(({ successor }) => successor ?? []),
      );
    },
    apply: applyChange,
    review: ({ action, item, named, before, after, effects, impact, notices, renderId }) => ({
      review: {
        kind: name,
        action,
        impact,
        renderId,
        notices,
        type: viewType(typeNamed(item.type)),
        version: named?.version ?? null,
        before: before && viewDraft(before),
        after: after && viewDraft(after),
        scheduled: effects.map(viewEffect),
      },
    }),
  });
}

export const configurationChange = defineKind("configuration_change");
export const configurationVersion = defineKind("configuration_version");
