import { isLosslessNumber, LosslessNumber, parse, stringify } from "lossless-json";
import { ImprimaturError } from "../contracts/errors.ts";
import { describeJsonError } from "../contracts/json-problems.ts";
import { callLimits } from "../contracts/limits.ts";
import { say } from "../contracts/said.ts";
import { sha256 } from "./ids.ts";

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isLosslessNumber(value);
}

/** Parses JSON and keeps every number's digits: one that JavaScript would print differently stays a `LosslessNumber`. */
export function parseJson(source: string | Uint8Array, what: string): unknown {
  let text = "";
  try {
    text = typeof source === "string" ? source : new TextDecoder("utf-8", { fatal: true }).decode(source);
    const value = parse(text, null, (digits) =>
      String(Number(digits)) === digits ? Number(digits) : new LosslessNumber(digits),
    );
    if (isDeeperThan(value, callLimits.jsonDepth)) throw new RangeError();
    return value;
  } catch (error) {
    if (error instanceof RangeError) {
      throw new ImprimaturError(
        "LIMIT_EXCEEDED",
        say("deepJson", { what, jsonDepth: callLimits.jsonDepth }),
        say("flatten"),
      );
    }
    const cause = describeJsonError(error instanceof Error ? error.message : String(error), text);
    throw new ImprimaturError("INVALID_INPUT", say("invalidJson", { what, cause }), say("correctJson"));
  }
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (!Array.isArray(value) && !isJsonObject(value)) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(child, depth - 1));
}

/** Freezes a value with all that is in it. */
export function frozen<Value>(value: Value): Value {
  if (Array.isArray(value) || isJsonObject(value)) for (const child of Object.values(value)) frozen(child);
  return Object.freeze(value);
}

/** What stands at a path such as `items[0].price`. */
export function valueAtPath(data: unknown, path: string): unknown {
  return (path.match(/[^.[\]]+/g) ?? []).reduce(
    (value, name) =>
      (isJsonObject(value) || Array.isArray(value)) && Object.hasOwn(value, name)
        ? Reflect.get(value, name)
        : undefined,
    data,
  );
}

export function jsonText(value: unknown, indent?: number): string {
  return stringify(value, undefined, indent) ?? "null";
}

/** Whether the value's JSON text has more bytes. A plainly oversized value is not written out, which would cost memory. */
export function isLargerThan(value: unknown, bytes: number): boolean {
  let left = bytes;
  const runsOut = (each: unknown): boolean => {
    left -= typeof each === "string" ? each.length : 1;
    return left < 0 || ((Array.isArray(each) || isJsonObject(each)) && Object.values(each).some(runsOut));
  };
  return runsOut(value) || Buffer.byteLength(jsonText(value)) > bytes;
}

export function jsonBytes(value: unknown): Uint8Array {
  return Buffer.from(jsonText(value));
}

/** Equal values have the same fingerprint, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  return sha256(jsonText(withSortedKeys(value)));
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key])]),
  );
}
