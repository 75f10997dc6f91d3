import { hasRightCheckDigits, isValidIban, withoutSpaces } from "../../contracts/iban.ts";
import type { GiroCodeSettings } from "../../contracts/resources.ts";
import { say } from "../../contracts/said.ts";
import { abridge } from "../language/tag.ts";
import { toDecimal } from "../values/numbers.ts";
import { Undrawable } from "./picture.ts";

/** The European Payments Council's guideline EPC069-12 sets these. */
const MOST = { name: 70, reference: 140, bytes: 331, euros: "999999999.99" };

/** What a banking app reads as a SEPA credit transfer. A code that might pay the wrong account or sum is never made. */
export function giroCodeText(read: (field: keyof GiroCodeSettings) => string): string {
  // A line break in a value would shift every later field.
  const line = (field: keyof GiroCodeSettings): string => read(field).replace(/\s+/g, " ").trim();
  const [name, iban, bic, reference] = [
    line("name"),
    withoutSpaces(line("iban")),
    withoutSpaces(line("bic")),
    line("reference"),
  ];
  if (!name) throw new Undrawable(say("noPayee"));
  if (!isValidIban(iban)) throw new Undrawable(say("badIban", { value: abridge(iban) }));
  if (bic && !/^[A-Z\d]{4}[A-Z]{2}[A-Z\d]{2}(?:[A-Z\d]{3})?$/.test(bic))
    throw new Undrawable(say("badBic", { value: abridge(bic) }));
  if ([...reference].length > MOST.reference) throw new Undrawable(say("longReference", { number: MOST.reference }));

  // An ISO 11649 creditor reference has a line of its own.
  const isStructured =
    /^RF\d\d[A-Z\d]{1,21}$/.test(withoutSpaces(reference)) && hasRightCheckDigits(withoutSpaces(reference));
  const remittance = isStructured ? [withoutSpaces(reference)] : ["", reference];
  const payee = [...name].slice(0, MOST.name).join("");
  const text = ["BCD", "002", "1", "SCT", bic, payee, iban, amountOf(line("amount")), "", ...remittance]
    .join("\n")
    .trimEnd();
  if (Buffer.byteLength(text) > MOST.bytes) throw new Undrawable(say("giroCodeFull", { number: MOST.bytes }));
  return text;
}

/** The payment for a person to read. The account stays as it was typed, so that it matches the edit that typed it. */
export function giroCodeInWords(read: (field: keyof GiroCodeSettings) => string): string {
  const amount = amountOf(read("amount").trim()).replace("EUR", "EUR ");
  return [amount, read("iban"), read("bic"), read("name"), read("reference")].filter(Boolean).join(" · ");
}

/** Without an amount, the payer types one. */
function amountOf(text: string): string {
  if (!text) return "";
  const euros = toDecimal(text)?.toDecimalPlaces(2);
  if (!euros?.gt(0) || euros.gt(MOST.euros))
    throw new Undrawable(say("badGiroAmount", { value: abridge(text), most: MOST.euros }));
  return `EUR${euros.toFixed(2)}`;
}
