import type { EinvoiceFormat, VatCategory } from "../../contracts/einvoice.ts";
import { say, sentences } from "../../contracts/said.ts";
import type { Invoice } from "../reading/invoice.ts";
import { ratedCategories, type TaxedItem, taxedItems } from "../vat.ts";
import { listed, required, type Violations } from "../violations.ts";
import { exemptions } from "./code-lists.ts";

/** Each category has the same series of rules, and some of them come once for each kind of item. */
const NUMBERS = { breakdown: 1, parties: 2, rate: 5, net: 8, exemption: 10, mixing: 12 };
const SERIES: Partial<Record<VatCategory, string>> = { K: "IC", L: "AF", M: "AG" };
const KIND_OFFSETS = { lines: 0, allowances: 1, charges: 2 };

export function categoryRule(
  category: VatCategory,
  topic: keyof typeof NUMBERS,
  kind: TaxedItem["kind"] = "lines",
): string {
  // Category B has no series of its own, only the rules for every breakdown.
  if (category === "B") return topic === "rate" ? "BR-48" : "BR-CO-17";
  return `BR-${SERIES[category] ?? category}-${String(NUMBERS[topic] + KIND_OFFSETS[kind]).padStart(2, "0")}`;
}

export function* vatRules(invoice: Invoice, format: EinvoiceFormat): Violations {
  const stated = (invoice.totals.vatBreakdown ?? []).map(
    (item, index): TaxedItem => ({ kind: "lines", field: `totals.vatBreakdown[${index}]`, item }),
  );
  const items = taxedItems(invoice);
  const firsts = new Map<VatCategory, TaxedItem>();
  for (const entry of items) {
    const { vatCategory } = entry.item;
    if (vatCategory && !firsts.has(vatCategory)) firsts.set(vatCategory, entry);
    if (vatCategory) yield* itemRules(vatCategory, entry, format);
  }
  for (const entry of stated) {
    if (entry.item.vatCategory) yield* itemRules(entry.item.vatCategory, entry, "ubl");
  }
  for (const [category, first] of firsts) {
    yield* partyRules(invoice, category, categoryRule(category, "parties", first.kind));
    yield* exemptionRules(
      category,
      first,
      [...items, ...stated].filter(({ item }) => item.vatCategory === category),
    );
    if (firsts.has("O") && category !== "O") {
      const message = sentences(say("categoryOAlone"), say("splitInTwo"));
      yield { rule: categoryRule("O", "mixing", first.kind), field: `${first.field}.vatCategory`, message };
    }
  }
  const split = firsts.get("B");
  if (split) yield* splitPaymentRules(invoice, `${split.field}.vatCategory`, firsts.has("S"));
  if (firsts.has("K")) {
    const { deliveryDate, period, deliverTo } = invoice;
    yield* required("BR-IC-11", "deliveryDate", deliveryDate ?? period, say("deliveryDateForK"));
    const country = deliverTo?.address?.country;
    yield* required("BR-IC-12", "deliverTo.address.country", country, say("deliveryCountryForK"));
  }
}

function* splitPaymentRules(invoice: Invoice, field: string, hasStandardRate: boolean): Violations {
  const { seller, buyer, taxRepresentative, deliverTo } = invoice;
  if ([seller, buyer, taxRepresentative, deliverTo].some((party) => (party?.address?.country ?? "IT") !== "IT")) {
    yield { rule: "BR-B-01", field, message: say("splitPayment") };
  }
  if (hasStandardRate) yield { rule: "BR-B-02", field, message: say("categoryBWithS") };
}

function* itemRules(category: VatCategory, { kind, field, item }: TaxedItem, format: EinvoiceFormat): Violations {
  const { vatRate, exemptionCode } = item;
  const isRated = ratedCategories.includes(category);
  // The rules for CII allow a rate of zero in fewer places than those for UBL.
  const canBeZero =
    category !== "S" && (format === "ubl" || category === "B" || (category === "M" && kind === "lines"));
  if (vatRate && (isRated ? vatRate.lt(0) || (vatRate.isZero() && !canBeZero) : !vatRate.isZero())) {
    const message = isRated
      ? sentences(say("needsRate", { category }), say("chooseUnrated"))
      : sentences(say("bearsNoVat", { category }), say("removeRate"));
    yield { rule: categoryRule(category, "rate", kind), field: `${field}.vatRate`, message };
  }
  yield* listed("BR-CL-22", `${field}.exemptionCode`, exemptionCode, exemptions, say("vatexCode"));
}

function* partyRules(
  { seller, buyer, taxRepresentative = {} }: Invoice,
  category: VatCategory,
  rule: string,
): Violations {
  if (category === "B") return;
  if (category === "O") {
    for (const [role, { vatId }] of Object.entries({ seller, buyer, taxRepresentative })) {
      const message = sentences(say("categoryOVatId"), say("removeIt"));
      if (vatId) yield { rule, field: `${role}.vatId`, message };
    }
    return;
  }
  const sellerVatId = seller.vatId ?? taxRepresentative.vatId;
  const reason = say("forCategory", { category });
  if (category === "K" || category === "G") {
    yield* required(rule, "seller.vatId", sellerVatId, say("sellerVatId", { reason }));
  } else {
    yield* required(rule, "seller.vatId", sellerVatId ?? seller.taxNumber, say("sellerTaxId", { reason }));
  }
  if (category === "K") yield* required(rule, "buyer.vatId", buyer.vatId, say("buyerVatId", { reason }));
  if (category === "AE") {
    const id = buyer.vatId ?? buyer.registrationId;
    yield* required(rule, "buyer.vatId", id, say("buyerTaxId", { reason }));
  }
}

function* exemptionRules(category: VatCategory, first: TaxedItem, items: TaxedItem[]): Violations {
  const rule = categoryRule(category, "exemption");
  const exempt = items.find(({ item }) => item.exemptionReason ?? item.exemptionCode);
  if (category === "E") {
    yield* required(rule, `${first.field}.exemptionReason`, exempt, say("exemptionReason"));
  }
  if (exempt && ["S", "Z", "L", "M"].includes(category)) {
    const field = `${exempt.field}.${exempt.item.exemptionReason ? "exemptionReason" : "exemptionCode"}`;
    yield { rule, field, message: sentences(say("noExemption", { category }), say("removeExemption")) };
  }
  const coded = items.filter(({ item }) => item.exemptionCode);
  const other = coded.find(({ item }) => item.exemptionCode !== coded[0]?.item.exemptionCode);
  if (other) {
    const message = sentences(say("oneExemptionCode", { category }), say("othersAsReason"));
    yield { rule: categoryRule(category, "breakdown"), field: `${other.field}.exemptionCode`, message };
  }
}
