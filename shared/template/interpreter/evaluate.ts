import { say, withRemedy } from "../../contracts/said.ts";
import type { Expression } from "../language/expression.ts";
import { isListFunction } from "../language/list-calls.ts";
import type { Tag } from "../language/tag.ts";
import { looksLikeNumber } from "../values/numbers.ts";
import { isNothing, isTruthy, member, readBoolean, textOf } from "../values/value.ts";
import { isExpected, warnOfAbsent } from "./absent-fields.ts";
import { calculate, isArithmetic, join, joins } from "./arithmetic.ts";
import { compareBy } from "./comparisons.ts";
import { fieldOf, isHyphenatedName, pathOfList, scopeOf } from "./field-paths.ts";
import { choosers, functions, showsNoArgument } from "./functions.ts";
import { type Evaluator, ListCall } from "./lists.ts";
import { affordText, type Calculation, numberOperand, warnAboutValue, warnOfMissingOperand } from "./operands.ts";
import { guardedScope, readField, readVariable, type Scope } from "./scope.ts";

const CALL_COST = 8;

const evaluator: Evaluator = { evaluate, holds, mayBeAbsent };

type Kind<Name extends Expression["kind"]> = Extract<Expression, { kind: Name }>;

/** Undefined stands for no value. If the result `isShown`, a field that it would show and the data lacks is a fault. */
export function evaluate(expression: Expression, scope: Scope, tag: Tag, isShown = false): unknown {
  const value = compute(expression, scope, tag, isShown);
  if (value === undefined && isShown) checkAbsent(expression, scope, tag);
  return value;
}

/** Evaluates something that goes onto the page. */
export function evaluateShown(expression: Expression, scope: Scope, tag: Tag): unknown {
  return evaluate(expression, scope, tag, true);
}

/** A variable that is given an absent field stands for that field, which is a fault only once it is used. */
export function assign(name: string, expression: Expression, scope: Scope, tag: Tag): void {
  const { variables, origins } = scope.fill;
  const value = compute(expression, scope, tag, true);
  const origin = (value === undefined ? fieldOf : pathOfList)(expression, scope);
  if (origin === undefined && value !== undefined) origins.delete(name);
  else origins.set(name, origin);
  variables.set(name, value);
}

function checkAbsent(expression: Expression, scope: Scope, tag: Tag): void {
  // A path through several items has already named what it lacks.
  const field = expression.kind === "each" ? undefined : fieldOf(expression, scope);
  if (field !== undefined && !mayBeAbsent(expression, scope, tag)) warnOfAbsent(field, scope, tag);
}

/** Whether the template guards this field or lists it as optional, or does so for an absent object around it. */
export function mayBeAbsent(expression: Expression, scope: Scope, tag: Tag): boolean {
  if (isExpected(expression, scope, tag)) return true;
  const path = expression.kind === "fieldOr" ? expression.otherwise : expression;
  return path.kind === "member" && evaluate(path.of, scope, tag) === undefined && mayBeAbsent(path.of, scope, tag);
}

function lacksOperands(expression: Expression, scope: Scope, tag: Tag): boolean {
  if (expression.kind !== "binary")
    return expression.kind === "literal" || evaluate(expression, scope, tag) === undefined;
  return lacksOperands(expression.left, scope, tag) && lacksOperands(expression.right, scope, tag);
}

/** A calculation whose faults can name the fields that its `values` came from. */
export function calculationOf(sources: Expression[], values: unknown[], scope: Scope, tag: Tag): Calculation {
  return {
    fill: scope.fill,
    tag,
    fieldOf(operand) {
      const source = sources[values.indexOf(operand)];
      return source && fieldOf(source, scope);
    },
  };
}

function compute(expression: Expression, scope: Scope, tag: Tag, isShown: boolean): unknown {
  if (expression.kind === "field") {
    const value = readField(scope, expression.name, tag.syntax);
    return value === undefined ? readAbsentField(expression.name, scope, tag) : value;
  }
  scope.fill.spend(1, tag);
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "variable":
      return expression.isOptional
        ? (readVariable(scope, expression.name) ?? null)
        : readVariable(scope, expression.name);
    case "range":
      return readRange(expression, scope, tag, isShown);
    case "each":
      return new ListCall(expression.of, scope, tag, evaluator).collect(expression.path, isShown);
    case "member":
      return readMember(expression, scope, tag, isShown);
    case "fieldOr": {
      const named = readField(scope, expression.name, tag.syntax);
      if (!isNothing(named)) return named;
      // `{first-name}` subtracts only if the data has something to subtract.
      const isName = isHyphenatedName(expression) && lacksOperands(expression.otherwise, scope, tag);
      return isName ? named : compute(expression.otherwise, scope, tag, isShown);
    }
    case "not":
      return !holds(expression.operand, scope, tag);
    case "negate": {
      const value = evaluate(expression.operand, scope, tag);
      return numberOperand(value, calculationOf([expression.operand], [value], scope, tag))?.negated();
    }
    case "binary":
      return operate(expression, scope, tag, isShown);
    case "choice": {
      const chosen = holds(expression.test, scope, tag) ? expression.whenTrue : expression.whenFalse;
      return evaluate(chosen, guardedScope(scope, [expression.test]), tag, isShown);
    }
    case "call":
      return callFunction(expression, scope, tag, isShown);
  }
}

export function holds(expression: Expression, scope: Scope, tag: Tag): boolean {
  const value = evaluate(expression, scope, tag);
  return tag.syntax === "brace" ? isTruthy(value) : truthOf(expression, value, scope, tag);
}

function truthOf(expression: Expression, value: unknown, scope: Scope, tag: Tag): boolean {
  const answer = readBoolean(value);
  if (answer === undefined && !isNothing(value)) {
    const problem = withRemedy(say("noBoolean"), say("writeComparison"));
    warnAboutValue(calculationOf([expression], [value], scope, tag), "NOT_A_BOOLEAN", value, problem);
  }
  return answer ?? false;
}

/** Where a condition needs its fields, one that the data lacks is a fault. A variable is no field of the data. */
function requireField(source: Expression, value: unknown, scope: Scope, tag: Tag): void {
  if (value !== undefined || !scope.fill.options.needsFields) return;
  const field = fieldOf(source, scope);
  if (!field || field.startsWith("$") || mayBeAbsent(source, scope, tag)) return;
  warnOfMissingOperand(value, calculationOf([source], [value], scope, tag));
}

/** One side of `=` or `!=`. Against `null` it is tested for absence, and against a boolean it is a flag. */
function requireComparable(source: Expression, value: unknown, other: unknown, scope: Scope, tag: Tag): void {
  if (!scope.fill.options.needsFields || other === null) return;
  if (typeof other === "boolean") truthOf(source, value, scope, tag);
  else requireField(source, value, scope, tag);
}

/** Docmosis also writes the variable `$x` as `var_x`. */
function readAbsentField(name: string, { fill, item }: Scope, tag: Tag): unknown {
  const value = name.startsWith("var_") ? fill.variables.get(name.slice("var_".length)) : undefined;
  if (value === undefined) fill.options.listener?.absent?.(name, item, tag);
  return value;
}

function readRange({ of, slices, isSingle, text }: Kind<"range">, scope: Scope, tag: Tag, isShown: boolean): unknown {
  const list = compute(of, scope, tag, isShown);
  if (isNothing(list)) return list;
  // In `prices[l]`, the data may have a field `l`.
  const key = textOf(readField(scope, text, tag.syntax));
  if (key !== undefined && !Array.isArray(list)) return member(list, key);
  if (!Array.isArray(list)) {
    warnAboutValue(calculationOf([of], [list], scope, tag), "NOT_A_LIST", list, say("noList"));
    return null;
  }
  scope.fill.spend(isSingle ? 1 : list.length * slices.length, tag);
  const items = slices.flatMap(({ start, end }) => list.slice(start, end));
  return isSingle ? items[0] : items;
}

function readMember(expression: Kind<"member">, scope: Scope, tag: Tag, isShown: boolean): unknown {
  const { fill } = scope;
  const { of } = expression;
  const key = textOf(evaluate(expression.key, scope, tag));
  if (key === undefined) return undefined;
  const outer = key === "$parent" ? scopeOf(expression, scope) : undefined;
  if (outer) return outer.item;
  if (of.kind === "variable" && of.name === "std" && !fill.variables.has("std")) {
    return fill.lookUp("standardValue", key, tag)?.content;
  }
  const holder = compute(of, scope, tag, isShown);
  const value = member(holder, key);
  if (value === undefined && holder !== undefined) fill.options.listener?.absent?.(key, holder, tag);
  return value;
}

function callFunction(call: Kind<"call">, scope: Scope, tag: Tag, isShown: boolean): unknown {
  const { name, args: sources } = call;
  scope.fill.spend(CALL_COST, tag);
  if (name === "ifBlank" || name === "map") {
    return choosers[name](sources, (source, mayShow) => source && evaluate(source, scope, tag, isShown && mayShow));
  }
  if (name === "sum" || isListFunction(name)) {
    const [list = call, term = call] = sources;
    const listCall = new ListCall(list, scope, tag, evaluator);
    return name === "sum" ? listCall.sum(term) : listCall.transform(name, sources.slice(1), isShown);
  }
  const args = sources.map((source) => evaluate(source, scope, tag, isShown && !showsNoArgument.has(name)));
  const at = calculationOf(sources, args, scope, tag);
  if (!showsNoArgument.has(name))
    for (const [index, source] of sources.entries()) requireField(source, args[index], scope, tag);
  for (const argument of args) if (typeof argument === "string") affordText(argument.length, at);
  return functions[name](args, at);
}

function operate({ operator, left, right }: Kind<"binary">, scope: Scope, tag: Tag, isShown: boolean): unknown {
  if (operator === "&&" || operator === "||") {
    if (tag.syntax === "angle") {
      const first = holds(left, scope, tag);
      return first === (operator === "||") ? first : holds(right, scope, tag);
    }
    // In brace notation `{nickname || name}` prints one of the two.
    const first = evaluate(left, scope, tag);
    return isTruthy(first) === (operator === "||") ? first : evaluate(right, scope, tag, isShown);
  }
  const mayJoin = operator === "join" || operator === "+";
  const first = compute(left, scope, tag, isShown && mayJoin);
  const second = compute(right, scope, tag, isShown && mayJoin);
  const at = calculationOf([left, right], [first, second], scope, tag);
  if (operator === "join" || (operator === "+" && joins(first, second, at))) {
    if (isShown && first === undefined) checkAbsent(left, scope, tag);
    if (isShown && second === undefined) checkAbsent(right, scope, tag);
    const text = join(first, second, at);
    if (operator === "+" && looksLikeNumber(text)) scope.fill.joined.add(text);
    return text;
  }
  if (operator === "=" || operator === "!=") {
    requireComparable(left, first, second, scope, tag);
    requireComparable(right, second, first, scope, tag);
  }
  return isArithmetic(operator) ? calculate(operator, first, second, at) : compareBy(operator, first, second, at);
}
