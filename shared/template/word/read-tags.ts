import type { Syntax } from "../../contracts/documents.ts";
import {
  ancestor,
  descendants,
  fieldType,
  type Paragraph,
  readParagraphs,
  readWordFields,
  resultRangeOf,
  type WordField,
  type XmlElement,
  type XmlPart,
} from "../../docx/index.ts";
import { type Block, pairBlocks } from "../language/blocks.ts";
import { type FoundTag, TagFinder } from "../language/find-tags.ts";
import type { ParsedTag, Place } from "../language/tag.ts";
import { type ColumnTag, takeColumnTags } from "./column-tags.ts";
import { readMergeFields } from "./merge-fields.ts";
import type { Flow, PartText, PlacedTag } from "./part-text.ts";
import { giveBarcodesToPlaceholders, readPlaceholders } from "./placeholders.ts";
import { readSlots, type SlotSurroundings, type Slots } from "./slots/read-slots.ts";

export interface PartTags {
  tags: PlacedTag[];
  blocks: Block<PlacedTag>[];
  /** What becomes of each element that holds some of a tag. */
  content: Map<XmlElement, (string | PlacedTag)[]>;
  /** Simple merge fields, of which only the runs remain. */
  unwrapped: Set<XmlElement>;
  placeholders: Map<XmlElement, ParsedTag>;
  /** By table. */
  columns: Map<XmlElement, ColumnTag[]>;
  /** Word's own fields, other than merge fields. */
  fields: WordField[];
  slots: Slots;
  surroundings: SlotSurroundings;
}

function flowRootOf(element: XmlElement, part: XmlPart): XmlElement {
  const roots = ["w:txbxContent", "w:footnote", "w:endnote", "w:comment", "mc:Choice", "mc:Fallback"];
  return ancestor(element, ...roots) ?? part.root;
}

/** Unlike Word, this keeps a space at the edge of a run that forgot to preserve it, since a tag may stand beside it. */
export function textOfRun(element: XmlElement): string {
  const { text } = element;
  if (!/[\r\n]/.test(text)) return text;
  return (element.attributes["xml:space"] === "preserve" ? text : text.trim()).replace(/\r\n?|\n/g, " ");
}

export function readPartText(part: XmlPart): PartText {
  const flows = new Map<XmlElement, Flow>();
  const numbers = new Map<XmlElement | undefined, number>();
  const withCopies = (paragraph: Paragraph): Paragraph[] => [paragraph, ...paragraph.copies.flatMap(withCopies)];
  const paragraphs = readParagraphs(part).flatMap(withCopies);
  for (const paragraph of paragraphs.sort((a, b) => a.element.start - b.element.start)) {
    numbers.set(paragraph.element, paragraph.number);
    const root = flowRootOf(paragraph.element, part);
    const flow = flows.get(root) ?? { text: "", pieces: [] };
    flows.set(root, flow);
    for (const { element, run } of paragraph.pieces) {
      if (element.name !== "w:t" || !run) continue;
      const start = flow.text.length;
      flow.text += textOfRun(element);
      flow.pieces.push({ element, paragraph, start, end: flow.text.length });
    }
    flow.text += "\n";
  }
  return {
    part,
    flows,
    placeOf: (element) => ({ part: part.title ?? part.name, paragraph: numbers.get(ancestor(element, "w:p")) }),
  };
}

export function flowTexts({ flows }: PartText): string[] {
  return Array.from(flows.values(), ({ text }) => text);
}

export function readTags(text: PartText, syntax: Syntax, surroundings: SlotSurroundings): PartTags {
  const { part, flows, placeOf } = text;
  const allFields = /fldSimple|instrText/.test(part.source) ? readWordFields(part) : [];
  const merged = readMergeFields(allFields, text, syntax);
  const fields = allFields.filter(({ element }) => !merged.fields.has(element));
  for (const element of copiedTags(part, fields, syntax)) merged.removed.add(element);
  const content = new Map<XmlElement, (string | PlacedTag)[]>([...merged.removed].map((element) => [element, []]));
  const tagsByFlow = new Map<XmlElement, PlacedTag[]>([...flows.keys()].map((root) => [root, []]));
  for (const tag of merged.tags) {
    content.set(tag.element, [tag]);
    tagsByFlow.get(flowRootOf(tag.element, part))?.push(tag);
  }

  const finder = new TagFinder(syntax);
  const blocks = [...flows].flatMap(([root, whole]) => {
    const flow = merged.removed.size > 0 ? without(whole, merged.removed) : whole;
    const tags = tagsByFlow.get(root) ?? [];
    placeTags(flow, finder.find(flow.text, placeFinder(flow, part)), tags, content);
    return pairBlocks(tags.sort((a, b) => a.order - b.order));
  });
  const unwrapped = new Set(descendants(part.root, "w:fldSimple").filter((field) => merged.fields.has(field)));
  const slots = readSlots(part, fields, { syntax, placeOf, surroundings });
  const tags = [...tagsByFlow.values()].flat();
  const placeholders = readPlaceholders(text);
  giveBarcodesToPlaceholders(tags, placeholders);
  return {
    tags,
    content,
    unwrapped,
    placeholders,
    fields,
    slots,
    surroundings,
    ...takeColumnTags({ tags, blocks, content }),
  };
}

/** A table of contents or a cross-reference stores a copy of its headings' tags. It is worked out anew after filling. */
function copiedTags(part: XmlPart, fields: WordField[], syntax: Syntax): XmlElement[] {
  const copying = fields.filter(
    (field) => !field.locked && /^(TOC|REF|STYLEREF|IF|DOCPROPERTY)$/.test(fieldType(field)),
  );
  const texts = copying.length > 0 ? descendants(part.root, "w:t") : [];
  return copying.flatMap((field) => {
    const { start, end } = resultRangeOf(field);
    const shown =
      fieldType(field) === "TOC" ? texts.filter((each) => each.start >= start && each.end <= end) : field.result;
    const pieces = shown.filter(({ name }) => name === "w:t");
    return pieces
      .map(({ text }) => text)
      .join("")
      .includes(syntax === "angle" ? "<<" : "{")
      ? pieces
      : [];
  });
}

/** What a merge field shows in the template is not searched for tags. */
function without(flow: Flow, removed: ReadonlySet<XmlElement>): Flow {
  const shorter: Flow = { text: "", pieces: [] };
  let position = 0;
  for (const piece of flow.pieces) {
    shorter.text += flow.text.slice(position, piece.start);
    position = piece.end;
    if (removed.has(piece.element)) continue;
    const start = shorter.text.length;
    shorter.text += flow.text.slice(piece.start, piece.end);
    shorter.pieces.push({ ...piece, start, end: shorter.text.length });
  }
  return shorter;
}

/** Offsets must be asked for in rising order. */
export function placeFinder({ pieces }: Flow, part: XmlPart): (offset: number) => Place {
  let index = 0;
  return (offset) => {
    while ((pieces[index]?.end ?? Number.POSITIVE_INFINITY) <= offset) index++;
    return { part: part.title ?? part.name, paragraph: pieces[index]?.paragraph.number };
  };
}

/** Gives each tag to the run in which it begins, and takes its text out of every run that it covers. */
function placeTags(flow: Flow, found: FoundTag[], tags: PlacedTag[], content: PartTags["content"]): void {
  let index = 0;
  let lastParagraph: Paragraph | undefined;
  for (const { element, paragraph, start, end } of flow.pieces) {
    const items: (string | PlacedTag)[] = [];
    let position = start;
    for (let next = found[index]; next && next.start < end; next = found[++index]) {
      const { tag, instruction } = next;
      const begins = next.start >= start;
      if (begins) items.push(flow.text.slice(position, next.start));
      if (begins || paragraph !== lastParagraph) {
        const placed: PlacedTag = {
          tag,
          instruction: begins || instruction.kind === "comment" ? instruction : { kind: "nothing" },
          element,
          order: element.start + Math.max(next.start - start, 0),
        };
        items.push(placed);
        tags.push(placed);
      }
      lastParagraph = paragraph;
      position = Math.min(next.end, end);
      if (next.end > end) break;
    }
    if (position > start || items.length > 0) content.set(element, [...items, flow.text.slice(position, end)]);
  }
}
