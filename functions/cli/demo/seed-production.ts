import { docxType } from "../../../shared/contracts/files.ts";
import { workerLimits } from "../../../shared/contracts/limits.ts";
import { templates, testData } from "../../../shared/features/configuration/index.ts";
import { findProcesses, isUnderWay, reachOf, searchProcesses } from "../../../shared/features/processes/index.ts";
import { type RequestInput, submitRequest } from "../../../shared/features/production/index.ts";
import type { BusinessCall, Services } from "../../../shared/kernel/services.ts";
import { waitUntil } from "../../../shared/kernel/time.ts";
import { einvoiceData, einvoiceMarkdown } from "./einvoice.ts";
import { invoiceData } from "./invoice-data.ts";
import { demoWebhook } from "./peers/index.ts";
import { addOnce } from "./seed.ts";
import { seedLetters } from "./seed-letters.ts";

/** The receiver refuses the first delivery of each of the three invoices, and the last e-invoice breaks BR-DE-15. */
const requests: (RequestInput & { externalId: string })[] = [
  ...["2026-0143", "2026-0144", "2026-0145"].map((invoiceNumber) => ({
    template: "invoice",
    externalId: invoiceNumber,
    data: { ...invoiceData.short, invoiceNumber },
    metadata: { failFirstDelivery: true },
  })),
  { template: "xrechnung", externalId: einvoiceData.number, data: einvoiceData },
  {
    template: "xrechnung",
    externalId: "2026-0151",
    data: { ...einvoiceData, number: "2026-0151", buyerReference: null },
  },
];

async function addEinvoiceTemplate(call: BusinessCall): Promise<void> {
  const { docx: bytes, syntax } = await call.documents.createDraft({ markdown: einvoiceMarkdown, preset: "din5008b" });
  await addOnce(call, templates, {
    identifier: "xrechnung",
    description: "An XRechnung with its readable copy",
    fields: {
      engine: "auto",
      syntax,
      fileName: "<<number>>",
      einvoiceProfile: "xrechnung",
      einvoiceFormat: "ubl",
      archiveCategory: "invoices",
    },
    files: { file: { fileName: "xrechnung.docx", mimeType: docxType, bytes } },
  });
  await addOnce(call, testData, {
    identifier: "xrechnung",
    description: "An e-invoice",
    fields: { data: einvoiceData, mapped: false },
  });
}

async function areAtRest({ store }: Services, tenantId: string, ids: number[]): Promise<boolean> {
  const accepted = await findProcesses(store, tenantId, ids);
  const made = await findProcesses(
    store,
    tenantId,
    accepted.flatMap(({ childIds }) => childIds),
  );
  return ![...accepted, ...made].some(isUnderWay);
}

/** Sends the demo's requests, once, and waits for the workers to take them as far as they go. */
export async function seedProduction(call: BusinessCall): Promise<void> {
  await addEinvoiceTemplate(call);
  await seedLetters(call);
  const { actor } = call;
  const ids: number[] = [];
  for (const request of requests) {
    const filters = { externalId: request.externalId };
    const search = { reach: reachOf(actor), processType: "rendering_request", filters } as const;
    if ((await searchProcesses(call, search, { page: 1, limit: 1 })).items.length > 0) continue;
    const { id } = await submitRequest(call, { ...actor, name: "the demo" }, { ...request, webhook: demoWebhook });
    ids.push(id);
  }
  await waitUntil(() => areAtRest(call, actor.tenantId, ids), Boolean, workerLimits.conversionMs);
}
