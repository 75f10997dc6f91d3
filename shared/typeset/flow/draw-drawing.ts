import { say } from "../../contracts/said.ts";
import type { Drawing, Figure, FlowBlock, StructureTag } from "../content.ts";
import { type DisplayItem, groupAt } from "../display-list.ts";
import { type Dimensions, outlineOf, shareBefore } from "../geometry.ts";
import { NotUnderstood } from "../obstacle.ts";
import type { FlowLayout, FlowMark, FlowOverlay, LayoutBox } from "./layout.ts";

export interface Drawn extends Dimensions {
  items: readonly DisplayItem[];
}

/** Text between the floats behind it and those in front of it. */
export function layered(items: readonly DisplayItem[], marks: readonly FlowMark[]): readonly DisplayItem[] {
  if (marks.some(({ kind }) => kind === "anchor")) throw new NotUnderstood(say("drawingInFloatObstacle"));
  const overlays = marks
    .filter((mark): mark is FlowOverlay => mark.kind === "overlay")
    .sort((a, b) => a.float.level - b.float.level);
  const layer = (isBehind: boolean): DisplayItem[] =>
    overlays.filter(({ float }) => float.isBehindText === isBehind).map((each) => groupAt(each.x, each.y, each.items));
  return overlays.length === 0 ? items : [...layer(true), ...items, ...layer(false)];
}

/** Lays out content in a box of fixed size. As in Word, the lines past its end are not shown. */
export function layOutCutOff(
  blocks: readonly FlowBlock[],
  { width, height }: Dimensions,
  layout: FlowLayout,
): LayoutBox {
  const whole = layout.box(blocks, { width }, layout);
  if (whole.height <= height) return whole;
  layout.cutOff.add(blocks);
  // A line is shown, and clipped, if about half of it fits.
  const [first] = blocks;
  const slack = first?.kind === "paragraph" ? first.mark.ascent / 2 : 0;
  return layout.box(blocks, { width, height: height + slack, mustAdvance: true, isCutOff: true }, layout);
}

export function drawDrawing({ figures, width, height, tag }: Drawing, layout: FlowLayout): Drawn {
  const drawn = figures.map((figure) => drawFigure(figure, tag, layout));
  return {
    width,
    height: drawn.length === 1 && figures[0]?.text?.fitsText ? (drawn[0]?.height ?? height) : height,
    items: drawn.flatMap(({ items }) => items),
  };
}

function drawFigure(figure: Figure, tag: StructureTag | undefined, layout: FlowLayout): Drawn {
  const { x, y, width, turn, flip, fill, line, picture, text } = figure;
  let { height } = figure;
  const written: DisplayItem[] = [];
  if (text) {
    const { top, right, bottom, left } = text.insets;
    const room = { width: Math.max(width - left - right, 1), height: height - top - bottom };
    const box = text.fitsText
      ? layout.box(text.blocks, { width: room.width }, layout)
      : layOutCutOff(text.blocks, room, layout);
    if (text.fitsText) height = box.height + top + bottom;
    const free = Math.max(height - top - bottom - box.height, 0);
    const content = groupAt(left, top + free * shareBefore(text.alignment), layered(box.items, box.marks));
    const overflows = box.height > height - top;
    written.push(overflows ? { ...groupAt(0, 0, [content]), clip: outlineOf({ x: 0, y: 0, width, height }) } : content);
  }

  const outline = figure.outline({ width, height });
  const painted: DisplayItem[] = fill ? [{ kind: "path", outline, fill, line: undefined, tag: undefined }] : [];
  if (picture) {
    const { image, crop, opacity } = picture;
    const whole = {
      width: width / Math.max(1 - crop.left - crop.right, 0.001),
      height: height / Math.max(1 - crop.top - crop.bottom, 0.001),
    };
    const shown: DisplayItem = {
      kind: "image",
      image,
      opacity,
      tag,
      x: -crop.left * whole.width,
      y: -crop.top * whole.height,
      ...whole,
    };
    const isWhole =
      Object.values(crop).every((share) => share <= 0) &&
      outline.every(({ operator }) => operator !== "c") &&
      outline.length === 5;
    painted.push(isWhole ? shown : { ...groupAt(0, 0, [shown]), clip: outline });
  }
  if (line) painted.push({ kind: "path", outline, fill: undefined, line, tag: undefined });

  const placed = (items: DisplayItem[], transform: { turn: number; flip: Figure["flip"] }): DisplayItem =>
    transform.turn % 360 === 0 && transform.flip.x > 0 && transform.flip.y > 0
      ? groupAt(x, y, items)
      : { ...groupAt(x + width / 2, y + height / 2, [groupAt(-width / 2, -height / 2, items)]), transform };
  // Text is never mirrored. A shape that is upside down turns it.
  const items = [
    placed(painted, { turn, flip }),
    placed(written, { turn: turn + (flip.y < 0 ? 180 : 0), flip: { x: 1, y: 1 } }),
  ];
  return { width, height, items };
}
