import type { EinvoiceOptions, EinvoiceProfile, EinvoiceResult, InvoiceTotals } from "../contracts/einvoice.ts";
import { say, sentences } from "../contracts/said.ts";
import { type CalculatedInvoice, calculateInvoice } from "./compute-totals.ts";
import { conformsTo, profileOf } from "./profiles.ts";
import { fromXml } from "./reading/from-xml.ts";
import { type Invoice, isCreditNote } from "./reading/invoice.ts";
import { readInvoice } from "./reading/read-invoice.ts";
import { totalRules } from "./rules/amounts.ts";
import { calculationRules } from "./rules/calculation.ts";
import { en16931Rules } from "./rules/en16931.ts";
import { peppolRules, sharedPeppolRules } from "./rules/peppol.ts";
import { xrechnungRules } from "./rules/xrechnung.ts";
import { statedTerms } from "./stated-terms.ts";
import { cii, ublCreditNote, ublInvoice } from "./syntax/syntaxes.ts";
import { writeXml } from "./syntax/write-xml.ts";
import { firstViolations, quotedValue, type Violations, violationError } from "./violations.ts";

/** The XML of an invoice given as JSON, or the rules that it breaks. Only what is not one JSON object throws. */
export function createEinvoice(json: string | Uint8Array, options: EinvoiceOptions): EinvoiceResult {
  const { invoice, malformed, misspelt } = readInvoice(json);
  if (!invoice) return { ok: false, violations: firstViolations(misspelt, malformed) };

  const incalculable = firstViolations(calculationRules(invoice));
  const calculation = incalculable.length === 0 ? calculateInvoice(invoice) : undefined;
  const source = unchangedSource(invoice, options);
  const violations = options.skipValidation
    ? incalculable
    : firstViolations(
        misspelt,
        incalculable,
        profileRules(invoice, calculation, options),
        source ? [] : unreadRules(invoice),
      );
  if (!calculation || violations.length > 0) return { ok: false, violations };
  const syntax = options.format === "cii" ? cii : isCreditNote(invoice) ? ublCreditNote : ublInvoice;
  return { ok: true, xml: source ?? writeXml(statedTerms(calculation, options), syntax), totals: calculation.totals };
}

function* profileRules(
  invoice: Invoice,
  calculation: CalculatedInvoice | undefined,
  options: EinvoiceOptions,
): Violations {
  const { profile, format } = options;
  yield* en16931Rules(invoice, format);
  if (calculation) yield* totalRules(invoice, calculation, options);
  if (profile !== "en16931") yield* sharedPeppolRules(invoice, calculation?.totals);
  if (profile === "xrechnung") yield* xrechnungRules(invoice, format);
  if (profile === "peppol") yield* peppolRules(invoice, calculation, format);
}

function* unreadRules({ $unread = [] }: Invoice): Violations {
  for (const [index, { path, value = "" }] of $unread.entries()) {
    const message = sentences(say("wouldBeLost", { value: quotedValue(value), path: path ?? "" }), say("acceptLoss"));
    yield { rule: "UNREAD", field: `$unread[${index}]`, message };
  }
}

/** The XML that the invoice was read from, if it is of the kind asked for and the data still says what it says. */
function unchangedSource(
  { $source, ...invoice }: Invoice,
  { profile, format }: EinvoiceOptions,
): Uint8Array | undefined {
  if (!$source) return undefined;
  const xml = new Uint8Array(Buffer.from($source, "base64"));
  const read = fromXml(xml);
  if (read.format !== format || !conformsTo(profile, read.specificationId)) return undefined;
  const original = readInvoice(JSON.stringify(read.terms)).invoice;
  return JSON.stringify(original) === JSON.stringify(invoice) ? xml : undefined;
}

/** The totals alone, for a template. Throws if they cannot be computed, or might miss a misspelt field. */
export function invoiceTotals(
  json: string | Uint8Array,
  { skipValidation = false }: Pick<EinvoiceOptions, "skipValidation"> = {},
): InvoiceTotals {
  const { invoice, malformed, misspelt } = readInvoice(json);
  const violations = firstViolations(skipValidation ? [] : misspelt, invoice ? calculationRules(invoice) : malformed);
  if (!invoice || violations.length > 0) throw violationError(violations);
  return calculateInvoice(invoice).totals;
}

/** The profile that the invoice had as XML, or else plain EN 16931. */
export function profileOfData(json: string): EinvoiceProfile {
  return profileOf(readInvoice(json).invoice?.specificationId);
}
