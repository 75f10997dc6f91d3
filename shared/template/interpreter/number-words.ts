import type { Decimal } from "decimal.js";
import * as german from "n2words/de-DE";
import * as british from "n2words/en-GB";
import * as american from "n2words/en-US";
import { say, withRemedy } from "../../contracts/said.ts";
import { englishOrdinal } from "../../docx/index.ts";
import { isBlank } from "../values/value.ts";
import { localeOf } from "./formats.ts";
import { type Calculation, numberOperand, warnAboutValue } from "./operands.ts";

/** In steps: spelling a number takes about as long as writing this many pieces of text. */
const SPELLING_COST = 40;
/** The names of larger numbers differ from one dictionary to the next. */
const MOST_DIGITS = 18;

type Spelling = (number: Decimal, locale: string) => string | undefined;

/** A value that cannot be spelled is printed as it is, with a fault. `only` is the one locale of a spelling. */
function spelled(spell: Spelling, only?: string): (args: unknown[], at: Calculation) => unknown {
  return ([value, name], at) => {
    const number = isBlank(value) ? undefined : numberOperand(value, at);
    if (!number) return value;
    at.fill.spend(SPELLING_COST, at.tag);
    const locale = only ?? localeOf(name, at);
    if (!/^(?:en|de)\b/.test(locale)) {
      warnAboutValue(at, "UNKNOWN_LOCALE", name ?? locale, withRemedy(say("noNumberWords"), say("useEnglishOrGerman")));
      return value;
    }
    const text = number.e < MOST_DIGITS && number.dp() <= MOST_DIGITS ? spell(number, locale) : undefined;
    if (text === undefined) warnAboutValue(at, "NOT_A_NUMBER", value, say("unwritable"));
    return text ?? value;
  };
}

const isGerman = (locale: string): boolean => locale.startsWith("de");

export const numToText = spelled((number, locale) => {
  if (!isGerman(locale)) return (locale === "en-US" ? american : british).toCardinal(number.toFixed());
  const words = german.toCardinal(number.toFixed()).replace(" komma ", " Komma ");
  return /-(?:CH|LI)$/.test(locale) ? words.replaceAll("ß", "ss") : words;
});

export const numToDollars = spelled((number) => american.toCurrency(number.toFixed(2)), "en-US");

export const ordinal = spelled((number, locale) => {
  if (!number.isInt()) return undefined;
  return isGerman(locale) ? `${number.toFixed()}.` : englishOrdinal(number.toFixed());
});
