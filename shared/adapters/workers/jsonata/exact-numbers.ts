import { Decimal } from "decimal.js";
import { type Said, say, WordedError } from "../../../contracts/said.ts";
import { readWrittenNumber, whyNoNumber } from "../../../contracts/written-numbers.ts";

/** Halves round away from zero, as in templates. The precision is far beyond what a result can keep. */
const Exact = Decimal.clone({ precision: 100, rounding: Decimal.ROUND_HALF_UP });
/** JavaScript's numbers hold this many digits for certain, and JSONata prints no more. */
const SAFE_DIGITS = 15;
/** From here on, the digits that a JavaScript number loses are cents, or part of an id. */
const LARGE = 1e12;
const HALF_A_CENT = "0.005";

/** The ways in which the input spelled each JavaScript number. */
export type Spellings = ReadonlyMap<number, ReadonlySet<string>>;

export function tooManyDigits(digits: Said): Error {
  return new WordedError(say("manyDigits", { digits }));
}

/** Whether a number is so long that JavaScript has probably rounded it. */
export function isRounded(value: number): boolean {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && new Exact(value).sd() > SAFE_DIGITS;
}

/** Goes between the JavaScript numbers that JSONata passes around and the decimals that they stand for. */
export class ExactNumbers {
  constructor(private readonly spellings: Spellings) {}

  /** Reads a number, or text as people write one. `name` is what messages call it. */
  read(value: unknown, name = say("aValue")): Decimal {
    if (typeof value === "number") return this.decimalOf(value);
    const digits = typeof value === "string" ? readWrittenNumber(value).digits : undefined;
    if (digits) return new Exact(digits);
    const found =
      typeof value === "string"
        ? say("valueWhich", { value: value.slice(0, 100), problem: whyNoNumber(value) })
        : kindOf(value);
    throw new WordedError(say("mustBeNumber", { name, found }));
  }

  write(result: Decimal): number {
    const value = result.isZero() ? 0 : result.toNumber();
    if (Math.abs(value) < LARGE) return value;
    if (isRounded(value) && !this.spellings.has(value)) throw tooManyDigits(result.toString());
    if (this.decimalOf(value).minus(result).abs().gte(HALF_A_CENT)) throw tooManyDigits(result.toString());
    return value;
  }

  /** Every digit of a number that JSONata would print with fewer, or undefined for any other. */
  longText(value: number): string | undefined {
    const decimal = this.decimalOf(value);
    const isLong = Math.abs(value) >= LARGE || (this.spellings.has(value) && decimal.sd() > SAFE_DIGITS);
    return isLong && decimal.isFinite() ? decimal.toFixed() : undefined;
  }

  /** Refuses a number that JSONata's own functions would get wrong. */
  checkFits(value: number): void {
    const decimal = this.decimalOf(value);
    if (decimal.minus(value).abs().gte(HALF_A_CENT)) throw tooManyDigits(decimal.toString());
  }

  private decimalOf(value: number): Decimal {
    const [first, ...others] = Array.from(this.spellings.get(value) ?? [], (digits) => new Exact(digits));
    if (first && others.every((other) => other.eq(first))) return first;
    if (first ? Math.abs(value) >= LARGE : isRounded(value)) throw tooManyDigits(String(first ?? value));
    return new Exact(value);
  }
}

function kindOf(value: unknown): Said {
  if (value === undefined) return say("absentValue");
  return typeof value === "object" && value !== null ? say("objectOrList") : String(value);
}
