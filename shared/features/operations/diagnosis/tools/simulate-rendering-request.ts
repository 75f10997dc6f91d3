import * as z from "zod";
import type { Simulation } from "../../../../contracts/app/processes.ts";
import { callLimits } from "../../../../contracts/limits.ts";
import { failureCategories, processTypes } from "../../../../contracts/processes.ts";
import { inEnglish, inEnglishOnly } from "../../../../contracts/said.ts";
import { warningSchema } from "../../../../contracts/warning-schema.ts";
import { faultsFirst } from "../../../../contracts/warnings.ts";
import { isAllowed } from "../../../../kernel/access.ts";
import { type ChunkRequest, chunkInput, chunkOutput, readJsonChunk } from "../../../../kernel/chunking.ts";
import { jsonText } from "../../../../kernel/json.ts";
import { takeInline } from "../../../../kernel/paging.ts";
import { redact } from "../../../../kernel/redaction.ts";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import { readingContent } from "../../../configuration/index.ts";
import { shortenMessage } from "../../../processes/index.ts";
import { checkOrder, orderOf, requestShape, simulateRequest } from "../../../production/index.ts";
import { dependencySchema } from "../../../rendering/index.ts";
import { redactMessage, withAddresses } from "../for-assistants.ts";

const named = z.object({ identifier: z.string(), version: z.int() });

/** A message can print configuration, whose e-mail addresses need `mcp:data`. */
const safe = (message: string): string => shortenMessage(redactMessage(message, { emailAddresses: "hide" }));

function summarise(failure: Simulation["failure"], stepsNotRun: string[]): string {
  const held = failure?.failureCategory === "review" ? ": production would hold this for review" : "";
  const outcome = failure ? `The request would be blocked${held}.` : "The request would go through.";
  return stepsNotRun.length > 0 ? `${outcome} These steps were not run: ${stepsNotRun.join(", ")}.` : outcome;
}

/** Whole if it is small, and otherwise in chunks. */
async function showData(data: unknown, { offset, sha256 }: Omit<ChunkRequest, "encoding">): Promise<object> {
  const mappedData = redact(data, withAddresses);
  if (jsonText(mappedData).length <= callLimits.inlineBytes) return { mappedData };
  const request = { offset, sha256, encoding: "utf8" } as const;
  return { mappedDataChunk: await readJsonChunk(mappedData, request, callLimits.inlineBytes) };
}

export const simulateRenderingRequest = defineTool({
  name: "simulate_rendering_request",
  description:
    "Shows the mappings, brand, versions, validator results and faults that a request would get now, and whether it would be blocked. With mcp:data it gives the mapped data; offset and sha256 are only for a mappedDataChunk. It stores and sends nothing, makes no pages, and runs no workflow step: put their results under $vars in data.",
  effect: "read",
  requires: { feature: "simulation", scopes: [], role: "viewer" },
  input: z.strictObject({ ...requestShape, offset: chunkInput.offset, sha256: chunkInput.sha256 }),
  output: z.object({
    valid: z.boolean(),
    summary: z.string(),
    failure: z.object({ failureCategory: z.enum(failureCategories), message: z.string() }).nullable(),
    mappings: z.array(named.extend({ applied: z.boolean() })),
    brandIdentifier: z.string().nullable(),
    validators: z.array(named.extend({ passed: z.boolean(), errorMessage: z.string().nullable() })),
    processes: z.array(z.object({ processType: z.enum(processTypes), template: z.string() })),
    versions: z.array(dependencySchema.omit({ sha256: true })),
    warnings: z.array(warningSchema.omit({ tag: true, value: true })),
    stepsNotRun: z.array(z.string()),
    mappedData: z.unknown().optional(),
    mappedDataChunk: chunkOutput.optional(),
  }),
  async run({ offset, sha256, ...input }, call) {
    const order = orderOf(call.actor, input);
    await checkOrder(call, order);
    const request = { order, timeZone: call.actor.tenant.timeZone, data: jsonText(input.data), hidesSecrets: true };
    const {
      failure,
      validators,
      warnings = [],
      stepsNotRun = [],
      dataAfter,
      ...found
    } = await simulateRequest(call, request);
    const shown = faultsFirst(warnings).map((one) => ({ ...inEnglishOnly(one), message: safe(one.message) }));
    return {
      ...found,
      summary: summarise(failure, stepsNotRun),
      failure: failure && { ...failure, message: safe(failure.message) },
      validators: validators.map((one) => ({
        ...one,
        errorMessage: one.errorMessage && safe(inEnglish(one.errorMessage)),
      })),
      warnings: takeInline(shown, callLimits.inlineBytes / 2),
      stepsNotRun,
      ...(dataAfter !== null && isAllowed(call, readingContent) && (await showData(dataAfter, { offset, sha256 }))),
    };
  },
});
