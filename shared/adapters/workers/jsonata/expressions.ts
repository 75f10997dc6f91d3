import jsonata from "jsonata";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { positionAfter } from "../../../contracts/json-problems.ts";
import { expressionLimits } from "../../../contracts/limits.ts";
import { type Said, say } from "../../../contracts/said.ts";
import { formatBytes, SECOND } from "../../../contracts/units.ts";
import type { Documents, NamedText } from "../../../ports/documents.ts";
import { keepingDigits } from "./exact-digits.ts";
import { bindExactFunctions, loadBuiltIns } from "./exact-functions.ts";
import { ExactNumbers, isRounded, type Spellings, tooManyDigits } from "./exact-numbers.ts";
import { bindLooseLookup } from "./field-names.ts";
import { describeProblem } from "./problems.ts";
import { rewrite } from "./rewrite.ts";

const tooMuch = say("simplifyExpression");

/** JSONata throws plain objects. */
function explain(thrown: unknown, { name, content }: NamedText, timeoutMs: number): ImprimaturError {
  if (thrown instanceof ImprimaturError) return thrown;
  const { code, position } = Object(thrown);
  const limits: Record<string, Said> = {
    D1011: say("jsonataRecurses", { depth: expressionLimits.depth }),
    D1012: say("jsonataSlow", { seconds: timeoutMs / SECOND }),
    D2015: say("jsonataLongList", { listItems: expressionLimits.listItems }),
  };
  if (limits[code])
    return new ImprimaturError("LIMIT_EXCEEDED", say("jsonataProblem", { name, problem: limits[code] }), tooMuch);
  const detail = describeProblem(thrown);
  // JSONata's position is that of the last character read.
  const { line, column } = positionAfter(content.slice(0, position));
  return new ImprimaturError(
    "INVALID_INPUT",
    typeof position === "number"
      ? say("jsonataFailsAt", { name, line, column: column - 1, detail })
      : say("jsonataFails", { name, detail }),
    say("correctExpression"),
  );
}

function compile(source: NamedText, timeout: number): jsonata.Expression {
  if (source.content.length > expressionLimits.length) {
    const problem = say("jsonataLong", { name: source.name, count: expressionLimits.length });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("shortenIt"));
  }
  try {
    const limits = { timeout, stack: expressionLimits.depth, sequence: expressionLimits.listItems };
    const expression = jsonata(source.content, limits);
    rewrite(expression.ast());
    return expression;
  } catch (thrown) {
    throw explain(thrown, source, timeout);
  }
}

function checkIsData(value: unknown, name: Said, spellings: Spellings): void {
  if (typeof value === "function" || Object(value)._jsonata_lambda || Object(value)._jsonata_function) {
    throw new ImprimaturError("INVALID_INPUT", say("jsonataFunction", { name }), say("callFunction"));
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new ImprimaturError("INVALID_INPUT", say("jsonataInfinite", { name, value }), say("lookForZero"));
  }
  if (typeof value === "number" && isRounded(value) && !spellings.has(value))
    throw tooManyDigits(say("nearNumber", { value }));
  if (typeof value !== "object" || value === null) return;
  // JSONata's lists carry methods of their own.
  for (const child of Array.isArray(value) ? value : Object.values(value)) checkIsData(child, name, spellings);
}

export const checkExpression: Documents["checkExpression"] = async (source) => {
  compile(source, expressionLimits.timeoutMs);
};

export const evaluateExpression: Documents["evaluateExpression"] = async (request) => {
  const { name, data, variables = "{}" } = request;
  const timeoutMs = Math.min(request.timeoutMs ?? expressionLimits.timeoutMs, expressionLimits.timeoutMs);
  const expression = compile(request, timeoutMs);
  // The transform operator copies with `$clone`, whose own version rounds numbers to 15 digits.
  expression.registerFunction("clone", (value) => value && JSON.parse(JSON.stringify(value)), "<(oa)-:o>");
  const builtIns = await loadBuiltIns();
  const json = await keepingDigits(`{"data":${data},"variables":${variables}}`, async (input, spellings) => {
    bindExactFunctions(expression, new ExactNumbers(spellings), builtIns);
    if (request.isSheetRow) bindLooseLookup(expression, Object(input).data, builtIns);
    const result = await expression.evaluate(Object(input).data, Object(input).variables);
    checkIsData(result, name, spellings);
    return result;
  }).catch((thrown: unknown) => {
    throw explain(thrown, request, timeoutMs);
  });
  if (json !== undefined && Buffer.byteLength(json) > expressionLimits.resultBytes) {
    const problem = say("jsonataLarge", { name, size: formatBytes(expressionLimits.resultBytes) });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("giveLess"));
  }
  return { json };
};
