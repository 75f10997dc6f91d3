import { say } from "../../contracts/said.ts";
import type { Position } from "../../docx/index.ts";
import type { Float, FlowTable } from "../content.ts";
import { groupAt } from "../display-list.ts";
import { type Point, type Rectangle, shareBefore } from "../geometry.ts";
import { NotUnderstood } from "../obstacle.ts";
import { overhangOf, sideBorderOf } from "../tables/table-borders.ts";
import { measureBlocks, tableEdges } from "../tables/table-size.ts";
import { type Drawn, drawDrawing, layered, layOutCutOff } from "./draw-drawing.ts";
import { exclusionsOf, type TextWrapping } from "./exclusions.ts";
import type { Anchor, FlowLayout, FlowMark, FlowOverlay } from "./layout.ts";

/** What positions are counted from. In a cell, both are the cell. */
export interface Frame {
  page: Rectangle;
  margin: Rectangle;
  isCell?: boolean;
}

/** Each float that text runs around costs one more layout of its page. */
const MOST_ROUNDS = 100;

/**
 * Lays out text with the floats that are anchored in it. A float gets its place from the text as it lies without that
 * float, and keeps it while the text is laid out again around it. That is Word's way.
 */
export function settleFloats<Laid extends { marks: readonly FlowMark[] }>(
  layOut: (wrapping: TextWrapping) => Laid,
  frame: Frame,
  layout: FlowLayout,
): { laid: Laid; marks: readonly FlowMark[] } {
  const settled = new Map<Float, FlowOverlay>();
  const postponed = new Set<Float>();
  const isOpen = (mark: FlowMark): mark is Anchor =>
    mark.kind === "anchor" && (!frame.isCell || mark.float.staysInCell);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const laid = layOut({ exclusions: exclusionsOf([...settled.values()]), postponed });
    const { marks } = laid;
    const anchors = marks.filter(isOpen);
    const lost = [...settled.keys()].findLast((float) => !anchors.some((anchor) => anchor.float === float));
    const next = anchors.find(({ float }) => float.wrap !== "over" && !settled.has(float));
    if (lost) {
      settled.delete(lost);
      postponed.add(lost);
    } else if (next) settled.set(next.float, placeFloat(next, frame, layout));
    else
      return {
        laid,
        marks: marks.map((mark) =>
          isOpen(mark) ? (settled.get(mark.float) ?? placeFloat(mark, frame, layout)) : mark,
        ),
      };
  }
  throw new NotUnderstood(say("restlessFloatsObstacle"));
}

/** `start` and `end` are the part of it that its position refers to. */
type Measured = Drawn & { start: number; end: number };

function measureFloat({ content }: Float, columnWidth: number, layout: FlowLayout): Measured {
  if (content.kind === "drawing") return { ...drawDrawing(content, layout), start: 0, end: content.width };
  if (content.kind === "table") {
    const box = layout.box([content], { width: columnWidth }, layout);
    const { left, width, start, end } = extentOf(content, columnWidth, layout);
    return { width, height: box.height, items: [groupAt(-left, 0, layered(box.items, box.marks))], start, end };
  }
  const width = content.width ?? Math.min(measureBlocks(content.blocks, layout).most, columnWidth);
  const box = content.isExact
    ? layOutCutOff(content.blocks, { width, height: content.height }, layout)
    : layout.box(content.blocks, { width }, layout);
  const height = content.isExact ? content.height : Math.max(content.height, box.height);
  return { width, height, items: layered(box.items, box.marks), start: 0, end: width };
}

/** A floating table with its borders, when it stands at the left of a column. */
export function extentOf(
  table: FlowTable,
  columnWidth: number,
  layout: FlowLayout,
): { left: number; width: number; start: number; end: number } {
  const edges = tableEdges(table, columnWidth, layout);
  const [first = 0, last = first] = [edges[0], edges.at(-1)];
  const left = first - sideBorderOf(table, "left") / 2;
  return {
    left,
    width: last + sideBorderOf(table, "right") / 2 - left,
    start: -left,
    end: last - overhangOf(table, "right") - left,
  };
}

function offsetIn([start, end]: [number, number], { offset, align }: Position, size: number): number {
  return align ? start + (end - start - size) * shareBefore(align) : start + offset;
}

export function placeFloat(anchor: Anchor, { page, margin, isCell }: Frame, layout: FlowLayout): FlowOverlay {
  const { float, columnWidth, within } = anchor;
  const { width, height, items, start, end } = measureFloat(float, columnWidth, layout);
  const [marginRight, marginBottom] = [margin.x + margin.width, margin.y + margin.height];
  const across: Record<string, [number, number]> = {
    page: [page.x, page.x + page.width],
    margin: [margin.x, marginRight],
    leftMargin: [page.x, margin.x],
    rightMargin: [marginRight, page.x + page.width],
    character: [anchor.x + within.x, anchor.x + within.x],
  };
  const down: Record<string, [number, number]> = {
    page: [page.y, page.y + page.height],
    margin: [margin.y, marginBottom],
    topMargin: [page.y, margin.y],
    bottomMargin: [marginBottom, page.y + page.height],
    line: [anchor.y + within.y, anchor.y + within.y],
  };
  if (isCell && float.y.align && float.y.align !== "top") throw new NotUnderstood(say("cellHeightObstacle"));
  const at: Point = {
    x: offsetIn(across[float.x.from] ?? [anchor.x, anchor.x + columnWidth], float.x, end - start) - start,
    y: offsetIn(down[float.y.from] ?? [anchor.y, anchor.y], float.y, height),
  };
  if (float.wrap !== "over" && !isCell) {
    // Word keeps on the page whatever text runs around.
    if (height > page.height && float.content.kind !== "drawing") throw new NotUnderstood(say("tallFrameObstacle"));
    at.x = Math.max(Math.min(at.x, page.width - width), 0);
    at.y = Math.max(Math.min(at.y, page.height - height), 0);
  }
  return { kind: "overlay", float, items, ...at, width, height };
}
