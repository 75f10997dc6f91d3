import type { ImprimaturError } from "../contracts/errors.ts";
import { type Said, say } from "../contracts/said.ts";
import { readWrittenNumber } from "../contracts/written-numbers.ts";
import { quoted, unreadable } from "./sheet.ts";

export type DecimalMark = "." | ",";
export type DateOrder = "dayFirst" | "monthFirst";

/** A date whose parts could stand in either order. With dots, the day is first wherever they are used. */
export const SLASHED_DATE = /^(\d\d?)([/-])(\d\d?)\2(\d{4})(?:,? +(\d\d?):(\d\d)(:\d\d)?(?:\s*([AP])M)?)?$/i;
const CURRENCY = /^([-+−]?)\s*(?:\p{Sc}|EUR|USD|GBP|CHF)\s*|\s*(?:\p{Sc}|EUR|USD|GBP|CHF)$/u;

/** Without its currency, and with the minus that accountants and SAP write as brackets or at the end. */
export function bareNumber(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/^\((.+)\)$/, "-$1")
    .replace(CURRENCY, "$1")
    .replace(/^([\d.,' ]+)-$/, "-$1");
}

/** What all values that give something away agree on. Undefined if none does, and `mixed` if they disagree. */
function agreed<Habit>(
  texts: Iterable<string>,
  habitOf: (text: string) => Habit | undefined,
): Habit | "mixed" | undefined {
  let found: Habit | undefined;
  for (const text of texts) {
    const habit = habitOf(text) ?? found;
    if (found !== undefined && habit !== found) return "mixed";
    found = habit;
  }
  return found;
}

/** Whether the number could be meant with a decimal mark or with one for thousands, as 1.234 can. */
export function hasTwoReadings(text: string): boolean {
  return readWrittenNumber(text, ".").problem === "ambiguous" || readWrittenNumber(text, ",").problem === "ambiguous";
}

export function decimalMarkOf(texts: Iterable<string>): DecimalMark | "mixed" | undefined {
  return agreed(texts, (written): DecimalMark | undefined => {
    const text = bareNumber(written);
    const mark = /[.,](?=\d+$)/.exec(text)?.[0];
    const { digits } = readWrittenNumber(text);
    if (!mark || digits === undefined || hasTwoReadings(text)) return undefined;
    return (mark === ",") === digits.includes(".") ? "," : ".";
  });
}

export function dateOrderOf(texts: Iterable<string>): DateOrder | "mixed" | undefined {
  return agreed(texts, (text): DateOrder | undefined => {
    const [, first, , second] = SLASHED_DATE.exec(text) ?? [];
    return Number(first) > 12 ? "dayFirst" : Number(second) > 12 ? "monthFirst" : undefined;
  });
}

export function conventionsOf(locale: string): { mark: DecimalMark; order: DateOrder | undefined } {
  let known: string[] = [];
  try {
    known = Intl.NumberFormat.supportedLocalesOf(locale);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  if (known.length === 0) throw unreadable(say("unknownListLocale", { what: quoted(locale) }), say("nameLocale"));
  const parts = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  const order = parts.indexOf("day") < parts.indexOf("month") ? "dayFirst" : "monthFirst";
  return {
    mark: (0.5).toLocaleString(locale).includes(",") ? "," : ".",
    // English is written with either order, so only a region decides.
    order: locale.toLowerCase() === "en" ? undefined : order,
  };
}

export function ambiguous(row: number, header: string, text: string, readings: Said): ImprimaturError {
  return unreadable(
    say("ambiguousCell", { row, text: quoted(text), header: quoted(header), readings }),
    say("sayListLocale"),
  );
}
