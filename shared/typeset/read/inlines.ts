import { say } from "../../contracts/said.ts";
import { child, isSwitchedOn, type RunFormat, readLength, wordValue, type XmlElement } from "../../docx/index.ts";
import type { BreakTarget, Piece } from "../content.ts";
import { shareBefore } from "../geometry.ts";
import { readDrawing } from "./drawings/drawing.ts";
import { interpretField, keepsResultFormat, keywordOf, linkOfField, openField } from "./fields.ts";
import type { Pen } from "./pen.ts";
import type { NoteLabel, OpenField, Reading, ReadingScope } from "./reading.ts";
import { setOf } from "./survey.ts";
import { silentMarkup, unwrap } from "./wrappers.ts";

export const tabLeaders = setOf("none dot hyphen underscore middleDot heavy");
const breakTargets: Record<string, BreakTarget> = { textWrapping: "line", column: "column", page: "page" };
const characters = new Map(Object.entries({ "w:tab": "\t", "w:softHyphen": "\u00ad", "w:noBreakHyphen": "\u2011" }));
const OUTER_BLANKS = /^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g;
/** The room of a form's check box, as a share of its size. */
const CHECK_BOX_WIDTH = 1.15;

/** Reads the content of one paragraph into pieces. */
export class InlineReader {
  constructor(
    private readonly reading: Reading,
    private readonly pieces: Piece[],
  ) {}

  read(elements: readonly XmlElement[], scope: ReadingScope): void {
    for (const element of elements) {
      if (element.name === "w:r") this.#readRun(element.children, element, scope);
      else if (element.name === "w:hyperlink") this.#readHyperlink(element, scope);
      else if (element.name === "w:fldSimple") this.#readSimpleField(element, scope);
      else if (element.name === "w:bookmarkStart") this.pieces.push(readBookmark(element, this.reading));
      else if (!silentMarkup.has(element.name)) {
        this.read(unwrap(element) ?? this.reading.survey.refuseMarkup(element.name) ?? [], scope);
      }
    }
  }

  #readHyperlink(element: XmlElement, scope: ReadingScope): void {
    const { "r:id": id, "w:anchor": bookmark } = element.attributes;
    const address = id && this.reading.relationship(scope.part, id)?.target;
    this.read(element.children, { ...scope, link: linkOfField(address ?? "", bookmark, element, scope) });
  }

  #readSimpleField(element: XmlElement, scope: ReadingScope): void {
    const field = openField(element);
    interpretField(field, scope, this.reading);
    scope.fields.push(field);
    this.read(element.children, scope);
    this.#endField(element, scope);
  }

  #readRun(elements: readonly XmlElement[], run: XmlElement, scope: ReadingScope): void {
    for (const element of elements) {
      if (silentMarkup.has(element.name)) continue;
      const field = scope.fields.at(-1);
      if (element.name === "w:fldChar") this.#readFieldMark(element, run, scope);
      else if (field && !field.isInResult) {
        field.instruction += element.text;
        if (element.text.trim()) field.codeRun ??= run;
      } else if (field?.compute) this.#writeField(field, run, scope);
      else if (element.name === "mc:AlternateContent") this.#readRun(unwrap(element) ?? [], run, scope);
      else {
        const pen = this.#penFor(run, scope);
        if (pen) this.#readContent(element, pen, scope);
      }
    }
  }

  /** Gives nothing for a run that is not shown. */
  #penFor(run: XmlElement, scope: ReadingScope): Pen | undefined {
    const format = this.reading.model.formats.run(run);
    if (format.hidden) return undefined;
    if (scope.fields.length === 0) return this.reading.pen(format, scope);
    if (scope.fields.some(({ isInResult }) => !isInResult)) return undefined;
    return this.reading.pen(format, { ...scope, link: scope.fields.findLast(({ link }) => link)?.link ?? scope.link });
  }

  #readContent(element: XmlElement, pen: Pen, scope: ReadingScope): void {
    const { pieces, reading } = this;
    const { name, attributes, text } = element;
    const { style } = pen;
    switch (name) {
      case "w:t":
        pen.write(
          (attributes["xml:space"] === "preserve" ? text : text.replace(OUTER_BLANKS, "")).replace(/[\r\n]/g, " "),
          pieces,
        );
        break;
      case "w:sym":
        reading.pen(inFont(pen.format, attributes["w:font"]), scope).write(symbolOf(element), pieces);
        break;
      case "w:br":
      case "w:cr":
        this.#readBreak(element, pen, scope);
        break;
      case "w:ptab": {
        const { "w:alignment": alignment = "left", "w:leader": leader = "none" } = attributes;
        if (attributes["w:relativeTo"] !== "margin") reading.survey.refuse(say("relativeTabObstacle"));
        reading.survey.oneOf(tabLeaders, leader, say("leaderSetting"));
        pieces.push({ kind: "tab", style, stop: { share: shareBefore(alignment), alignment, leader } });
        break;
      }
      case "w:drawing":
      case "w:pict":
      case "w:object": {
        const drawing = readDrawing(element, scope, reading);
        if (drawing)
          pieces.push("kind" in drawing ? { kind: "drawing", style, drawing } : { kind: "float", float: drawing });
        break;
      }
      case "w:footnoteReference":
      case "w:endnoteReference": {
        const { label, footnote } = reading.note(element, scope);
        this.#writeLabel(label, pen);
        if (footnote) pieces.push({ kind: "note", note: footnote });
        break;
      }
      case "w:footnoteRef":
      case "w:endnoteRef":
        this.#writeLabel(scope.noteLabel ?? "", pen);
        break;
      case "w:separator":
      case "w:continuationSeparator":
        pieces.push({ kind: "separator", style, isFullWidth: name !== "w:separator" });
        break;
      default:
        pen.write(characters.get(name) ?? reading.survey.refuseMarkup(name) ?? "", pieces);
    }
  }

  #readBreak({ attributes }: XmlElement, { style }: Pen, { story, isInCell, isInBox }: ReadingScope): void {
    const { survey } = this.reading;
    const { "w:type": type = "textWrapping", "w:clear": clear = "none" } = attributes;
    const target = survey.lookUp(breakTargets, type, say("breakSetting")) ?? "line";
    if (clear !== "none" && clear !== "all") survey.refuse(say("clearingBreakObstacle"));
    if (target !== "line" && (story !== "body" || isInCell || isInBox)) survey.refuse(say("pageBreakObstacle"));
    this.pieces.push({ kind: "break", style, target, clearsFloats: clear === "all" });
  }

  #writeLabel(label: NoteLabel, pen: Pen): void {
    if (typeof label === "string") pen.write(label, this.pieces);
    else this.pieces.push({ kind: "field", write: (facts) => pen.word(label(facts)) });
  }

  #readFieldMark(mark: XmlElement, run: XmlElement, scope: ReadingScope): void {
    const type = mark.attributes["w:fldCharType"];
    const field = scope.fields.at(-1);
    if (type === "begin") scope.fields.push(openField(mark));
    else if (field && !field.isInResult) interpretField(field, scope, this.reading);
    if (type === "end") this.#endField(run, scope);
  }

  #endField(run: XmlElement, scope: ReadingScope): void {
    const field = scope.fields.at(-1);
    if (field?.compute) this.#writeField(field, run, scope);
    else if (field && keywordOf(field) === "FORMCHECKBOX") this.#writeCheckBox(field, scope);
    scope.fields.pop();
  }

  #writeField(field: OpenField, resultRun: XmlElement, scope: ReadingScope): void {
    if (field.isWritten || !field.compute) return;
    field.isWritten = true;
    const pen = this.#penFor(keepsResultFormat(field) ? resultRun : (field.codeRun ?? resultRun), scope);
    if (pen) this.#writeLabel(field.compute, pen);
  }

  #writeCheckBox({ begin }: OpenField, scope: ReadingScope): void {
    const pen = begin.parent && this.#penFor(begin.parent, scope);
    if (!pen) return;
    const box = child(begin, "w:ffData", "w:checkBox");
    const size = readLength(wordValue(box, "w:size"), "halfPoint") ?? pen.format.size;
    const isChecked = isSwitchedOn(child(box, "w:checked") ?? child(box, "w:default"));
    const { style } = this.reading.pen({ ...pen.format, size }, scope);
    this.pieces.push({ kind: "checkBox", style, width: size * CHECK_BOX_WIDTH, isChecked });
  }
}

export function readBookmark({ attributes }: XmlElement, { bookmarks }: Reading): Piece {
  const name = attributes["w:name"] ?? "";
  bookmarks.present.add(name);
  return { kind: "bookmark", name };
}

function inFont(format: RunFormat, family: string | undefined): RunFormat {
  const font = { family, themeReference: undefined };
  return family ? { ...format, asciiFont: font, highAnsiFont: font, eastAsianFont: font } : format;
}

function symbolOf({ attributes }: XmlElement): string {
  return String.fromCharCode(Number.parseInt(attributes["w:char"] ?? "", 16));
}
