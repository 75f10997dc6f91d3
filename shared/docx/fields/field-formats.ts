import { Decimal } from "decimal.js";
import { DateTime } from "luxon";
import { say } from "../../contracts/said.ts";
import { readWrittenNumber } from "../../contracts/written-numbers.ts";
import { formatPicture } from "../conversion/date-picture.ts";
import { formatCount } from "../model/count-formats.ts";
import { Unevaluable } from "./field-code.ts";
import { spellNumber } from "./spelled-formats.ts";

export function decimalMarkIn(language: string | undefined): "." | "," {
  return (0.5).toLocaleString(Intl.NumberFormat.supportedLocalesOf(language ?? [])[0] ?? "en").includes(",")
    ? ","
    : ".";
}

/** An amount as a page shows it, and the numeric picture that would show it so. */
export interface Amount {
  value: Decimal;
  picture: string;
}

const AMOUNT = /^([-−(]?)([^\d\s.,(−-]{0,4}\s?)([-−]?[\d.,][\d.,'’\s]*?)(\s?[^\d\s.,)]{0,4})\)?$/u;

/** Reads a number with its currency or unit. The text's language decides what `1,234` is. */
export function readAmount(text: string, mark: "." | ","): Amount | undefined {
  const [, sign, before = "", written = "", after = ""] = AMOUNT.exec(text.trim()) ?? [];
  if (/^\p{L}$|\p{Ll}{3}/u.test(before)) return undefined;
  const { digits, problem } = readWrittenNumber(written, mark);
  const read = problem === "ambiguous" ? written.replace(/[.,]/, "").replace("−", "-") : digits;
  if (read === undefined) return undefined;
  const decimals = read.split(".")[1]?.length ?? 0;
  const ownMark = decimals > 0 ? written.charAt(written.length - decimals - 1) : mark;
  const group = /\d([.,'’\s])\d{3}/.exec(decimals > 0 ? written.slice(0, -decimals - 1) : written)?.[1];
  const whole = group || before || after ? `#${group ?? (ownMark === "." ? "," : ".")}##0` : "0";
  const picture = `${before && `'${before}'`}${whole}${decimals > 0 ? ownMark + "0".repeat(decimals) : ""}${after && `'${after}'`}`;
  return { value: new Decimal(read).times(sign ? -1 : 1), picture };
}

/** Applies a numeric picture such as `#,##0.00;(#,##0.00)` (ECMA-376-1, 17.16.4.2). */
export function formatAmount(value: Decimal, picture: string, usualMark: "." | ","): string {
  const [positive = "", negative, zero] = picture.split(";");
  const section = (value.isZero() ? zero : value.isNegative() ? negative : undefined) ?? positive;
  const [, before, digits = "", after = ""] =
    /^((?:'[^']*'|[^'#0])*?)([.,]?[#0](?:[#0.,’\s]*[#0])?)(.*)$/s.exec(section) ?? [];
  const plain = (text: string): string => text.replaceAll("'", "");
  if (before === undefined) return plain(section);

  // Word takes its marks from the computer. Here the last mark begins the decimals, unless three digits follow it.
  const [, last, tail = ""] = /([.,])([#0]*)$/.exec(digits) ?? [];
  const hasBoth = digits.includes(".") && digits.includes(",");
  const mark = last && (hasBoth || tail.length !== 3 || (last === usualMark && tail !== "##0")) ? last : undefined;
  const wholePicture = mark ? digits.slice(0, -tail.length - 1) : digits;
  const rounded = value.abs().toFixed(mark ? tail.length : 0, Decimal.ROUND_HALF_UP);
  const [whole = "", fraction = ""] = rounded.split(".");
  const decimals = fraction.replace(/0+$/, "").padEnd(tail.lastIndexOf("0") + 1, "0");
  const grouped = whole
    .padStart(wholePicture.replace(/[^0]/g, "").length, "0")
    .replace(/\B(?=(\d{3})+$)/g, /[^#0]/.exec(wholePicture)?.[0] ?? "");
  const isNegative = value.isNegative() && negative === undefined && /[1-9]/.test(rounded);
  const [, sign, prefix = ""] = /^([-+]?)(.*)$/s.exec(before) ?? [];
  const shownSign = isNegative ? "-" : sign === "+" || negative !== undefined ? (sign ?? "") : "";
  return `${shownSign}${plain(prefix)}${grouped}${mark && decimals ? mark + decimals : ""}${plain(after)}`;
}

const LETTER_CASES = new Map<string, (text: string) => string>([
  ["upper", (text) => text.toUpperCase()],
  ["lower", (text) => text.toLowerCase()],
  ["firstcap", (text) => text.replace(/\p{L}/u, (letter) => letter.toUpperCase())],
  ["caps", (text) => text.replace(/(?<![\p{L}'’])\p{L}/gu, (letter) => letter.toUpperCase())],
  ["mergeformat", (text) => text],
  ["mergeformatinet", (text) => text],
  ["charformat", (text) => text],
]);
const COUNT_FORMATS = new Map([
  ["arabic", "decimal"],
  ["arabicdash", "numberInDash"],
  ["roman", "Roman"],
  ["alphabetic", "Letter"],
]);

/** Text without a digit, such as "on request", is no date and stays as it is. */
function formatDay(text: string, picture: string, language: string | undefined): string {
  if (!/\d/.test(text)) return text;
  const options = {
    zone: "UTC",
    setZone: true,
    locale: Intl.DateTimeFormat.supportedLocalesOf(language ?? [])[0] ?? "en",
  };
  const iso = /^\d{4}-\d\d-\d\d/.test(text.trim()) && DateTime.fromISO(text.trim(), options);
  const day = iso || DateTime.fromFormat(text.trim(), "d.M.yyyy", options);
  if (!day.isValid) throw new Unevaluable(say("formatsNoDate", { value: text.slice(0, 40) }));
  return formatPicture(picture, day);
}

/** Applies the switches that any field may have (ECMA-376-1, 17.16.4). */
export function applySwitches(
  result: string | Decimal,
  switches: [string, string][],
  language: string | undefined,
): string {
  const mark = decimalMarkIn(language);
  const numberIn = (value: string | Decimal): Decimal | undefined =>
    typeof value === "string" ? readAmount(value, mark)?.value : value;
  const textOf = (value: string | Decimal): string =>
    typeof value === "string" ? value : value.toDecimalPlaces(2).toFixed().replace(".", mark);
  let shown = result;
  for (const [letter, argument] of switches) {
    const number = numberIn(shown);
    if (letter === "#" && number) shown = formatAmount(number, argument, mark);
    if (letter === "@") shown = formatDay(textOf(shown), argument, language);
    if (letter !== "*") continue;
    const letterCase = LETTER_CASES.get(argument.toLowerCase());
    if (letterCase && /format/i.test(argument)) continue;
    const kind = COUNT_FORMATS.get(argument.toLowerCase()) ?? "";
    const format = /^[RL]/.test(kind) ? `${/^[A-Z]/.test(argument) ? "upper" : "lower"}${kind}` : kind;
    const write = (value: Decimal): string | undefined =>
      format ? formatCount(value.round().toNumber(), format) : spellNumber(value, argument.toLowerCase(), language);
    const next = letterCase ? letterCase(textOf(shown)) : number && write(number);
    if (next === undefined) throw new Unevaluable(say("unknownFormat", { format: argument }));
    shown = next;
  }
  return textOf(shown);
}
