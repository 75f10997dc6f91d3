import type { Difference } from "../../../contracts/app/proposals.ts";
import type { ImportReview } from "../../../contracts/app/transfer.ts";
import type { Feature } from "../../../kernel/access.ts";
import type { Stakes } from "../../../kernel/proposal-behaviour.ts";
import { defineProposalKind } from "../../../kernel/proposal-kind.ts";
import { isoTime } from "../../../kernel/time.ts";
import { stakesOfItems } from "../../configuration/index.ts";
import { findReplaced } from "../impact.ts";
import { applyImport, readImported, stageImport, takenOf } from "./apply-import.ts";
import { chooseImport, type Import, type ImportInput, importSchema, planAsPreviewed } from "./choose-import.ts";
import { transferring } from "./format.ts";
import { fingerprintKeptImport, keepImport, readKeptImport } from "./kept-import.ts";
import { viewItem } from "./plan-import.ts";

export const proposingImports: Feature = {
  ...transferring,
  feature: "import_proposals",
  scopes: [...transferring.scopes, "mcp:write"],
};

function reviewOf({ file, active, activeFrom, scheduled, items }: Import): ImportReview {
  return {
    kind: "configuration_import",
    file,
    activation: { active, activeFrom: activeFrom === undefined ? null : isoTime(activeFrom) },
    scheduled: scheduled ?? null,
    items: items.map((item) => ({ ...viewItem(item), action: item.action })),
  };
}

function differenceOf(item: Import["items"][number]): Difference {
  const { category, index, identifier, brandIdentifier, subTenant, active, files, existing, becomes } = viewItem(item);
  const after = { identifier, brandIdentifier, subTenant, active, ...becomes, content: item.content, files };
  return { field: `${category}[${index}]`, before: existing, after };
}

export const stakesOfImport = (chosen: Import): Stakes => stakesOfItems(takenOf(chosen).map(({ draft }) => draft));

export const configurationImport = defineProposalKind<ImportInput & { summary: string }, Import>({
  name: "configuration_import",
  requires: proposingImports,
  readRequires: transferring,
  payload: importSchema,
  async prepare(call, input) {
    const payload = await chooseImport(call, input);
    const { file, activation } = reviewOf(payload);
    return {
      subject: file.fileName,
      payload,
      binds: [input.artifactId],
      files: await readImported(call, payload),
      fields: { file, ...activation, scheduled: payload.scheduled, selection: input.selection },
      differences: payload.items.filter(({ action }) => action !== "skip").map(differenceOf),
    };
  },
  async fingerprint(call, payload) {
    const { previewSha256 } = await planAsPreviewed(call, payload);
    const added = payload.items.filter(({ action, existing }) => action !== "skip" && !existing);
    const replaced = await Promise.all(added.map(({ draft }) => findReplaced(call, draft)));
    // A new override is reviewed against what it replaces.
    return [previewSha256, ...replaced.flatMap((version) => version?.id ?? [])].join();
  },
  stakes: stakesOfImport,
  kept: { save: keepImport, fingerprint: fingerprintKeptImport },
  stage: async (call, payload, { proposalId }, isKept) =>
    stageImport(
      call,
      payload,
      await (isKept ? readKeptImport(call, payload, proposalId) : readImported(call, payload)),
    ),
  apply: async (transaction, call, payload, approval) => ({
    entityId: payload.artifactId,
    ...(await applyImport(transaction, call, payload, approval)),
  }),
  review: (payload) => ({ review: reviewOf(payload) }),
});
