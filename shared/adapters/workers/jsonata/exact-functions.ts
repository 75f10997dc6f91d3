import type { Decimal } from "decimal.js";
import jsonata from "jsonata";
import { type Said, say, WordedError } from "../../../contracts/said.ts";
import { readWrittenNumber } from "../../../contracts/written-numbers.ts";
import type { ExactNumbers } from "./exact-numbers.ts";
import { inserted } from "./rewrite.ts";

type BuiltIn = "string" | "number" | "formatNumber" | "formatInteger" | "formatBase" | "lookup";
export type BuiltIns = Record<BuiltIn, { implementation(...args: unknown[]): unknown }>;

/** JSONata's own functions, to which those that replace them leave the rest of the work. */
export function loadBuiltIns(): Promise<BuiltIns> {
  const names: BuiltIn[] = ["string", "number", "formatNumber", "formatInteger", "formatBase", "lookup"];
  return jsonata(`{${names.map((name) => `"${name}": $${name}`)}}`).evaluate({});
}

const OPERATIONS: Record<string, "plus" | "minus" | "times" | "div" | "mod"> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "div",
  "%": "mod",
};
const MOST_PLACES = 400;

const operand = (path: string): Said => (path ? say("quoted", { value: path }) : say("aValue"));

function round(number: Decimal, places = 0): Decimal {
  const bounded = Math.max(-MOST_PLACES, Math.min(Math.trunc(places), MOST_PLACES));
  return bounded >= 0 ? number.toDecimalPlaces(bounded) : number.toNearest(`1e${-bounded}`);
}

/** Rounds a number to the digits that a picture shows (XPath Functions 3.1, 4.7), which JSONata would do half to even. */
function roundFor(number: Decimal, picture: string, options: Record<string, string> = {}): Decimal {
  const [positive = "", negative = positive] = picture.split(options["pattern-separator"] ?? ";");
  const part = number.isNegative() ? negative : positive;
  const [, fraction = ""] = part.split(options["decimal-separator"] ?? ".");
  const isDigit = (character: string): boolean => /\p{Nd}/u.test(character) || character === (options.digit ?? "#");
  const [mantissa = "", exponent = ""] = fraction.split(options["exponent-separator"] ?? "e");
  if (isDigit(exponent.charAt(0)) || /[\d#]e\d/.test(part)) return number;
  const scale = part.includes(options.percent ?? "%") ? 2 : part.includes(options["per-mille"] ?? "‰") ? 3 : 0;
  return round(number, [...mantissa].filter(isDigit).length + scale);
}

/** Gives an expression the functions that `rewrite` calls, and replaces those of JSONata that lose digits. */
export function bindExactFunctions(expression: jsonata.Expression, numbers: ExactNumbers, builtIns: BuiltIns): void {
  /** Like JSONata's own functions, it gives no value when its argument has none. */
  function define<Value, Rest extends unknown[]>(
    name: string,
    signature: string | undefined,
    work: (value: Value, ...rest: Rest) => unknown,
  ): void {
    expression.registerFunction(
      name,
      (value: Value, ...rest: Rest) => (value === undefined ? value : work(value, ...rest)),
      signature,
    );
  }
  const total = (list: unknown[]): Decimal =>
    list.reduce<Decimal>((sum, item) => sum.plus(numbers.read(item, say("anItem"))), numbers.read("0"));

  function withAllDigits(value: unknown): unknown {
    if (typeof value === "number") return numbers.longText(value) ?? value;
    if (typeof value === "object" && value !== null) {
      JSON.stringify(value, (_, inner) => {
        if (typeof inner === "number") numbers.checkFits(inner);
        return inner;
      });
    }
    return value;
  }

  expression.registerFunction(inserted.calculate, (operator, left, right, leftName, rightName) => {
    const [first, second] = [numbers.read(left, operand(leftName)), numbers.read(right, operand(rightName))];
    if (second.isZero() && "/%".includes(operator))
      throw new WordedError(rightName ? say("dividesByNamed", { name: operand(rightName) }) : say("dividesByAValue"));
    return numbers.write(first[OPERATIONS[operator] ?? "plus"](second));
  });
  expression.registerFunction(inserted.required, (value, name) => {
    if (!Array.isArray(value)) numbers.read(value, operand(name));
    return value;
  });
  define(inserted.text, undefined, withAllDigits);
  define(inserted.distinct, undefined, (value: unknown) => {
    for (const each of [value].flat()) if (typeof each === "number") numbers.read(each);
    return value;
  });

  define("sum", "<a:n>", (list: unknown[]) => numbers.write(total(list)));
  define("average", "<a:n>", (list: unknown[]) =>
    list.length > 0 ? numbers.write(total(list).div(list.length)) : undefined,
  );
  define("round", "<(ns)-n?:n>", (value: unknown, places?: number) =>
    numbers.write(round(numbers.read(value), places)),
  );
  define("string", "<x-b?:s>", (value: unknown, isPretty?: boolean) =>
    builtIns.string.implementation(withAllDigits(value), isPretty),
  );
  define("number", "<(nsb)-:n>", (value: unknown) => {
    const isWritten = typeof value === "string" && readWrittenNumber(value).problem !== "invalid";
    return isWritten ? numbers.write(numbers.read(value)) : builtIns.number.implementation(value);
  });
  define("formatNumber", "<(ns)-so?:s>", (value: unknown, picture: string, options?: Record<string, string>) => {
    const rounded = numbers.write(roundFor(numbers.read(value), picture, options));
    numbers.checkFits(rounded);
    return builtIns.formatNumber.implementation(rounded, picture, options);
  });
  for (const [name, signature] of [
    ["formatInteger", "<n-s:s>"],
    ["formatBase", "<n-n?:s>"],
  ] as const) {
    define(name, signature, (value: number, format: unknown) => {
      numbers.checkFits(value);
      return builtIns[name].implementation(value, format);
    });
  }
}
