import { ImprimaturError } from "../../contracts/errors.ts";
import { drawingLimits } from "../../contracts/limits.ts";
import { type Said, say } from "../../contracts/said.ts";

/** `name` is what messages call the chart or code. */
export function badSettings(name: Said, problem: Said, nextStep = say("correctSettings")): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", say("badSettings", { What: name, problem }), nextStep);
}

export function checkEdges(name: Said, edges: Record<string, number | undefined>): void {
  const { min, max } = drawingLimits.edge;
  for (const [field, pixels = min] of Object.entries(edges)) {
    if (!Number.isInteger(pixels) || pixels < min || pixels > max)
      throw badSettings(name, say("badPixels", { field, pixels }), say("givePixels", { least: min, most: max }));
  }
}
