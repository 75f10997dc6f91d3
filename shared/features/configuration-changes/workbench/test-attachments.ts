import { ImprimaturError } from "../../../contracts/errors.ts";
import { safeFileName } from "../../../contracts/file-names.ts";
import { pdfType } from "../../../contracts/files.ts";
import { parseJson } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import { objectOrArray } from "../../../kernel/tools/json-schema.ts";
import type { MailAttachment } from "../../../ports/mail.ts";
import {
  checkMailSize,
  fillFileName,
  type GuardInput,
  makeEinvoice,
  type PlannedDocument,
  planFinishing,
  type Rehearsed,
  type Resolver,
  readAttachments,
} from "../../rendering/index.ts";
import { awaitRendering, checkHasPage } from "../test-renderings/load-rendering.ts";
import { readRenderingPart } from "../test-renderings/records.ts";
import { startRendering } from "../test-renderings/start-rendering.ts";

async function previewPdf(
  call: Call,
  resolver: Resolver,
  { template }: PlannedDocument,
  input: GuardInput,
): Promise<MailAttachment> {
  const { subTenant, brandIdentifier } = resolver.setting;
  const testData = objectOrArray.parse(parseJson(input.data, "The mapped data"));
  const { id } = await startRendering(call, { template, subTenant, brandIdentifier, testData, mapped: true });
  const rendering = await awaitRendering(call, id);
  const [error] = rendering.outcome?.errors ?? [];
  if (error) throw ImprimaturError.from(error);
  checkHasPage(rendering, 1);
  const { name } = await fillFileName(resolver, template, input);
  const pdf = await readRenderingPart(call, rendering, "pdf");
  // A preview is open, but this one leaves by mail.
  const { password } = await planFinishing(resolver, { ...input, template, format: "pdf" });
  const bytes = password ? await call.documents.lockPdf({ pdf, password }) : pdf;
  return { fileName: safeFileName(name, template.identifier, "pdf"), mimeType: pdfType, bytes };
}

/** Only production puts a ZUGFeRD invoice into its PDF, so here every e-invoice is a file of its own. */
async function einvoiceFile(
  { documents }: Call,
  { template, einvoice }: PlannedDocument,
  { data }: GuardInput,
): Promise<MailAttachment[]> {
  const made = einvoice && (await makeEinvoice(documents, einvoice, data, false));
  if (!made?.ok) return [];
  return [{ fileName: safeFileName("", template.identifier, "xml"), mimeType: "application/xml", bytes: made.xml }];
}

/** What a rehearsed mail attaches. Its documents are those of a preview. */
export async function makeTestAttachments(call: Call, { resolver, plan, input }: Rehearsed): Promise<MailAttachment[]> {
  if (!plan?.email || !input) return [];
  const made = plan.documents.map(async (document) => [
    await previewPdf(call, resolver, document, input),
    ...(await einvoiceFile(call, document, input)),
  ]);
  const files = (await Promise.all([...made, readAttachments(resolver, plan.email, input)])).flat();
  checkMailSize(files);
  return files;
}
