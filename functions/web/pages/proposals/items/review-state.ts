import { createContext, use, useEffect, useEffectEvent, useState } from "react";
import { inEnglish, type Said } from "../../../../../shared/contracts/said.ts";
import type { Readiness } from "../review-view.ts";

/** How far one part of a review has got. */
interface PartState {
  isLoading?: boolean;
  /** It, or some of it, could not be shown. */
  hasGap?: boolean;
  errors?: readonly Said[];
}

type Report = (part: string, state: PartState) => void;

export const ReportContext = createContext<Report>(() => {});

export interface ReviewState extends Required<Pick<Readiness, "gaps">> {
  errors: Said[];
  isLoading: boolean;
  report: Report;
}

/** Gathers what the parts of a review say of themselves, for the decision bar. */
export function useReviewState(): ReviewState {
  const [parts, setParts] = useState<ReadonlyMap<string, PartState>>(new Map());
  const states = [...parts.values()];
  return {
    isLoading: parts.size === 0 || states.some(({ isLoading }) => isLoading),
    errors: [
      ...new Map(
        states.flatMap(({ errors = [] }) => errors.map((error) => [inEnglish(error), error] as const)),
      ).values(),
    ],
    gaps: [...parts].flatMap(([part, { hasGap }]) => (hasGap ? part : [])),
    report: (part, state) => setParts((earlier) => new Map(earlier).set(part, state)),
  };
}

/** A part that is closed stops loading, but its errors and gaps still count. */
export function useReport(part: string, state: PartState): void {
  const report = use(ReportContext);
  const send = useEffectEvent((json: string, changes?: PartState) => report(part, { ...JSON.parse(json), ...changes }));
  const json = JSON.stringify(state);
  useEffect(() => {
    send(json);
    return () => send(json, { isLoading: false });
  }, [json]);
}
