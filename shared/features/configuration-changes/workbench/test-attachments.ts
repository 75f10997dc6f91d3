import { describeViolation } from "../../../contracts/einvoice.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { safeFileName } from "../../../contracts/file-names.ts";
import { pdfType } from "../../../contracts/files.ts";
import { joined, say } from "../../../contracts/said.ts";
import { isJsonObject, parseJson } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import { objectOrArray } from "../../../kernel/tools/json-schema.ts";
import type { MailAttachment } from "../../../ports/mail.ts";
import {
  checkMailSize,
  einvoiceFileName,
  fillFileName,
  type GuardInput,
  makeEinvoice,
  type PlannedDocument,
  type Rehearsed,
  type Resolver,
  readAttachments,
} from "../../rendering/index.ts";
import { awaitRendering, outcomeOf } from "../test-renderings/load-rendering.ts";
import { readRenderingPart } from "../test-renderings/records.ts";
import { startRendering } from "../test-renderings/start-rendering.ts";

/** Production sends nothing while an e-invoice breaks a rule. */
async function makeXml(
  { documents }: Call,
  { einvoice }: PlannedDocument,
  data: string,
): Promise<Uint8Array | undefined> {
  if (!einvoice) return undefined;
  const made = await makeEinvoice(documents, einvoice, data, false);
  if (made.ok) return made.xml;
  throw new ImprimaturError("RENDER_FAILED", joined(made.violations.map(describeViolation), "\n"), say("correctData"));
}

async function makePdf(
  call: Call,
  resolver: Resolver,
  { template }: PlannedDocument,
  input: GuardInput,
  zugferdXml: Uint8Array | undefined,
): Promise<MailAttachment> {
  const { subTenant, brandIdentifier } = resolver.setting;
  const data = objectOrArray.parse(parseJson(input.data, "The mapped data"));
  // A mapping may have dropped `$vars`, which in production is no part of the data.
  const testData =
    isJsonObject(data) && Object.keys(input.vars ?? {}).length > 0 ? { ...data, $vars: input.vars } : data;
  const order = { template, subTenant, brandIdentifier, testData, mapped: true, now: input.now };
  const { id } = await startRendering(call, { ...order, asSent: { zugferdXml } });
  const rendering = await awaitRendering(call, id);
  const [error] = outcomeOf(rendering).errors;
  if (error) throw ImprimaturError.from(error);
  const { name } = await fillFileName(resolver, template, input);
  const bytes = await readRenderingPart(call, rendering, "pdf");
  return { fileName: safeFileName(name, template.identifier, "pdf"), mimeType: pdfType, bytes };
}

/** What a rehearsed mail attaches, made as in production and in its order. */
export async function makeTestAttachments(call: Call, { resolver, plan, input }: Rehearsed): Promise<MailAttachment[]> {
  if (!plan?.email || !input) return [];
  const made = plan.documents.map(async (document): Promise<MailAttachment[]> => {
    const xml = await makeXml(call, document, input.data);
    const isInside = document.einvoice?.format === "zugferd";
    const pdf = await makePdf(call, resolver, document, input, isInside ? xml : undefined);
    if (!xml || isInside) return [pdf];
    const fileName = einvoiceFileName(input.data, document.template.identifier);
    return [{ fileName, mimeType: "application/xml", bytes: xml }, pdf];
  });
  const files = (await Promise.all([...made, readAttachments(resolver, plan.email, input)])).flat();
  checkMailSize(files);
  return files;
}
