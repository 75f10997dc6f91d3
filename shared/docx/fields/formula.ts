import { Decimal } from "decimal.js";
import { say } from "../../contracts/said.ts";
import { Unevaluable } from "./field-code.ts";
import { readAmount } from "./field-formats.ts";

/** Gives the numbers that a name stands for: `ABOVE`, a cell, a range of cells or a bookmark. */
export type NameReader = (name: string) => Decimal[];

const Exact = Decimal.clone({ precision: 34, maxE: 100, minE: -100 });
const truth = (holds: boolean): Decimal => new Exact(Number(holds));
const sum = (values: Decimal[]): Decimal => values.reduce((a, b) => a.plus(b), new Exact(0));
const NO_VALUE = new Exact(Number.NaN);

export const comparisonSigns = new Map<string, (order: number) => boolean>([
  ["=", (order) => order === 0],
  ["<>", (order) => order !== 0],
  ["<", (order) => order < 0],
  ["<=", (order) => order <= 0],
  [">", (order) => order > 0],
  [">=", (order) => order >= 0],
]);

type Operator = (left: Decimal, right: Decimal) => Decimal;

/** From the weakest to the strongest (ECMA-376-1, 17.16.3.3). */
const operatorLevels: Map<string, Operator>[] = [
  new Map(
    Array.from(comparisonSigns, ([sign, holds]): [string, Operator] => [
      sign,
      (a, b) => (a.plus(b).isFinite() ? truth(holds(a.comparedTo(b))) : NO_VALUE),
    ]),
  ),
  new Map<string, Operator>([
    ["+", Exact.add.bind(Exact)],
    ["-", Exact.sub.bind(Exact)],
  ]),
  new Map<string, Operator>([
    ["*", Exact.mul.bind(Exact)],
    ["/", Exact.div.bind(Exact)],
  ]),
  new Map<string, Operator>([["^", Exact.pow.bind(Exact)]]),
];

const functions = new Map<string, (values: Decimal[]) => Decimal | undefined>([
  ["SUM", sum],
  ["PRODUCT", (values) => values.reduce((a, b) => a.times(b), new Exact(1))],
  ["AVERAGE", (values) => sum(values).div(values.length)],
  ["COUNT", (values) => new Exact(values.length)],
  ["MIN", (values) => values.toSorted((a, b) => a.comparedTo(b))[0]],
  ["MAX", (values) => values.toSorted((a, b) => b.comparedTo(a))[0]],
  ["ABS", ([value]) => value?.abs()],
  ["INT", ([value]) => value?.trunc()],
  ["SIGN", ([value]) => value && new Exact(Exact.sign(value))],
  ["MOD", ([value, divisor]) => divisor && value?.mod(divisor)],
  ["ROUND", ([value, places]) => places && value?.toNearest(Exact.pow(10, places.neg()), Exact.ROUND_HALF_UP)],
  ["IF", ([test, whenTrue, whenFalse]) => (test?.isZero() ? whenFalse : whenTrue)],
  ["AND", (values) => truth(values.every((value) => !value.isZero()))],
  ["OR", (values) => truth(values.some((value) => !value.isZero()))],
  ["NOT", ([value]) => value && truth(value.isZero())],
]);

/** Deeper than any formula that a person writes. */
const MOST_BRACKETS = 64;

/** Works out the formula of an `=` field (ECMA-376-1, 17.16.3). */
export function calculateFormula(formula: string, mark: "." | ",", readName: NameReader): Decimal {
  // Where decimals follow a comma, a semicolon parts arguments.
  const number = mark === "," || formula.includes(";") ? /\d*[.,]?\d+(?:[.,]\d+)*/ : /\d*\.?\d+/;
  const tokens = formula.match(new RegExp(`[\\p{L}_][\\p{L}\\w]*(?::\\w+)?|${number.source}|<>|<=|>=|\\S`, "gu")) ?? [];
  let position = 0;
  const malformed = (): Unevaluable =>
    new Unevaluable(say("badFormula", { rest: tokens[position - 1] ?? say("itsEnd") }));
  const takes = (...signs: string[]): boolean => signs.includes(tokens[position] ?? "") && ++position > 0;
  const single = (values: Decimal[]): Decimal => {
    if (!values[0] || values.length > 1) throw new Unevaluable(say("needsOneNumber"));
    return values[0];
  };

  const expression = (level: number, depth: number): Decimal[] => {
    const operators = operatorLevels[level];
    if (!operators) return operand(depth);
    let values = expression(level + 1, depth);
    for (let apply = operators.get(tokens[position] ?? ""); apply; apply = operators.get(tokens[position] ?? "")) {
      position++;
      values = [apply(single(values), single(expression(level + 1, depth)))];
    }
    return values;
  };
  const list = (depth: number): Decimal[] => {
    const values = [expression(0, depth + 1)];
    while (takes(",", ";")) values.push(expression(0, depth + 1));
    if (tokens[position++] !== ")") throw malformed();
    return values.flat();
  };
  const operand = (depth: number): Decimal[] => {
    if (depth > MOST_BRACKETS) throw malformed();
    if (takes("-")) return [single(operand(depth + 1)).neg()];
    if (takes("(")) return list(depth);
    const token = tokens[position++] ?? "";
    const name = token.toUpperCase();
    if (name === "TRUE" || name === "FALSE") return [truth(name === "TRUE")];
    if (/^[\p{L}_]/u.test(token) && !takes("(")) return readName(token).map((value) => new Exact(value));
    const value = /\d$/.test(token) ? readAmount(token, mark)?.value : functions.get(name)?.(list(depth));
    if (!value) throw malformed();
    return [takes("%") ? new Exact(value).div(100) : new Exact(value)];
  };

  const result = single(expression(0, 0));
  if (position++ < tokens.length) throw malformed();
  if (!result.isFinite()) throw new Unevaluable(say("notFinite"));
  return result;
}
