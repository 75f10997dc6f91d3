import { parse } from "lossless-json";
import { ImprimaturError } from "../../contracts/errors.ts";
import { describeJsonProblem, positionAfter } from "../../contracts/json-problems.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
import { exactNumber } from "./numbers.ts";

const LIKELY_CAUSES: [RegExp, Said][] = [
  [/^[“”„‘’']/, say("jsonQuotes")],
  [/^\/[/*]/, say("jsonComments")],
  [/^```/, say("jsonFence")],
  [/^(?:NaN|Infinity|undefined|None|True|False)/, say("jsonWords")],
  [/^\0/, say("jsonUtf16")],
];

/** Reads JSON so that every number keeps its digits. The result can be passed to `fill`. */
export function parseData(source: string | Uint8Array): unknown {
  const text = typeof source === "string" ? source.replace(/^\ufeff/, "") : decodeData(source);
  if (text.trim() === "") throw new ImprimaturError("INVALID_INPUT", say("emptyData"), say("giveJson"));
  try {
    return parse(text, null, { parseNumber: exactNumber });
  } catch (error) {
    if (error instanceof RangeError) {
      throw new ImprimaturError("LIMIT_EXCEEDED", say("deepData"), say("flatten"));
    }
    throw error instanceof Error ? locate(error, text) : error;
  }
}

export function decodeData(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new ImprimaturError("INVALID_INPUT", sentences(say("dataNoUtf8"), say("savedAsUtf16")), say("saveAsUtf8"));
  }
}

function locate(error: Error, text: string): ImprimaturError {
  const [, problem = error.message, offset] = /^(.*) at position (\d+)$/s.exec(error.message) ?? [];
  const before = text.slice(0, Number(offset ?? 0));
  const after = text.slice(before.length);
  const detail = describeJsonProblem(problem.slice(0, 200).replace(/\p{Cc}/gu, " "));
  const cause =
    /^[\]}]/.test(after) && before.trimEnd().endsWith(",")
      ? say("jsonComma")
      : LIKELY_CAUSES.find(([sign]) => sign.test(after))?.[1];
  return new ImprimaturError(
    "INVALID_INPUT",
    sentences(offset ? say("badJsonAt", { ...positionAfter(before), detail }) : say("badJson", { detail }), cause),
    say("correctDataThere"),
  );
}
