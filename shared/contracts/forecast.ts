import type { FailureCategory } from "./processes.ts";
import type { Said } from "./said.ts";

export const forecastOutcomes = ["pass", "hold", "block"] as const;

/** What production would do with the data of a preview. */
export interface Forecast {
  /** A person can release what is held. What is blocked needs a correction. */
  outcome: (typeof forecastOutcomes)[number];
  /** The outcome as a sentence. */
  summary: string;
  failureCategory: FailureCategory | null;
  cause: string | null;
  saidCause?: Said | undefined;
  /** The data is marked as written for the template, so the mappings were skipped. */
  mapped: boolean;
  /** The mappings that ran, in their order. */
  mappings: string[];
  /** The brand that the pages are in. */
  brandIdentifier: string;
  /** The brand that a request with this data gets. Null if that cannot be worked out. */
  requestBrand: string | null;
  /** The workflow steps that production would run. A preview takes their results from the data's `$vars`. */
  stepsNotRun: string[];
}

/** Empty if production would let the data through. */
export function causeOf({ cause, saidCause }: Pick<Forecast, "cause" | "saidCause">): Said {
  return saidCause ?? cause ?? "";
}
