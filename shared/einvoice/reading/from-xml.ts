import { getEncoding } from "encoding-sniffer/sniffer";
import type { EinvoiceFormat, Unread } from "../../contracts/einvoice.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { einvoiceLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import { implied } from "../stated-terms.ts";
import { parseInvoice } from "../syntax/parse-invoice.ts";
import { readXml } from "../syntax/read-xml.ts";
import { type Terms, termsIn } from "../syntax/rows.ts";
import { ciiTaxPointCodes, typeCodes } from "./invoice.ts";
import { splitSubject } from "./notes.ts";

export interface XmlInvoice {
  /** The JSON of the invoice. */
  terms: Terms;
  specificationId: string | undefined;
  format: EinvoiceFormat;
  unread: Unread[];
}

const IBAN_FORM = /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/;

export function fromXml(xml: Uint8Array): XmlInvoice {
  const { root, syntax } = parseInvoice(decode(xml));
  const { terms, unread } = readXml(root, syntax);
  const { format } = syntax;
  shorten(terms, format);
  if (unread.length > 0) terms.$unread = unread.map(({ path, value }) => ({ path, value }));
  const specificationId = typeof terms.specificationId === "string" ? terms.specificationId : undefined;
  return { terms, specificationId, format, unread };
}

function decode(xml: Uint8Array): string {
  if (xml.length > einvoiceLimits.xmlBytes) {
    const message = say("largeXml", { size: formatBytes(einvoiceLimits.xmlBytes) });
    throw new ImprimaturError("LIMIT_EXCEEDED", message, say("linkDocuments"));
  }
  const encoding = getEncoding(xml, { defaultEncoding: "UTF-8" });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(xml).trimStart();
  } catch {
    throw new ImprimaturError("INVALID_INPUT", say("xmlEncoding", { encoding }), say("saveXmlAsUtf8"));
  }
}

/** The reverse of `statedTerms`: it gives terms the form that people write, and drops what writing adds again. */
function shorten(invoice: Terms, format: EinvoiceFormat): void {
  invoice.type = Object.entries(typeCodes).find(([, code]) => code === invoice.type)?.[0] ?? invoice.type;
  dropIf(invoice, "projectLabel", implied.projectLabel);
  if (format === "cii") {
    invoice.taxPointCode =
      [...ciiTaxPointCodes].find(([, code]) => code === invoice.taxPointCode)?.[0] ?? invoice.taxPointCode;
  } else {
    if (invoice.salesOrderReference) dropIf(invoice, "orderReference", implied.orderReference);
    for (const note of termsIn(invoice.notes)) Object.assign(note, splitSubject(String(note.text)));
  }
  for (const party of [invoice.seller, invoice.buyer].flatMap(termsIn)) {
    dropIf(party, "taxScheme", implied.taxScheme);
    inline(party, "electronicAddress", implied.emailScheme, "email");
  }
  for (const line of termsIn(invoice.lines)) {
    dropIf(line, "baseUnit", line.unit);
    inline(line, "standardItemId", implied.gtinScheme, "gtin");
  }
  for (const payment of termsIn(invoice.payment)) shortenPayment(payment, format);
}

function shortenPayment(payment: Terms, format: EinvoiceFormat): void {
  const others = termsIn(payment.otherAccounts);
  for (const account of [payment, ...others]) {
    if (format === "cii" || !IBAN_FORM.test(String(account.accountNumber))) continue;
    account.iban = account.accountNumber;
    delete account.accountNumber;
  }
  for (const other of others) {
    dropIf(other, "meansCode", payment.meansCode);
    dropIf(other, "reference", payment.reference);
  }
  for (const card of termsIn(payment.card)) dropIf(card, "networkId", implied.networkId);
}

function dropIf(terms: Terms, field: string, value: Terms[string]): void {
  if (terms[field] === value) delete terms[field];
}

function inline(terms: Terms, field: string, scheme: string, shortField: string): void {
  const [schemed] = termsIn(terms[field]);
  if (schemed?.scheme !== scheme) return;
  terms[shortField] = schemed.id;
  delete terms[field];
}
