import * as z from "zod";
import { ImprimaturError } from "../contracts/errors.ts";
import { inField, say, sentences } from "../contracts/said.ts";
import { reasonOfIssue } from "./issue-reason.ts";
import { shorten } from "./paging.ts";

const issuesNamed = 5;
const issueLength = 1000;

/** Where zod's own words would not tell the caller what to send instead. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type" && issue.input === undefined) return "Required";
  if (issue.code === "invalid_value") {
    return `${issue.input === undefined ? "Required, as" : "Must be"} one of ${issue.values.join(", ")}`;
  }
  if (issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject) {
    const unknown = issue.keys.map((key) => JSON.stringify(key)).join(", ");
    return `Unknown field ${unknown}. It takes ${Object.keys(issue.inst.shape).join(", ") || "none"}`;
  }
  return undefined;
}

/** Parses what a caller sent. The error names each wrong field; a value past a maximum is `LIMIT_EXCEEDED`. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  at: PropertyKey[] = [],
): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: explain });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const named = issues
    .slice(0, issuesNamed)
    .map(({ path, message }) => `${fieldName([...at, ...path])}: ${shorten(message, issueLength)}`);
  const more = issues.length > issuesNamed ? `; and ${issues.length - issuesNamed} more` : "";
  const code = issues.every((issue) => issue.code === "too_big") ? "LIMIT_EXCEEDED" : "INVALID_INPUT";
  const reasons = issues
    .slice(0, issuesNamed)
    .map((issue) => inField(fieldName([...at, ...issue.path]), reasonOfIssue(issue)));
  throw new ImprimaturError(code, `${named.join("; ")}${more}.`, say("correctFields")).shownAs(sentences(...reasons));
}

function fieldName(path: PropertyKey[]): string {
  const name = path.map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`)).join("");
  return name.replace(/^\./, "") || "input";
}
