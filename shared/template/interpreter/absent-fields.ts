import { say } from "../../contracts/said.ts";
import { comparablePath, type Expression } from "../language/expression.ts";
import { abridge, type Tag } from "../language/tag.ts";
import { fieldOf, fieldsIn } from "./field-paths.ts";
import type { Scope } from "./scope.ts";

/** In steps: working out a path and looking for it takes about as long as writing this many pieces of text. */
const PATH_COST = 10;
const STANDARD_VALUES = "$std";

/** Whether a condition around the tag tests this path. In brace notation a name may mean the same at any depth. */
function isTested(field: string, scope: Scope, tag: Tag): boolean {
  for (let guard = scope.guard; guard; guard = guard.scope.guard) {
    const scopes = tag.syntax === "brace" ? [guard.scope, scope] : [guard.scope];
    if (guard.tests.some((test) => scopes.some((each) => fieldsIn(test, each).includes(field)))) return true;
  }
  return false;
}

/** Whether the template expects that the data may lack the field that an expression reads. */
export function isExpected(expression: Expression, scope: Scope, tag: Tag): boolean {
  const { fill } = scope;
  fill.spend(PATH_COST, tag);
  const field = fieldOf(expression, scope);
  if (field === undefined) return false;
  const isListed = fill.optionalFields.has("*") || fill.optionalFields.has(comparablePath(field));
  return (isListed && !field.startsWith(STANDARD_VALUES)) || isTested(field, scope, tag);
}

export function warnOfAbsent(field: string, { fill }: Scope, tag: Tag): void {
  if (field.startsWith(`${STANDARD_VALUES}.`)) {
    const identifier = abridge(field.slice(STANDARD_VALUES.length + 1));
    fill.warn("MISSING_STANDARD_VALUE", tag, say("noStandardValue", { name: identifier }));
  } else fill.warn("MISSING_VALUE", tag, say("noValue", { field }), { field });
}
