import { isSafeNumber, LosslessNumber, parse, stringify } from "lossless-json";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { Spellings } from "./exact-numbers.ts";

const bits = new DataView(new ArrayBuffer(8));

function nextDouble(value: number): number {
  bits.setFloat64(0, value);
  bits.setBigUint64(0, bits.getBigUint64(0) + 1n);
  return bits.getFloat64(0);
}

const isClose = (a: number, b: number): boolean => Math.abs(a - b) <= Math.abs(a) * 1e-9 + 1e-300;

/**
 * Runs a computation that knows only JavaScript's numbers, and gives `19.90` or a 20-digit id their digits back
 * wherever it merely moved them. To see where that is, it runs a second time with each such number replaced by a
 * neighbour that nothing else has. The first run alone decides every value.
 */
export async function keepingDigits(
  json: string,
  compute: (input: unknown, spellings: Spellings) => Promise<unknown>,
): Promise<string | undefined> {
  const spellings = new Map<number, Set<string>>();
  const input = parse(json, null, (digits) => {
    const value = Number(digits);
    spellings.set(value, (spellings.get(value) ?? new Set<string>()).add(digits));
    return value;
  });
  const result = await compute(input, spellings);

  const markerOf = new Map<string, number>();
  const digitsOf = new Map<number, string>();
  // In order and never looking back, so that a dense run of long ids is passed only once.
  let marker = 0;
  for (const [value, all] of [...spellings].sort(
    ([a], [b]) => Math.sign(a) - Math.sign(b) || Math.abs(a) - Math.abs(b),
  )) {
    if (Math.sign(marker) !== Math.sign(value) || Math.abs(marker) < Math.abs(value)) marker = value;
    for (const digits of all) {
      if (digits === String(value) || !Number.isFinite(value)) continue;
      while (spellings.has(marker) || digitsOf.has(marker)) marker = nextDouble(marker);
      markerOf.set(digits, marker);
      digitsOf.set(marker, digits);
    }
  }
  if (markerOf.size === 0) return JSON.stringify(result);
  const marked = parse(json, null, (digits) => markerOf.get(digits) ?? Number(digits));
  const markedSpellings = new Map(Array.from(digitsOf, ([each, digits]) => [each, new Set([digits])]));
  for (const [value, all] of spellings)
    if (all.has(String(value))) markedSpellings.set(value, new Set([String(value)]));

  function digitsFor(value: number, traced: unknown): string | undefined {
    if (typeof traced === "number" && isClose(value, traced)) {
      const digits = digitsOf.get(traced);
      return Number(digits) === value ? digits : undefined;
    }
    // The second run took another path here, as after `rate = 19` on a rate of 19.00.
    const all = [...(spellings.get(value) ?? [])];
    if (all.length === 1) return all[0];
    if (all.every((digits) => isSafeNumber(digits))) return undefined;
    throw new ImprimaturError(
      "INVALID_INPUT",
      say("indistinctNumbers", { all: say("both", { one: all[0] ?? "", other: all[1] ?? "" }) }),
      say("sendAsText"),
    );
  }

  function restore(value: unknown, traced: unknown): unknown {
    if (typeof value === "number") {
      const digits = digitsFor(value, traced);
      return digits === undefined ? value : new LosslessNumber(digits);
    }
    if (typeof value !== "object" || value === null) return value;
    const twin = Object(traced);
    if (Array.isArray(value)) return value.map((item, index) => restore(item, twin[index]));
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, restore(field, twin[key])]));
  }

  return stringify(restore(result, await compute(marked, markedSpellings).catch(() => undefined)));
}
