import { LosslessNumber } from "lossless-json";
import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { einvoiceLimits } from "../../contracts/limits.ts";
import { say, sentences } from "../../contracts/said.ts";
import { parseData } from "../../template/index.ts";
import { withInheritedVat } from "../vat.ts";
import { type BrokenRule, quotedValue } from "../violations.ts";
import { type Invoice, invoiceSchema, isFromXml, note } from "./invoice.ts";
import { splitSubject } from "./notes.ts";
import { isMisspellingOf } from "./spelling.ts";
import { compact, describeIssue, identifier } from "./values.ts";

/** XML 1.0, section 2.2, has no way to write these. */
const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export interface InvoiceReading {
  /** Undefined if any value is malformed. */
  invoice: Invoice | undefined;
  malformed: BrokenRule[];
  misspelt: BrokenRule[];
}

interface Picking {
  misspelt: BrokenRule[];
  keepsSpelling: boolean;
}

export function readInvoice(json: string | Uint8Array): InvoiceReading {
  const data = parseData(json);
  if (!isObject(data)) {
    throw new ImprimaturError("INVALID_INPUT", say("notOneInvoice"), say("giveOneObject"));
  }
  if (Array.isArray(data.lines) && data.lines.length > einvoiceLimits.lines) {
    const message = say("manyLines", { count: data.lines.length, lines: einvoiceLimits.lines });
    throw new ImprimaturError("LIMIT_EXCEEDED", message, say("splitInvoice"));
  }
  const misspelt: BrokenRule[] = [];
  const { data: invoice, error } = invoiceSchema.safeParse(
    pick(data, invoiceSchema, [], { misspelt, keepsSpelling: isFromXml(data) }) ?? {},
    { reportInput: true },
  );
  const malformed = (error?.issues ?? []).map((issue) => ({
    rule: "FORMAT",
    field: z.core.toDotPath(issue.path),
    message: describeIssue(issue),
  }));
  return { invoice: invoice && withInheritedVat(invoice), malformed, misspelt };
}

/** The invoice's own part of a template's data: no other fields, nothing blank, and numbers as their digits. */
function pick(value: unknown, schema: z.core.$ZodType, path: PropertyKey[], picking: Picking): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    return pick(value, schema.unwrap(), path, picking);
  }
  if (value === null || value === undefined) return undefined;
  if (schema instanceof z.ZodArray) {
    const items = [value].flat().map((item, index) => pick(item, schema.element, [...path, index], picking));
    // A blank line keeps its place, so that the rules name it and those after it by their true index.
    if (schema.element !== note && Array.isArray(value)) return items.map((item) => item ?? {});
    return items.filter((item) => item !== undefined);
  }
  if (schema === note && !isObject(value)) {
    const text = pick(value, z.string(), path, picking);
    return typeof text === "string" ? splitSubject(text) : text;
  }
  if (typeof value === "number" || value instanceof LosslessNumber) return String(value);
  if (typeof value === "string") {
    const text = value.replace(NOT_IN_XML, " ").trim();
    return (schema === identifier && !picking.keepsSpelling ? compact(text) : text) || undefined;
  }
  if (!(schema instanceof z.ZodObject && isObject(value))) return value;

  picking.misspelt.push(...misspellings(value, Object.keys(schema.shape), path));
  const entries = Object.entries<z.core.$ZodType>(schema.shape)
    .map(([field, inner]) => [field, pick(value[field], inner, [...path, field], picking)])
    .filter(([, picked]) => picked !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function misspellings(value: Record<string, unknown>, fields: string[], path: PropertyKey[]): BrokenRule[] {
  const foreign = Object.keys(value).filter((key) => !fields.includes(key));
  return fields
    .filter((field) => !Object.hasOwn(value, field))
    .flatMap((field) => {
      const key = foreign.find((candidate) => isMisspellingOf(field, candidate));
      if (key === undefined) return [];
      const message = sentences(say("misspeltTerm", { key: quotedValue(key), field }), say("renameTerm", { field }));
      return { rule: "SPELLING", field: z.core.toDotPath([...path, key]), message };
    });
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);
}
