import { say } from "../../../contracts/said.ts";
import { child, readInteger, readLength, type Theme, type XmlElement } from "../../../docx/index.ts";
import type { Figure, LinePattern, Paint } from "../../content.ts";
import { BLACK, colorOf, resolveColor, rgbOf, WHITE } from "../paints.ts";
import type { Reading } from "../reading.ts";
import { setOf } from "../survey.ts";

export const namedColors = new Map(
  Object.entries({ black: BLACK, white: WHITE, red: "FF0000", blue: "0000FF", gray: "808080", silver: "C0C0C0" }),
);

const lineMarkup = setOf("a:noFill a:solidFill a:prstDash a:round a:bevel a:miter a:headEnd a:tailEnd a:extLst");
const dashes: Record<string, LinePattern> = {
  solid: "solid",
  dot: "dotted",
  sysDot: "dotted",
  dash: "dashed",
  sysDash: "dashed",
  dashDot: "dotDash",
};
/** ECMA-376-1, 20.1.2.2.24 leaves it open. This is Word's. */
export const USUAL_LINE_WIDTH = 0.75;
/** DrawingML mixes tints and shades in linear light. */
const GAMMA = 2.2;

/** Changes the lightness of HSL, and keeps hue and saturation. */
function withLightness(channels: number[], change: (lightness: number) => number): number[] {
  const lightness = (Math.max(...channels) + Math.min(...channels)) / 2;
  const wanted = Math.min(Math.max(change(lightness), 0), 1);
  const room = (value: number): number => 1 - Math.abs(2 * value - 1);
  return channels.map(
    (channel) => wanted + (room(lightness) && ((channel - lightness) * room(wanted)) / room(lightness)),
  );
}

/** ECMA-376-1, 20.1.2.3. */
const transforms: Record<string, (channels: number[], share: number) => number[]> = {
  "a:alpha": (channels) => channels,
  "a:lumMod": (channels, share) => withLightness(channels, (lightness) => lightness * share),
  "a:lumOff": (channels, share) => withLightness(channels, (lightness) => lightness + share),
  "a:shade": (channels, share) => channels.map((channel) => (channel ** GAMMA * share) ** (1 / GAMMA)),
  "a:tint": (channels, share) => channels.map((channel) => (channel ** GAMMA * share + 1 - share) ** (1 / GAMMA)),
};

/** A percentage is in thousandths, or in Strict files has its sign. */
export function readShare(value: string | undefined, otherwise = 0): number {
  const share = Number.parseFloat(value ?? "") / (value?.endsWith("%") ? 100 : 100_000);
  return Number.isFinite(share) ? share : otherwise;
}

/** The colour within an element such as `a:solidFill`. In a theme's style, `phClr` stands for `placeholder`. */
export function readPaint(
  holder: XmlElement | undefined,
  { model, survey }: Reading,
  placeholder?: Paint,
): Paint | undefined {
  const color = holder?.children[0];
  if (!color) return undefined;
  const { val = "", lastClr } = color.attributes;
  const bases: Record<string, string | undefined> = {
    "a:srgbClr": val,
    "a:sysClr": lastClr,
    "a:prstClr": namedColors.get(val),
    "a:schemeClr": val === "phClr" ? placeholder?.color : model.theme.color(val),
    "a:scrgbClr": colorOf(["r", "g", "b"].map((name) => readShare(color.attributes[name]) ** (1 / GAMMA))),
  };
  const channels = color.children.reduce(
    (before, { name, attributes }) =>
      survey.lookUp(transforms, name, say("colourChangeSetting"))?.(before, readShare(attributes.val)) ?? before,
    rgbOf(resolveColor(bases[color.name] ?? (val || color.name), BLACK, survey)),
  );
  return { color: colorOf(channels), opacity: readShare(child(color, "a:alpha")?.attributes.val, 1) };
}

/** What a shape's style takes from the theme for its fill, line or effects, and the colour that it gives to that. */
function styled(
  reference: XmlElement | undefined,
  list: Parameters<Theme["shapeStyle"]>[0],
  reading: Reading,
): { style: XmlElement; paint: Paint | undefined } | undefined {
  const index = readInteger(reference?.attributes.idx) ?? 0;
  if (index === 0) return undefined;
  const style = reading.model.theme.shapeStyle(list, index) ?? reading.survey.refuse(say("shapeStyleObstacle"));
  return style && { style, paint: readPaint(reference, reading) };
}

export function readShapeFill(
  properties: XmlElement | undefined,
  style: XmlElement | undefined,
  reading: Reading,
): Paint | undefined {
  if (child(properties, "a:noFill")) return undefined;
  const stated = child(properties, "a:solidFill");
  if (stated) return readPaint(stated, reading);
  const inherited = styled(child(style, "a:fillRef"), "a:fillStyleLst", reading);
  if (inherited && inherited.style.name !== "a:solidFill") return reading.survey.refuseMarkup(inherited.style.name);
  return readPaint(inherited?.style, reading, inherited?.paint);
}

export function readShapeLine(
  properties: XmlElement | undefined,
  style: XmlElement | undefined,
  reading: Reading,
): Figure["line"] {
  const { survey } = reading;
  const line = child(properties, "a:ln");
  survey.children(line, lineMarkup);
  if (child(line, "a:noFill")) return undefined;
  const inherited = styled(child(style, "a:lnRef"), "a:lnStyleLst", reading);
  const paint = readPaint(child(line, "a:solidFill"), reading) ?? inherited?.paint;
  if (!paint) return undefined;
  const hasArrow = ["a:headEnd", "a:tailEnd"].some((end) => (child(line, end)?.attributes.type ?? "none") !== "none");
  if (hasArrow || (line?.attributes.cmpd ?? "sng") !== "sng") survey.refuse(say("arrowsObstacle"));
  return {
    ...paint,
    width: readLength(line?.attributes.w ?? inherited?.style.attributes.w, "emu") ?? USUAL_LINE_WIDTH,
    pattern:
      survey.lookUp(dashes, child(line, "a:prstDash")?.attributes.val ?? "solid", say("dashesSetting")) ?? "solid",
  };
}

export function surveyEffects(
  properties: XmlElement | undefined,
  style: XmlElement | undefined,
  reading: Reading,
): void {
  const effects =
    child(properties, "a:effectLst") ??
    child(styled(child(style, "a:effectRef"), "a:effectStyleLst", reading)?.style, "a:effectLst");
  if (effects?.children.length) reading.survey.refuse(say("effectObstacle"));
}
