import type * as z from "zod";
import { brokenRule } from "../contracts/input-rules.ts";
import { type Said, say } from "../contracts/said.ts";
import { shorten } from "./paging.ts";

function brokenBound(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): Said {
  const { origin } = issue;
  if (issue.code === "too_big") {
    const max = Number(issue.maximum);
    return say(origin === "string" ? "tooLong" : origin === "array" ? "tooMany" : "tooLarge", { max });
  }
  const min = Number(issue.minimum);
  if (origin === "string") return min === 1 ? say("required") : say("tooShort", { min });
  return say(origin === "array" ? "tooFew" : "tooSmall", { min });
}

/** What is wrong with one field, as the screen says it. */
export function reasonOfIssue(issue: z.core.$ZodIssue): Said {
  const phrase = (issue.code === "custom" && issue.params?.said) || brokenRule(issue.message);
  if (phrase) return phrase;
  if (issue.message.startsWith("Required")) return say("required");
  if (issue.code === "too_big" || issue.code === "too_small") return brokenBound(issue);
  if (issue.code === "invalid_value") return say("notOneOf", { choices: issue.values.map(String).join(", ") });
  if (issue.code === "invalid_type" && issue.expected === "int") return say("wholeNumber");
  if (issue.code === "invalid_type" && issue.expected === "number") return say("someNumber");
  if (issue.code === "invalid_format" && issue.format === "email") return say("notAnAddress");
  if (issue.code === "unrecognized_keys") return say("unknownFields", { names: shorten(issue.keys.join(", "), 200) });
  return say("invalid");
}
