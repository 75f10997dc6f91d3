import * as z from "zod";
import { brokenRule, inputRule } from "../../contracts/input-rules.ts";
import { einvoiceLimits } from "../../contracts/limits.ts";
import { inEnglish, type Said, say } from "../../contracts/said.ts";
import { Exact } from "../decimals.ts";
import { quotedValue } from "../violations.ts";

const { wholeDigits, decimals } = einvoiceLimits;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?$/i;
/** Exports write a day as its midnight. Any other time would need a zone to tell the day. */
const MIDNIGHT = /[T ]00:00(?::00(?:\.0+)?)?(?:Z|[-+]\d\d:?\d\d)?$/;

const expectations = new Map<string, Said>();

/** Zod hands back only a text, so `describeIssue` finds what was expected by its English. */
export function expecting(expected: Said): { error: string } {
  const error = inEnglish(expected);
  expectations.set(error, expected);
  return { error };
}

export function describeIssue({ message, input }: z.core.$ZodIssue): Said {
  const what = expectations.get(message);
  if (!what) return brokenRule(message) ?? message;
  return say("isNotTerm", { value: typeof input === "string" ? quotedValue(input) : say("theValue"), what });
}

export const text = z.string(expecting(say("someText")));

/** People type codes and account numbers in either case, and in groups. */
export function compact(value: string): string {
  return value.replace(/\s/g, "").toUpperCase();
}

export const code = text.transform(compact);

/** A VAT id, an IBAN or the like. It is made compact, unless it was read from XML and so is the sender's spelling. */
export const identifier = z.string(expecting(say("someText")));

const aNumber = expecting(say("plainNumber"));
export const decimal = z
  .string(aNumber)
  .regex(NUMBER, aNumber)
  .transform((digits) => new Exact(digits))
  .refine(
    (value) => value.e < wholeDigits && value.decimalPlaces() <= decimals,
    inputRule("longNumber", { wholeDigits, decimals }),
  );

const aDay = expecting(say("isoDay"));
export const day = z
  .string(aDay)
  .transform((value) => value.replace(MIDNIGHT, ""))
  .pipe(z.iso.date(aDay));

export function objectSchemaOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape, expecting(say("objectWithFields", { value: Object.keys(shape)[0] ?? "" })));
}

export function listSchemaOf<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default([]);
}
