import * as z from "zod";
import { engineChoices } from "../../../../contracts/engines.ts";
import { ImprimaturError } from "../../../../contracts/errors.ts";
import { callLimits, editLimits, layoutLimits } from "../../../../contracts/limits.ts";
import { inEnglish } from "../../../../contracts/said.ts";
import { jsonText } from "../../../../kernel/json.ts";
import { takeInline } from "../../../../kernel/paging.ts";
import { redact } from "../../../../kernel/redaction.ts";
import type { Call } from "../../../../kernel/services.ts";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import { type Artifact, artifactIdInput, loadReady } from "../../../artifacts/index.ts";
import { forecastSchema, shortForecast } from "../../../rendering/index.ts";
import { comparisonIdInput, loadComparison } from "../../comparisons/load-comparison.ts";
import { editIdInput, loadDocx, loadEdit, templateEditing } from "../../edits/load-edit.ts";
import { checkDraft, checkFile, type DraftCheck, forecastEngineOfDraft } from "../check-draft.ts";
import { type CaseForecast, forecastDraft } from "../forecast-draft.ts";
import { storeJson } from "../store-json.ts";

const mm = z.number().min(0).max(layoutLimits.lengthMm);

const input = z.strictObject({
  editId: editIdInput.optional(),
  sourceArtifactId: artifactIdInput.optional().describe("By default the comparison's draft, else the edit's original."),
  comparisonId: comparisonIdInput.optional().describe("Also check its pages and fonts. Needs editId."),
  addressWindow: z
    .union(
      [z.enum(["din5008a", "din5008b"]), z.strictObject({ xMm: mm, yMm: mm, widthMm: mm, heightMm: mm })],
      "Must be din5008a, din5008b, or an object with xMm, yMm, widthMm and heightMm",
    )
    .meta({ type: ["string", "object"] })
    .optional()
    .describe(
      "A DIN 5008 form, or a box in mm from the page's top left. Needs comparisonId. Never guess a mail provider's window: take it from the user's overlay.",
    ),
});

function invalid(message: string): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", message, "Add or correct that field.");
}

async function check(
  call: Call,
  request: z.output<typeof input>,
): Promise<DraftCheck & { file: Artifact; forecasts: CaseForecast[] }> {
  const { editId, sourceArtifactId, comparisonId, addressWindow } = request;
  if (addressWindow && !comparisonId)
    throw invalid("comparisonId: Required, since addressWindow is checked on rendered pages.");
  if (editId === undefined) {
    if (!sourceArtifactId || comparisonId)
      throw invalid("editId: Required, except to check a sourceArtifactId by itself.");
    const file = await loadReady(call, sourceArtifactId, { field: "sourceArtifactId", kinds: ["docx"] });
    return { ...(await checkFile(call, file)), file, forecasts: [] };
  }
  const edit = await loadEdit(call, editId);
  const comparison = comparisonId === undefined ? undefined : await loadComparison(call, edit, comparisonId);
  const file = await loadDocx(call, edit, sourceArtifactId ?? comparison?.draftArtifactId, "sourceArtifactId");
  if (comparison && comparison.draftArtifactId !== file.id) {
    throw invalid(`comparisonId: it compared another draft, ${comparison.draftArtifactId}.`);
  }
  const [checked, forecasts, engine] = await Promise.all([
    checkDraft(call, edit, file, comparison && { comparison, addressWindow }),
    forecastDraft(call, edit, file, comparison),
    forecastEngineOfDraft(call, edit, file),
  ]);
  return { ...checked, engine, file, forecasts };
}

const findingsOutput = z.array(
  z.object({
    severity: z.enum(["error", "warning", "info"]),
    code: z.string(),
    message: z.string(),
    place: z.string(),
    caseId: z.string().optional(),
    page: z.int().optional(),
  }),
);

const productionOutput = z.array(forecastSchema.extend({ caseId: z.string() }));

export const checkTemplateTool = defineTool({
  name: "check_template",
  description:
    "Gives the data fields that a template reads, as JSON Schema, and findings: broken tags, fields that a case lacks, missing components, leftovers from Word. With a comparison also extra or blank pages, overflow, missing fonts and an address outside its window. For each case, production says whether a real request would be held or blocked. Give editId, sourceArtifactId or both.",
  effect: "work",
  requires: templateEditing,
  input,
  output: z.object({
    sourceArtifactId: z.string(),
    fields: z.record(z.string(), z.unknown()).optional(),
    /** A JSON file in place of `fields`, when they are many. */
    fieldsArtifactId: z.string().optional(),
    findings: findingsOutput,
    /** More than `findings` has, when those are only the gravest. */
    findingCount: z.int(),
    production: productionOutput,
    /** Who makes its PDFs, and what keeps it from the typesetter. */
    engine: z
      .object({
        choice: z.enum(engineChoices),
        engine: z.enum(["native", "libreoffice", "none"]),
        obstacles: z.array(z.string()),
      })
      .optional(),
  }),
  async run(request, call) {
    const { fields, findings, file, forecasts, engine } = await check(call, request);
    const short = forecasts.map((one) => ({ ...one, ...shortForecast(one, editLimits.forecastLength) }));
    const production = productionOutput.parse(redact(short, { emailAddresses: "keep" }));
    const json = jsonText(fields);
    const isLarge = json.length + jsonText(production).length > callLimits.mainListBytes;
    return {
      sourceArtifactId: file.id,
      ...(isLarge
        ? { fieldsArtifactId: await storeJson(call, "fields.json", json, { sources: [file] }) }
        : { fields: { ...fields } }),
      findings: takeInline(findingsOutput.parse(redact(findings, { emailAddresses: "keep" }))),
      findingCount: findings.length,
      production,
      engine: engine && { ...engine, obstacles: engine.obstacles.map(inEnglish) },
    };
  },
});
