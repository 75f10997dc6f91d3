import { type Said, saidIn, say, type Worded } from "./said.ts";

export const einvoiceProfiles = ["en16931", "xrechnung", "peppol"] as const;
export type EinvoiceProfile = (typeof einvoiceProfiles)[number];

export const einvoiceFormats = ["cii", "ubl"] as const;
export type EinvoiceFormat = (typeof einvoiceFormats)[number];

export const vatCategories = ["S", "Z", "E", "AE", "K", "G", "O", "L", "M", "B"] as const;
export type VatCategory = (typeof vatCategories)[number];

export interface EinvoiceOptions {
  profile: EinvoiceProfile;
  format: EinvoiceFormat;
  /** Write the XML although it breaks rules. Data from which no totals follow is still refused. */
  skipValidation?: boolean | undefined;
}

export interface Violation extends Worded {
  /** The standard's id, such as `BR-DE-15`, or `FORMAT` or `SPELLING` for data that is not written as expected. */
  rule: string;
  /** The place in the JSON, such as `lines[0].vatRate`. */
  field: string;
}

export function describeViolation(violation: Violation): Said {
  return say("violation", { rule: violation.rule, field: violation.field, message: saidIn(violation) });
}

/** A value of an XML invoice that the JSON has no place for. */
export interface Unread {
  path: string;
  value: string;
}

export interface EinvoiceReading {
  /** The invoice as JSON text. */
  data: string;
  profile: EinvoiceProfile;
  unread: Unread[];
}

export type EinvoiceResult =
  { ok: true; xml: Uint8Array; totals: InvoiceTotals } | { ok: false; violations: Violation[] };

/** What a template reads as `$invoice`. Every number is text, with the digits that the XML has. */
export interface InvoiceTotals {
  /** UNTDID 1001. */
  typeCode: string;
  notes: { text: string; subject?: string | undefined }[];
  lines: LineTotal[];
  allowances: AdjustmentTotal[];
  charges: AdjustmentTotal[];
  vatBreakdown: VatTotal[];
  lineTotal: string;
  allowanceTotal: string;
  chargeTotal: string;
  net: string;
  vat: string;
  gross: string;
  prepaid: string;
  rounding: string;
  due: string;
}

export interface Taxed {
  vatCategory: VatCategory;
  vatRate: string;
}

/** It also has the other fields of its line in the data. */
export interface LineTotal extends Taxed {
  id: string;
  name?: string | undefined;
  description?: string | undefined;
  quantity: string;
  unit?: string | undefined;
  price: string;
  baseQuantity?: string | undefined;
  listPrice?: string | undefined;
  priceDiscount?: string | undefined;
  /** These two are there if the data's prices include VAT. */
  priceWithVat?: string | undefined;
  gross?: string | undefined;
  allowances: AdjustmentTotal[];
  charges: AdjustmentTotal[];
  net: string;
}

/** An allowance or a charge. It has a `base` if it has a `percent`. */
export interface AdjustmentTotal extends Taxed {
  reason?: string | undefined;
  reasonCode?: string | undefined;
  percent?: string | undefined;
  base?: string | undefined;
  amount: string;
}

export interface VatTotal extends Taxed {
  exemptionReason?: string | undefined;
  exemptionCode?: string | undefined;
  net: string;
  vat: string;
}
