import * as z from "zod";
import { type Forecast, forecastOutcomes } from "../../../contracts/forecast.ts";
import { type FailureCategory, failureCategories } from "../../../contracts/processes.ts";
import { cutTo, inEnglish, type Said } from "../../../contracts/said.ts";
import { saidSchema } from "../../../contracts/said-schema.ts";
import { shorten, takeInline } from "../../../kernel/paging.ts";

export const forecastSchema = z.object({
  outcome: z.enum(forecastOutcomes),
  summary: z.string(),
  failureCategory: z.enum(failureCategories).nullable(),
  cause: z.string().nullable(),
  mapped: z.boolean(),
  mappings: z.array(z.string()),
  brandIdentifier: z.string(),
  requestBrand: z.string().nullable(),
  stepsNotRun: z.array(z.string()),
}) satisfies z.ZodType<Forecast>;

export const storedForecastSchema = forecastSchema.extend({ saidCause: saidSchema.optional() });

/** Where production would stop, and why. */
export interface Obstacle {
  failureCategory: FailureCategory;
  message: Said;
}

/** A block counts before a hold, because a release would not get past it. */
export function judge(
  obstacles: readonly Obstacle[],
): Pick<Forecast, "outcome" | "summary" | "failureCategory" | "cause" | "saidCause"> {
  const block = obstacles.find(({ failureCategory }) => failureCategory !== "review");
  const first = block ?? obstacles[0];
  if (!first)
    return { outcome: "pass", summary: "Production would let this through.", failureCategory: null, cause: null };
  const outcome = block ? "block" : "hold";
  return {
    outcome,
    summary: `Production would ${outcome} this.`,
    failureCategory: first.failureCategory,
    cause: inEnglish(first.message),
    saidCause: first.message,
  };
}

/** With about `length` characters for its cause and its lists together, where several must fit into one result. */
export function shortForecast(forecast: Forecast, length: number): Forecast {
  function cut(names: string[]): string[] {
    const first = takeInline(names, length / 4);
    return first.length < names.length ? [...first, `… ${names.length - first.length} more`] : first;
  }
  const { cause, saidCause = cause, mappings, stepsNotRun } = forecast;
  return {
    ...forecast,
    cause: cause && shorten(cause, length / 2),
    saidCause: saidCause ? cutTo(length / 2, saidCause, shorten).said : undefined,
    mappings: cut(mappings),
    stepsNotRun: cut(stepsNotRun),
  };
}
