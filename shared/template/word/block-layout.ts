import { say } from "../../contracts/said.ts";
import { ancestor, descendants, type XmlElement } from "../../docx/index.ts";
import type { Block } from "../language/blocks.ts";
import { brokenTag, printsNothing } from "../language/tag.ts";
import type { PlacedTag } from "./part-text.ts";
import type { PartTags } from "./read-tags.ts";

/** The element and its ancestors, from the root down. */
export function lineage(element: XmlElement): XmlElement[] {
  const line: XmlElement[] = [];
  for (let current: XmlElement | undefined = element; current; current = current.parent) line.push(current);
  return line.reverse();
}

export function sharedLength<T>(first: readonly T[], second: readonly T[]): number {
  const index = first.findIndex((item, position) => item !== second[position]);
  return index < 0 ? first.length : index;
}

export function paragraphOf({ element }: PlacedTag): XmlElement {
  return ancestor(element, "w:p") ?? element;
}

/** Only a text box may put one paragraph into another, but programs that write raw XML get this wrong. */
function paragraphAround(tag: PlacedTag): XmlElement | undefined {
  const outer = ancestor(paragraphOf(tag), "w:p", "w:txbxContent");
  return outer?.name === "w:p" ? outer : undefined;
}

/** Whether an element's children are paragraphs and tables, rows or cells. Content controls wrap any of them. */
export function levelOf(container: XmlElement): "blocks" | "rows" | "cells" {
  const { name, parent } = container;
  if (parent && ["w:sdt", "w:sdtContent", "w:customXml"].includes(name)) return levelOf(parent);
  return name === "w:tbl" ? "rows" : name === "w:tr" ? "cells" : "blocks";
}

/**
 * Decides where each block begins and ends, so that whatever is repeated or left out is well-formed. A tag stays in
 * its paragraph when its partners are in that paragraph or in its siblings. Otherwise it moves out, to stand before
 * or after the row, table or content control that holds it.
 */
export class BlockLayout {
  readonly before = new Map<XmlElement, PlacedTag[]>();
  readonly after = new Map<XmlElement, PlacedTag[]>();
  readonly moved = new Set<PlacedTag>();
  /** Marker rows, with those of their tags that still take effect. */
  readonly vanishing = new Map<XmlElement, PlacedTag[]>();
  /** For a tag whose block lies within one paragraph, the innermost element around all of that block. */
  readonly inline = new Map<PlacedTag, XmlElement>();
  /** Paragraphs in which a block begins or ends that reaches beyond them. */
  readonly crossing = new Set<XmlElement>();
  /** End tags of blocks whose start tag stayed in an earlier paragraph, with that paragraph. */
  readonly startParagraph = new Map<PlacedTag, XmlElement>();

  constructor(private readonly found: PartTags) {
    for (const block of found.blocks) this.place(block);
    for (const tags of [...this.before.values(), ...this.after.values()]) tags.sort((a, b) => a.order - b.order);
    for (const tag of found.tags.filter(({ instruction }) => printsNothing(instruction))) {
      const row = lineage(tag.element).find((element) => this.vanishing.has(element));
      const staysOutside =
        this.moved.has(tag) && row && ![this.before, this.after].some((side) => side.get(row)?.includes(tag));
      if (row && !staysOutside && tag.instruction.kind !== "comment") this.vanishing.get(row)?.push(tag);
    }
  }

  private place(block: Block<PlacedTag>): void {
    const { tags, start, opening } = block;
    const { unit } = opening;
    if (new Set(tags.map(paragraphAround)).size > 1) {
      throw brokenTag(start.tag, say("crossesParagraph"), say("retypeParagraphs"));
    }
    const units = unit && tags.map((tag) => this.unitOf(tag, unit === "markedRows" ? "w:tr" : `w:${unit}`));
    const lines = (units ?? tags.map(({ element }) => element)).map(lineage);
    const [first = []] = lines;
    const depth = Math.min(...lines.map((line) => sharedLength(first, line)));
    const around = first[depth - 1] ?? start.element;

    if (!unit && tags.every((tag) => paragraphOf(tag) === paragraphOf(start))) {
      for (const tag of tags) this.inline.set(tag, around);
    } else if (units?.every((each) => each === around)) {
      this.move(tags, () => around);
    } else if (levelOf(around) === "cells" && !unit) {
      this.move(tags, () => (around.name === "w:tr" ? around : (ancestor(around, "w:tr") ?? around)));
    } else {
      if (
        unit &&
        unit !== "p" &&
        units?.some((each) => ancestor(each, "w:tbl") !== ancestor(first.at(-1) ?? each, "w:tbl"))
      ) {
        throw brokenTag(start.tag, say("endsInOtherTable"), say("sameTable"));
      }
      const holders = lines.map((line) => line[depth] ?? around);
      this.move(tags, (index) => (unit || holders[index]?.name !== "w:p" ? holders[index] : undefined));
      if (levelOf(around) === "rows" && start.tag.syntax === "angle") this.markRows(block);
      const end = tags.at(-1);
      if (end && !this.moved.has(start)) this.startParagraph.set(end, paragraphOf(start));
    }
  }

  private unitOf(tag: PlacedTag, name: string): XmlElement {
    const unit = ancestor(tag.element, name, "w:txbxContent");
    if (unit?.name === name) return unit;
    const instead = tag.tag.syntax === "angle" ? say("blockTags") : "{#…}";
    throw brokenTag(tag.tag, say("outsideTable"), say("outsideOfTables", { other: instead }));
  }

  /** A tag for which `holderOf` gives nothing stays where it is. */
  private move(tags: PlacedTag[], holderOf: (index: number) => XmlElement | undefined): void {
    for (const [index, tag] of tags.entries()) {
      this.crossing.add(paragraphOf(tag));
      const holder = holderOf(index);
      if (!holder) continue;
      if (tag.instruction.kind === "else" && holder === holderOf(index - 1)) {
        throw brokenTag(tag.tag, say("dividesRow"), say("ownRow"));
      }
      const side = tag.instruction.kind === "end" ? this.after : this.before;
      side.set(holder, [...(side.get(holder) ?? []), tag]);
      this.moved.add(tag);
    }
  }

  private markRows({ tags, opening }: Block<PlacedTag>): void {
    for (const tag of tags) {
      const row = ancestor(tag.element, "w:tr");
      if (row && (opening.unit === "markedRows" || this.isBare(row))) this.vanishing.set(row, []);
    }
  }

  private isBare(row: XmlElement): boolean {
    return descendants(row, "w:t", "w:drawing", "w:pict").every((element) => {
      const items = element.name === "w:t" ? (this.found.content.get(element) ?? [element.text]) : ["picture"];
      return items.every((item) => (typeof item === "string" ? !item.trim() : printsNothing(item.instruction)));
    });
  }
}
