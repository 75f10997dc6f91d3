import type { EinvoiceFormat } from "../../contracts/einvoice.ts";
import { say, sentences } from "../../contracts/said.ts";
import { meansCodeOf, paymentKindOf } from "../payment.ts";
import {
  ciiTaxPointCodes,
  type Invoice,
  type InvoiceLine,
  type InvoicePeriod,
  type SchemedId,
} from "../reading/invoice.ts";
import { listed, required, type Violations } from "../violations.ts";
import { amountRules } from "./amounts.ts";
import {
  attachmentTypes,
  classificationSchemes,
  countries,
  currencies,
  noteSubjects,
  objectSchemes,
  paymentMeans,
  units,
} from "./code-lists.ts";
import { A_COUNTRY, idRules, partiesRules } from "./parties.ts";
import { vatRules } from "./vat.ts";

const A_CURRENCY = say("currencyCode");
const A_UNIT = say("unitCode");
/** BR-51: the first six and the last four. */
const CARD_DIGITS = 10;

export function* en16931Rules(invoice: Invoice, format: EinvoiceFormat): Violations {
  const { currency } = invoice;
  yield* required("BR-02", "number", invoice.number, say("invoiceNumber"));
  yield* required("BR-03", "issueDate", invoice.issueDate, say("issueDate"));
  yield* required("BR-05", "currency", currency, say("theCurrency"));
  yield* listed("BR-CL-04", "currency", currency, currencies, A_CURRENCY);
  yield* periodRules("BR-29", "period", invoice.period);
  for (const [index, { subject, text }] of invoice.notes.entries()) {
    if (subject) yield* required("BR-CL-08", `notes[${index}].text`, text, say("noteText"));
    yield* listed("BR-CL-08", `notes[${index}].subject`, subject, noteSubjects, say("subjectCode"));
  }
  yield* taxPointRules(invoice);
  yield* referenceRules(invoice);
  yield* partiesRules(invoice, format);
  yield* paymentRules(invoice, format);
  for (const [index, line] of invoice.lines.entries()) yield* lineRules(`lines[${index}]`, line, format);
  yield* amountRules(invoice);
  yield* vatRules(invoice, format);
}

function* taxPointRules({ taxPointDate, taxPointCode, currency, vatCurrency, vatCurrencyAmount }: Invoice): Violations {
  const aCode = say("taxPointCodes");
  yield* listed("BR-CL-06", "taxPointCode", taxPointCode, new Set(ciiTaxPointCodes.keys()), aCode);
  if (taxPointDate && taxPointCode) {
    yield { rule: "BR-CO-03", field: "taxPointCode", message: say("oneTaxPoint") };
  }
  if (!vatCurrency && !vatCurrencyAmount) return;
  yield* required("BR-53", "vatCurrency", vatCurrency, say("vatCurrency"));
  yield* listed("BR-CL-05", "vatCurrency", vatCurrency, currencies, A_CURRENCY);
  if (vatCurrency === currency) {
    yield { rule: "BR-53", field: "vatCurrency", message: sentences(say("ownCurrency"), say("removeIt")) };
  } else yield* required("BR-53", "vatCurrencyAmount", vatCurrencyAmount, say("vatInCurrency"));
}

function* referenceRules(invoice: Invoice): Violations {
  const { precedingInvoice, otherPrecedingInvoices = [], supportingDocuments = [] } = invoice;
  const aNumber = say("earlierNumber");
  if (precedingInvoice) yield* required("BR-55", "precedingInvoice.number", precedingInvoice.number, aNumber);
  for (const [index, { number }] of otherPrecedingInvoices.entries()) {
    yield* required("BR-55", `otherPrecedingInvoices[${index}].number`, number, aNumber);
  }
  yield* objectRules("invoicedObject", invoice.invoicedObject);
  for (const [index, { id, content, mimeType, fileName }] of supportingDocuments.entries()) {
    const field = `supportingDocuments[${index}]`;
    yield* required("BR-52", `${field}.id`, id, say("documentId"));
    if (!content && !mimeType && !fileName) continue;
    yield* required("BR-52", `${field}.content`, content, say("fileOrUrl"));
    yield* required("UBL-DT-07", `${field}.fileName`, fileName, say("attachedName"));
    yield* required("UBL-DT-06", `${field}.mimeType`, mimeType, say("attachedType"));
    yield* listed("BR-CL-24", `${field}.mimeType`, mimeType, attachmentTypes, say("allowedFileType"));
  }
}

function* objectRules(field: string, object: SchemedId | undefined): Violations {
  if (!object) return;
  yield* required("BR-52", `${field}.id`, object.id, say("objectId"));
  yield* listed("BR-CL-07", `${field}.scheme`, object.scheme, objectSchemes, say("objectScheme"));
}

function* paymentRules(invoice: Invoice, format: EinvoiceFormat): Violations {
  const { meansCode, iban, accountNumber, card, otherAccounts = [] } = invoice.payment;
  const anAccount = say("payeeAccount");
  yield* listed("BR-CL-16", "payment.meansCode", meansCode, paymentMeans, say("meansCode"));
  if (paymentKindOf(invoice) === "transfer" || otherAccounts.length > 0) {
    yield* required("BR-61", "payment.iban", iban ?? accountNumber, anAccount);
  }
  if (card && (!card.lastDigits || card.lastDigits.length > CARD_DIGITS)) {
    yield { rule: "BR-51", field: "payment.card.lastDigits", message: say("lastCardDigits") };
  }
  const { creditorId, payeeCreditorId } = invoice.payment.directDebit ?? {};
  if (payeeCreditorId && (creditorId || !invoice.payee)) {
    const message = say("oneCreditorId");
    yield { rule: "UBL-SR-29", field: "payment.directDebit.payeeCreditorId", message };
  }
  const shared = { ...invoice.payment, meansCode: meansCodeOf(invoice) };
  const rules = {
    meansCode: format === "ubl" ? "UBL-SR-47" : "CII-SR-467",
    meansText: format === "ubl" ? "UBL-SR-46" : "CII-SR-468",
    reference: "UBL-SR-44",
  };
  for (const [index, other] of otherAccounts.entries()) {
    const field = `payment.otherAccounts[${index}]`;
    yield* required("BR-61", `${field}.iban`, other.iban ?? other.accountNumber, anAccount);
    for (const name of ["meansCode", "meansText", "reference"] as const) {
      shared[name] ??= other[name];
      if (!other[name] || other[name] === shared[name]) continue;
      yield { rule: rules[name], field: `${field}.${name}`, message: say("accountsShare", { name }) };
    }
  }
}

function* lineRules(field: string, line: InvoiceLine, format: EinvoiceFormat): Violations {
  const { unit, standardItemId, itemClassifications = [], itemAttributes = [] } = line;
  yield* required("BR-25", `${field}.name`, line.name, say("itemName"));
  yield* required("BR-23", `${field}.unit`, unit, A_UNIT);
  yield* listed("BR-CL-23", `${field}.unit`, unit, units, A_UNIT);
  yield* listed("BR-CL-23", `${field}.baseUnit`, line.baseUnit, units, A_UNIT);
  const negative = sentences(say("negativePrice"), say("negateQuantity"));
  if (line.price?.lt(0)) yield { rule: "BR-27", field: `${field}.price`, message: negative };
  if (line.listPrice?.lt(0)) yield { rule: "BR-28", field: `${field}.listPrice`, message: negative };
  yield* periodRules("BR-30", `${field}.period`, line.period);
  yield* objectRules(`${field}.invoicedObject`, line.invoicedObject);
  yield* listed("BR-CL-15", `${field}.originCountry`, line.originCountry, countries[format], A_COUNTRY);
  if (standardItemId && line.gtin) {
    yield {
      rule: "BR-64",
      field: `${field}.gtin`,
      message: sentences(say("oneStandardId"), say("gtinOrId")),
    };
  }
  if (standardItemId) {
    yield* required("BR-64", `${field}.standardItemId.scheme`, standardItemId.scheme, say("idScheme"));
    yield* idRules("BR-CL-21", `${field}.standardItemId`, standardItemId);
  }
  for (const [index, { id, scheme }] of itemClassifications.entries()) {
    const [place, aScheme] = [`${field}.itemClassifications[${index}]`, say("classScheme")];
    yield* required("BR-65", `${place}.id`, id, say("classCode"));
    yield* required("BR-65", `${place}.scheme`, scheme, aScheme);
    yield* listed("BR-CL-13", `${place}.scheme`, scheme, classificationSchemes, aScheme);
  }
  for (const [index, { name, value }] of itemAttributes.entries()) {
    yield* required("BR-54", `${field}.itemAttributes[${index}].name`, name, say("attributeName"));
    yield* required("BR-54", `${field}.itemAttributes[${index}].value`, value, say("attributeValue"));
  }
}

function* periodRules(rule: string, field: string, { start, end }: InvoicePeriod = {}): Violations {
  if (start && end && end < start)
    yield { rule, field: `${field}.end`, message: say("endBeforeStart", { end, start }) };
}
