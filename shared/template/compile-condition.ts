import type { Warning } from "../contracts/documents.ts";
import { templateLimits } from "../contracts/limits.ts";
import { say } from "../contracts/said.ts";
import { holds } from "./interpreter/evaluate.ts";
import { Fill, type FillOptions } from "./interpreter/fill.ts";
import { innerScope, rootScope } from "./interpreter/scope.ts";
import { parseExpression } from "./language/parse-expression.ts";
import type { Program } from "./language/program.ts";
import { pastLimit, type Tag } from "./language/tag.ts";
import { isRecord } from "./values/value.ts";

export interface CompiledCondition {
  program: Program;
  test(data: unknown, options?: FillOptions): { holds: boolean; warnings: Warning[] };
}

/** Compiles a condition that stands outside any template. `name` is what messages call it. */
export function compileCondition(source: string, name = say("theCondition")): CompiledCondition {
  const tag: Tag = { text: source.trim(), place: { part: name }, syntax: "angle" };
  if (source.length > templateLimits.tagLength) throw pastLimit(tag, templateLimits.tagLength, say("tagCharacters"));
  const expression = parseExpression(tag.text.replace(/^\{(.*)\}$/s, "$1"), tag);
  return {
    program: [{ kind: "condition", branches: [{ tag, expression, body: [] }] }],
    test(data, options = {}) {
      const fill = new Fill(data, options);
      // `data` names the whole of it, unless there is a field of that name.
      const scope = innerScope(rootScope(fill), isRecord(data) ? { data, ...data } : { data }, "");
      return { holds: holds(expression, scope, tag), warnings: fill.warnings };
    },
  };
}
