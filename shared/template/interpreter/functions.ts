import type { Decimal } from "decimal.js";
import { templateLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { romanNumeral } from "../../docx/index.ts";
import type { Expression } from "../language/expression.ts";
import type { ListFunction } from "../language/list-calls.ts";
import type { FunctionName } from "../language/signatures.ts";
import { power } from "../values/numbers.ts";
import { areEqual, isBlank, isRecord, isTrue, textOf } from "../values/value.ts";
import { textOperand } from "./arithmetic.ts";
import { booleanFormat, dateAdd, dateDiff, dateFormat, numFormat } from "./formats.ts";
import { numToDollars, numToText, ordinal } from "./number-words.ts";
import { affordText, boundedNumber, type Calculation, numberOperand, warnAboutValue } from "./operands.ts";

type TemplateFunction = (args: unknown[], at: Calculation) => unknown;

/** In steps: a power takes about as long as writing this many pieces of text. */
const POWER_COST = 15_000;

/** These test their arguments or calculate with them, so an absent one is no absent printed field. */
export const showsNoArgument: ReadonlySet<FunctionName> = new Set([
  "isBlank",
  "isEmpty",
  "round",
  "abs",
  "ceil",
  "floor",
  "min",
  "max",
  "pow",
  "dateAdd",
  "dateDiff",
]);

/** Evaluates an argument. `mayShow` is false where the function is there to deal with its absence. */
type ReadArgument = (source: Expression | undefined, mayShow: boolean) => unknown;

/** These choose one of their arguments. The others are not evaluated, so nothing in them is a fault. */
export const choosers = {
  ifBlank([source, fallback]: Expression[], read: ReadArgument): unknown {
    const value = read(source, false);
    return isBlank(value) ? read(fallback, true) : value;
  },
  map([source, ...cases]: Expression[], read: ReadArgument): unknown {
    const hasDefault = cases.length % 2 === 1;
    const key = read(source, !hasDefault);
    for (let index = 0; index + 1 < cases.length; index += 2)
      if (areEqual(key, read(cases[index], false))) return read(cases[index + 1], true);
    return hasDefault ? read(cases.at(-1), true) : key;
  },
};

function onTexts(work: (...texts: string[]) => unknown): TemplateFunction {
  return (args, at) => work(...args.map((value) => textOperand(value, at)));
}

function onNumber(work: (number: Decimal) => unknown): TemplateFunction {
  return ([value], at) => {
    const number = numberOperand(value, at);
    return number && work(number);
  };
}

function extreme(sign: number): TemplateFunction {
  return (args, at) => {
    const numbers = args.flatMap((value) => numberOperand(value, at) ?? []);
    if (numbers.length < args.length) return undefined;
    return numbers.reduce((best, number) => (number.comparedTo(best) === sign ? number : best));
  };
}

function integer(value: unknown, at: Calculation): number | undefined {
  return numberOperand(value, at)?.trunc().toNumber();
}

/** Positions count characters, so that none is cut in half. */
function characters(value: unknown): string | string[] {
  const text = textOf(value) ?? "";
  return /[\ud800-\udfff]/.test(text) ? [...text] : text;
}

function substring(value: unknown, start = 0, end?: number): string {
  const part = characters(value).slice(Math.max(start, 0), end && Math.max(end, 0));
  return typeof part === "string" ? part : part.join("");
}

function size([value]: unknown[], at: Calculation): number {
  if (Array.isArray(value)) return value.length;
  const count = (isRecord(value) ? Object.keys(value) : characters(value)).length;
  at.fill.spend(count, at.tag);
  return count;
}

function split([value, separator, position]: unknown[], at: Calculation): unknown {
  const text = textOperand(value, at);
  const parts = text ? text.split(textOf(separator) ?? "") : [];
  at.fill.spend(parts.length, at.tag);
  return position === undefined ? parts : parts[integer(position, at) ?? 0];
}

function replace(args: unknown[], at: Calculation): string {
  const [text = "", search = "", replacement = ""] = args.map((value) => textOperand(value, at));
  if (!search) return text;
  const ignoresCase = isTrue(args[3]) && search.length <= templateLimits.tagLength;
  const parts = text.split(ignoresCase ? new RegExp(search.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "i") : search);
  at.fill.spend(parts.length, at.tag);
  affordText(text.length + (parts.length - 1) * (replacement.length - search.length), at);
  return parts.join(replacement);
}

function round([value, ...places]: unknown[], at: Calculation): Decimal | undefined {
  const number = numberOperand(value, at);
  const wanted = places.length > 0 ? integer(places[0], at) : 0;
  if (wanted === undefined) return undefined;
  const { numberDigits } = templateLimits;
  const decimals = Math.max(-numberDigits, Math.min(wanted, numberDigits));
  return decimals >= 0 ? number?.toDecimalPlaces(decimals) : number?.toNearest(`1e${-decimals}`);
}

function pow(args: unknown[], at: Calculation): Decimal | undefined {
  const [base, exponent] = args.map((value) => numberOperand(value, at));
  if (!base || !exponent) return undefined;
  at.fill.spend(POWER_COST, at.tag);
  const result = power(base, exponent);
  if (!result.isNaN() && !(base.isZero() && exponent.isNegative())) return boundedNumber(result, at);
  const code = base.isZero() ? "DIVISION_BY_ZERO" : "NOT_A_NUMBER";
  warnAboutValue(at, code, args[0], say("noPower", { exponent: exponent.toFixed() }));
  return undefined;
}

/** `left` and `right` take this many characters from one end. */
function fromEnd(take: (text: string, count: number) => string): TemplateFunction {
  return ([text, length], at) => {
    const count = integer(length, at);
    return count === undefined ? undefined : take(textOperand(text, at), Math.max(count, 0));
  };
}

const LARGEST_NUMERAL = 3999;

/** Numbers that a list's numbering could not show stay as they are. */
function numeral(write: (count: number) => string): TemplateFunction {
  const spell = onNumber((number) =>
    number.isInt() && number.gte(1) && number.lte(LARGEST_NUMERAL) ? write(number.toNumber()) : number,
  );
  return (args, at) => (isBlank(args[0]) ? undefined : spell(args, at));
}

function capitalise(text: string, starts: RegExp): string {
  return text.toLowerCase().replace(starts, (start) => start.toUpperCase());
}

export const functions: Record<
  Exclude<FunctionName, keyof typeof choosers | ListFunction | "sum">,
  TemplateFunction
> = {
  isBlank: ([value]) => isBlank(value),
  isEmpty: (args, at) => size(args, at) === 0,
  size,
  length: size,
  toUpperCase: onTexts((text) => text.toUpperCase()),
  toLowerCase: onTexts((text) => text.toLowerCase()),
  titleCase: onTexts((text) => capitalise(text, /(?:^|[\s(-])\p{L}/gu)),
  toSentence: onTexts((text) => capitalise(text, /(?:^|[.!?]\s)\s*\p{L}/gu)),
  trim: onTexts((text) => text.trim()),
  substring: ([text, ...positions], at) =>
    substring(textOperand(text, at), ...positions.map((each) => integer(each, at))),
  left: fromEnd((text, count) => substring(text, 0, count)),
  right: fromEnd((text, count) => substring(text, characters(text).length - count)),
  charAt: ([text, position], at) => characters(textOperand(text, at))[integer(position, at) ?? 0],
  startsWith: onTexts((text, start) => text.startsWith(start)),
  endsWith: onTexts((text, end) => text.endsWith(end)),
  contains: ([within, wanted], at) => {
    if (!Array.isArray(within)) return (textOf(within) ?? "").includes(textOf(wanted) ?? "");
    at.fill.spend(within.length, at.tag);
    return within.some((item) => areEqual(item, wanted));
  },
  equals: ([left, right]) => areEqual(left, right),
  equalsIgnoreCase: onTexts((left, right) => left.toLowerCase() === right.toLowerCase()),
  split,
  replace,
  replaceStr: replace,
  round,
  abs: onNumber((number) => number.abs()),
  ceil: onNumber((number) => number.ceil()),
  floor: onNumber((number) => number.floor()),
  min: extreme(-1),
  max: extreme(1),
  pow,
  ordinal,
  numToText,
  numToDollars,
  toAlpha: numeral((count) => String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26))),
  toRoman: numeral(romanNumeral),
  numFormat,
  dateFormat,
  dateAdd,
  dateDiff,
  booleanFormat,
};
