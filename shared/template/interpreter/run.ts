import { say } from "../../contracts/said.ts";
import type { Expression } from "../language/expression.ts";
import {
  type Branch,
  type InsertNode,
  type LoopNode,
  nodesOf,
  type Program,
  type ValueNode,
} from "../language/program.ts";
import type { Tag } from "../language/tag.ts";
import { isNothing, isRecord, isTruthy, textOf } from "../values/value.ts";
import { isArithmetic } from "./arithmetic.ts";
import { assign, calculationOf, evaluate, holds, mayBeAbsent } from "./evaluate.ts";
import { fieldOf, itemPath } from "./field-paths.ts";
import { warnAboutValue, warnOfMissingOperand } from "./operands.ts";
import { guardedScope, innerScope, type Scope } from "./scope.ts";

/** What a program writes to: a Word part, text or HTML. */
export interface Target<Step, Site> {
  write(step: Step, scope: Scope): void;
  /** Writes text as text, escaped for the target. */
  print(text: string): void;
  /** Leaves out the paragraph or line that is being written. */
  dropParagraph(): void;
  insert(node: InsertNode<Site>, scope: Scope): void;
  /** Set by a target that gains from knowing early how much a long repeat will write. */
  readonly output?: { readonly length: number; expect(bytes: number): void };
}

/** The rounds from which the size of a repeat's other rounds is estimated. */
const SAMPLE_ROUNDS = 32;

/** What XML 1.0 forbids (section 2.2), and Unicode's other non-characters. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const FORBIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\p{Surrogate}\p{Noncharacter_Code_Point}]/gu;
const MAYBE_FORBIDDEN = /[^\t\n\r -\ud7ff]/;

/** Runs a program in a scope. This is the one interpreter, for both notations and every target. */
export function run<Step, Site>(
  program: Program<Step, Site>,
  scope: Scope,
  target: Target<Step, Site>,
  within?: Tag,
): void {
  const { fill } = scope;
  fill.spend(program.length, within);
  if (within) fill.enter(within);
  for (const node of program) {
    switch (node.kind) {
      case "step":
        target.write(node.step, scope);
        if (node.prints) fill.afterSpace = false;
        break;
      case "value":
        printValue(node, scope, target);
        break;
      case "space":
        if (!fill.afterSpace) target.print(" ");
        fill.afterSpace = true;
        break;
      case "comment":
        target.dropParagraph();
        break;
      case "assign":
        assign(node.name, node.expression, scope, node.tag);
        break;
      case "insert":
        target.insert(node, scope);
        break;
      case "condition":
        runBranch(node.branches, scope, target);
        break;
      default:
        runLoop(node, scope, target);
    }
  }
  if (within) fill.leave();
}

function printValue(node: ValueNode, scope: Scope, target: Target<never, never>): void {
  const { expression, tag, optional } = node;
  const text = printable(evaluate(expression, scope, tag, !optional), expression, scope, tag);
  if (optional && text.trim() === "") target.dropParagraph();
  else if (text !== "") {
    target.print(text);
    scope.fill.options.listener?.printed?.(text, tag);
    scope.fill.afterSpace = false;
  }
}

export function withoutForbidden(text: string): string {
  return text.replace(FORBIDDEN, "");
}

/** A value's text, fit for any target. */
export function printable(value: unknown, expression: Expression, scope: Scope, tag: Tag): string {
  const { fill } = scope;
  let text = textOf(value);
  if (text === undefined) {
    if (isNothing(value)) return "";
    if (tag.syntax === "angle" || !Array.isArray(value) || value.some((item) => textOf(item) === undefined)) {
      warnAboutValue(calculationOf([expression], [value], scope, tag), "NOT_PRINTABLE", value, say("unprintable"));
      return "";
    }
    fill.spend(value.length, tag);
    text = value.map(textOf).join(",");
  }
  if (!MAYBE_FORBIDDEN.test(text)) return text;
  fill.spend(text.length, tag);
  const allowed = withoutForbidden(text);
  if (allowed.length < text.length) {
    fill.warnForTag("CHARACTERS_DROPPED", tag, () => {
      const field = fieldOf(expression, scope);
      return { problem: say("droppedCharacters", { field: field ?? say("itsValue") }), field };
    });
  }
  return allowed;
}

function runBranch<Step, Site>(branches: Branch<Step, Site>[], scope: Scope, target: Target<Step, Site>): void {
  scope.fill.spend(branches.length, branches[0]?.tag);
  const tests: Expression[] = [];
  for (const { expression, tag, body } of branches) {
    if (expression) tests.push(expression);
    if (expression && !holds(expression, scope, tag)) continue;
    run(body, guardedScope(scope, tests), target, tag);
    return;
  }
}

function runLoop<Step, Site>(node: LoopNode<Step, Site>, scope: Scope, target: Target<Step, Site>): void {
  const { kind, expression, tag, body } = node;
  const isSum = kind === "repeat" && addsUp(node);
  const value = evaluate(expression, scope, tag, kind === "repeat" && !isSum);
  if (kind === "inverse") {
    if (!isTruthy(value)) run(body, guardedScope(scope, [expression]), target, tag);
  } else if (Array.isArray(value)) {
    scope.fill.countRepeats(value.length, tag);
    const path = itemPath(expression, scope, true);
    const { output } = target;
    const start = output?.length ?? 0;
    for (let index = 0; index < value.length; index++) {
      if (index === SAMPLE_ROUNDS) output?.expect(((output.length - start) / index) * (value.length - index));
      run(body, innerScope(scope, value[index], path, index, value.length, tag), target, tag);
    }
  } else if (isRecord(value)) {
    const path = itemPath(expression, scope, kind === "repeat");
    run(
      body,
      kind === "repeat" ? innerScope(scope, value, path, 0, 1, tag) : innerScope(scope, value, path),
      target,
      tag,
    );
  } else if (kind === "section") {
    if (isTruthy(value)) run(body, guardedScope(scope, [expression]), target, tag);
  } else {
    const at = calculationOf([expression], [value], scope, tag);
    if (!isNothing(value)) warnAboutValue(at, "NOT_A_LIST", value, say("noList"));
    else if (isSum && !mayBeAbsent(expression, scope, tag)) warnOfMissingOperand(value, at);
  }
}

const summing = new WeakMap<LoopNode, boolean>();

/** Whether a repeat keeps a running total. Its list is then an operand: without it, the total would look like zero. */
function addsUp(loop: LoopNode): boolean {
  const isSum =
    summing.get(loop) ??
    [...nodesOf(loop.body)].some(
      (node) => node.kind === "assign" && node.expression.kind === "binary" && isArithmetic(node.expression.operator),
    );
  summing.set(loop, isSum);
  return isSum;
}
