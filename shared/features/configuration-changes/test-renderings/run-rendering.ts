import { ImprimaturError } from "../../../contracts/errors.ts";
import { pdfType } from "../../../contracts/files.ts";
import { editLimits } from "../../../contracts/limits.ts";
import { newWarning } from "../../../contracts/warnings.ts";
import { describeError } from "../../../kernel/error-body.ts";
import { claim, settle } from "../../../kernel/run-once.ts";
import type { Call, RenderServices } from "../../../kernel/services.ts";
import { defineTask } from "../../../kernel/task.ts";
import { loadHolder, type NewArtifact, storeArtifact } from "../../artifacts/index.ts";
import { readingContent } from "../../configuration/index.ts";
import { makeDocumentFile, type PreviewRequest, previewTemplate, routeTemplate } from "../../rendering/index.ts";
import { failure, loadRendering, requestOfRendering } from "./load-rendering.ts";
import {
  clearRendering,
  endOf,
  renderingMessage,
  renderingPartKey,
  type TestRendering,
  type TestRenderingOutcome,
  testRenderings,
} from "./records.ts";

/** A full quota is no fault of the template. */
async function keepPdf(
  call: Call,
  file: NewArtifact,
): Promise<Pick<TestRenderingOutcome, "pdfArtifactId" | "warnings">> {
  try {
    return { pdfArtifactId: await storeArtifact(call, file, (_, { id }) => id), warnings: [] };
  } catch (error) {
    if (!(error instanceof ImprimaturError && error.code === "LIMIT_EXCEEDED")) throw error;
    return { pdfArtifactId: null, warnings: [newWarning("PDF_NOT_KEPT", error.saidInFull)] };
  }
}

async function renderAsSent(
  call: Call & RenderServices,
  rendering: TestRendering,
  request: PreviewRequest,
): Promise<TestRenderingOutcome> {
  const { template, data, now } = request;
  const { resolver } = await routeTemplate(call, request);
  const xml = await call.temporary.get(renderingPartKey(rendering, "xml"));
  const { bytes, warnings } = await makeDocumentFile(call, resolver, { template, data, now, format: "pdf" }, xml);
  await call.temporary.put(renderingPartKey(rendering, "pdf"), bytes);
  return { pages: [], warnings, dependencies: [], errors: [], pdfArtifactId: null };
}

async function render(services: RenderServices, rendering: TestRendering): Promise<TestRenderingOutcome> {
  const { template, restsOn } = rendering;
  const call = { ...services, actor: await loadHolder(services, rendering) };
  await loadRendering(call, rendering.id);
  const request = await requestOfRendering(call, rendering);
  if (rendering.asSent) return renderAsSent(call, rendering, request);
  const { bytes, pages, warnings, dependencies, production } = await previewTemplate(call, request);
  await call.temporary.put(renderingPartKey(rendering, "pdf"), bytes);
  const rights = { requirements: [readingContent], items: restsOn };
  const file = { fileName: `${template.identifier}.pdf`, bytes, pages, rights };
  const kept = rendering.asArtifact
    ? await keepPdf(call, { ...file, mimeType: pdfType, origin: "copy" })
    : { pdfArtifactId: null, warnings: [] };
  return { ...kept, pages, warnings: [...kept.warnings, ...warnings], dependencies, errors: [], production };
}

export const testRenderingTask = defineTask(renderingMessage, async (services: RenderServices, ref) => {
  const { store, log } = services;
  const rendering = await store.get(testRenderings, ref);
  if (!rendering) return;
  const claimed = await store.transact((transaction) =>
    claim(transaction, {
      scope: rendering.id,
      key: "render",
      input: null,
      timeoutMs: editLimits.stepMs,
      afterTimeout: "unknown",
      endsAt: endOf(rendering),
    }),
  );
  if (claimed.state !== "yours") return;
  const outcome = await render(services, rendering).catch((error: unknown) =>
    failure(describeError(error, log).withCodes()),
  );
  const isKept = await store.transact(async (transaction) => {
    const current = await transaction.get(testRenderings, ref);
    const isSettled = await settle(transaction, claimed.ticket, { state: "done", result: null });
    if (current && isSettled) transaction.put(testRenderings, { ...current, outcome });
    return current !== undefined;
  });
  if (!isKept) await clearRendering(services, rendering);
});
