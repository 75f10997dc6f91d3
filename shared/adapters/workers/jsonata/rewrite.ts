import type { ExprNode } from "jsonata";
import { say } from "../../../contracts/said.ts";
import { isRounded, tooManyDigits } from "./exact-numbers.ts";

/** The functions that a rewritten expression calls. With a space in its name, none can be redefined by an expression. */
export const inserted = {
  calculate: "exact calculate",
  text: "exact text",
  distinct: "exact distinct",
  required: "exact required",
};

const ARITHMETIC = ["+", "-", "*", "/", "%"];
const COMPARISONS = ["=", "!=", "<", "<=", ">", ">=", "in"];

function isNode(value: unknown): value is ExprNode {
  return typeof value === "object" && value !== null && "type" in value;
}

export function nodesIn(tree: ExprNode): ExprNode[] {
  const found = new Set<object>([tree]);
  for (const holder of found) {
    for (const child of Object.values(holder)) if (typeof child === "object" && child !== null) found.add(child);
  }
  return [...found].filter(isNode);
}

function call(name: string, position: number | undefined, ...args: (ExprNode | string)[]): ExprNode {
  return {
    type: "function",
    procedure: { type: "variable", value: name },
    arguments: args.map((each) => (typeof each === "string" ? { type: "string", value: each } : each)),
    ...(position !== undefined && { position }),
  };
}

/** The path by which messages name an operand. It is empty if the operand is no plain path. */
function nameOf(node: ExprNode): string {
  const names = (node.steps ?? [node]).map(({ type, value }) =>
    type === "name" ? String(value) : type === "variable" ? `$${value}` : undefined,
  );
  return names.includes(undefined) ? "" : names.join(".");
}

/** In `$sum(items.price)`, JSONata would skip an item that has no price. */
function requireOfEachItem(list: ExprNode | undefined): void {
  const last = list?.steps?.at(-1);
  if (!list?.steps || list.steps.length < 2 || last?.type !== "name") return;
  // A step with a filter or a binding selects on purpose.
  if (Object.keys(last).some((key) => !["type", "value", "position"].includes(key))) return;
  list.steps.splice(-1, 1, call(inserted.required, last.position, last, nameOf(list)));
}

function isTotal(node: ExprNode | undefined): boolean {
  const procedure = node?.procedure ?? node;
  return procedure?.type === "variable" && ["sum", "average"].includes(procedure.value);
}

/**
 * Changes an expression's tree so that its operators call exact functions. JSONata has no other way to replace an
 * operator, and its own calculate in binary, where 0.1 + 0.2 is not 0.3.
 */
export function rewrite(tree: ExprNode): void {
  for (const node of nodesIn(tree)) {
    const { type, value, position, lhs, rhs } = node;
    if (type === "number" && isRounded(value))
      throw Object.assign(tooManyDigits(say("nearNumber", { value })), { position });
    if (type === "function" && isTotal(node)) requireOfEachItem(node.arguments?.[0]);
    for (const part of node.parts ?? []) {
      if (typeof part !== "string") part.expression = call(inserted.text, part.position, part.expression);
    }
    if (!isNode(lhs) || !rhs) continue;
    if (value === "~>" && isTotal(rhs)) requireOfEachItem(lhs);
    if (type !== "binary") continue;
    const check = value === "&" ? inserted.text : COMPARISONS.includes(value) && inserted.distinct;
    if (check) Object.assign(node, { lhs: call(check, position, lhs), rhs: call(check, position, rhs) });
    else if (ARITHMETIC.includes(value))
      Object.assign(node, call(inserted.calculate, position, value, lhs, rhs, nameOf(lhs), nameOf(rhs)));
  }
}
