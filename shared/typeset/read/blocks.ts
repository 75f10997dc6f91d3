import { isDeepStrictEqual } from "node:util";
import { say } from "../../contracts/said.ts";
import { child, type XmlElement } from "../../docx/index.ts";
import type { FlowBlock, Piece, StructureTag, TextParagraph } from "../content.ts";
import { readFloatingTable, readFrame } from "./floating-blocks.ts";
import { readBookmark } from "./inlines.ts";
import { joinTables } from "./join-tables.ts";
import { relateNeighbours } from "./neighbours.ts";
import { readParagraph } from "./paragraph.ts";
import { type Reading, type ReadingScope, tagOf } from "./reading.ts";
import { readTable } from "./table.ts";
import { silentMarkup, unwrap } from "./wrappers.ts";

/** Reads the paragraphs and tables of a body, cell, header, note or text box. */
export function readBlocks(container: XmlElement, scope: ReadingScope, reading: Reading): FlowBlock[] {
  const reader = new BlockReader(scope, reading);
  reader.read(container.children);
  return reader.finish();
}

/** A paragraph of nothing but a section break takes no line of its own, unless it would be the first on its page. */
function sharesLastLine({ endsSection, pieces, look }: TextParagraph, previous: TextParagraph): boolean {
  if (!endsSection || pieces.length > 0 || look.boxKey || look.format.pageBreakBefore || previous.endsSection)
    return false;
  return !previous.pieces.some((piece) => piece.kind === "break" && piece.target !== "line");
}

class BlockReader {
  readonly #blocks: FlowBlock[] = [];
  /** Bookmarks between paragraphs belong to the next one. */
  #bookmarks: Piece[] = [];
  #frame: { attributes: object; blocks: FlowBlock[] } | undefined;
  #list: StructureTag | undefined;
  readonly #frames: FlowBlock[][] = [];

  constructor(
    private readonly scope: ReadingScope,
    private readonly reading: Reading,
  ) {}

  read(elements: readonly XmlElement[]): void {
    for (const element of elements) {
      if (element.name === "w:p") this.#readParagraph(element);
      else if (element.name === "w:tbl") this.#readTable(element);
      else if (element.name === "w:bookmarkStart") this.#bookmarks.push(readBookmark(element, this.reading));
      else if (!silentMarkup.has(element.name)) {
        this.read(unwrap(element) ?? this.reading.survey.refuseMarkup(element.name) ?? []);
      }
    }
  }

  finish(): FlowBlock[] {
    const blocks = this.#blocks.length > 2 ? joinTables(this.#blocks, this.reading.survey) : this.#blocks.slice();
    for (const each of [blocks, ...this.#frames]) relateNeighbours(each, this.reading.rules);
    return blocks;
  }

  #readParagraph(element: XmlElement): void {
    const { scope, reading } = this;
    const attributes = reading.model.formats.frame(element);
    const paragraph = readParagraph(
      element,
      this.#bookmarks,
      attributes ? { ...scope, isInBox: true, barsNotes: true } : scope,
      reading,
    );
    if (!paragraph) return;
    this.#bookmarks = [];

    const isItem = paragraph.labelLength > 1 && paragraph.tag.role === "P";
    this.#list = isItem ? (this.#list ?? tagOf("L", element, scope.parent)) : undefined;
    if (this.#list) paragraph.tag.parent = tagOf("LBody", element, tagOf("LI", element, this.#list));

    if (!attributes) this.#frame = undefined;
    else if (!isDeepStrictEqual(attributes, this.#frame?.attributes)) {
      // Paragraphs that follow one another with the same frame are in one frame (ECMA-376-1, 17.3.1.11).
      this.#frame = { attributes, blocks: [] };
      this.#frames.push(this.#frame.blocks);
      this.#blocks.push({ kind: "floating", float: readFrame(element, this.#frame.blocks, scope, reading) });
    }
    if (attributes && paragraph.endsSection) reading.survey.refuse(say("breakInFrameObstacle"));
    const previous = this.#blocks.at(-1);
    if (previous?.kind === "paragraph" && sharesLastLine(paragraph, previous)) previous.endsSection = true;
    else (this.#frame?.blocks ?? this.#blocks).push(paragraph);
  }

  #readTable(element: XmlElement): void {
    const { scope, reading } = this;
    const floats = child(element, "w:tblPr", "w:tblpPr") !== undefined;
    const table = readTable(element, floats ? { ...scope, barsNotes: true } : scope, reading);
    this.#frame = undefined;
    this.#list = undefined;
    if (table.rows.length === 0) return;
    this.#blocks.push(floats ? { kind: "floating", float: readFloatingTable(element, table, scope, reading) } : table);
  }
}
