import type { EinvoiceFormat } from "../../contracts/einvoice.ts";
import { say, sentences } from "../../contracts/said.ts";
import { meansCodeOf, namesAccount, paymentKindOf, termsOf } from "../payment.ts";
import { type Address, type Invoice, typeCodes } from "../reading/invoice.ts";
import { compact } from "../reading/values.ts";
import { quotedValue, required, type Violations } from "../violations.ts";

const CASH_DISCOUNT = /^#SKONTO#TAGE=\d+#PROZENT=\d+\.\d\d(?:#BASISBETRAG=-?\d+\.\d\d)?#$/;
const EMAIL = /^[^@\s]+@[^@.\s]+(?:\.[^@.\s]+)+$/;
const IBAN = /^[A-Z]{2}\d\d[A-Z\d]{1,30}$/;
const TYPES = ["326", "380", "381", "384", "389", "875", "876", "877"];
const ABSOLUTE_URL = /^[a-z][a-z\d+.-]+:/i;
const PAYMENT_RULES = { transfer: "BR-DE-23", card: "BR-DE-24", directDebit: "BR-DE-25" };

/** What XRechnung 3 asks for beyond EN 16931, besides the Peppol rules that it adopts. */
export function* xrechnungRules(invoice: Invoice, format: EinvoiceFormat): Violations {
  const { seller, buyer, deliverTo, type } = invoice;
  const aReference = say("buyerReference");
  yield* required("BR-DE-15", "buyerReference", invoice.buyerReference, aReference);
  if (!TYPES.includes(type)) {
    const message = sentences(say("germanTypes", { types: TYPES.join(", "), type }), say("choosePartial"));
    yield { rule: "BR-DE-17", field: "type", message };
  }
  if (type === typeCodes.correctedInvoice) {
    yield* required(
      "BR-DE-26",
      "precedingInvoice",
      invoice.precedingInvoice ?? invoice.otherPrecedingInvoices?.[0],
      say("correctedInvoice"),
    );
  }
  yield* addressRules("BR-DE-3", "BR-DE-4", "seller.address", seller.address);
  yield* addressRules("BR-DE-8", "BR-DE-9", "buyer.address", buyer.address);
  yield* addressRules("BR-DE-10", "BR-DE-11", "deliverTo.address", deliverTo?.address);
  yield* contactRules(invoice);
  yield* paymentRules(invoice, format);
  yield* termsRules(termsOf(invoice) ?? "");
  yield* documentRules(invoice);
}

function* addressRules(cityRule: string, postcodeRule: string, field: string, address?: Address): Violations {
  if (!address) return;
  yield* required(cityRule, `${field}.city`, address.city, say("theCity"));
  yield* required(postcodeRule, `${field}.postcode`, address.postcode, say("thePostcode"));
}

function* contactRules({ seller: { contact } }: Invoice): Violations {
  yield* required("BR-DE-2", "seller.contact", contact, say("someContact"));
  if (!contact) return;
  const { name, phone, email } = contact;
  yield* required("BR-DE-5", "seller.contact.name", name ?? contact.department, say("contactName"));
  yield* required("BR-DE-6", "seller.contact.phone", phone, say("contactPhone"));
  yield* required("BR-DE-7", "seller.contact.email", email, say("contactEmail"));
  if (phone && phone.replace(/\D/g, "").length < 3) {
    yield {
      rule: "BR-DE-27",
      field: "seller.contact.phone",
      message: say("shortPhone", { phone: quotedValue(phone) }),
    };
  }
  if (email && !EMAIL.test(email)) {
    yield {
      rule: "BR-DE-28",
      field: "seller.contact.email",
      message: say("notOneEmail", { email: quotedValue(email) }),
    };
  }
}

function* paymentRules(invoice: Invoice, format: EinvoiceFormat): Violations {
  const { iban, card, otherAccounts = [], directDebit: debit } = invoice.payment;
  // In UBL the creditor id belongs to a party, and alone it is no direct debit.
  const isMere = format === "ubl" && paymentKindOf(invoice) !== "directDebit" && !debit?.mandate && !debit?.iban;
  const directDebit = isMere ? undefined : debit;
  const [means, kind] = [meansCodeOf(invoice), paymentKindOf(invoice)];
  yield* required("BR-DE-1", "payment", means, say("wayToPay"));
  for (const details of ["card", "directDebit"] as const) {
    if (!kind) break;
    const [field, given] = [`payment.${details}`, { card, directDebit }[details]];
    if (kind === details) {
      yield* required(`${PAYMENT_RULES[kind]}-a`, field, given, say("meansDetails", { means: means ?? "" }));
    } else if (given) {
      yield { rule: `${PAYMENT_RULES[kind]}-b`, field, message: say("otherMeans", { means: means ?? "" }) };
    }
  }
  if (kind && kind !== "transfer" && means !== "49" && namesAccount(invoice)) {
    yield {
      rule: `${PAYMENT_RULES[kind]}-b`,
      field: "payment.iban",
      message: say("otherMeans", { means: means ?? "" }),
    };
  }
  if (means === "58") {
    yield* ibanRules("BR-DE-19", "payment.iban", iban);
    for (const [index, other] of otherAccounts.entries()) {
      yield* ibanRules("BR-DE-19", `payment.otherAccounts[${index}].iban`, other.iban);
    }
  }
  if (directDebit) {
    const field = "payment.directDebit";
    yield* required("PEPPOL-EN16931-R061", `${field}.mandate`, directDebit.mandate, say("mandateReference"));
    yield* required(
      "BR-DE-30",
      `${field}.creditorId`,
      directDebit.creditorId ?? directDebit.payeeCreditorId,
      say("sellerCreditorId"),
    );
    yield* required("BR-DE-31", `${field}.iban`, directDebit.iban, say("debitedAccount"));
    if (means === "59") yield* ibanRules("BR-DE-20", `${field}.iban`, directDebit.iban);
  }
}

function* termsRules(terms: string): Violations {
  const coded = terms
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.startsWith("#"));
  const miscoded = coded.find((line) => !CASH_DISCOUNT.test(line));
  if (miscoded) {
    const message = say("miscodedDiscount", { miscoded: quotedValue(miscoded) });
    yield { rule: "BR-DE-18", field: "payment.terms", message };
  } else if (coded.length > 0 && !/^[ \t\r]*\n/.test(terms.split(/#[^\n\r]+#/).at(-1) ?? "")) {
    const message = sentences(say("signsAfterDiscount"), say("moveBeforeDiscount"));
    yield { rule: "BR-DE-18", field: "payment.terms", message };
  }
}

function* ibanRules(rule: string, field: string, iban: string | undefined): Violations {
  if (iban && !isIban(compact(iban)))
    yield { rule, field, message: sentences(say("invalidIban", { iban: quotedValue(iban) }), say("lookForTypo")) };
}

/** ISO 13616: with its first four characters moved to the end and letters as 10 to 35, it leaves 1 modulo 97. */
function isIban(iban: string): boolean {
  if (!IBAN.test(iban)) return false;
  const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((character) => Number.parseInt(character, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

function* documentRules({ supportingDocuments = [] }: Invoice): Violations {
  const names = new Set<string>();
  for (const [index, { fileName, url }] of supportingDocuments.entries()) {
    const field = `supportingDocuments[${index}]`;
    if (fileName && names.has(fileName)) {
      yield {
        rule: "BR-DE-22",
        field: `${field}.fileName`,
        message: say("fileNameTwice", { fileName: quotedValue(fileName) }),
      };
    }
    if (fileName) names.add(fileName);
    if (url && !ABSOLUTE_URL.test(url)) {
      yield {
        rule: "BR-TMP-2",
        field: `${field}.url`,
        message: say("urlWithoutScheme", { url: quotedValue(url) }),
      };
    }
  }
}
