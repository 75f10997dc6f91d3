import { say } from "../../contracts/said.ts";
import type { ListFunction, SortKey } from "../language/list-calls.ts";
import { compareDates, printIsoDate } from "../values/dates.ts";
import { memoize } from "../values/memoize.ts";
import { isNumber, looksLikeNumber, toDecimal } from "../values/numbers.ts";
import { isBlank, textOf } from "../values/value.ts";
import { looksLikeDate, readWrittenDate } from "../values/written-dates.ts";
import { DATE_COST, readDate, withNamedMonth } from "./formats.ts";
import { affordText, type Calculation, numberOperand, warnAboutValue } from "./operands.ts";

/** Compares two items, given by their positions. */
type Order = (first: number, second: number) => number;

/** In steps: comparing two keys takes about as long as writing this many pieces of text. */
const COMPARISON_COST = 2;

const collators = memoize((locale) => ({
  natural: new Intl.Collator(locale, { numeric: true, sensitivity: "accent" }),
  plain: new Intl.Collator(locale, { sensitivity: "accent" }),
}));

function keyText(value: unknown, at: Calculation): string | undefined {
  const text = textOf(value);
  if (text === undefined) warnAboutValue(at, "NOT_COMPARABLE", value, say("incomparable"));
  else affordText(text.length, at);
  return text;
}

/** One number or date among the keys makes them all so, and a key that then cannot be read is a fault. */
function sortFor(values: unknown[], { fill }: Calculation): ListFunction {
  const given = values.filter((value) => !isBlank(value));
  const texts = given.filter((value) => typeof value === "string");
  if (texts.some(looksLikeDate) || withNamedMonth(texts[0] ?? "", fill.locale, fill.timeZone)) return "sortDate";
  return given.some(isNumber) || given.every(looksLikeNumber) ? "sortNum" : "sort";
}

/** The order of the items that have these keys. Blank keys come last in either direction, unless `NULLS_FIRST`. */
export function orderBy(values: unknown[], { words, pattern }: SortKey, name: ListFunction, at: Calculation): Order {
  const { fill, tag } = at;
  fill.spend(values.length * Math.log2(values.length + 1) * COMPARISON_COST, tag);
  const direction = words.includes("DESC") ? -1 : 1;
  const blanks = words.includes("NULLS_FIRST") ? -1 : 1;
  const by = <Key>(read: (value: unknown) => Key | undefined, compare: (a: Key, b: Key) => number): Order => {
    const keys = values.map((value) => (isBlank(value) ? undefined : read(value)));
    return (first, second) => {
      const [a, b] = [keys[first], keys[second]];
      if (a !== undefined && b !== undefined) return direction * compare(a, b);
      return blanks * (Number(a === undefined) - Number(b === undefined));
    };
  };
  const kind = name === "sort" ? sortFor(values, at) : name;
  if (kind === "sortDate") return by((value) => readDate(value, pattern, fill.locale, at), compareDates);
  if (kind === "sortNum")
    return by(
      (value) => numberOperand(value, at),
      (a, b) => a.comparedTo(b),
    );
  const { compare } = collators(fill.locale)[kind === "sort" ? "natural" : "plain"];
  const byCharacter = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return by((value) => keyText(value, at)?.trim(), words.includes("CASE_SENSITIVE") ? byCharacter : compare);
}

/** Equal for keys of one group. As with `=`, text counts as a number only beside one, so `1.1` and `1.10` stay apart. */
export function identitiesOf(values: unknown[], at: Calculation): string[] {
  const hasNumbers = values.some(isNumber);
  return values.map((value) => {
    const text = isBlank(value) ? "" : (keyText(value, at)?.trim() ?? "");
    if (hasNumbers) return (toDecimal(value) && numberOperand(value, at)?.toFixed()) ?? text;
    if (!looksLikeDate(text)) return text;
    at.fill.spend(DATE_COST, at.tag);
    const date = readWrittenDate(text, at.fill.timeZone);
    return date ? printIsoDate(date) : text;
  });
}
