import type { Data, Debtor } from "swissqrbill/types";
import { isQRReference, isSCORReferenceValid } from "swissqrbill/utils";
import { say } from "../../contracts/said.ts";
import { abridge } from "../language/tag.ts";
import { toDecimal } from "../values/numbers.ts";
import { isBlank, isRecord, member, textOf } from "../values/value.ts";
import { Undrawable } from "./picture.ts";

/** What the Swiss Implementation Guidelines for the QR-bill allow in a text: Latin letters and the euro sign. */
const ALLOWED = /^[ -~\u00a0-\u017f\u0218-\u021b€]*$/;

/** The payment that a value describes. A code that might pay the wrong account or sum is never made. */
export function readSwissBill(bill: unknown): Data {
  if (!isRecord(bill)) throw new Undrawable(say("noBill"));
  const optional = (path: string): string | undefined => {
    const text = textOf(path.split(".").reduce<unknown>(member, bill))?.normalize().replace(/\s+/g, " ").trim();
    if (text && !ALLOWED.test(text)) throw new Undrawable(say("billCharacters", { field: path }));
    return text || undefined;
  };
  const required = (path: string): string => {
    const text = optional(path);
    if (!text) throw new Undrawable(say("billLacks", { field: path }));
    return text;
  };
  const party = (name: string): Debtor => ({
    name: required(`${name}.name`),
    address: optional(`${name}.address`) ?? "",
    buildingNumber: optional(`${name}.buildingNumber`),
    zip: required(`${name}.zip`),
    city: required(`${name}.city`),
    country: required(`${name}.country`),
  });

  const currency = required("currency").toUpperCase();
  if (currency !== "CHF" && currency !== "EUR") throw new Undrawable(say("billCurrency"));
  const reference = optional("reference")?.replaceAll(" ", "").toUpperCase();
  if (reference && !isQRReference(reference) && !isSCORReferenceValid(reference))
    throw new Undrawable(say("billReference", { value: abridge(reference) }));
  return {
    creditor: { ...party("creditor"), account: required("creditor.account").toUpperCase() },
    debtor: isBlank(bill.debtor) ? undefined : party("debtor"),
    currency,
    // Only `null` leaves the amount to the payer, so that a misspelt name does not.
    amount: bill.amount === null ? undefined : amountOf(required("amount")),
    reference,
    message: optional("message"),
    additionalInformation: optional("additionalInformation"),
  };
}

function amountOf(text: string): number {
  const amount = toDecimal(text)?.toDecimalPlaces(2);
  if (!amount?.gte(0)) throw new Undrawable(say("badAmount", { value: abridge(text) }));
  return amount.toNumber();
}
