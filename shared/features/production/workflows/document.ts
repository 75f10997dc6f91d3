import { safeFileName } from "../../../contracts/file-names.ts";
import { outputTypes } from "../../../contracts/files.ts";
import type { RenderServices } from "../../../kernel/services.ts";
import { readFields, templates } from "../../configuration/index.ts";
import {
  findProcesses,
  mergeSearchValues,
  putFile,
  putProcessContent,
  readProcessFile,
} from "../../processes/index.ts";
import { describeExcess, fillFileName, renderDocument } from "../../rendering/index.ts";
import { isForPrintFile, lockedInPrintFile } from "../batches/locked-letters.ts";
import { renderStep } from "../engine/messages.ts";
import type { ProductionStep, StepCall, StepOutcome } from "../engine/workflow.ts";
import { mergeDependencies, readInput, requireVersion, resolverOf } from "../planning/setting.ts";
import { archiveStep } from "./archive-step.ts";
import { fileDeliveries, warningNotes } from "./delivering.ts";
import { keptWarnings, reviewBy } from "./review.ts";
import { readSearchFields } from "./search-values.ts";
import { afterSteps, beforeSteps } from "./workflow-steps.ts";

async function withEinvoice(call: StepCall, pdf: Uint8Array): Promise<Uint8Array> {
  const { tenantId, einvoice, sourceIds } = call.process;
  const [source] = await findProcesses(call.store, tenantId, sourceIds);
  if (!einvoice || !source) throw new Error(`The document ${call.process.id} has no e-invoice.`);
  return call.documents.attachEinvoice({
    pdf,
    xml: (await readProcessFile(call, source)).bytes,
  });
}

async function render(call: StepCall<RenderServices>): Promise<StepOutcome> {
  const { process } = call;
  const { format } = process;
  const resolver = resolverOf(call);
  const [template, input] = await Promise.all([requireVersion(resolver, templates, process.template), readInput(call)]);
  const { maxPageAmount } = await readFields(call, templates, template);
  const isZugferd = process.einvoice?.format === "zugferd";
  const request = { ...input, setting: resolver.setting, template };
  const pdfA = isZugferd || (process.pdfA && format === "pdf");
  const named = await fillFileName(resolver, template, input);
  const title = named.name.replace(/\.pdf$/i, "").trim() || undefined;
  const rendering = await renderDocument(call, { ...request, format, pdfA, title });

  // Only a PDF has pages, so a limit on those of another format costs a second rendering.
  const paged =
    format === "pdf" ? rendering : maxPageAmount && (await renderDocument(call, { ...request, format: "pdf" }));
  const pages = paged ? (paged.pageCount ?? (await call.documents.countPages({ pdf: paged.bytes }))) : 0;
  const { password } = rendering;
  if (password && (await isForPrintFile(call, process))) throw lockedInPrintFile(process.template);
  const bytes = isZugferd ? await withEinvoice(call, rendering.bytes) : rendering.bytes;
  const { unlocked: _, ...parts } = process.parts;
  const file = await putFile(call, process, {
    fileName: safeFileName(named.name, `${process.template}-${process.id}`, format),
    mimeType: outputTypes[format],
    pages: format === "pdf" ? pages : null,
    bytes: password ? await call.documents.lockPdf({ pdf: bytes, password }) : bytes,
  });
  const warnings = [...rendering.warnings, ...named.warnings];
  const excess = describeExcess(template, pages);
  return {
    changes: {
      file,
      parts: password ? { ...parts, unlocked: await putProcessContent(call, process, bytes) } : parts,
      searchValues: mergeSearchValues(process.searchValues, await readSearchFields(call, [template], input.data)),
      warnings: keptWarnings(warnings),
      versions: mergeDependencies(process.versions, resolver.dependencies(), rendering.dependencies),
    },
    notes: [
      { message: `Rendered ${file.fileName} from version ${template.version} of ${process.template}.` },
      ...warningNotes(warnings),
    ],
    problem: excess ? { message: excess } : undefined,
  };
}

export const documentSteps: ProductionStep[] = [
  beforeSteps,
  { name: renderStep, category: "render", reaches: "rendered", converts: true, run: render },
  reviewBy(templates),
  ...fileDeliveries,
  archiveStep("document", "render"),
  afterSteps,
];
