import { instead, type Said, say } from "./said.ts";

/** The parsers of JSON have no codes for their errors, so these go by their words. The first that fits is taken. */
const problems = [
  [/reached end of input|end of JSON input|^Unterminated/, "jsonEndsEarly"],
  [/^Comma|^Expected ','/, "jsonNeedsComma"],
  [/^Colon|^Expected ':'/, "jsonNeedsColon"],
  [/object key|property name/, "jsonNeedsName"],
  [/(?:value|item) expected/, "jsonNeedsValue"],
  [/^Expected end of input|after JSON/, "jsonGoesOn"],
  [/^Duplicate key/, "jsonNameTwice"],
  [/number/, "jsonBadNumber"],
  [/escape|unicode/i, "jsonBadEscape"],
  [/^Invalid character|control character/, "jsonBadCharacter"],
  [/encoding utf-8/, "jsonEncoding"],
] as const;

/** A parser's own words in English, with what they mean for the other languages. */
export function describeJsonProblem(detail: string): Said {
  return say(problems.find(([words]) => words.test(detail))?.[1] ?? "jsonUnexpected", { detail });
}

/** Where the text that precedes a place ends. Both numbers count from 1. */
export function positionAfter(before: string): { line: number; column: number } {
  return { line: before.split("\n").length, column: before.length - before.lastIndexOf("\n") };
}

/** Programs get the parser's message as it is. A person reads a line and a column in place of its offset. */
export function describeJsonError(message: string, text: string): Said {
  const [, detail, offset] = /^(.*) at position (\d+)/s.exec(message) ?? [];
  if (detail === undefined) return describeJsonProblem(message);
  const position = positionAfter(text.slice(0, Number(offset)));
  return instead(message, say("atPosition", { problem: describeJsonProblem(detail), ...position }));
}
