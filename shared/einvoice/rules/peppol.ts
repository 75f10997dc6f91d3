import type { EinvoiceFormat, InvoiceTotals } from "../../contracts/einvoice.ts";
import { say, sentences } from "../../contracts/said.ts";
import type { CalculatedInvoice } from "../compute-totals.ts";
import { Exact, money, sumOfAmounts } from "../decimals.ts";
import { paymentKindOf } from "../payment.ts";
import { type Invoice, isCreditNote, type Party } from "../reading/invoice.ts";
import { quotedValue, required, type Violations } from "../violations.ts";
import { SLACK } from "./amounts.ts";
import { checkedSchemes } from "./check-digits.ts";
import { xrechnungRules } from "./xrechnung.ts";

const RULE = "PEPPOL-EN16931";
const TYPES =
  "71 80 81 82 83 84 102 218 219 326 331 380 381 382 383 384 386 388 393 395 396 532 553 575 623 780 817 870 875 876 877".split(
    " ",
  );
const GERMAN_TYPES = ["326", "384"];
const PROCESS = /^urn:fdc:peppol\.eu:2017:poacc:billing:\d\d:1\.0$/;
/** The exemption codes that belong to one category, with the rule that says so. */
const EXEMPTIONS = new Map([
  ["VATEX-EU-G", ["G", "P0104"]],
  ["VATEX-EU-O", ["O", "P0105"]],
  ["VATEX-EU-IC", ["K", "P0106"]],
  ["VATEX-EU-AE", ["AE", "P0107"]],
  ["VATEX-EU-D", ["E", "P0108"]],
  ["VATEX-EU-F", ["E", "P0109"]],
  ["VATEX-EU-I", ["E", "P0110"]],
  ["VATEX-EU-J", ["E", "P0111"]],
]);

/** The rules of Peppol that XRechnung adopts. */
export function* sharedPeppolRules(invoice: Invoice, totals: InvoiceTotals | undefined): Violations {
  const { seller, buyer, vatCurrencyAmount } = invoice;
  const reachable = say("electronicAddress");
  yield* required(`${RULE}-R020`, "seller.email", seller.email ?? seller.electronicAddress, reachable);
  yield* required(`${RULE}-R010`, "buyer.email", buyer.email ?? buyer.electronicAddress, reachable);
  if (totals && vatCurrencyAmount?.times(totals.vat).lt(0)) {
    yield { rule: `${RULE}-R055`, field: "vatCurrencyAmount", message: say("signOfVat", { vat: totals.vat }) };
  }
  for (const [index, { price, listPrice, priceDiscount, unit, baseUnit }] of invoice.lines.entries()) {
    if (price && listPrice && priceDiscount && !listPrice.minus(priceDiscount).eq(price)) {
      const message = say("netPriceDiffers", {
        listPrice: listPrice.minus(priceDiscount).toFixed(),
        price: price.toFixed(),
      });
      yield { rule: `${RULE}-R046`, field: `lines[${index}].price`, message };
    }
    if (baseUnit && baseUnit !== unit) {
      yield { rule: `${RULE}-R130`, field: `lines[${index}].baseUnit`, message: say("lineUnit") };
    }
  }
  yield* linePeriodRules(invoice);
}

/** What Peppol BIS Billing 3 asks for besides. Of its national rules, only Germany's are checked. */
export function* peppolRules(
  invoice: Invoice,
  calculation: CalculatedInvoice | undefined,
  format: EinvoiceFormat,
): Violations {
  const { seller, buyer, type, notes, businessProcessId } = invoice;
  const isGerman = seller.address?.country === "DE" && buyer.address?.country === "DE";
  const reference = invoice.buyerReference ?? invoice.orderReference;
  yield* required(`${RULE}-R003`, "buyerReference", reference, say("someReference"));
  if (businessProcessId && !PROCESS.test(businessProcessId)) {
    yield {
      rule: `${RULE}-R007`,
      field: "businessProcessId",
      message: sentences(say("noPeppolProcess"), say("removeIt")),
    };
  }
  if (!TYPES.includes(type)) {
    yield {
      rule: `${RULE}-${isCreditNote(invoice) ? "P0101" : "P0100"}`,
      field: "type",
      message: say("noPeppolType", { type }),
    };
  } else if (GERMAN_TYPES.includes(type) && !isGerman) {
    yield { rule: `${RULE}-P0112`, field: "type", message: say("germanPeppolType", { type }) };
  }
  if (notes.length > 1 && !(isGerman && format === "ubl")) {
    yield { rule: `${RULE}-R002`, field: "notes", message: sentences(say("oneNote"), say("joinNotes")) };
  } else if (format === "cii" && notes[0]?.subject) {
    yield { rule: `${RULE}-R002`, field: "notes[0].subject", message: say("noNoteSubject") };
  }
  for (const role of ["seller", "buyer", "payee"] as const) yield* partyRules(role, invoice[role] ?? {});
  if (calculation) yield* amountRules(calculation);
  // Peppol has the rules of XRechnung for an invoice within Germany, as DE-R-001 and so on.
  if (isGerman) yield* xrechnungRules(invoice, format);
  else if (paymentKindOf(invoice) === "directDebit") {
    yield* required(
      `${RULE}-R061`,
      "payment.directDebit.mandate",
      invoice.payment.directDebit?.mandate,
      say("mandateReference"),
    );
  }
}

function* partyRules(role: string, party: Party): Violations {
  const { email, electronicAddress, otherIds = [], registrationId, registrationScheme } = party;
  if ((email ?? electronicAddress) && !/^\d+$/.test(electronicAddress?.scheme ?? "")) {
    const message = sentences(say("noPeppolMail"), say("givePeppolId"));
    yield { rule: `${RULE}-CL008`, field: `${role}.electronicAddress`, message };
  }
  const ids = [
    { ...electronicAddress, field: "electronicAddress.id" },
    { id: registrationId, scheme: registrationScheme, field: "registrationId" },
    ...otherIds.map((other, index) => ({ ...other, field: `otherIds[${index}].id` })),
  ];
  for (const { id, scheme = "", field } of ids) {
    const check = checkedSchemes.get(scheme);
    if (!id || !check || check.accepts(id)) continue;
    yield {
      rule: check.rule,
      field: `${role}.${field}`,
      message: sentences(say("isNotTerm", { value: quotedValue(id), what: check.name }), say("lookForTypo")),
    };
  }
}

function* amountRules({ invoice, totals }: CalculatedInvoice): Violations {
  for (const [index, { quantity, price, allowances, charges, net }] of totals.lines.entries()) {
    const [less, more] = [allowances, charges].map((items) => sumOfAmounts(items.map(({ amount }) => amount)));
    const expected = new Exact(quantity)
      .times(price)
      .div(invoice.lines[index]?.baseQuantity ?? 1)
      .minus(less ?? 0)
      .plus(more ?? 0);
    if (expected.minus(net).abs().lte(SLACK)) continue;
    const message = say("lineNetDiffers", { expected: money(expected), most: SLACK, net });
    yield { rule: `${RULE}-R120`, field: `lines[${index}].bookedNet`, message };
  }
  for (const { vatCategory, exemptionCode = "" } of totals.vatBreakdown) {
    const [category = vatCategory, rule] = EXEMPTIONS.get(exemptionCode) ?? [];
    if (category === vatCategory) continue;
    const message = say("exemptionOfOther", { exemptionCode, category, vatCategory });
    yield { rule: `${RULE}-${rule}`, field: "lines", message };
  }
}

function* linePeriodRules({ period: { start, end } = {}, lines }: Invoice): Violations {
  const message = say("linePeriod");
  for (const [index, { period }] of lines.entries()) {
    const field = `lines[${index}].period`;
    if (start && period?.start && period.start < start) {
      yield { rule: "PEPPOL-EN16931-R110", field: `${field}.start`, message };
    }
    if (end && period?.end && period.end > end) yield { rule: "PEPPOL-EN16931-R111", field: `${field}.end`, message };
  }
}
