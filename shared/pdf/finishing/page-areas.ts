import type { PDFPage } from "@cantoo/pdf-lib";
import type { PageSize } from "../../contracts/documents.ts";

export type Matrix = [number, number, number, number, number, number];
export type Area = ReturnType<PDFPage["getCropBox"]>;

/** Turns a box of a page as the page's `Rotate` does, and moves it to the origin. */
export function upright(page: PDFPage, { x, y, width, height }: Area): PageSize & { matrix: Matrix } {
  const turns = (((page.getRotation().angle / 90) % 4) + 4) % 4;
  if (turns === 1) return { width: height, height: width, matrix: [0, -1, 1, 0, -y, width + x] };
  if (turns === 2) return { width, height, matrix: [-1, 0, 0, -1, width + x, height + y] };
  if (turns === 3) return { width: height, height: width, matrix: [0, 1, -1, 0, height + y, -x] };
  return { width, height, matrix: [1, 0, 0, 1, -x, -y] };
}

export const cornersOf = ({ x, y, width, height }: Area): number[] => [x, y, x + width, y + height];

export function transformed([a, b, c, d, e, f]: Matrix, { x, y, width, height }: Area): Area {
  const [left, bottom] = [a * x + c * y + e, b * x + d * y + f];
  const [across, up] = [a * width + c * height, b * width + d * height];
  return { x: left + Math.min(across, 0), y: bottom + Math.min(up, 0), width: Math.abs(across), height: Math.abs(up) };
}

/** A box that leaves nothing of the area counts as absent, as it does in a viewer. */
function cutTo(area: Area, box: Area): Area {
  const [x, y] = [Math.max(area.x, box.x), Math.max(area.y, box.y)];
  const width = Math.min(area.x + area.width, box.x + box.width) - x;
  const height = Math.min(area.y + area.height, box.y + box.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : area;
}

/** No box reaches beyond the paper (ISO 32000-1, 14.11.2). A program that resizes a page often leaves the old boxes on it. */
export const shownArea = (page: PDFPage): Area => cutTo(page.getMediaBox(), page.getCropBox());

export const trimmedArea = (page: PDFPage): Area => cutTo(shownArea(page), page.getTrimBox());
