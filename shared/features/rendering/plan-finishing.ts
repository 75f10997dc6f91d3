import type { OutputFormat, Warning } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import type { AddedPdf, Finishing, Stationery } from "../../contracts/finishing.ts";
import { finishingLimits } from "../../contracts/limits.ts";
import { isFault, newWarning } from "../../contracts/warnings.ts";
import { parseJson, valueAtPath } from "../../kernel/json.ts";
import type { Condition, NamedText } from "../../ports/documents.ts";
import {
  brands,
  type FinishingFields,
  pdfFiles,
  readFields,
  readFile,
  templates,
  type Version,
} from "../configuration/index.ts";
import { renderTexts, type TextInput, testConditions } from "./fill-texts.ts";
import { type Resolver, requireVersion } from "./resolver.ts";

interface FinishingRequest extends TextInput {
  template: Version;
  format: OutputFormat;
  pdfA?: boolean | undefined;
}

export interface FinishingPlan {
  /** Undefined if the converted file is finished as it is. */
  finishing: Finishing | undefined;
  password: string | undefined;
  warnings: Warning[];
}

const refusal = (problem: string, nextStep: string): ImprimaturError =>
  new ImprimaturError("RENDER_FAILED", problem, nextStep);

async function storedPdf(resolver: Resolver, identifier: string): Promise<AddedPdf> {
  const bytes = await readFile(resolver.services, await requireVersion(resolver, pdfFiles, identifier));
  return { name: `The PDF file ${identifier}`, bytes, isStored: true };
}

async function stationeryOf(resolver: Resolver, fields: FinishingFields): Promise<Stationery | undefined> {
  const { stationery, followingStationery, stationeryOnFirstPageOnly } = fields;
  if (!stationery) return undefined;
  const first = await storedPdf(resolver, stationery);
  if (stationeryOnFirstPageOnly) return { first, following: "none" };
  return { first, following: followingStationery ? await storedPdf(resolver, followingStationery) : undefined };
}

async function conditionsOf({ services }: Resolver, pdf: Version): Promise<Condition[]> {
  const content = (await readFields(services, pdfFiles, pdf)).condition?.trim();
  return content ? [{ name: `the condition of the PDF file ${pdf.identifier}`, content, needsFields: true }] : [];
}

/** A condition that cannot be worked out is a fault, so the document is held. */
async function chooseStored(
  resolver: Resolver,
  request: FinishingRequest,
  identifiers: string[],
  warnings: Warning[],
): Promise<AddedPdf[]> {
  const chosen: AddedPdf[] = [];
  for (const identifier of new Set(identifiers)) {
    const conditions = await conditionsOf(resolver, await requireVersion(resolver, pdfFiles, identifier));
    const tested = await testConditions(resolver, request, conditions);
    warnings.push(...tested.warnings);
    if (tested.holds.every(Boolean)) chosen.push(await storedPdf(resolver, identifier));
  }
  return chosen;
}

function decodePdf(value: unknown, name: string): AddedPdf {
  const base64 = typeof value === "string" ? value.replace(/^data:[^,]{0,100};base64,/, "") : "";
  if (/^[\w+/=\s-]+$/.test(base64)) return { name, bytes: Buffer.from(base64, "base64"), isStored: false };
  throw refusal(`${name} is not a PDF in Base64.`, "Send the file's content as Base64 text, or null for none.");
}

function readSent(data: string, field: string, optionalFields: readonly string[], warnings: Warning[]): AddedPdf[] {
  const found = valueAtPath(parseJson(data, "The data"), field);
  if (found === undefined && !optionalFields.some((optional) => optional === field || optional === "*")) {
    const problem = `The data has no field "${field}", from which PDFs are appended. Send null where there are none.`;
    warnings.push(newWarning("MISSING_VALUE", problem, { field }));
  }
  if (found === undefined || found === null || found === "") return [];
  if (!Array.isArray(found)) return [decodePdf(found, `The field ${field}`)];
  if (found.length <= finishingLimits.sentPdfs)
    return found.map((one, index) => decodePdf(one, `The field ${field}[${index}]`));
  throw refusal(`The field ${field} has more than ${finishingLimits.sentPdfs} PDFs.`, "Join some of them.");
}

async function fillWatermark(
  resolver: Resolver,
  request: FinishingRequest,
  content: string,
  warnings: Warning[],
): Promise<string> {
  const filled = await renderTexts(resolver, request, [{ kind: "text", name: "the watermark", content }]);
  warnings.push(...filled.warnings);
  const text = filled.texts.join("").trim();
  if (text.length <= finishingLimits.watermarkLength) return text;
  throw refusal(`The watermark has more than ${finishingLimits.watermarkLength} characters.`, "Shorten it.");
}

/** No release can let a document out without its password, so a fault is an error here. No message quotes a value. */
async function fillPassword(resolver: Resolver, request: FinishingRequest, content: string): Promise<string> {
  const { template, format, pdfA } = request;
  const subject = `The template ${template.identifier} has a password`;
  if (format !== "pdf") throw refusal(`${subject}, which only a PDF can carry.`, "Leave format out.");
  if (pdfA) throw refusal(`${subject}, and PDF/A may not be encrypted.`, "Leave pdfA out.");
  const input = { ...request, optionalFields: [] };
  const { texts, warnings } = await renderTexts(resolver, input, [{ kind: "text", name: "the passwordFrom", content }]);
  // A reader normalises what is typed (ISO 32000-2, 7.6.4.3.3), so a decomposed ü or a no-break space could never be entered.
  const password = texts.join("").normalize("NFKC").trim();
  if (!password || warnings.some(isFault)) {
    throw refusal(`${subject}, and the data gives none for ${content}.`, "Correct the data.");
  }
  if (Buffer.byteLength(password) <= finishingLimits.passwordBytes && !/\p{C}/u.test(password)) return password;
  throw refusal(
    `${subject}, which must be one line of at most ${finishingLimits.passwordBytes} bytes.`,
    "Correct the data.",
  );
}

/** The texts and conditions with which the finishing of a template reads the data. */
export async function finishingSources(
  resolver: Resolver,
  template: Version,
): Promise<{ texts: (NamedText & { kind: "text" })[]; conditions: Condition[] }> {
  const own = await readFields(resolver.services, templates, template);
  const brand = await readFields(resolver.services, brands, await resolver.brand());
  const appended = [...(own.appendedPdfs ?? []), ...(brand.appendedPdfs ?? [])].map(async (identifier) => {
    const pdf = await resolver.find(pdfFiles, identifier);
    return pdf ? conditionsOf(resolver, pdf) : [];
  });
  return {
    texts: [
      { kind: "text", name: "the passwordFrom", content: own.passwordFrom ?? "" },
      { kind: "text", name: "the watermark", content: own.watermark || brand.watermark || "" },
    ],
    conditions: (await Promise.all(appended)).flat(),
  };
}

/** A template's stationery and watermark take the place of its brand's. The appended PDFs of both count. */
export async function planFinishing(resolver: Resolver, request: FinishingRequest): Promise<FinishingPlan> {
  const { services } = resolver;
  const [own, brand] = await Promise.all([
    readFields(services, templates, request.template),
    resolver.brand().then((version) => readFields(services, brands, version)),
  ]);
  const password = own.passwordFrom?.trim() ? await fillPassword(resolver, request, own.passwordFrom) : undefined;
  const paper = own.stationery || own.brandLayoutDisabled ? own : brand;
  const mark = own.watermark || brand.watermark;
  const warnings: Warning[] = [];

  const stationery = await stationeryOf(resolver, paper);
  const appended = [
    ...(own.appendFrom ? readSent(request.data, own.appendFrom, own.optionalFields ?? [], warnings) : []),
    ...(await chooseStored(resolver, request, [...(own.appendedPdfs ?? []), ...(brand.appendedPdfs ?? [])], warnings)),
  ];
  const watermark = mark ? await fillWatermark(resolver, request, mark, warnings) : "";
  if (!stationery && appended.length === 0 && !watermark) return { finishing: undefined, password, warnings };
  if (request.format !== "pdf") {
    const note = `Stationery, appended PDFs and a watermark are for PDFs, so this ${request.format} file lacks them.`;
    return { finishing: undefined, password, warnings: [newWarning("NOT_FINISHED", note)] };
  }
  // A preview of a ZUGFeRD invoice is no PDF/A, but must have the pages of one.
  const pdfA = request.pdfA === true || own.einvoiceFormat === "zugferd";
  return { finishing: { stationery, appended, watermark, pdfA }, password, warnings };
}
