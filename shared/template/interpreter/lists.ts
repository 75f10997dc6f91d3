import type { Decimal } from "decimal.js";
import { templateLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { type Expression, picksSeveral } from "../language/expression.ts";
import { type ListFunction, neededFields, type SortKey, sortKeysOf } from "../language/list-calls.ts";
import type { Tag } from "../language/tag.ts";
import { ZERO } from "../values/numbers.ts";
import { isBlank, isNothing, isRecord } from "../values/value.ts";
import { fieldOf, itemPath, pathOfList } from "./field-paths.ts";
import { boundedNumber, type Calculation, numberOperand, warnAboutValue, warnOfMissingOperand } from "./operands.ts";
import { identitiesOf, orderBy } from "./ordering.ts";
import { innerScope, type Scope } from "./scope.ts";

/** What a list function needs of the evaluator, which in turn calls it. */
export interface Evaluator {
  evaluate(expression: Expression, scope: Scope, tag: Tag, isShown?: boolean): unknown;
  holds(expression: Expression, scope: Scope, tag: Tag): boolean;
  mayBeAbsent(expression: Expression, scope: Scope, tag: Tag): boolean;
}

/** A call whose further arguments are worked out once for each item of its list. */
export class ListCall {
  private readonly at: Calculation;
  private readonly itemPath: string;
  private readonly faultsBefore: number;

  constructor(
    private readonly source: Expression,
    private readonly scope: Scope,
    private readonly tag: Tag,
    private readonly evaluator: Evaluator,
  ) {
    this.at = { fill: scope.fill, tag, fieldOf: () => pathOfList(source, scope) };
    this.itemPath = itemPath(source, scope, true);
    this.faultsBefore = scope.fill.faultsMet;
  }

  /** After a fault there is no list, so that a part of one is never added up as if it were the whole. */
  transform(name: ListFunction, args: Expression[], isShown: boolean): unknown {
    const value = this.evaluator.evaluate(this.source, this.scope, this.tag, isShown);
    if (isNothing(value)) return value;
    const items = isRecord(value) ? [value] : this.itemsOf(value);
    const result = items && this.apply(name, items, args);
    return this.hasFault ? undefined : result;
  }

  /** What `path` reads from each item. Where that is a list, its items are taken. */
  collect(path: Expression, isShown: boolean): unknown {
    const items = this.evaluator.evaluate(this.source, this.scope, this.tag, isShown);
    if (!Array.isArray(items)) return items;
    const givesLists = picksSeveral(path);
    const found = items.flatMap((_, index) => {
      const scope = this.scopeAt(items, index);
      const value = this.evaluator.evaluate(path, scope, this.tag);
      if (value === undefined) this.require(path, scope);
      if (!Array.isArray(value)) return givesLists ? [] : [value];
      scope.fill.spend(value.length, this.tag);
      return value;
    });
    return this.hasFault ? undefined : found;
  }

  sum(term: Expression): Decimal | undefined {
    const value = this.evaluator.evaluate(this.source, this.scope, this.tag);
    if (this.hasFault) return undefined;
    if (isBlank(value) && !Array.isArray(value)) {
      warnOfMissingOperand(value, this.at);
      return undefined;
    }
    const items = this.itemsOf(value);
    if (!items) return undefined;
    let total = ZERO;
    for (const index of items.keys()) {
      const scope = this.scopeAt(items, index);
      const at = { ...this.at, fieldOf: () => fieldOf(term, scope) };
      const number = numberOperand(this.evaluator.evaluate(term, scope, this.tag), at);
      if (!number) return undefined;
      total = total.plus(number);
    }
    return boundedNumber(total, this.at);
  }

  private get hasFault(): boolean {
    return this.scope.fill.faultsMet > this.faultsBefore;
  }

  private itemsOf(value: unknown): unknown[] | undefined {
    if (Array.isArray(value)) return value;
    warnAboutValue(this.at, "NOT_A_LIST", value, say("noList"));
    return undefined;
  }

  private scopeAt(items: unknown[], index: number): Scope {
    this.scope.fill.spend(2, this.tag);
    return innerScope(this.scope, items[index], this.itemPath, index, items.length);
  }

  /** An absent field decides which rows there are, so it counts as an operand, unless the template expects its absence. */
  private require(field: Expression, scope: Scope): void {
    if (!this.evaluator.mayBeAbsent(field, scope, this.tag))
      warnOfMissingOperand(undefined, { ...this.at, fieldOf: () => fieldOf(field, scope) });
  }

  /** A field that no item has is most likely misspelt, and would leave out every row or none without a word. */
  private requireInSome(items: unknown[], expression: Expression): void {
    for (const field of items.length > 0 ? neededFields(expression) : []) {
      const isGiven = (_: unknown, index: number): boolean =>
        this.evaluator.evaluate(field, this.scopeAt(items, index), this.tag) !== undefined;
      if (!items.some(isGiven)) this.require(field, this.scopeAt(items, 0));
    }
  }

  private apply(name: ListFunction, items: unknown[], args: Expression[]): unknown[] | undefined {
    const [first = this.source] = args;
    if (!name.startsWith("step")) for (const argument of args) this.requireInSome(items, argument);
    switch (name) {
      case "filter":
        return items.filter((_, index) => this.evaluator.holds(first, this.scopeAt(items, index), this.tag));
      case "step":
      case "stepDown":
        return this.steps(items, first, name === "stepDown");
      case "group":
        return this.groups(items, sortKeysOf(args));
      default:
        return this.sorted(items, sortKeysOf(args), name);
    }
  }

  /** Each item must have a key that is a field. It may be `null`. */
  private keysOf(items: unknown[], { expression }: SortKey): { values: unknown[]; at: Calculation } {
    const values = items.map((_, index) => {
      const scope = this.scopeAt(items, index);
      const value = this.evaluator.evaluate(expression, scope, this.tag);
      if (value === undefined) this.require(expression, scope);
      return value;
    });
    return { values, at: { ...this.at, fieldOf: () => fieldOf(expression, this.scopeAt(items, 0)) } };
  }

  private sorted(items: unknown[], keys: SortKey[], name: ListFunction): unknown[] {
    const orders = keys.map((key) => {
      const { values, at } = this.keysOf(items, key);
      return orderBy(values, key, name, at);
    });
    return [...items.keys()]
      .sort((first, second) => orders.reduce((order, next) => order || next(first, second), 0))
      .map((index) => items[index]);
  }

  /** Groups come in the order of their first items, unless a word such as `ASC` sorts them. */
  private groups(given: unknown[], keys: SortKey[]): unknown[] {
    const items = keys.some(({ words }) => words.length > 0) ? this.sorted(given, keys, "sort") : given;
    const columns = keys.map((key) => this.keysOf(items, key));
    const identities = columns.map(({ values, at }) => identitiesOf(values, at));
    const groups = new Map<string, { $groupKey: unknown; $groupItems: unknown[] }>();
    for (const [index, item] of items.entries()) {
      const identity = JSON.stringify(identities.map((each) => each[index]));
      const key = columns.map(({ values }) => values[index] ?? null);
      const group = groups.get(identity) ?? { $groupKey: key.length === 1 ? key[0] : key, $groupItems: [] };
      group.$groupItems.push(item);
      groups.set(identity, group);
    }
    return [...groups.values()];
  }

  /** Each round holds its items as `$i1`, `$i2` and so on, with `null` where the list has run out. */
  private steps(items: unknown[], count: Expression, goesDown: boolean): unknown[] | undefined {
    const given = this.evaluator.evaluate(count, this.scope, this.tag);
    const at = { ...this.at, fieldOf: () => fieldOf(count, this.scope) };
    const length = numberOperand(given, at)?.toNumber();
    if (length === undefined) return undefined;
    if (!Number.isInteger(length) || length < 1 || length > templateLimits.stepItems) {
      warnAboutValue(at, "NOT_A_NUMBER", given, say("noStepCount", { most: templateLimits.stepItems }));
      return undefined;
    }
    const rounds = Math.ceil(items.length / length);
    this.scope.fill.spend(rounds * length * 4, this.tag);
    return Array.from({ length: rounds }, (_, round) => {
      const itemAt = (place: number): unknown => items[goesDown ? place * rounds + round : round * length + place];
      return Object.fromEntries(Array.from({ length }, (_, place) => [`$i${place + 1}`, itemAt(place) ?? null]));
    });
  }
}
