import * as z from "zod";
import { callLimits } from "../../../../contracts/limits.ts";
import { inEnglishOnly } from "../../../../contracts/said.ts";
import { warningSchema } from "../../../../contracts/warning-schema.ts";
import { type Feature, isAllowed } from "../../../../kernel/access.ts";
import { takeInline } from "../../../../kernel/paging.ts";
import { parseInput } from "../../../../kernel/parse-input.ts";
import { redact } from "../../../../kernel/redaction.ts";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import { linkOutput, linkTo, loadFileRecord } from "../../../artifacts/index.ts";
import { readingContent } from "../../../configuration/index.ts";
import { forecastSchema, shortForecast } from "../../../rendering/index.ts";
import { awaitRendering, viewRendering } from "../load-rendering.ts";
import { testInput, testTemplate } from "../start-rendering.ts";

const testRendering: Feature = { feature: "test_renderings", scopes: [], role: "viewer" };

const messages = z.array(z.object({ code: z.string(), message: z.string(), nextStep: z.string().optional() }));

const warningList = z.array(warningSchema.pick({ code: true, severity: true, message: true }));

export const runTestRender = defineTool({
  name: "run_test_render",
  description:
    'Renders a stored template with test data as production would, and says whether production would hold or block it; nothing is saved or sent. With mcp:files and mcp:data it also gives the PDF as a file, which the user opens at browserUrl; get_test_render_page shows its pages. Waits up to 20 seconds: while status is "rendering", call again with only renderId.',
  effect: "work",
  requires: testRendering,
  input: testInput.partial().extend({ renderId: z.string().min(1).max(100).optional() }),
  output: z.object({
    renderId: z.string(),
    status: z.enum(["rendering", "completed", "failed"]),
    success: z.boolean().nullable(),
    pageCount: z.int().nullable(),
    warnings: warningList,
    totalWarnings: z.int(),
    errors: messages,
    production: forecastSchema.nullable(),
    pdfArtifactId: z.string().optional(),
    ...linkOutput.partial().shape,
  }),
  async run({ renderId, ...input }, call) {
    const mayHavePdf = isAllowed(call, { scopes: ["mcp:files", "mcp:data"] });
    const id = renderId ?? (await testTemplate(call, parseInput(testInput, input), mayHavePdf)).id;
    const rendering = await awaitRendering(call, id);
    const { status, pages, warnings, errors, production } = viewRendering(rendering);
    const emailAddresses = isAllowed(call, readingContent) ? "keep" : "hide";
    const pdfArtifactId = rendering.outcome?.pdfArtifactId;
    return {
      renderId: id,
      status,
      totalWarnings: warnings.length,
      success: status === "rendering" ? null : status === "completed",
      pageCount: status === "completed" ? pages.length : null,
      warnings: warningList.parse(redact(takeInline(warnings.map(inEnglishOnly)), { emailAddresses })),
      production:
        production &&
        forecastSchema.parse(redact(shortForecast(production, callLimits.inlineBytes), { emailAddresses })),
      errors: messages.parse(redact(errors, { emailAddresses })),
      ...(pdfArtifactId && { pdfArtifactId, ...linkTo(call.origin, await loadFileRecord(call, pdfArtifactId)) }),
    };
  },
});
