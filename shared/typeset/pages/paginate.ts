import { isDeepStrictEqual } from "node:util";
import { say } from "../../contracts/said.ts";
import type { DocumentSection, Footnote, PageNumbers, WordDocument } from "../content.ts";
import { allItems, type DisplayItem, type DisplayPage } from "../display-list.ts";
import { layered } from "../flow/draw-drawing.ts";
import { layOutBox } from "../flow/fill-column.ts";
import { settleFloats } from "../flow/floats.ts";
import { type FlowLayout, type FlowMark, START } from "../flow/layout.ts";
import { NotUnderstood } from "../obstacle.ts";
import { PageFiller, type PageStart } from "./fill-page.ts";
import { drawPageBorders, type Furniture, frameOf, layOutFurniture } from "./furniture.ts";

/** A page with its body. One that is only there to put a section on an odd or even page has none. */
interface Sheet {
  section: DocumentSection;
  sectionIndex: number;
  isFirstOfSection: boolean;
  pageNumber: number;
  body?: { items: readonly DisplayItem[]; marks: readonly FlowMark[]; furniture: Furniture } | undefined;
}

/** What only the finished pages tell. */
interface Outcome {
  pageCount: number;
  sectionPageCounts: number[];
  bookmarks: Map<string, ReturnType<PageNumbers["pageOf"]>>;
  notes: Map<Footnote, number>;
}

/** A page count that changes the pages may change itself, but settles at once in all but contrived documents. */
const MOST_PASSES = 4;

/** Lays the body out once. It is only done again if it shows, or is moved by, something that depends on the pages. */
export function paginate(document: WordDocument): { pages: DisplayPage[]; isWhole: boolean } {
  const cutOff: FlowLayout["cutOff"] = new Set();
  const columnWidths: FlowLayout["columnWidths"] = new Map();
  let known: Outcome = { pageCount: 1, sectionPageCounts: [], bookmarks: new Map(), notes: new Map() };
  const layoutOf = (sheet: Sheet): FlowLayout => ({
    rules: document.rules,
    facts: factsOf(sheet, known),
    columnWidths,
    cutOff,
    box: layOutBox,
  });

  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const assumed = known;
    const sheets = fillSheets(document, layoutOf);
    known = outcomeOf(sheets, document);
    let isSettled = !document.looksAhead || isDeepStrictEqual(assumed, known);
    const pages = sheets.map((sheet): DisplayPage => {
      const { section, isFirstOfSection, body } = sheet;
      const { width, height } = section.page;
      if (!body) return { width, height, items: [] };
      const layout = layoutOf(sheet);
      const furniture = layOutFurniture(section, isFirstOfSection, layout);
      isSettled &&= furniture.top === body.furniture.top && furniture.bottom === body.furniture.bottom;
      const borders = drawPageBorders(section, isFirstOfSection, frameOf(section, layout));
      return { width, height, items: [...furniture.items, ...body.items, ...borders] };
    });
    if (isSettled) return { pages, isWhole: cutOff.size === 0 };
  }
  throw new NotUnderstood(say("restlessNumbersObstacle"));
}

function fillSheets(document: WordDocument, layoutOf: (sheet: Sheet) => FlowLayout): Sheet[] {
  const sheets: Sheet[] = [];
  let start: PageStart | undefined = { section: 0, cursor: START, cause: "start", notes: [] };
  while (start) {
    const from: PageStart = start;
    const section = document.sections[from.section];
    if (!section) break;
    const previous = sheets.at(-1);
    const isFirstOfSection =
      from.cursor.block === 0 && !from.cursor.text && !from.cursor.table && previous?.sectionIndex !== from.section;
    let pageNumber = (previous?.pageNumber ?? 0) + 1;
    const wanted = { evenPage: 0, oddPage: 1 }[section.start];
    if (previous && isFirstOfSection && wanted === (pageNumber + 1) % 2)
      sheets.push({ ...previous, pageNumber: pageNumber++, body: undefined });
    if (isFirstOfSection) pageNumber = section.firstPageNumber ?? pageNumber;
    // A section that began on the page before counts that page as its first.
    else if (previous?.sectionIndex !== from.section && section.firstPageNumber !== undefined)
      pageNumber = section.firstPageNumber + 1;

    const sheet: Sheet = { section, sectionIndex: from.section, isFirstOfSection, pageNumber };
    const layout = layoutOf(sheet);
    const furniture = layOutFurniture(section, isFirstOfSection, layout);
    const { laid, marks } = settleFloats(
      ({ exclusions, postponed }) =>
        new PageFiller(
          document,
          furniture,
          { exclusions: [...furniture.exclusions, ...exclusions], postponed },
          layout,
        ).fill(from),
      frameOf(section, layout),
      layout,
    );
    sheets.push({ ...sheet, body: { items: layered(laid.items, marks), marks, furniture } });
    start = laid.next;
  }
  return sheets;
}

function outcomeOf(sheets: readonly Sheet[], { sections, looksAhead }: WordDocument): Outcome {
  const outcome: Outcome = {
    pageCount: sheets.length,
    sectionPageCounts: sections.map(() => 0),
    bookmarks: new Map(),
    notes: new Map(),
  };
  for (const { sectionIndex, section, pageNumber, body } of sheets) {
    outcome.sectionPageCounts[sectionIndex] = (outcome.sectionPageCounts[sectionIndex] ?? 0) + 1;
    if (!body || !looksAhead) continue;
    for (const [index, { note }] of body.marks.filter((mark) => mark.kind === "note").entries())
      outcome.notes.set(note, index + 1);
    for (const item of allItems(body.items)) {
      if (item.kind === "bookmark" && !outcome.bookmarks.has(item.name))
        outcome.bookmarks.set(item.name, { pageNumber, numberFormat: section.numberFormat });
    }
  }
  return outcome;
}

function factsOf(
  { section, sectionIndex, pageNumber }: Sheet,
  { pageCount, sectionPageCounts, bookmarks, notes }: Outcome,
): PageNumbers {
  const { numberFormat } = section;
  return {
    pageNumber,
    numberFormat,
    pageCount,
    sectionNumber: sectionIndex + 1,
    sectionPageCount: sectionPageCounts[sectionIndex] || 1,
    pageOf: (bookmark) => bookmarks.get(bookmark) ?? { pageNumber, numberFormat },
    numberOnPage: (note) => notes.get(note) ?? 1,
  };
}
