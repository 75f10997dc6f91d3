import { say } from "../../contracts/said.ts";
import {
  child,
  type ListLevel,
  type ParagraphFormat,
  type RunFormat,
  remember,
  wordValue,
  type XmlElement,
} from "../../docx/index.ts";
import type { ParagraphLook, Piece, TextParagraph } from "../content.ts";
import { shareBefore } from "../geometry.ts";
import { textOfWord } from "../lines/words.ts";
import { InlineReader, tabLeaders } from "./inlines.ts";
import { readGround, readStroke } from "./paints.ts";
import { type Reading, type ReadingScope, tagOf } from "./reading.ts";
import { type MarkupSurvey, setOf } from "./survey.ts";

const alignments = setOf("left center right justify");
const tabAlignments = setOf("left center right decimal bar num");
const labelSuffixes = { tab: "\t", space: " ", nothing: "" };
const levelMarkup = setOf("w:start w:numFmt w:lvlRestart w:pStyle w:isLgl w:suff w:lvlText w:lvlJc w:pPr w:rPr");
/** PDF has no deeper heading. */
const HEADING_LEVELS = 6;
const HEADING_LENGTH = 200;

function lookOf(format: ParagraphFormat, survey: MarkupSurvey): ParagraphLook {
  survey.format(format);
  survey.oneOf(alignments, format.alignment, say("alignmentSetting"));
  if (format.isRightToLeft) survey.refuseMarkup("w:bidi");
  const { lineSpacing } = format;
  if (lineSpacing.rule === "auto" ? lineSpacing.lines <= 0 : lineSpacing.height < 0)
    survey.refuse(say("negativeSpacingObstacle"));
  for (const { alignment, leader } of format.tabs) {
    survey.oneOf(tabAlignments, alignment, say("tabStopSetting"));
    survey.oneOf(tabLeaders, leader, say("leaderSetting"));
  }
  const shading = readGround(format.shading, survey);
  const borders = {
    top: readStroke(format.borderTop, survey),
    right: readStroke(format.borderRight, survey),
    bottom: readStroke(format.borderBottom, survey),
    left: readStroke(format.borderLeft, survey),
    between: readStroke(format.borderBetween, survey),
  };
  const edges = [format.indentLeft + Math.min(format.indentFirstLine, 0), format.indentRight];
  return {
    format,
    stops: format.tabs.filter(({ alignment }) => alignment !== "bar"),
    bars: format.tabs.filter(({ alignment }) => alignment === "bar").map(({ position }) => position),
    shading,
    borders,
    boxKey: shading || Object.values(borders).some(Boolean) ? JSON.stringify([borders, edges]) : "",
  };
}

/** `pieces` holds the bookmarks that stand before it. A paragraph that is hidden with its mark gives nothing. */
export function readParagraph(
  element: XmlElement,
  pieces: Piece[],
  outer: ReadingScope,
  reading: Reading,
): TextParagraph | undefined {
  const { model, survey } = reading;
  const format = model.formats.paragraph(element);
  const look = remember(reading.paragraphLooks, format, () => lookOf(format, survey));
  const mark = model.formats.run(element);
  const level = format.outlineLevel ?? HEADING_LEVELS;
  const tag = tagOf(level >= 0 && level < HEADING_LEVELS ? `H${level + 1}` : "P", element, outer.parent);
  const scope = { ...outer, parent: tag, ground: look.shading ?? outer.ground };
  const endsSection = child(element, "w:pPr", "w:sectPr") !== undefined;

  const listLevel = mark.hidden ? undefined : model.formats.listLevel(format);
  const label = listLevel && writeLabel(format, mark, listLevel, scope, reading);
  if (label) pieces.unshift(...label.pieces);
  new InlineReader(reading, pieces).read(element.children, scope);
  if (scope.fields.some(({ isInResult }) => !isInResult)) survey.refuse(say("longFieldObstacle"));
  if (mark.hidden && !endsSection) {
    return pieces.every(({ kind }) => kind === "bookmark") ? undefined : survey.refuse(say("hiddenMarkObstacle"));
  }

  const { style } = reading.pen(mark, scope);
  // In a cell, a decimal stop aligns the text without any tab.
  if (scope.isInCell && look.stops[0]?.alignment === "decimal" && format.alignment === "left") {
    if (!pieces.some(({ kind }) => kind === "tab")) pieces.unshift({ kind: "tab", style });
  }
  if (tag.role !== "P") tag.text = plainTextOf(pieces);
  return {
    kind: "paragraph",
    look,
    styleId:
      wordValue(element, "w:pPr", "w:pStyle") ??
      model.styles.chain("paragraph", undefined).at(-1)?.attributes["w:styleId"],
    // A copy has no spare room, which in a long table would outweigh the pieces.
    pieces: pieces.slice(),
    labelLength: label?.pieces.length ?? 0,
    labelShift: label?.shift ?? 0,
    mark: style,
    hasFields: pieces.some(({ kind }) => kind === "field"),
    endsSection,
    tag,
    spaceAbove: 0,
    spaceBelow: 0,
    joinsPrevious: false,
    joinsNext: false,
  };
}

function writeLabel(
  { listId }: ParagraphFormat,
  mark: RunFormat,
  level: ListLevel,
  scope: ReadingScope,
  reading: Reading,
): { pieces: Piece[]; shift: number } {
  const { model, survey, lists } = reading;
  survey.children(level.element, levelMarkup);
  const pen = reading.pen(model.formats.label(mark, level), scope);
  const pieces = pen.write(lists.next(listId, level));
  const width = pieces.reduce((total, piece) => total + ("glyphs" in piece ? piece.width : 0), 0);
  pen.write(survey.lookUp(labelSuffixes, level.suffix, say("listSuffixSetting")) ?? "", pieces);
  return { pieces, shift: width * shareBefore(level.alignment) };
}

function plainTextOf(pieces: readonly Piece[]): string {
  const texts = pieces.map((piece) => ("glyphs" in piece ? textOfWord(piece) : "style" in piece ? " " : ""));
  return texts.join("").trim().slice(0, HEADING_LENGTH);
}
