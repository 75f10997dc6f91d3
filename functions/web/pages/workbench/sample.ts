import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { RenderData } from "../../../../shared/contracts/app/processes.ts";
import type { TemplateSamples, TrialData } from "../../../../shared/contracts/app/workbench.ts";
import { api } from "../../api/index.ts";
import { type KeptName, useKept } from "../../ui/index.ts";
import { editableText, parseTypedJson } from "../configuration/content.ts";

const typingPauseMs = 400;

/** Undefined while the text is no JSON object or list. */
export function dataIn(text: string): RenderData | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return Object(parseTypedJson(text));
  } catch {
    return undefined;
  }
}

export const indentedJson = (json: string): string => editableText(dataIn(json) ?? json);

/** The text as it was when typing last paused. While it is undefined, the last one stays. */
export function useSettled(text: string | undefined): string | undefined {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    if (text === undefined) return;
    const timer = setTimeout(() => setSettled(text), typingPauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** The last valid data at which typing paused. `opening` stands in if kept data is invalid from the start. */
export function useSettledSample(sample: TrialData, opening: string): TrialData {
  return { ...sample, data: useSettled(dataIn(sample.data) && sample.data) ?? opening };
}

/** Without an id it reads nothing. */
export function useTemplateSamples(id: number | undefined): UseQueryResult<TemplateSamples> {
  return useQuery({
    queryKey: ["template samples", id],
    queryFn: () => api("GET /workbench/templates/:id/samples", { params: { id: id ?? 0 } }),
    enabled: id !== undefined,
    staleTime: Infinity,
    gcTime: 0,
  });
}

/** The data that the user has typed or chosen under this name, if any. It outlasts the screen. */
export function useKeptSample(name: KeptName): [TrialData | null, (sample: TrialData) => void] {
  const [{ sample }, keep] = useKept<{ sample: TrialData | null }>(["sample", ...name], { sample: null });
  return [sample, (next) => keep({ sample: next })];
}
