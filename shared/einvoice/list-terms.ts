import * as z from "zod";
import type { ListField } from "../contracts/lists.ts";
import { invoiceSchema, note } from "./reading/invoice.ts";
import { day, decimal } from "./reading/values.ts";

function kindOf(schema: z.core.$ZodType, path: string): ListField["kind"] {
  if (/\.(?:vatRate|percent)$/.test(path)) return "percent";
  if (schema instanceof z.ZodBoolean) return "boolean";
  return schema === decimal ? "number" : schema === day ? "date" : "text";
}

function termsIn(schema: z.core.$ZodType, path: string): ListField[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return termsIn(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) {
    // A note may be bare text, and a single one needs no list.
    const bare = schema.element === note ? [path, `${path}[]`].flatMap((one) => termsIn(z.string(), one)) : [];
    return [...bare, ...termsIn(schema.element, `${path}[]`)];
  }
  if (schema instanceof z.ZodObject) {
    return Object.entries<z.core.$ZodType>(schema.shape)
      .filter(([name]) => !name.startsWith("$"))
      .flatMap(([name, inner]) => termsIn(inner, path ? `${path}.${name}` : name));
  }
  const kind = kindOf(schema, path);
  return [{ path, kind, isPrinted: false, hasPattern: false, isOptional: true, isInvoiceTerm: true }];
}

/** The single values of an invoice, for matching them with the columns of a list. The rules say which are required. */
export const listInvoiceTerms = (): ListField[] => termsIn(invoiceSchema, "");
