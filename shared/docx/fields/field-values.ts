import type { Decimal } from "decimal.js";
import { say } from "../../contracts/said.ts";
import { fieldType, readWordFields, type WordField } from "../model/fields.ts";
import { placeOfCell } from "../model/table-grid.ts";
import { WordModel } from "../model/word-model.ts";
import type { DocxPackage } from "../package.ts";
import { ancestor, child, type XmlElement, type XmlPart } from "../xml.ts";
import { isBuiltInProperty, readProperty } from "./document-properties.ts";
import { type CodeToken, FieldCode, storedResult, Unevaluable } from "./field-code.ts";
import { applySwitches, decimalMarkIn, formatAmount, readAmount } from "./field-formats.ts";
import { calculateFormula, comparisonSigns } from "./formula.ts";
import { type ListLabel, readListLabels } from "./list-labels.ts";
import { type NoteNumbers, readNoteNumbers } from "./note-numbers.ts";
import { type Bookmark, firstAfter, paragraphOfBookmark, readBookmarks, shownText } from "./shown-text.ts";
import { cellsNamed } from "./table-references.ts";

/** What the fields on one page show, by their keywords. */
export type PageFacts = Record<"PAGE" | "NUMPAGES" | "SECTION" | "SECTIONPAGES", number> & {
  /** The number of the page on which a bookmark begins. */
  PAGEREF(bookmark: string): number | undefined;
};

/** The field's result depends on the pages, which only a converter knows. */
export class NeedsPages extends Error {}

/** Fields refer to fields through bookmarks and cells, and a circle must end. */
const MOST_STEPS_DEEP = 100;

export function isCalculation(field: WordField): boolean {
  return /^\s*=/.test(field.instruction) || /^(COMPARE|QUOTE)$/.test(fieldType(field));
}

/** Works out Word's fields (ECMA-376-1, 17.16.5). A field that it does not know gives its stored result. */
export class FieldValues {
  /** The page that is being asked about. */
  page: PageFacts | undefined;
  readonly #model: WordModel;
  readonly #fields = new Map<string, WordField[]>();
  /** The field that each element begins, and null for the elements of a stored result that is worked out anew. */
  readonly #owners = new Map<XmlElement, WordField | null>();
  readonly #results = new Map<WordField, string>();
  readonly #counts = new Map<WordField, number>();
  readonly #assignments = new Map<string, WordField[]>();
  #bookmarks: Map<string, Bookmark> | undefined;
  #labels: Map<XmlElement, ListLabel> | undefined;
  #notes: NoteNumbers | undefined;
  #depth = 0;

  constructor(private readonly docx: DocxPackage) {
    this.#model = WordModel.of(docx);
    for (const story of docx.stories()) {
      const fields = /fldSimple|fldChar/.test(story.source) ? readWordFields(story) : [];
      this.#fields.set(story.name, fields);
      this.#count(fields, story);
      for (const field of fields) {
        const type = fieldType(field);
        const name = type === "SET" ? this.#nameIn(new FieldCode(field)).toLowerCase() : "";
        if (name) this.#assignments.set(name, [...(this.#assignments.get(name) ?? []), field]);
        if (field.locked || field.inInstruction || !(isCalculation(field) || /^(IF|SEQ|REF|DOCPROPERTY)$/.test(type)))
          continue;
        for (const element of field.result) this.#owners.set(element, null);
        this.#owners.set(field.element, field);
      }
    }
  }

  fieldsOf({ name }: XmlPart): WordField[] {
    return this.#fields.get(name) ?? [];
  }

  bookmark(name: string): Bookmark | undefined {
    this.#bookmarks ??= readBookmarks(this.docx);
    return this.#bookmarks.get(name.toLowerCase());
  }

  /** A REF field may leave its keyword out, so `{ total }` shows what `{ SET total … }` has assigned. */
  readsAssignment(field: WordField): boolean {
    return this.#assignments.has(fieldType(field).toLowerCase());
  }

  labelOf(paragraph: XmlElement): ListLabel | undefined {
    this.#labels ??= readListLabels(this.docx.xml(this.docx.mainPart), this.#model);
    return this.#labels.get(paragraph);
  }

  isJustified({ element }: WordField): boolean {
    return this.#model.formats.paragraph(ancestor(element, "w:p") ?? element).alignment === "justify";
  }

  /** Throws `Unevaluable` or `NeedsPages`. */
  result(field: WordField): string {
    const known = field.locked ? storedResult(field) : this.#results.get(field);
    if (known !== undefined) return known;
    if (this.#depth >= MOST_STEPS_DEEP) throw new Unevaluable(say("circularField"));
    this.#depth++;
    try {
      const code = new FieldCode(field);
      const value = this.#evaluate(field, code);
      const result =
        value === undefined ? storedResult(field) : applySwitches(value, code.switches, this.#languageAt(field));
      if (!this.page) this.#results.set(field, result);
      return result;
    } finally {
      this.#depth--;
    }
  }

  /** Whether the comparison of an IF, COMPARE or SKIPIF holds, and the operands that follow it. */
  test(field: WordField, code: FieldCode): { holds: boolean; rest: CodeToken[] } {
    const [left, operator, right, ...rest] = code.operands;
    if (!left) throw new Unevaluable(say("noCondition"));
    const mark = this.#markAt(field);
    const holds = operator && !operator.isQuoted ? comparisonSigns.get(code.read(operator)) : undefined;
    const [first, second] = [left, holds && right].map((token) => (token ? this.#operand(token, code, field) : ""));
    const [a, b] = [first, second].map((text = "") =>
      /\p{L}/u.test(text) ? undefined : readAmount(text, mark)?.value,
    );
    if (!holds) {
      if (!a && first) throw new Unevaluable(say("noComparison"));
      return { holds: a?.isZero() === false, rest: code.operands.slice(1) };
    }
    if (a && b) return { holds: holds(a.comparedTo(b)), rest };
    const isEquality = holds(-1) === holds(1);
    // Access gives Word "True", Excel "TRUE" and JSON "true", and a template was written for any one of them.
    if (isEquality && [first, second].every((text) => /^(?:true|false)$/i.test(text ?? "")))
      return { holds: holds(first?.toLowerCase() === second?.toLowerCase() ? 0 : 1), rest };
    if (isEquality && right?.isQuoted && /[*?]/.test(code.read(right, () => "")))
      return { holds: holds(matchesWildcards(first ?? "", second ?? "") ? 0 : 1), rest };
    if (!isEquality && b && !right?.isQuoted) throw new Unevaluable(say("comparesText", { value: first ?? "" }));
    return { holds: holds(first === second ? 0 : (first ?? "") < (second ?? "") ? -1 : 1), rest };
  }

  /** A word without quotation marks may name a bookmark. */
  #operand(token: CodeToken, code: FieldCode, field: WordField): string {
    const text = code.read(token, (inner) => this.result(inner));
    const isWord = !token.isQuoted && /^[\p{L}_][\p{L}\w]*$/u.test(code.text.slice(token.start, token.end));
    return (isWord ? this.#bookmarkText(text, field) : undefined) ?? text;
  }

  #evaluate(field: WordField, code: FieldCode): string | Decimal | undefined {
    const type = fieldType(field);
    const read = (token: CodeToken | undefined): string =>
      token ? code.read(token, (inner) => this.result(inner)) : "";
    if (/^\s*=/.test(field.instruction)) return this.#calculate(field, code);
    switch (type) {
      case "IF": {
        const { holds, rest } = this.test(field, code);
        return read(rest[holds ? 0 : 1]);
      }
      case "COMPARE":
        return String(Number(this.test(field, code).holds));
      case "QUOTE":
        return code.operands
          .map((token) =>
            /^\d+$/.test(code.text.slice(token.start, token.end)) && !token.isQuoted
              ? String.fromCharCode(Number(read(token)))
              : read(token),
          )
          .join("");
      case "SEQ":
        return code.switches.some(([letter]) => letter === "h") ? "" : this.#counts.get(field)?.toString();
      case "REF":
        return this.#reference(field, code);
      case "NOTEREF":
        return code.switches.some(([letter]) => letter === "p") ? undefined : this.#noteNumber(this.#nameIn(code));
      case "DOCPROPERTY": {
        const name = this.#nameIn(code);
        const text = readProperty(this.docx, name);
        if (text === undefined && !isBuiltInProperty(name) && storedResult(field) === "")
          throw new Unevaluable(say("noProperty", { name }));
        return text;
      }
      case "PAGE":
      case "NUMPAGES":
      case "SECTION":
      case "SECTIONPAGES":
      case "PAGEREF":
        if (!this.page) throw new NeedsPages();
        return (type === "PAGEREF" ? this.page.PAGEREF(this.#nameIn(code)) : this.page[type])?.toString();
      default:
        if (this.readsAssignment(field)) return this.#bookmarkText(type, field);
        return isBuiltInProperty(type) ? readProperty(this.docx, type) : undefined;
    }
  }

  #reference(field: WordField, code: FieldCode): string | undefined {
    const name = this.#nameIn(code);
    const letters = code.switches.map(([letter]) => letter).join("");
    if (/[pf]/.test(letters)) return undefined;
    if (!/[nrw]/.test(letters)) return this.#bookmarkText(name, field);
    const bookmark = this.bookmark(name);
    const paragraph = bookmark && paragraphOfBookmark(bookmark);
    const label = paragraph && this.labelOf(paragraph);
    return (letters.includes("n") ? label?.text : label?.inContext)?.replace(/\.$/, "");
  }

  #noteNumber(name: string): string | undefined {
    const bookmark = this.bookmark(name);
    if (bookmark?.part !== this.docx.mainPart) return undefined;
    this.#notes ??= readNoteNumbers(this.#model);
    const notes = this.#notes;
    const reference = notes.references[firstAfter(notes.references, bookmark.start.end)];
    if (!reference || reference.start > bookmark.end.start) return undefined;
    const number = notes.numbers.get(reference);
    if (number === undefined) throw new Unevaluable(say("noteNotNumbered"));
    return number;
  }

  #bookmarkText(name: string, reader: WordField): string | undefined {
    const assignments = this.#assignments.get(name.toLowerCase());
    const assignment =
      assignments?.findLast(({ element }) => element.start < reader.element.start) ?? assignments?.at(-1);
    if (assignment) {
      if (assignment.inInstruction) throw new Unevaluable(say("nestedSet", { name }));
      const code = new FieldCode(assignment);
      return code.operands
        .slice(1)
        .map((token) => code.read(token, (inner) => this.result(inner)))
        .join(" ");
    }
    const bookmark = this.bookmark(name);
    if (!bookmark) return undefined;
    const range = { start: bookmark.start.end, end: bookmark.end.start };
    return this.#shown(this.docx.xml(bookmark.part).root, range).replace(/\n$/, "");
  }

  #shown(element: XmlElement, range?: { start: number; end: number }): string {
    return shownText(element, range, (each) => {
      const owner = this.#owners.get(each);
      return owner === null ? "" : owner && this.result(owner);
    });
  }

  #calculate(field: WordField, code: FieldCode): string | Decimal {
    const mark = this.#markAt(field);
    const pictures: string[] = [];
    const numberIn = (text: string): Decimal => {
      const amount = readAmount(text, mark);
      if (!amount) throw new Unevaluable(say("calculatesText", { value: text.trim().slice(0, 40) }));
      pictures.push(amount.picture);
      return amount.value;
    };
    const readName = (name: string): Decimal[] => {
      const cells = cellsNamed(name, field.element, code);
      const bookmarked = cells ? undefined : this.#bookmarkText(name, field);
      if (bookmarked !== undefined) return [numberIn(bookmarked)];
      if (!cells) throw new Unevaluable(say("noCell", { name }));
      return cells.flatMap((cell) => {
        const text = this.#shown(cell);
        const { row, rowIndex } = placeOfCell(cell) ?? {};
        const isHeading = rowIndex === 0 || child(row, "w:trPr", "w:tblHeader") !== undefined;
        return /\d/.test(text) && !(isHeading && !readAmount(text, mark)) ? numberIn(text) : [];
      });
    };
    const asNumber = (text: string): string => `(${numberIn(text).toFixed().replace(".", mark)})`;
    const range = {
      start: code.text.indexOf("=") + 1,
      end: (code.operands.at(-1)?.end ?? 0) + Number(code.operands.at(-1)?.isQuoted ?? 0),
    };
    const value = calculateFormula(
      code.read(range, (inner) => asNumber(this.result(inner)), asNumber),
      mark,
      readName,
    );
    // Without a picture of its own, a result looks like the most detailed of the amounts that it is made from.
    const [picture] = pictures.sort((a, b) => b.length - a.length);
    const isFormatted = code.switches.some(
      ([letter, name]) => letter === "#" || (letter === "*" && !/format/i.test(name)),
    );
    const wouldRound = !/[.,]0+(?:'|$)/.test(picture ?? "") && !value.isInteger();
    return picture && !isFormatted && !wouldRound ? formatAmount(value, picture, mark) : value;
  }

  /** A sequence counts through its part, each stored copy of a text box for itself. */
  #count(fields: WordField[], story: XmlPart): void {
    const counts = new Map<string, number>();
    const sequences = fields.filter((field) => fieldType(field) === "SEQ");
    const levelAt = sequences.length > 0 ? this.#chapters(story) : () => undefined;
    const chapters = new Map<string, XmlElement | undefined>();
    for (const field of sequences) {
      const code = new FieldCode(field);
      const switches = new Map(code.switches);
      const name = this.#nameIn(code).toLowerCase();
      const chapter = switches.has("s") ? levelAt(field.element, Number(switches.get("s"))) : chapters.get(name);
      const last = chapter === chapters.get(name) ? (counts.get(name) ?? 0) : 0;
      const repeats = switches.has("c") || ancestor(field.element, "mc:Fallback") !== undefined;
      const count = switches.has("r") ? Number(switches.get("r")) || 0 : last + Number(!repeats);
      chapters.set(name, chapter);
      counts.set(name, count);
      if (code.operands.length === 1) this.#counts.set(field, count);
    }
  }

  /** Gives a function that finds the last heading of a level, or of a higher one, before an element. */
  #chapters(story: XmlPart): (element: XmlElement, level: number) => XmlElement | undefined {
    const headings = (child(story.root, "w:body")?.children ?? [])
      .filter(({ name }) => name === "w:p")
      .flatMap((paragraph) => {
        const { outlineLevel } = this.#model.formats.paragraph(paragraph);
        return outlineLevel === undefined ? [] : { paragraph, outlineLevel };
      });
    return ({ start }, level) =>
      headings.findLast(({ paragraph, outlineLevel }) => paragraph.start < start && outlineLevel < level)?.paragraph;
  }

  #nameIn(code: FieldCode): string {
    const [name] = code.operands;
    return name ? code.read(name) : "";
  }

  #languageAt({ element }: WordField): string | undefined {
    return this.#model.formats.run(ancestor(element, "w:r", "w:p") ?? element).language;
  }

  #markAt(field: WordField): "." | "," {
    return decimalMarkIn(this.#languageAt(field));
  }
}

/** `?` stands for a character and `*` for any number of them. */
function matchesWildcards(text: string, pattern: string): boolean {
  const parts = pattern
    .split("*")
    .map((part) => part.replace(/[^?]/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`).replaceAll("?", "."));
  let position = 0;
  // Each part is searched once, from where the one before it ended, so no pattern can take long.
  return parts.every((part, index) => {
    const search = new RegExp(`${index === 0 ? "^" : ""}${part}${index === parts.length - 1 ? "$" : ""}`, "gsu");
    search.lastIndex = position;
    const isFound = search.test(text);
    position = search.lastIndex;
    return isFound;
  });
}
