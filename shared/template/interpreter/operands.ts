import type { Decimal } from "decimal.js";
import { templateLimits } from "../../contracts/limits.ts";
import { type Said, say } from "../../contracts/said.ts";
import type { WarningCode } from "../../contracts/warnings.ts";
import { whyNoNumber } from "../../contracts/written-numbers.ts";
import { abridge, pastLimit, type Tag } from "../language/tag.ts";
import { isTooLong, toDecimal } from "../values/numbers.ts";
import { isBlank, textOf } from "../values/value.ts";
import type { Fill } from "./fill.ts";

/** Where a calculation happens. */
export interface Calculation {
  fill: Fill;
  tag: Tag;
  /** The path in the data that one of its operands came from. */
  fieldOf?(operand: unknown): string | undefined;
}

/** In steps: decimal arithmetic takes about as long as writing this many pieces of text. */
const NUMBER_COST = 8;
const CHARACTERS_PER_STEP = 8;

export function warnAboutValue(at: Calculation, code: WarningCode, value: unknown, problem: Said): void {
  at.fill.warnForTag(code, at.tag, () => {
    const field = at.fieldOf?.(value) || undefined;
    const text = textOf(value);
    const shown = text === undefined ? undefined : abridge(text);
    const met = shown === undefined ? say("objectOrList") : say("quoted", { value: shown });
    const what = field ? say("foundInField", { what: met, field }) : met;
    return { problem: say("metValue", { what, problem }), field, value: shown };
  });
}

export function warnOfMissingOperand(value: unknown, at: Calculation): void {
  const { fill, tag } = at;
  const field = at.fieldOf?.(value) || undefined;
  // What an earlier fault left without a value is not reported again at each step that follows.
  if (value === undefined && !field && fill.hasFailed) return;
  const state = value === undefined ? "operandAbsent" : value === null ? "operandNull" : "operandBlank";
  const problem = say(state, { what: field ? say("quoted", { value: field }) : say("someValue") });
  fill.warn("MISSING_OPERAND", tag, problem, { field, value: value === null ? "null" : textOf(value)?.trim() });
}

/** Undefined, with a fault, for anything but a number. */
export function numberOperand(value: unknown, at: Calculation): Decimal | undefined {
  const isJoined = typeof value === "string" && at.fill.joined.has(value);
  const number = isJoined ? undefined : toDecimal(value);
  if (number) return boundedNumber(number, at);
  if (isBlank(value)) warnOfMissingOperand(value, at);
  else warnAboutValue(at, "NOT_A_NUMBER", value, isJoined ? say("joinedText") : whyNoNumber(value));
  return undefined;
}

export function boundedNumber(number: Decimal, { fill, tag }: Calculation): Decimal {
  if (isTooLong(number)) throw pastLimit(tag, templateLimits.numberDigits, say("digits"));
  fill.spend(NUMBER_COST + number.sd() + Math.abs(number.e), tag);
  return number;
}

/** Call before building text of this length. */
export function affordText(length: number, { fill, tag }: Calculation): void {
  if (length > templateLimits.textLength) throw pastLimit(tag, templateLimits.textLength, say("textCharacters"));
  fill.spend(length / CHARACTERS_PER_STEP, tag);
}
