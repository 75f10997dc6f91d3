import * as z from "zod";
import { vatCategories } from "../../contracts/einvoice.ts";
import { say } from "../../contracts/said.ts";
import { creditNoteTypes, invoiceTypes } from "../rules/code-lists.ts";
import { code, day, decimal, expecting, identifier, listSchemaOf, objectSchemaOf, text } from "./values.ts";

/** UNTDID 1001. */
export const typeCodes = {
  invoice: "380",
  creditNote: "381",
  correctedInvoice: "384",
  partialInvoice: "326",
  prepaymentInvoice: "386",
  selfBilledInvoice: "389",
  partialConstructionInvoice: "875",
  partialFinalConstructionInvoice: "876",
  finalConstructionInvoice: "877",
} as const;

const typesByName = new Map(Object.entries(typeCodes).map(([name, typeCode]) => [name.toUpperCase(), typeCode]));
const type = text
  .transform((name) => typesByName.get(name.replace(/[-_ ]/g, "").toUpperCase()) ?? name)
  .refine(
    (typeCode) => invoiceTypes.has(typeCode) || creditNoteTypes.has(typeCode),
    expecting(say("invoiceType", { value: Object.keys(typeCodes).join(", ") })),
  );

/** The UNTDID 2005 codes of the JSON and UBL, with those of UNTDID 2475 that CII has for them. */
export const ciiTaxPointCodes = new Map([
  ["3", "5"],
  ["35", "29"],
  ["432", "72"],
]);

export const note = objectSchemaOf({ text, subject: code }).partial();
const schemedId = objectSchemaOf({ id: text, scheme: code }).partial();

const period = objectSchemaOf({ start: day, end: day }).partial();
const address = objectSchemaOf({
  street: text,
  street2: text,
  street3: text,
  postcode: text,
  city: text,
  region: text,
  country: code,
}).partial();

const idFields = { id: text, otherIds: z.array(schemedId) };
const payeeFields = { name: text, ...idFields, registrationId: text, registrationScheme: code };
const partyFields = {
  ...payeeFields,
  tradingName: text,
  vatId: identifier,
  taxScheme: text,
  email: text,
  electronicAddress: objectSchemaOf({ scheme: code, id: text }).partial(),
  contact: objectSchemaOf({ name: text, department: text, phone: text, email: text }).partial(),
  address,
};
const seller = objectSchemaOf({ ...partyFields, taxNumber: text, legalInformation: text }).partial();

const account = objectSchemaOf({
  iban: identifier,
  accountNumber: text,
  accountName: text,
  bic: identifier,
  reference: text,
  meansCode: code,
  meansText: text,
}).partial();

const payment = objectSchemaOf({
  ...account.shape,
  otherAccounts: z.array(account),
  terms: text,
  directDebit: objectSchemaOf({
    mandate: text,
    creditorId: identifier,
    payeeCreditorId: identifier,
    iban: identifier,
  }).partial(),
  card: objectSchemaOf({ lastDigits: text, holder: text, networkId: text }).partial(),
}).partial();

const precedingInvoice = objectSchemaOf({ number: text, issueDate: day }).partial();

const supportingDocument = objectSchemaOf({
  id: text,
  description: text,
  url: text,
  fileName: text,
  mimeType: text.transform((value) => value.toLowerCase()),
  content: text.transform((value) => value.replace(/\s/g, "")).pipe(z.base64(expecting(say("base64File")))),
}).partial();

const vat = objectSchemaOf({
  vatCategory: code.pipe(
    z.enum(vatCategories, expecting(say("someVatCategory", { vatCategories: vatCategories.join(", ") }))),
  ),
  vatRate: text.transform((rate) => rate.replace(/%$/, "").trimEnd()).pipe(decimal),
  exemptionReason: text,
  exemptionCode: code,
}).partial();

const adjustment = objectSchemaOf({
  amount: decimal,
  percent: decimal,
  base: decimal,
  reason: text,
  reasonCode: code,
}).partial();
const documentAdjustment = adjustment.extend(vat.shape);

const line = objectSchemaOf({
  name: text,
  id: text,
  description: text,
  note: text,
  sellerItemId: text,
  buyerItemId: text,
  gtin: identifier,
  standardItemId: schemedId,
  itemClassifications: z.array(objectSchemaOf({ id: text, scheme: code, version: text }).partial()),
  itemAttributes: z.array(objectSchemaOf({ name: text, value: text }).partial()),
  originCountry: code,
  invoicedObject: schemedId,
  accountingReference: text,
  orderLine: text,
  period,
  quantity: decimal,
  unit: code,
  price: decimal,
  baseQuantity: decimal,
  baseUnit: code,
  listPrice: decimal,
  priceDiscount: decimal,
  bookedNet: decimal,
})
  .partial()
  .extend({ ...vat.shape, allowances: listSchemaOf(adjustment), charges: listSchemaOf(adjustment) });

const statedVat = vat.extend({ net: decimal, vat: decimal }).partial();

const statedTotals = objectSchemaOf({
  net: decimal,
  vat: decimal,
  gross: decimal,
  due: decimal,
  lineTotal: decimal,
  allowanceTotal: decimal,
  chargeTotal: decimal,
  vatBreakdown: z.array(statedVat),
}).partial();

/** Only the form of each value. What must be present is left to the rules, which have the standard's names for it. */
export const invoiceSchema = objectSchemaOf({
  number: text,
  issueDate: day,
  dueDate: day,
  currency: code,
  buyerReference: text,
  orderReference: text,
  salesOrderReference: text,
  contractReference: text,
  projectReference: text,
  deliveryNoteReference: text,
  receivingAdviceReference: text,
  tenderReference: text,
  accountingReference: text,
  projectLabel: text,
  invoicedObject: schemedId,
  precedingInvoice,
  otherPrecedingInvoices: z.array(precedingInvoice),
  supportingDocuments: z.array(supportingDocument),
  specificationId: text,
  businessProcessId: text,
  taxPointDate: day,
  taxPointCode: code,
  vatCurrency: code,
  vatCurrencyAmount: decimal,
  pricesIncludeVat: z.boolean(expecting(say("trueOrFalse"))),
  payee: objectSchemaOf(payeeFields).partial(),
  taxRepresentative: objectSchemaOf({ name: text, vatId: identifier, address }).partial(),
  $unread: z.array(objectSchemaOf({ path: text, value: text }).partial()),
  $source: text,
  deliveryDate: day,
  period,
  deliverTo: objectSchemaOf({ name: text, ...idFields, address }).partial(),
  prepaid: decimal,
  rounding: decimal,
})
  .partial()
  .extend({
    type: type.default(typeCodes.invoice),
    notes: listSchemaOf(note),
    seller: seller.default({}),
    buyer: objectSchemaOf({ ...partyFields, localTaxId: text })
      .partial()
      .default({}),
    payment: payment.default({}),
    lines: listSchemaOf(line),
    allowances: listSchemaOf(documentAdjustment),
    charges: listSchemaOf(documentAdjustment),
    totals: statedTotals.default({}),
  });

export type Invoice = z.output<typeof invoiceSchema>;
export type InvoiceLine = z.output<typeof line>;
/** A buyer is a party without the fields that only a seller has. */
export type Party = z.output<typeof seller>;
export type PaymentAccount = z.output<typeof account>;
export type SchemedId = z.output<typeof schemedId>;
export type StatedVat = z.output<typeof statedVat>;
export type Address = z.output<typeof address>;
export type InvoicePeriod = z.output<typeof period>;
export type Vat = z.output<typeof vat>;
export type Adjustment = z.output<typeof adjustment>;

export function isCreditNote({ type }: Invoice): boolean {
  return creditNoteTypes.has(type);
}

/** Only reading gives an invoice a `specificationId`. What its sender left out or spelt oddly then stays so. */
export function isFromXml({ specificationId }: { specificationId?: unknown }): boolean {
  return typeof specificationId === "string" && specificationId !== "";
}
