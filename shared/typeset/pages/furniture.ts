import { say } from "../../contracts/said.ts";
import { drawFrame, roomOf } from "../borders.ts";
import type { DocumentSection, FlowBlock } from "../content.ts";
import { type DisplayItem, repeated } from "../display-list.ts";
import { Column } from "../flow/column.ts";
import { layered } from "../flow/draw-drawing.ts";
import { type Exclusion, exclusionsOf, NO_WRAPPING, type TextWrapping } from "../flow/exclusions.ts";
import { fillColumn } from "../flow/fill-column.ts";
import { type Frame, settleFloats } from "../flow/floats.ts";
import { type FlowLayout, START } from "../flow/layout.ts";
import { grow, insetsBy, type Rectangle } from "../geometry.ts";
import { NotUnderstood } from "../obstacle.ts";

/** What a page shows besides its body, and the room that this leaves. */
export interface Furniture {
  items: DisplayItem[];
  top: number;
  bottom: number;
  exclusions: Exclusion[];
}

export function frameOf({ page }: DocumentSection, { facts, rules }: FlowLayout): Frame {
  const { width, height, marginTop, marginRight, marginBottom, marginLeft, gutter } = page;
  const x = rules.mirrorsMargins && facts.pageNumber % 2 === 0 ? marginRight : marginLeft + gutter;
  return {
    page: { x: 0, y: 0, width, height },
    margin: {
      x,
      y: marginTop,
      width: width - marginLeft - marginRight - gutter,
      height: height - marginTop - marginBottom,
    },
  };
}

export function layOutFurniture(section: DocumentSection, isFirstOfSection: boolean, layout: FlowLayout): Furniture {
  const { page, hasTitlePage, hasFixedTop, hasFixedBottom } = section;
  const frame = frameOf(section, layout);
  const { x, y, width, height } = frame.margin;
  const isEven = layout.rules.hasEvenPageHeaders && layout.facts.pageNumber % 2 === 0;
  const type = hasTitlePage && isFirstOfSection ? "first" : isEven ? "even" : "default";
  const fill = (blocks: readonly FlowBlock[], top: number, wrapping: TextWrapping): Column =>
    fillColumn(
      new Column({ x, width, top, bottom: Number.POSITIVE_INFINITY, wrapping, mustAdvance: true }),
      blocks,
      START,
      layout,
    );

  const [headerBlocks = [], footerBlocks = []] = [section.headers.get(type), section.footers.get(type)];
  const footerTop = page.height - page.footerDistance - fill(footerBlocks, 0, NO_WRAPPING).y;
  const header = settleFloats((wrapping) => fill(headerBlocks, page.headerDistance, wrapping), frame, layout);
  const footer = settleFloats((wrapping) => fill(footerBlocks, footerTop, wrapping), frame, layout);
  if (footer.laid.y > page.height) throw new NotUnderstood(say("footerOffPageObstacle"));
  const top = hasFixedTop || headerBlocks.length === 0 ? y : Math.max(y, header.laid.y);
  const bottom = hasFixedBottom || footerBlocks.length === 0 ? y + height : Math.min(y + height, footerTop);
  if (bottom <= top) throw new NotUnderstood(say("noRoomObstacle"));
  const marks = [...header.marks, ...footer.marks];
  return {
    items: [repeated(layered([...header.laid.items, ...footer.laid.items], marks))],
    top,
    bottom,
    exclusions: exclusionsOf(marks.filter((mark) => mark.kind === "overlay")),
  };
}

export function drawPageBorders(
  { borders }: DocumentSection,
  isFirstOfSection: boolean,
  { page, margin }: Frame,
): DisplayItem[] {
  if (!borders || borders.display === (isFirstOfSection ? "notFirstPage" : "firstPage")) return [];
  const outer: Rectangle = borders.isFromText
    ? grow(
        margin,
        insetsBy((side) => roomOf(borders[side])),
      )
    : grow(
        page,
        insetsBy((side) => -(borders[side]?.space ?? 0)),
      );
  return drawFrame(outer, borders);
}
