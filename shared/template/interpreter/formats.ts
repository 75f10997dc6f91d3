import { templateLimits } from "../../contracts/limits.ts";
import { type Said, say, withRemedy } from "../../contracts/said.ts";
import { formatDate, parseDate } from "../values/date-format.ts";
import {
  addToDate,
  dateUnit,
  inZone,
  parseIsoDate,
  printIsoDate,
  unitsBetween,
  type WallTime,
} from "../values/dates.ts";
import { resolveLocale } from "../values/locales.ts";
import { numberFormats, readInLocale } from "../values/number-format.ts";
import { isNumber, printNumber, toDecimal } from "../values/numbers.ts";
import { isBlank, isNothing, readBoolean, textOf } from "../values/value.ts";
import { countedDates, isUnixMilliseconds, readWrittenDate } from "../values/written-dates.ts";
import { type Calculation, numberOperand, warnAboutValue, warnOfMissingOperand } from "./operands.ts";

const DEFAULT_DATE_PATTERN = "dd MMM yyyy";
const NAMED_MONTHS = ["d MMM yyyy", "d. MMM yyyy", "d-MMM-yyyy", "d/MMM/yyyy", "MMM d, yyyy"];
/** In steps: a date's zone, names and pattern take about as long as writing this many pieces of text. */
export const DATE_COST = 80;

export function localeOf(name: unknown, at: Calculation): string {
  if (isBlank(name)) return at.fill.locale;
  const locale = resolveLocale(textOf(name) ?? "");
  if (!locale) warnAboutValue(at, "UNKNOWN_LOCALE", name, say("noLocale"));
  return locale ?? at.fill.locale;
}

function patternOf(value: unknown): string | undefined {
  return textOf(value)?.slice(0, templateLimits.tagLength) || undefined;
}

/** A value that cannot be formatted is printed as it is, with a fault. */
export function numFormat([value, pattern, name, ...switches]: unknown[], at: Calculation): unknown {
  const locale = localeOf(name, at);
  const [inputIsLocal, patternIsLocal] = switches.map((each) => {
    const answer = readBoolean(each);
    if (answer === undefined && !isBlank(each)) warnAboutValue(at, "NOT_A_BOOLEAN", each, say("noBoolean"));
    return answer;
  });
  const separators = patternIsLocal === undefined ? "either" : patternIsLocal ? "local" : "java";
  const format = numberFormats(locale)[separators](patternOf(pattern) ?? "");
  if (!format) {
    const hasCurrency = patternOf(pattern)?.includes("¤");
    warnAboutValue(at, "BAD_PATTERN", pattern, say(hasCurrency ? "noCurrencyPattern" : "noNumberPattern"));
    return value;
  }
  if (typeof value === "number" && isNumber(value)) return format(printNumber(value));
  const isStated = typeof value === "string" && inputIsLocal !== undefined;
  const stated = isStated ? readInLocale(value, inputIsLocal ? locale : "en") : undefined;
  const number = isBlank(value) ? undefined : numberOperand(stated ?? value, at);
  return number ? format(number.toFixed()) : value;
}

/** Why a value is no date. It continues "…, which". */
export function whyNoDate(value: unknown): Said {
  const text = textOf(value)?.trim() ?? "";
  if (/^\d\d?([/-])\d\d?\1\d\d/.test(text)) return withRemedy(say("ambiguousDate"), say("giveDatePattern"));
  if (toDecimal(text)) return withRemedy(say("noDate"), say("giveTimePattern"));
  return say("noUsualDate");
}

function byPattern(text: string, pattern: string, locale: string, timeZone: string): WallTime | undefined {
  const counted = countedDates.get(pattern.toLowerCase());
  if (!counted) return parseDate(text, pattern, locale, timeZone);
  const count = toDecimal(text);
  return count && counted(count.toNumber(), timeZone);
}

export function withNamedMonth(text: string, locale: string, timeZone: string): WallTime | undefined {
  let date: WallTime | undefined;
  for (const pattern of NAMED_MONTHS) date ??= parseDate(text, pattern, locale, timeZone);
  return date;
}

export function readDate(
  value: unknown,
  pattern: string | undefined,
  locale: string,
  at: Calculation,
): WallTime | undefined {
  if (isBlank(value)) return undefined;
  const { timeZone } = at.fill;
  const text = textOf(value)?.trim() ?? "";
  at.fill.spend(DATE_COST + (pattern?.length ?? 0), at.tag);
  // A pattern that spells out the Z of an instant must not hide that it is one.
  const iso = parseIsoDate(text, timeZone);
  let date = iso?.isInstant || !pattern ? iso : (byPattern(text, pattern, locale, timeZone) ?? iso);
  if (!pattern) date ??= isUnixMilliseconds(text) ? inZone(Number(text), timeZone) : readWrittenDate(text, timeZone);
  date ??= withNamedMonth(text, locale, timeZone);
  if (!date) warnAboutValue(at, "NOT_A_DATE", value, pattern ? say("noDateInForm", { pattern }) : whyNoDate(value));
  return date;
}

function writeDate(date: WallTime, pattern: string, locale: string, at: Calculation): string {
  at.fill.spend(pattern.length, at.tag);
  return formatDate(date, pattern, locale);
}

export function dateFormat([value, output, input, locale, inputLocale]: unknown[], at: Calculation): unknown {
  const date = readDate(value, patternOf(input), localeOf(inputLocale ?? locale, at), at);
  return date ? writeDate(date, patternOf(output) ?? DEFAULT_DATE_PATTERN, localeOf(locale, at), at) : value;
}

export function dateAdd(
  [value, amount, unit, output, input, locale, inputLocale]: unknown[],
  at: Calculation,
): unknown {
  const date = readDate(value, patternOf(input), localeOf(inputLocale ?? locale, at), at);
  if (isBlank(value)) warnOfMissingOperand(value, at);
  const count = numberOperand(amount, at)?.trunc().toNumber();
  if (!date || count === undefined) return undefined;
  at.fill.spend(2 * DATE_COST, at.tag);
  const step = dateUnit(textOf(unit) ?? "");
  const moved = step && addToDate(date, count, step);
  if (!moved) {
    warnAboutValue(at, "NOT_A_DATE", `${count} ${textOf(unit)}`, say("noDuration"));
    return undefined;
  }
  const pattern = patternOf(output);
  return pattern ? writeDate(moved, pattern, localeOf(locale, at), at) : printIsoDate(moved);
}

export function dateDiff([from, to, unitName, input, locale]: unknown[], at: Calculation): number | undefined {
  const [start, end] = [from, to].map((value) => {
    if (isBlank(value)) warnOfMissingOperand(value, at);
    return readDate(value, patternOf(input), localeOf(locale, at), at);
  });
  const unit = dateUnit(textOf(unitName) ?? "");
  if (!unit) warnAboutValue(at, "BAD_PATTERN", unitName, say("noUnit"));
  at.fill.spend(4 * DATE_COST, at.tag);
  return start && end && unit && unitsBetween(start, end, unit);
}

const BOOLEAN_WORDS = new Map([
  ["truefalse", ["true", "false"]],
  ["yn", ["Y", "N"]],
  ["ynlc", ["y", "n"]],
  ["yesno", ["Yes", "No"]],
  ["yesnouc", ["YES", "NO"]],
  ["yesnolc", ["yes", "no"]],
  ["tick", ["✓", "✗"]],
  ["checkbox", ["☒", "☐"]],
  // A tick and a cross, bare and boxed, for a tag that is set in the font Wingdings.
  ["wingdings1", ["\uf0fc", "\uf0fb"]],
  ["wingdings2", ["\uf0fe", "\uf0fd"]],
]);

export function booleanFormat([value, ...style]: unknown[], at: Calculation): unknown {
  if (isNothing(value)) return value;
  const words = style.length === 2 ? style : BOOLEAN_WORDS.get(textOf(style[0])?.toLowerCase() ?? "truefalse");
  if (!words)
    warnAboutValue(at, "BAD_PATTERN", style[0], say("noChoice", { choices: [...BOOLEAN_WORDS.keys()].join(", ") }));
  const text = textOf(value)?.trim();
  const answer = [/^(true|t|yes|y|1)$/i, /^(false|f|no|n|0|)$/i].findIndex(
    (form) => text !== undefined && form.test(text),
  );
  if (answer < 0) warnAboutValue(at, "NOT_A_BOOLEAN", value, say("noBoolean"));
  return words && answer >= 0 ? words[answer] : value;
}
