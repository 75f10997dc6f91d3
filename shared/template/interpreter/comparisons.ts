import { say } from "../../contracts/said.ts";
import { readWrittenNumber } from "../../contracts/written-numbers.ts";
import type { ComparisonOperator } from "../language/expression.ts";
import { compareDates, printIsoDate, type WallTime } from "../values/dates.ts";
import { isNumber, looksLikeNumber } from "../values/numbers.ts";
import { areEqual, isBlank, textOf } from "../values/value.ts";
import { looksLikeDate, readWrittenDate } from "../values/written-dates.ts";
import { DATE_COST, whyNoDate } from "./formats.ts";
import { affordText, type Calculation, numberOperand, warnAboutValue, warnOfMissingOperand } from "./operands.ts";

/** In steps: comparing two exact numbers takes about as long as writing this many pieces of text. */
const COMPARISON_COST = 8;
/** A year or a month, with which a date can be compared by its ISO text. */
const PERIOD = /^\d{4}(?:-\d\d)?$/;

/** Undefined, with a fault, if the comparison cannot be worked out. */
export function compareBy(
  operator: ComparisonOperator,
  left: unknown,
  right: unknown,
  at: Calculation,
): boolean | undefined {
  affordComparison(left, at);
  affordComparison(right, at);
  if (operator === "=" || operator === "!=") {
    const doubtful = isNumber(left) ? right : isNumber(right) && left;
    const isAmbiguous = typeof doubtful === "string" && readWrittenNumber(doubtful).problem === "ambiguous";
    if (!isAmbiguous) return areEqual(left, right) === (operator === "=");
  }
  const order = orderOf(left, right, at);
  if (order === undefined) return undefined;
  return order === 0 ? operator.endsWith("=") : operator.startsWith("<") ? order < 0 : order > 0;
}

function affordComparison(value: unknown, at: Calculation): void {
  if (typeof value === "string") affordText(value.length, at);
  else if (typeof value === "object" && isNumber(value))
    at.fill.spend(COMPARISON_COST + value.toString().length, at.tag);
}

/** Numbers by size, dates by time and other text by character. */
function orderOf(left: unknown, right: unknown, at: Calculation): number | undefined {
  if (typeof left === "number" && typeof right === "number" && isNumber(left) && isNumber(right)) return left - right;
  const [first, second] = [left, right].map((value) => orderedText(value, at));
  if (first === undefined || second === undefined) return undefined;
  if (looksLikeDate(first) || looksLikeDate(second)) return orderOfDates(left, right, at);
  if (![left, right].some(looksLikeNumber)) return orderOfTexts(first, second);
  const [leftNumber, rightNumber] = [numberOperand(left, at), numberOperand(right, at)];
  return leftNumber && rightNumber && leftNumber.comparedTo(rightNumber);
}

function orderedText(value: unknown, at: Calculation): string | undefined {
  const text = typeof value === "boolean" ? undefined : textOf(value);
  if (isBlank(value)) warnOfMissingOperand(value, at);
  else if (text === undefined) warnAboutValue(at, "NOT_COMPARABLE", value, say("incomparable"));
  return text?.trim() ? text : undefined;
}

function orderOfTexts(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}

function orderOfDates(left: unknown, right: unknown, at: Calculation): number | undefined {
  at.fill.spend(2 * DATE_COST, at.tag);
  const [first, second] = [left, right].map((value) => {
    const text = textOf(value) ?? "";
    const isPeriod = typeof value === "string" && PERIOD.test(text);
    const date = isPeriod ? text : readWrittenDate(text, at.fill.timeZone);
    if (!date) warnAboutValue(at, "NOT_A_DATE", value, whyNoDate(value));
    return date;
  });
  if (!first || !second) return undefined;
  if (typeof first === "string" || typeof second === "string") return orderOfTexts(isoText(first), isoText(second));
  return compareDates(first, second);
}

function isoText(date: WallTime | string): string {
  return typeof date === "string" ? date : printIsoDate(date);
}
