import { say } from "../../contracts/said.ts";
import { horizontalRule, roomOf, solidStroke, verticalRule } from "../borders.ts";
import type { TextParagraph } from "../content.ts";
import type { DisplayItem } from "../display-list.ts";
import { largest } from "../geometry.ts";
import { type BrokenLine, breakLine, type LineSetting, type TextPlace } from "../lines/break-line.ts";
import { drawLine } from "../lines/draw-line.ts";
import { alignLine, type LineBox, measureLine } from "../lines/finish-line.ts";
import { NotUnderstood } from "../obstacle.ts";
import type { Column } from "./column.ts";
import { drawDrawing } from "./draw-drawing.ts";
import { exclusionsIn, firstBottomOf, gapsBetween } from "./exclusions.ts";
import { type Cursor, type FlowLayout, type FlowMark, piecesOf } from "./layout.ts";

/** How far shading and borders reach past a paragraph's indents: a fiftieth of an inch. */
const BOX_OUTSET = 1.44;
const BAR = solidStroke(0.25);

/** Adds a paragraph's lines to a column, and says whether the column goes on after them. */
export function placeParagraph(
  column: Column,
  paragraph: TextParagraph,
  from: Cursor,
  mayBreakBefore: boolean,
  layout: FlowLayout,
): boolean {
  const { x, width, page } = column.setting;
  const { format, borders } = paragraph.look;
  const { rules } = layout;
  const setting: LineSetting = { paragraph, pieces: piecesOf(paragraph, layout), columnWidth: width, rules };
  const paragraphTop = column.y;
  let place: TextPlace = from.text ?? { index: 0 };

  for (let count = 0; ; count++) {
    const isFirst = count === 0 && !from.text;
    const start: Cursor = isFirst ? { block: from.block } : { block: from.block, text: place };
    const top = column.y;
    const boxTop = top + (isFirst && keepsSpaceAbove(column, paragraph, layout) ? paragraph.spaceAbove : 0);
    const above = isFirst ? (paragraph.joinsPrevious ? borders.between : borders.top) : undefined;
    const { lines, last, box, y } = setLine(column, setting, place, boxTop + roomOf(above), isFirst);
    const { ending, next } = last;
    if (ending === "wrap" && rules.hyphenates && !format.suppressesHyphens)
      throw new NotUnderstood(say("hyphenationObstacle"));
    // A page break at a paragraph's end keeps the mark on its own page.
    const endsWithBreak =
      ending === "page" &&
      !rules.movesMarkPastPageBreak &&
      setting.pieces.slice(next.index).every(({ kind }) => kind === "bookmark");
    const isLast = ending === "paragraph" || endsWithBreak;
    const below = !isLast ? 0 : paragraph.joinsNext ? (borders.between?.space ?? 0) : roomOf(borders.bottom);
    const end = y + box.height + below;

    const items: DisplayItem[] = [];
    const marks: FlowMark[] = [];
    if (paragraph.look.boxKey) {
      const boxBottom = isLast && paragraph.joinsNext ? end + paragraph.spaceBelow : end;
      drawBox(
        paragraph,
        column,
        isFirst && !paragraph.joinsPrevious ? boxTop : top,
        boxBottom,
        isFirst ? boxTop : undefined,
        isLast,
        items,
      );
    }
    for (const bar of paragraph.look.bars)
      items.push(verticalRule(BAR, x + bar, top, isLast ? end + paragraph.spaceBelow : end));
    for (const line of lines) {
      alignLine(line, paragraph, rules);
      drawLine(
        line,
        { x, top: y, baseline: y + box.baseline, bottom: y + box.bottom },
        paragraph.tag,
        (drawing) => drawDrawing(drawing, layout).items,
        items,
      );
      for (const { piece, x: offset } of line.pieces) {
        if (piece.kind === "note") marks.push(piece);
        if (piece.kind !== "float") continue;
        marks.push({
          kind: "anchor",
          float: piece.float,
          x,
          y: paragraphTop,
          columnWidth: width,
          within: { x: offset, y: y - paragraphTop },
        });
      }
    }
    for (const piece of endsWithBreak ? setting.pieces.slice(next.index) : []) {
      if (piece.kind === "bookmark") items.push({ kind: "bookmark", name: piece.name, x, y });
    }

    const isLone = format.widowControl && ((count === 1 && !from.text) || (ending !== "wrap" && ending !== "line"));
    const closing = last.pieces.at(-1)?.piece;
    const clearsTo =
      closing?.kind === "break" && closing.clearsFloats
        ? largest(exclusionsIn(column.exclusions, { x, y, width, height: box.height }), (each) => each.y + each.height)
        : 0;
    const isTaken = column.add({
      // The mark of a section's end never starts a page by itself.
      bottom:
        paragraph.endsSection && setting.pieces.length === 0
          ? Math.min(top, column.floor)
          : below > 0
            ? end
            : y + box.bottom,
      next: Math.max(isLast ? end + paragraph.spaceBelow : end, clearsTo),
      items,
      marks,
      mayBreakBefore: isFirst ? mayBreakBefore : !format.keepLinesTogether && !isLone,
      startsBlock: isFirst,
      keptBelow: isFirst && !isLast && format.widowControl ? box.height : 0,
      cut: () => ({ cursor: start }),
    });
    if (!isTaken) return false;
    if (page && (ending === "page" || ending === "column")) {
      return column.stop({ cursor: isLast ? { block: from.block + 1 } : { block: from.block, text: next } }, ending);
    }
    if (isLast) return true;
    place = next;
  }
}

/** Word drops the space before a paragraph that happens to start a page, and from 2013 on also after a page break. */
function keepsSpaceAbove({ slices, setting }: Column, { look }: TextParagraph, { rules }: FlowLayout): boolean {
  const cause = setting.page?.cause ?? "start";
  return (
    slices.length > 0 || cause === "start" || look.format.pageBreakBefore || (cause !== "overflow" && !rules.isModern)
  );
}

/** Breaks one line at the first height at which floats leave room for a word. */
function setLine(
  column: Column,
  setting: LineSetting,
  from: TextPlace,
  top: number,
  isFirst: boolean,
): { lines: BrokenLine[]; last: BrokenLine; box: LineBox; y: number } {
  const { paragraph } = setting;
  const { x, width } = column.setting;
  const { indentLeft, indentRight, indentFirstLine } = paragraph.look.format;
  const indent = isFirst ? indentFirstLine - paragraph.labelShift : 0;
  const [left, right] = [indentLeft + indent, width - indentRight];
  let y = top;
  let height = 1;
  for (;;) {
    const area = { x: x + left, y, width: right - left, height };
    const inWay = exclusionsIn(column.exclusions, area);
    const lines: BrokenLine[] = [];
    for (const [start, end] of gapsBetween(inWay, x + left, x + right)) {
      const previous = lines.at(-1);
      if (previous && previous.ending !== "wrap") break;
      const shift = !previous && start > x + left ? Math.max(indent, 0) : 0;
      const line = breakLine(setting, previous?.next ?? from, {
        left: start - x + shift,
        right: end - x,
        isNarrowed: inWay.length > 0,
      });
      if (line) lines.push(line);
    }
    const last = lines.at(-1);
    if (!last) {
      y = firstBottomOf(inWay);
      continue;
    }
    const box = measureLine(lines, paragraph, isFirst);
    if (exclusionsIn(column.exclusions, { ...area, height: box.bottom }).length <= inWay.length)
      return { lines, last, box, y };
    height = box.bottom;
  }
}

/** One line's part of a paragraph's shading and borders. `firstTop` is where the upper border of a first line lies. */
function drawBox(
  { look, joinsPrevious, joinsNext }: TextParagraph,
  { setting }: Column,
  top: number,
  bottom: number,
  firstTop: number | undefined,
  isLast: boolean,
  items: DisplayItem[],
): void {
  const { format, borders, shading } = look;
  const left =
    setting.x + format.indentLeft + Math.min(format.indentFirstLine, 0) - BOX_OUTSET - (borders.left?.space ?? 0);
  const right = setting.x + setting.width - format.indentRight + BOX_OUTSET + (borders.right?.space ?? 0);
  const above = joinsPrevious ? borders.between : borders.top;
  if (shading) items.push({ kind: "fill", x: left, y: top, width: right - left, height: bottom - top, color: shading });
  if (above && firstTop !== undefined) items.push(horizontalRule(above, left, right, joinsPrevious ? top : firstTop));
  if (borders.bottom && isLast && !joinsNext)
    items.push(horizontalRule(borders.bottom, left, right, bottom - borders.bottom.width));
  if (borders.left) items.push(verticalRule(borders.left, left - borders.left.width, top, bottom));
  if (borders.right) items.push(verticalRule(borders.right, right, top, bottom));
}
