import type { Decimal } from "decimal.js";
import { say } from "../../contracts/said.ts";
import type { ArithmeticOperator, Operator } from "../language/expression.ts";
import { divide, isNumber, toDecimal } from "../values/numbers.ts";
import { isNothing, textOf } from "../values/value.ts";
import { affordText, boundedNumber, type Calculation, numberOperand, warnAboutValue } from "./operands.ts";

const ARITHMETIC: Record<ArithmeticOperator, (left: Decimal, right: Decimal) => Decimal> = {
  "+": (left, right) => left.plus(right),
  "-": (left, right) => left.minus(right),
  "*": (left, right) => left.times(right),
  "/": divide,
  "%": (left, right) => left.mod(right),
};

export function isArithmetic(operator: Operator): operator is ArithmeticOperator {
  return Object.hasOwn(ARITHMETIC, operator);
}

/** An operand that is missing or unreadable leaves no value, so that no partial result looks like the whole. */
export function calculate(operator: ArithmeticOperator, left: unknown, right: unknown, at: Calculation): unknown {
  const first = numberOperand(left, at);
  const second = numberOperand(right, at);
  if (!first || !second) return undefined;
  if (second.isZero() && (operator === "/" || operator === "%")) {
    at.fill.warnForTag("DIVISION_BY_ZERO", at.tag, () => {
      const field = at.fieldOf?.(right);
      return { problem: field ? say("dividesByField", { field }) : say("dividesByZero"), field, value: "0" };
    });
    return undefined;
  }
  return boundedNumber(ARITHMETIC[operator](first, second), at);
}

/** A value's text, where a function or `+` needs one. */
export function textOperand(value: unknown, at: Calculation): string {
  const text = textOf(value);
  if (text === undefined && !isNothing(value)) warnAboutValue(at, "NOT_PRINTABLE", value, say("hasNoText"));
  return text ?? "";
}

export function join(left: unknown, right: unknown, at: Calculation): string {
  const [first, second] = [textOperand(left, at), textOperand(right, at)];
  affordText(first.length + second.length, at);
  return first + second;
}

/** Nobody writes an amount with a zero in front. */
const IDENTIFIER = /^[-+]?0\d+$/;
/** Words with a separator towards the other operand, as in `INV-` and `/A`. */
const PREFIX = /^(?=\P{L}*\p{L}).*[-/_#:\s]$/su;
const SUFFIX = /^[-/_\s]\P{L}*\p{L}/u;
/** Digits with a decimal or thousands mark, perhaps with a currency. */
const AMOUNT = /^\P{N}{0,4}\d[\d.,'’\s]{0,40}[.,]\d+\P{N}{0,4}$/u;
/** A whole amount with its currency, as in `20 EUR` and `€20`. */
const PRICE = /^(?:(?:\p{Sc}\s?|[A-Z]{3}\s)\d+|\d+(?:\s?\p{Sc}|\s[A-Z]{3}))$/u;

/** Whether a `+` with no quoted text beside it joins its operands. In doubt it adds, where a bad operand is a fault. */
export function joins(left: unknown, right: unknown, at: Calculation): boolean {
  if (typeof left !== "string" && typeof right !== "string") return false;
  const texts = [left, right].filter((value) => typeof value === "string").filter((text) => text.trim() !== "");
  for (const text of texts) affordText(text.length, at);
  if (texts.some((text) => IDENTIFIER.test(text))) return true;
  if ((typeof left === "string" && PREFIX.test(left)) || (typeof right === "string" && SUFFIX.test(right))) return true;
  // In docxtemplater, digits that the data holds as text are joined.
  if (at.tag.syntax === "brace" && texts.length > 0 && texts.every((text) => /^\d+$/.test(text)))
    return !isNothing(left) && !isNothing(right);
  if (isNumber(left) || isNumber(right) || texts.some((text) => AMOUNT.test(text))) return false;
  return texts.length === 0 || !texts.every((text) => toDecimal(text) || PRICE.test(text));
}
