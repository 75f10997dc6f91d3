import * as z from "zod";
import { syntaxes } from "../../../../contracts/documents.ts";
import { ImprimaturError } from "../../../../contracts/errors.ts";
import { docxType } from "../../../../contracts/files.ts";
import { draftPresets } from "../../../../contracts/layout.ts";
import { artifactLimits, editLimits, layoutLimits } from "../../../../contracts/limits.ts";
import { runOnce } from "../../../../kernel/run-once.ts";
import type { Call } from "../../../../kernel/services.ts";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import { linkOutput, linkTo, storeArtifact } from "../../../artifacts/index.ts";
import {
  brands,
  identifierInput,
  loadVersion,
  readFields,
  readFile,
  templates,
  type Version,
} from "../../../configuration/index.ts";
import { previewSetting, Resolver } from "../../../rendering/index.ts";
import { templateEditing } from "../../edits/load-edit.ts";
import { forgottenAt } from "../../edits/records.ts";
import { requestIdInput } from "../../edits/requests.ts";

const output = z.object({
  artifactId: z.string(),
  size: z.int(),
  sha256: z.string(),
  syntax: z.enum(syntaxes),
  ready: z.literal(true),
  ...linkOutput.shape,
});

async function colourOf(call: Call, brandIdentifier: string): Promise<string> {
  const brand = await new Resolver(call, previewSetting(call, { subTenant: null }, brandIdentifier)).brand();
  const { color } = await readFields(call, brands, brand);
  if (color) return color.length === "#abc".length ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
  const message = `brandIdentifier: the brand ${brandIdentifier} has no colour.`;
  throw new ImprimaturError("INVALID_INPUT", message, "Leave it out, or propose a color for the brand first.");
}

async function readLook(
  call: Call,
  { templateId, brandIdentifier }: { templateId?: number | undefined; brandIdentifier?: string | undefined },
): Promise<{ like: Uint8Array | undefined; accent: string | undefined; items: Version[] }> {
  const template = templateId === undefined ? undefined : (await loadVersion(call, templates, templateId)).version;
  return {
    like: template && (await readFile(call, template)),
    accent: brandIdentifier && (await colourOf(call, brandIdentifier)),
    items: template ? [template] : [],
  };
}

export const createTemplateDraft = defineTool({
  name: "create_template_draft",
  description:
    'Makes a Word template from Markdown with tags (see get_template_syntax). Each line is a paragraph. The letter presets place regions written as a line ":::address", their lines, and ":::"; the others are header, sender, info ("Label: value") and footer. Table rows holding only <<rr_items>> and <<er_>> repeat those between. [page] and [pages] count pages. Next: begin_template_edit to refine it, then propose_configuration_change with it as fileArtifactId.',
  effect: "work",
  requires: templateEditing,
  input: z.strictObject({
    requestId: requestIdInput,
    markdown: z.string().min(1).max(layoutLimits.markdownLength),
    preset: z.enum(draftPresets).default("blank").describe("blank (the default), or a DIN 5008 letter of form A or B."),
    templateId: z.int().min(1).optional().describe("Takes this template's fonts, colours, page, header and footer."),
    brandIdentifier: identifierInput.optional().describe("Takes this brand's colour."),
  }),
  output,
  run: (input, call) =>
    runOnce(
      call.store,
      {
        scope: call.actor.connection.id,
        key: input.requestId,
        input,
        timeoutMs: editLimits.draftChangeMs,
        afterTimeout: "unknown",
        endsAt: forgottenAt({ expiresAt: call.clock.now() + artifactLimits.lifetimeMs }),
      },
      {
        result: output,
        async run(finish) {
          const { items, ...look } = await readLook(call, input);
          const { docx, syntax } = await call.documents.createDraft({ ...input, ...look });
          const file = {
            fileName: "template.docx",
            mimeType: docxType,
            bytes: docx,
            origin: "draft",
            rights: { items },
          } as const;
          return storeArtifact(call, file, (transaction, draft) => {
            const { id: artifactId, size, sha256 } = draft;
            return finish(transaction, {
              artifactId,
              size,
              sha256,
              syntax,
              ready: true,
              ...linkTo(call.origin, draft),
            });
          });
        },
      },
    ),
});
