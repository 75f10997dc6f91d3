import { say } from "../../contracts/said.ts";
import type { Border, Shading } from "../../docx/index.ts";
import type { Color, LinePattern, Stroke } from "../content.ts";
import type { MarkupSurvey } from "./survey.ts";

export const BLACK = "000000";
export const WHITE = "FFFFFF";
/** Word draws no border thinner than a quarter of a point. */
const THINNEST_BORDER = 0.25;

const borderPatterns: Record<string, LinePattern> = {
  single: "solid",
  thick: "solid",
  double: "double",
  dotted: "dotted",
  dashed: "dashed",
  dashSmallGap: "dashed",
  dotDash: "dotDash",
};

export function rgbOf(color: Color): number[] {
  return [...Buffer.from(color, "hex")].map((channel) => channel / 255);
}

export function colorOf(channels: number[]): Color {
  const bytes = channels.map((channel) => Math.round(Math.min(Math.max(channel, 0), 1) * 255));
  return Buffer.from(bytes).toString("hex").toUpperCase();
}

export function resolveColor(value: string, automatic: Color, survey: MarkupSurvey): Color {
  if (/^#?[\da-f]{6}$/i.test(value)) return value.slice(-6).toUpperCase();
  if (value !== "auto") survey.refuse(say("colourObstacle", { value }));
  return automatic;
}

/** Text in the automatic colour turns white on a dark ground. */
export function automaticColorOn(ground: Color | undefined): Color {
  const [red = 1, green = 1, blue = 1] = rgbOf(ground ?? WHITE);
  return 0.299 * red + 0.587 * green + 0.114 * blue < 0.24 ? WHITE : BLACK;
}

/** Word prints a percentage pattern as an even mixture of its two colours. */
export function readGround(shading: Shading | undefined, survey: MarkupSurvey): Color | undefined {
  if (!shading || shading.pattern === "nil" || (shading.pattern === "clear" && shading.fill === "auto"))
    return undefined;
  const { pattern, fill, color } = shading;
  const percent = pattern === "clear" ? "0" : pattern === "solid" ? "100" : /^pct(\d+)$/.exec(pattern)?.[1];
  if (percent === undefined) return survey.refuse(say("shadingObstacle", { name: pattern }));
  const share = Number(percent) / 100;
  const over = rgbOf(resolveColor(color, BLACK, survey));
  const under = rgbOf(resolveColor(fill, WHITE, survey));
  return colorOf(under.map((channel, index) => channel * (1 - share) + (over[index] ?? 0) * share));
}

export function readStroke(border: Border | undefined, survey: MarkupSurvey): Stroke | undefined {
  if (!border || border.style === "none") return undefined;
  if (border.shadow) survey.refuse(say("borderShadowObstacle"));
  const pattern = survey.lookUp(borderPatterns, border.style, say("borderSetting")) ?? "solid";
  const width = Math.max(border.width, THINNEST_BORDER) * (pattern === "double" ? 3 : 1);
  return { pattern, width, color: resolveColor(border.color, BLACK, survey), space: border.space };
}
