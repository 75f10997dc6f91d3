import { ImprimaturError } from "./errors.ts";
import { joined, type Said, say } from "./said.ts";

/** Who makes a PDF. With `auto` it is the typesetter, unless the document has something that it does not understand. */
export const engineChoices = ["auto", "native", "libreoffice"] as const;
export type EngineChoice = (typeof engineChoices)[number];

/** Which engine a template gets with sample data. */
export interface EngineForecast {
  choice: EngineChoice;
  /** With `none`, the template asks for the typesetter, which declines it. */
  engine: "native" | "libreoffice" | "none";
  /** What the template has that the typesetter does not understand. */
  obstacles: Said[];
}

export function typesetterRefusal(obstacles: readonly Said[]): ImprimaturError {
  return new ImprimaturError(
    "RENDER_FAILED",
    say("cannotTypeset", { detail: joined(obstacles, "; ") }),
    say("chooseAuto"),
  );
}
