import { say } from "../../contracts/said.ts";
import type { RunFormat } from "../../docx/index.ts";
import type { Color, LinePattern, Link, TextStyle } from "../content.ts";
import type { Typeface } from "../fonts/document-fonts.ts";
import { automaticColorOn, readGround, readStroke, resolveColor } from "./paints.ts";
import type { MarkupSurvey } from "./survey.ts";

/** What a run's look takes from its surroundings. */
export interface Surroundings {
  ground: Color | undefined;
  /** A shape's style may give its text another colour than black. */
  automaticColor?: Color | undefined;
  link?: Link | undefined;
}

/** As shares of the font's size. */
const SCRIPT_SIZE = 0.65;
const SMALL_CAPITALS_SIZE = 0.8;
const UNDERLINE_WIDTH = 1 / 20;
const rises = { baseline: 0, superscript: 0.345, subscript: -1 / 12 };

/** Each pattern with its thickness in plain underlines. */
const underlines: Record<string, [LinePattern, number] | undefined> = {
  none: undefined,
  single: ["solid", 1],
  words: ["solid", 1],
  thick: ["solid", 2],
  double: ["double", 3],
  dotted: ["dotted", 1],
  dottedHeavy: ["dotted", 2],
  dash: ["dashed", 1],
  dashedHeavy: ["dashed", 2],
  dotDash: ["dotDash", 1],
};

/** ECMA-376-1, 17.18.40. */
const highlights: Record<string, Color | undefined> = {
  none: undefined,
  black: "000000",
  blue: "0000FF",
  cyan: "00FFFF",
  green: "00FF00",
  magenta: "FF00FF",
  red: "FF0000",
  yellow: "FFFF00",
  white: "FFFFFF",
  darkBlue: "000080",
  darkCyan: "008080",
  darkGreen: "008000",
  darkMagenta: "800080",
  darkRed: "800000",
  darkYellow: "808000",
  darkGray: "808080",
  lightGray: "C0C0C0",
};

/** Word has only sizes in half points. */
const inHalfPoints = (size: number): number => Math.max(Math.round(size * 2), 1) / 2;

export function textStyleOf(
  format: RunFormat,
  { face, ascent, descent }: Typeface,
  isSmallCapital: boolean,
  { ground, automaticColor, link }: Surroundings,
  survey: MarkupSurvey,
): TextStyle {
  const shift = survey.lookUp(rises, format.verticalAlignment, say("textPositionSetting")) ?? 0;
  const size = inHalfPoints(format.size * (shift === 0 ? 1 : SCRIPT_SIZE) * (isSmallCapital ? SMALL_CAPITALS_SIZE : 1));
  const shading = readGround(format.shading, survey);
  const color = resolveColor(format.color, automaticColor ?? automaticColorOn(shading ?? ground), survey);
  const underline = survey.lookUp(underlines, format.underline, say("underlineSetting"));
  return {
    face,
    size,
    // A superscript takes the room of its full size on the baseline, while raised text moves its room with it.
    ascent: ascent * format.size + format.raisedBy,
    descent: descent * format.size - format.raisedBy,
    rise: shift * format.size + format.raisedBy,
    color,
    letterSpacing: format.letterSpacing,
    widthScale: format.widthScale,
    kerns: format.kerningFrom > 0 && format.size >= format.kerningFrom,
    isSlanted: format.italic && !face.isItalic,
    isEmboldened: format.bold && !face.isBold,
    underline: underline && {
      pattern: underline[0],
      width: underline[1] * UNDERLINE_WIDTH * format.size,
      color: resolveColor(format.underlineColor, color, survey),
      space: 0,
      skipsSpaces: format.underline === "words",
    },
    strikes: format.doubleStrike ? 2 : format.strike ? 1 : 0,
    background: survey.lookUp(highlights, format.highlight, say("highlightSetting")) ?? shading,
    border: readStroke(format.border, survey),
    link,
  };
}
