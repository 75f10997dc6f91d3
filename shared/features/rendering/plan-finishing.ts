import type { OutputFormat, Warning } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import type { AddedPdf, Finishing, Stationery } from "../../contracts/finishing.ts";
import { finishingLimits } from "../../contracts/limits.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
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

const refusal = (problem: Said, nextStep: Said): ImprimaturError =>
  new ImprimaturError("RENDER_FAILED", problem, nextStep);

async function storedPdf(resolver: Resolver, identifier: string): Promise<AddedPdf> {
  const bytes = await readFile(resolver.services, await requireVersion(resolver, pdfFiles, identifier));
  return { name: say("thePdfFile", { name: identifier }), bytes, isStored: true };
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
  return content ? [{ name: say("conditionOfPdf", { name: pdf.identifier }), content, needsFields: true }] : [];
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

function decodePdf(value: unknown, name: Said): AddedPdf {
  const base64 = typeof value === "string" ? value.replace(/^data:[^,]{0,100};base64,/, "") : "";
  if (/^[\w+/=\s-]+$/.test(base64)) return { name, bytes: Buffer.from(base64, "base64"), isStored: false };
  throw refusal(say("noBase64Pdf", { name }), say("sendBase64"));
}

function readSent(data: string, field: string, optionalFields: readonly string[], warnings: Warning[]): AddedPdf[] {
  const found = valueAtPath(parseJson(data, "The data"), field);
  if (found === undefined && !optionalFields.some((optional) => optional === field || optional === "*")) {
    const problem = sentences(say("noAppendedField", { field }), say("sendNull"));
    warnings.push(newWarning("MISSING_VALUE", problem, { field }));
  }
  if (found === undefined || found === null || found === "") return [];
  if (!Array.isArray(found)) return [decodePdf(found, say("theDataField", { field }))];
  if (found.length <= finishingLimits.sentPdfs)
    return found.map((one, index) => decodePdf(one, say("theDataItem", { field, index })));
  throw refusal(say("manyPdfs", { field, sentPdfs: finishingLimits.sentPdfs }), say("joinPdfs"));
}

async function fillWatermark(
  resolver: Resolver,
  request: FinishingRequest,
  content: string,
  warnings: Warning[],
): Promise<string> {
  const filled = await renderTexts(resolver, request, [{ kind: "text", name: say("theWatermark"), content }]);
  warnings.push(...filled.warnings);
  const text = filled.texts.join("").trim();
  if (text.length <= finishingLimits.watermarkLength) return text;
  throw refusal(say("longWatermark", { watermarkLength: finishingLimits.watermarkLength }), say("shortenIt"));
}

/** No release can let a document out without its password, so a fault is an error here. No message quotes a value. */
async function fillPassword(resolver: Resolver, request: FinishingRequest, content: string): Promise<string> {
  const { template, format, pdfA } = request;
  const subject = say("hasPassword", { name: template.identifier });
  if (format !== "pdf") throw refusal(say("passwordOnlyPdf", { subject }), say("leaveFormatOut"));
  if (pdfA) throw refusal(say("passwordNotPdfA", { subject }), say("leavePdfAOut"));
  const input = { ...request, optionalFields: [] };
  const { texts, warnings } = await renderTexts(resolver, input, [{ kind: "text", name: say("thePassword"), content }]);
  // A reader normalises what is typed (ISO 32000-2, 7.6.4.3.3), so a decomposed ü or a no-break space could never be entered.
  const password = texts.join("").normalize("NFKC").trim();
  if (!password || warnings.some(isFault)) {
    throw refusal(say("passwordMissing", { subject, content }), say("correctData"));
  }
  if (Buffer.byteLength(password) <= finishingLimits.passwordBytes && !/\p{C}/u.test(password)) return password;
  throw refusal(say("passwordTooLong", { subject, passwordBytes: finishingLimits.passwordBytes }), say("correctData"));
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
      { kind: "text", name: say("thePassword"), content: own.passwordFrom ?? "" },
      { kind: "text", name: say("theWatermark"), content: own.watermark || brand.watermark || "" },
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
    const note = say("onlyForPdf", { format: request.format });
    return { finishing: undefined, password, warnings: [newWarning("NOT_FINISHED", note)] };
  }
  // A preview of a ZUGFeRD invoice is no PDF/A, but must have the pages of one.
  const pdfA = request.pdfA === true || own.einvoiceFormat === "zugferd";
  return { finishing: { stationery, appended, watermark, pdfA }, password, warnings };
}
