import { say } from "../../contracts/said.ts";
import type { Color, LinePattern, Link, StructureTag, TextStyle } from "../content.ts";
import type { DisplayItem, GroupItem, ImageItem, PathItem, RuleItem, TextItem } from "../display-list.ts";
import type { PathSegment, Point, Rectangle } from "../geometry.ts";
import { NotUnderstood } from "../obstacle.ts";
import { pdfNumber as n } from "./pdf-file.ts";
import type { PageResources } from "./resources.ts";
import type { Structure } from "./structure.ts";

/** A place that a link or the outline can lead to, in PDF's coordinates. */
export interface LinkDestination extends Point {
  page: number;
}

/** What painting finds on the pages besides their ink. */
export interface Findings {
  bookmarks: Map<string, LinkDestination>;
  headings: Map<StructureTag, LinkDestination>;
}

/** In widths of the line. */
const dashes: Record<LinePattern, number[]> = {
  solid: [],
  double: [],
  dotted: [1, 1],
  dashed: [4, 3],
  dotDash: [4, 2, 1, 2],
};
/** How an italic and a bold are imitated: the slant, and the width of the outline as a share of the size. */
const SLANT = 0.2;
const EMBOLDENING = 1 / 30;

/** Writes one page's content stream. PDF's y grows upwards, so every item is placed from the point `(x, y)` downwards. */
export class PagePainter {
  content = "";
  /** The structure element of each piece of marked content. */
  readonly elements: number[] = [];
  readonly links: { link: Link; area: Rectangle }[] = [];
  /** The tag of the marked content that is open. Ornament has `null`. */
  #open: StructureTag | null | undefined;
  #color: Color | undefined;
  #style: TextStyle | undefined;
  #isRepeated = false;
  #transformed: Point | undefined;

  constructor(
    private readonly page: number,
    private readonly resources: PageResources,
    private readonly structure: Structure,
    private readonly findings: Findings,
  ) {}

  paintAll(items: readonly DisplayItem[], height: number): void {
    this.#paint(items, 0, height);
    this.#mark(undefined);
  }

  #paint(items: readonly DisplayItem[], x: number, y: number): void {
    for (const item of items) {
      if (item.kind === "group") this.#paintGroup(item, x + item.x, y - item.y);
      else if (item.kind === "text") this.#paintText(item, x, y - item.y);
      else if (item.kind === "fill") this.#fill(item.color, x + item.x, y - item.y, item.width, item.height);
      else if (item.kind === "rule") this.#paintRule(item, x + item.x, y - item.y);
      else if (item.kind === "path") this.#paintPath(item, x, y);
      else if (item.kind === "image") this.#paintImage(item, x + item.x, y - item.y);
      else if (item.kind === "link") {
        if (this.#transformed) throw new NotUnderstood(say("turnedLinkObstacle"));
        this.links.push({
          link: item.link,
          area: { x: x + item.x, y: y - item.y - item.height, width: item.width, height: item.height },
        });
      } else if (!this.findings.bookmarks.has(item.name))
        this.findings.bookmarks.set(item.name, this.#destination(x + item.x, y - item.y));
    }
  }

  #destination(x: number, y: number): LinkDestination {
    return { page: this.page, x, y, ...this.#transformed };
  }

  #mark(wanted: StructureTag | null | undefined): void {
    const tag = wanted && this.#isRepeated ? null : wanted;
    if (tag === this.#open) return;
    if (this.#open !== undefined) this.content += "EMC\n";
    this.#open = tag;
    if (tag === null) this.content += "/Artifact BMC\n";
    if (!tag) return;
    this.content += `/${tag.role}<</MCID ${this.elements.length}>>BDC\n`;
    this.elements.push(this.structure.addContent(tag, this.page, this.elements.length));
  }

  #paintGroup({ items, transform, clip, tag, isRepeated }: GroupItem, x: number, y: number): void {
    const [wasRepeated, transformed] = [this.#isRepeated, this.#transformed];
    this.#isRepeated ||= isRepeated ?? false;
    if (tag && !this.#isRepeated) this.structure.element(tag, this.page);
    if (!transform && !clip) this.#paint(items, x, y);
    else if (items.length > 0) {
      this.#mark(undefined);
      this.content += clip ? `q ${pathOf(clip, x, y)}W n\n` : "q\n";
      if (transform) {
        const angle = (transform.turn * Math.PI) / 180;
        const [cos, sin, { flip }] = [Math.cos(angle), Math.sin(angle), transform];
        this.content += `${[cos * flip.x, -sin * flip.x, sin * flip.y, cos * flip.y].map((each) => each.toFixed(5)).join(" ")} ${n(x)} ${n(y)} cm\n`;
        this.#transformed ??= { x, y };
      }
      this.#paint(items, transform ? 0 : x, transform ? 0 : y);
      this.#mark(undefined);
      this.content += "Q\n";
      [this.#color, this.#style] = [undefined, undefined];
    }
    this.#isRepeated = wasRepeated;
    this.#transformed = transformed;
  }

  #setColor(color: Color): void {
    if (color !== this.#color) this.content += `${componentsOf(color)} rg\n`;
    this.#color = color;
  }

  #paintText({ style, words, starts, tag }: TextItem, x: number, y: number): void {
    const { face, size, color, widthScale, letterSpacing, isSlanted, isEmboldened } = style;
    const [left = 0] = starts;
    this.#mark(tag ?? null);
    this.#setColor(color);
    if (tag?.text && tag.role !== "Figure" && !this.#isRepeated && !this.findings.headings.has(tag)) {
      this.findings.headings.set(tag, this.#destination(x + left, y + style.ascent));
    }
    let operands = "";
    let reached = left;
    for (const [index, word] of words.entries()) {
      const shown = this.resources.word(word);
      const gap = Math.round((((starts[index] ?? reached) - reached) * 1000) / (size * widthScale));
      // A gap of a few thousandths is only rounding, and is made up for once it has grown.
      const moves = Math.abs(gap) > 2;
      operands += moves ? `${-gap}${shown.operands}` : shown.operands;
      reached += shown.width + (moves ? (gap * size * widthScale) / 1000 : 0);
    }
    const state =
      style === this.#style
        ? ""
        : `/F${this.resources.font(face).id} ${size} Tf ${n(letterSpacing / widthScale)} Tc ${n(widthScale * 100)} Tz ${isEmboldened ? 2 : 0} Tr `;
    this.#style = style;
    if (isEmboldened) this.content += `${componentsOf(color)} RG ${n(size * EMBOLDENING)} w\n`;
    const place = isSlanted ? `1 0 ${SLANT} 1 ${n(x + left)} ${n(y)} Tm` : `${n(x + left)} ${n(y)} Td`;
    this.content += `BT ${state}${place}[${operands}]TJ ET\n`;
  }

  #fill(color: Color, x: number, top: number, width: number, height: number): void {
    this.#mark(null);
    this.#setColor(color);
    this.content += `${n(x)} ${n(top - height)} ${n(width)} ${n(height)} re f\n`;
  }

  #paintRule({ color, pattern, width, height, isVertical }: RuleItem, x: number, top: number): void {
    const thickness = isVertical ? width : height;
    if (pattern === "solid") this.#fill(color, x, top, width, height);
    else if (pattern === "double") {
      for (const offset of [0, (2 * thickness) / 3]) {
        if (isVertical) this.#fill(color, x + offset, top, thickness / 3, height);
        else this.#fill(color, x, top - offset, width, thickness / 3);
      }
    } else {
      const [from, to] = isVertical
        ? [
            { x: width / 2, y: 0 },
            { x: width / 2, y: height },
          ]
        : [
            { x: 0, y: height / 2 },
            { x: width, y: height / 2 },
          ];
      const outline: PathSegment[] = [
        { operator: "m", points: [from] },
        { operator: "l", points: [to] },
      ];
      this.#paintPath(
        {
          kind: "path",
          outline,
          fill: undefined,
          line: { color, opacity: 1, width: thickness, pattern },
          tag: undefined,
        },
        x,
        top,
      );
    }
  }

  #paintPath({ outline, fill, line, tag }: PathItem, x: number, y: number): void {
    const paint = fill ?? line;
    if (!paint || paint.opacity === 0 || outline.length === 0) return;
    this.#mark(tag ?? null);
    const state = line
      ? `RG ${n(line.width)} w[${dashes[line.pattern].map((each) => n(each * Math.max(line.width, 0.5))).join(" ")}]0 d`
      : "rg";
    this.content += `q ${this.#opacity(paint.opacity)}${componentsOf(paint.color)} ${state} ${pathOf(outline, x, y)}${line ? "S" : "f"} Q\n`;
  }

  #paintImage({ image, opacity, tag, width, height }: ImageItem, x: number, top: number): void {
    if (width < 0.001 || height < 0.001) return;
    this.#mark(tag ?? null);
    this.content += `q ${this.#opacity(opacity)}${n(width)} 0 0 ${n(height)} ${n(x)} ${n(top - height)} cm ${this.resources.image(image)} Do Q\n`;
  }

  #opacity(opacity: number): string {
    return opacity < 1 ? `${this.resources.opacity(opacity)} gs ` : "";
  }
}

function componentsOf(color: Color): string {
  const value = Number.parseInt(color, 16);
  return `${n((value >> 16) / 255)} ${n(((value >> 8) & 255) / 255)} ${n((value & 255) / 255)}`;
}

function pathOf(outline: readonly PathSegment[], x: number, y: number): string {
  return outline
    .map(
      ({ operator, points }) => `${points.map((point) => `${n(x + point.x)} ${n(y - point.y)} `).join("")}${operator} `,
    )
    .join("");
}
