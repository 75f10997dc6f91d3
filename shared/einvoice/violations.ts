import { describeViolation, type Violation } from "../contracts/einvoice.ts";
import { ImprimaturError } from "../contracts/errors.ts";
import { einvoiceLimits } from "../contracts/limits.ts";
import { joined, type Said, say, worded } from "../contracts/said.ts";

const QUOTED_LENGTH = 40;

/** A violation before it is worded. */
export interface BrokenRule extends Pick<Violation, "rule" | "field"> {
  message: Said;
}

export type Violations = Generator<BrokenRule>;

export function quotedValue(value: string): string {
  return JSON.stringify(value.length > QUOTED_LENGTH ? `${value.slice(0, QUOTED_LENGTH)}…` : value);
}

/** `what` completes "Give …". */
export function* required(rule: string, field: string, value: unknown, what: Said): Violations {
  if (value === undefined) yield { rule, field, message: say("giveTerm", { what }) };
}

/** `what` completes "… is not …". */
export function* listed(
  rule: string,
  field: string,
  code: string | undefined,
  codes: ReadonlySet<string>,
  what: Said,
): Violations {
  if (code !== undefined && !codes.has(code))
    yield { rule, field, message: say("isNotTerm", { value: quotedValue(code), what }) };
}

/** As many as are reported. Rules are generators, so the rest is never worked out. */
export function firstViolations(...sources: Iterable<BrokenRule>[]): Violation[] {
  const found: Violation[] = [];
  for (const source of sources) {
    for (const { message, ...violation } of source) {
      if (found.push({ ...violation, ...worded(message) }) === einvoiceLimits.violations) return found;
    }
  }
  return found;
}

/** One error that names every rule and field, a line each. */
export function violationError(violations: Violation[]): ImprimaturError {
  const { length } = violations;
  const count =
    length === 1
      ? say("oneViolation")
      : say(length < einvoiceLimits.violations ? "violations" : "moreViolations", { count: length });
  return new ImprimaturError(
    "INVALID_INPUT",
    joined([count, ...violations.map(describeViolation)], "\n  "),
    say("correctFields"),
  );
}
