import type { EinvoiceFormat } from "../../contracts/einvoice.ts";
import { say, sentences } from "../../contracts/said.ts";
import type { Address, Invoice, Party, SchemedId } from "../reading/invoice.ts";
import { listed, quotedValue, required, type Violations } from "../violations.ts";
import { addressSchemes, countries, idSchemes } from "./code-lists.ts";

const PARTY_RULES = {
  seller: { name: "BR-06", address: "BR-08", country: "BR-09", scheme: "BR-62" },
  buyer: { name: "BR-07", address: "BR-10", country: "BR-11", scheme: "BR-63" },
  taxRepresentative: { name: "BR-18", address: "BR-19", country: "BR-20", scheme: "" },
};
/** Only the seller can have several ids. */
const ONE_ID = { buyer: "UBL-SR-16", payee: "UBL-SR-20", deliverTo: "CII-SR-449" };
export const A_COUNTRY = say("countryCode");
const AN_ID_SCHEME = say("partyScheme");

export function* partiesRules(invoice: Invoice, format: EinvoiceFormat): Violations {
  const { seller, payee, taxRepresentative, deliverTo } = invoice;
  yield* partyRules("seller", seller, format);
  const sellerId = seller.vatId ?? seller.registrationId ?? seller.id ?? seller.otherIds?.[0];
  yield* required("BR-CO-26", "seller.vatId", sellerId, say("sellerIdentity"));
  yield* partyRules("buyer", invoice.buyer, format);
  if (payee) yield* payeeRules(payee, seller, format);
  if (taxRepresentative) {
    yield* partyRules("taxRepresentative", taxRepresentative, format);
    yield* required("BR-56", "taxRepresentative.vatId", taxRepresentative.vatId, say("representativeVatId"));
  }
  if (deliverTo?.address) yield* countryRules("BR-57", "deliverTo.address", deliverTo.address, format);
  for (const role of ["seller", "buyer", "payee", "deliverTo"] as const) {
    const { id, otherIds = [], registrationScheme }: Party = invoice[role] ?? {};
    for (const [index, other] of otherIds.entries()) {
      yield* idRules(role === "deliverTo" ? "BR-CL-26" : "BR-CL-10", `${role}.otherIds[${index}]`, other);
    }
    yield* listed("BR-CL-11", `${role}.registrationScheme`, registrationScheme, idSchemes, AN_ID_SCHEME);
    if (role !== "seller" && otherIds.length > (id ? 0 : 1)) {
      yield {
        rule: ONE_ID[role],
        field: `${role}.otherIds`,
        message: sentences(say("oneIdInAll"), say("onlySellerSeveral")),
      };
    }
  }
}

export function* idRules(rule: string, field: string, { id, scheme }: SchemedId): Violations {
  yield* required(rule, `${field}.id`, id, say("theId"));
  yield* listed(rule, `${field}.scheme`, scheme, idSchemes, AN_ID_SCHEME);
}

function* partyRules(role: keyof typeof PARTY_RULES, party: Party, format: EinvoiceFormat): Violations {
  const { name, address, vatId, electronicAddress } = party;
  const rules = PARTY_RULES[role];
  yield* required(rules.name, `${role}.name`, name, say("partyName", { role }));
  yield* required(rules.address, `${role}.address`, address, say("partyAddress", { role }));
  if (address) yield* countryRules(rules.country, `${role}.address`, address, format);
  // Greek VAT ids begin with EL.
  if (vatId && !vatId.startsWith("EL") && !countries[format].has(vatId.slice(0, 2))) {
    const message = say("vatIdCountry", { vatId: quotedValue(vatId) });
    yield { rule: "BR-CO-09", field: `${role}.vatId`, message };
  }
  if (party.taxScheme?.toUpperCase() === "VAT") {
    yield { rule: "UBL-SR-12", field: `${role}.taxScheme`, message: say("moveVatId") };
  }
  if (electronicAddress) {
    const [field, { scheme, id }] = [`${role}.electronicAddress`, electronicAddress];
    const aScheme = say("addressScheme");
    yield* required(rules.scheme, `${field}.id`, id, say("schemeAddress"));
    yield* required(rules.scheme, `${field}.scheme`, scheme, aScheme);
    yield* listed("BR-CL-25", `${field}.scheme`, scheme, addressSchemes, aScheme);
  }
}

/** The two syntaxes' rules compare different ids. */
function* payeeRules(payee: Party, seller: Party, format: EinvoiceFormat): Violations {
  yield* required("BR-17", "payee.name", payee.name, say("payeeName"));
  const marks = ({ name, tradingName, id, otherIds = [], registrationId }: Party): (string | undefined)[] =>
    format === "ubl"
      ? [name, tradingName, id, ...otherIds.map((other) => other.id)]
      : [name, id, registrationId && `registered as ${registrationId}`];
  const sellers = new Set(marks(seller));
  if (marks(payee).some((mark) => mark && sellers.has(mark))) {
    yield {
      rule: "BR-17",
      field: "payee",
      message: sentences(say("payeeIsSeller"), say("removePayee")),
    };
  }
}

function* countryRules(rule: string, field: string, { country }: Address, format: EinvoiceFormat): Violations {
  yield* required(rule, `${field}.country`, country, A_COUNTRY);
  yield* listed("BR-CL-14", `${field}.country`, country, countries[format], A_COUNTRY);
}
