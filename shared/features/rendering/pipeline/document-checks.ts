import type { Warning } from "../../../contracts/documents.ts";
import type { EinvoiceResult } from "../../../contracts/einvoice.ts";
import { safeFileName } from "../../../contracts/file-names.ts";
import { type Said, say } from "../../../contracts/said.ts";
import { isJsonObject, parseJson } from "../../../kernel/json.ts";
import type { Documents } from "../../../ports/documents.ts";
import { readFields, templates, type Version } from "../../configuration/index.ts";
import type { FillInput } from "../fill-context.ts";
import { renderTexts } from "../fill-texts.ts";
import type { Resolver } from "../resolver.ts";
import type { PlannedEinvoice } from "./plan-request.ts";

/** ZUGFeRD is CII inside a PDF. */
export function makeEinvoice(
  documents: Documents,
  { profile, format }: PlannedEinvoice,
  data: string,
  skipValidation: boolean,
): Promise<EinvoiceResult> {
  return documents.createEinvoice({ data, profile, format: format === "zugferd" ? "cii" : format, skipValidation });
}

/** An e-invoice's file is named after its number. */
export function einvoiceFileName(data: string, fallback: string): string {
  const invoice = parseJson(data, "The data");
  return safeFileName(String((isJsonObject(invoice) ? invoice.number : undefined) ?? ""), fallback, "xml");
}

/** The name is empty if the template has no `fileName`. */
export async function fillFileName(
  resolver: Resolver,
  template: Version,
  input: FillInput,
): Promise<{ name: string; warnings: Warning[] }> {
  const { fileName: content } = await readFields(resolver.services, templates, template);
  if (!content) return { name: "", warnings: [] };
  const named = await renderTexts(resolver, { ...input, template }, [
    { kind: "text", name: say("documentName"), content },
  ]);
  return { name: named.texts.join(""), warnings: named.warnings };
}

/** Undefined unless the document has more pages than its template allows. */
export function describeExcess({ identifier, compact }: Version, pages: number): Said | undefined {
  const most = compact.maxPageAmount;
  if (typeof most !== "number" || pages <= most) return undefined;
  return say("excessPages", { number: pages, name: identifier, most });
}
