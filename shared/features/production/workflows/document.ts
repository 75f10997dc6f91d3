import { safeFileName } from "../../../contracts/file-names.ts";
import { outputTypes } from "../../../contracts/files.ts";
import { say } from "../../../contracts/said.ts";
import type { RenderServices } from "../../../kernel/services.ts";
import { readFields, templates } from "../../configuration/index.ts";
import {
  findProcesses,
  mergeSearchValues,
  putFile,
  putProcessContent,
  readProcessFile,
} from "../../processes/index.ts";
import { describeExcess, makeDocumentFile, renderDocument } from "../../rendering/index.ts";
import { isForPrintFile, lockedInPrintFile } from "../batches/locked-letters.ts";
import { renderStep } from "../engine/messages.ts";
import type { ProductionStep, StepCall, StepOutcome } from "../engine/workflow.ts";
import { mergeDependencies, readInput, requireVersion, resolverOf } from "../planning/setting.ts";
import { archiveStep } from "./archive-step.ts";
import { fileDeliveries, warningNotes } from "./delivering.ts";
import { keptWarnings, reviewBy } from "./review.ts";
import { readSearchFields } from "./search-values.ts";
import { afterSteps, beforeSteps } from "./workflow-steps.ts";

async function readZugferdXml(call: StepCall): Promise<Uint8Array | undefined> {
  const { id, tenantId, einvoice, sourceIds } = call.process;
  if (einvoice?.format !== "zugferd") return undefined;
  const [source] = await findProcesses(call.store, tenantId, sourceIds);
  if (!source) throw new Error(`The document ${id} has no e-invoice.`);
  return (await readProcessFile(call, source)).bytes;
}

async function render(call: StepCall<RenderServices>): Promise<StepOutcome> {
  const { process } = call;
  const { format } = process;
  const resolver = resolverOf(call);
  const [template, input] = await Promise.all([requireVersion(resolver, templates, process.template), readInput(call)]);
  const { maxPageAmount } = await readFields(call, templates, template);
  const request = { ...input, setting: resolver.setting, template };
  const pdfA = process.pdfA && format === "pdf";
  const made = await makeDocumentFile(call, resolver, { ...request, format, pdfA }, await readZugferdXml(call));
  const { bytes, unlocked, rendering, warnings } = made;

  // Only a PDF has pages, so a limit on those of another format costs a second rendering.
  const paged =
    format === "pdf" ? rendering : maxPageAmount && (await renderDocument(call, { ...request, format: "pdf" }));
  const pages = paged ? (paged.pageCount ?? (await call.documents.countPages({ pdf: paged.bytes }))) : 0;
  if (unlocked && (await isForPrintFile(call, process))) throw lockedInPrintFile(process.template);
  const { unlocked: _, ...parts } = process.parts;
  const file = await putFile(call, process, {
    fileName: safeFileName(made.name, `${process.template}-${process.id}`, format),
    mimeType: outputTypes[format],
    pages: format === "pdf" ? pages : null,
    bytes,
  });
  // The search fields of the version that the request chose have been read already.
  const isPlanned = process.versions.some(({ id }) => id === template.id);
  const excess = describeExcess(template, pages);
  return {
    changes: {
      file,
      parts: unlocked ? { ...parts, unlocked: await putProcessContent(call, process, unlocked) } : parts,
      searchValues: mergeSearchValues(
        process.searchValues,
        await readSearchFields(call, isPlanned ? [] : [template], input.data),
      ),
      warnings: keptWarnings(warnings),
      versions: mergeDependencies(process.versions, resolver.dependencies(), rendering.dependencies),
    },
    notes: [
      { message: say("logRendered", { file: file.fileName, number: template.version, name: process.template }) },
      ...warningNotes(warnings),
    ],
    problem: excess ? { message: excess } : undefined,
  };
}

export const documentSteps: ProductionStep[] = [
  beforeSteps,
  { name: renderStep, category: "render", reaches: "rendered", converts: true, runsAhead: true, run: render },
  reviewBy(templates),
  ...fileDeliveries,
  archiveStep("document", "render"),
  afterSteps,
];
