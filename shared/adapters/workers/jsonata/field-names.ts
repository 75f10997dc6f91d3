import jsonata, { type ExprNode } from "jsonata";
import { looseName } from "../../../contracts/lists.ts";
import type { Documents } from "../../../ports/documents.ts";
import type { BuiltIns } from "./exact-functions.ts";
import { nodesIn } from "./rewrite.ts";

const isCallOf = (node: ExprNode, ...names: string[]): boolean => names.includes(node.procedure?.value);

/** The texts that a node is, lists or chooses between. */
function textsOf(node: unknown): string[] {
  const { type, value, expressions = [], then: whenTrue, else: whenFalse } = Object(node);
  if (type === "string") return [value];
  return (type === "condition" ? [whenTrue, whenFalse] : expressions).flatMap(textsOf);
}

function runsOf({ steps = [] }: ExprNode): string[][] {
  const runs: string[][] = [[]];
  for (const { type, value } of steps) {
    if (type === "name") runs.at(-1)?.push(String(value));
    else runs.push([]);
  }
  return runs;
}

/** The texts that are compared with what `isKey` picks out. */
function comparedWith(tree: ExprNode, isKey: (node: ExprNode) => boolean): string[] {
  return nodesIn(tree).flatMap(({ value, lhs, rhs }) => {
    const sides = ["=", "!=", "in"].includes(value) ? [lhs ?? [], rhs ?? []].flat(2) : [];
    return sides.some(isKey) ? sides.flatMap(textsOf) : [];
  });
}

function pathsOfCode(code: string): string[][] {
  try {
    return pathsIn(jsonata(code).ast());
  } catch {
    // Code that does not compile reads nothing, and `$eval` reports it.
    return [];
  }
}

/** The fields that a node names in quotes. Other texts are left alone, or a row of values could pass for the header. */
function quotedPathsOf(node: ExprNode): string[][] {
  const given = node.arguments ?? [];
  const last = given.at(-1);
  if (isCallOf(node, "lookup")) {
    const holder = (given.length > 1 && given[0] && runsOf(given[0]).at(-1)) || [];
    return textsOf(last).map((key) => [...holder, key]);
  }
  if (isCallOf(node, "eval")) return textsOf(given[0]).flatMap(pathsOfCode);
  if (isCallOf(node, "sift", "each") && last?.type === "lambda") {
    const key = last.arguments?.[1]?.value;
    return comparedWith(last, ({ type, value }) => type === "variable" && value === key).map((name) => [name]);
  }
  return node.type === "transform" ? textsOf(Object(node).delete).map((name) => [name]) : [];
}

function pathsIn(tree: ExprNode): string[][] {
  return [
    ...nodesIn(tree).flatMap((node) => [...runsOf(node), ...quotedPathsOf(node)]),
    ...comparedWith(tree, (node) => isCallOf(node, "keys")).map((name) => [name]),
  ].filter((names) => names.length > 0);
}

export const listExpressionPaths: Documents["listExpressionPaths"] = async ({ content }) => ({
  paths: pathsIn(jsonata(content).ast()),
});

function namesIn(data: unknown): string[] {
  if (typeof data !== "object" || data === null) return [];
  return Object.entries(data).flatMap(([name, value]) => [name, ...namesIn(value)]);
}

/**
 * A key that is worked out for each row cannot be matched with the headers beforehand. Only the row's own names are
 * tried in its place, so a table inside the expression is still looked up exactly.
 */
export function bindLooseLookup(expression: jsonata.Expression, row: unknown, { lookup }: BuiltIns): void {
  let spellings: Map<string, string> | undefined;
  function lookUp(this: jsonata.Focus, holder: unknown, key: string | undefined): unknown {
    const found = lookup.implementation.call(this, holder, key);
    if (!key || (Array.isArray(found) ? found.length > 0 : found !== undefined)) return found;
    spellings ??= new Map(namesIn(row).map((name) => [looseName(name), name]));
    return lookup.implementation.call(this, holder, spellings.get(looseName(key)) ?? key);
  }
  expression.registerFunction("lookup", lookUp, "<x-s:x>");
}
