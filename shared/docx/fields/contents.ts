import { say, withRemedy } from "../../contracts/said.ts";
import { fieldType, resultRangeOf, type WordField } from "../model/fields.ts";
import { inUnit } from "../model/length.ts";
import { textWidthOf } from "../model/sections.ts";
import { wordValue } from "../model/values.ts";
import type { WordModel } from "../model/word-model.ts";
import { insertAt } from "../model/writer.ts";
import { escapeXml, outerXml, type Splice } from "../splice.ts";
import { ancestor, child, descendants, type XmlElement, type XmlPart } from "../xml.ts";
import { FieldCode, Unevaluable } from "./field-code.ts";
import { runContent } from "./field-edits.ts";
import type { FieldValues } from "./field-values.ts";
import { shownText } from "./shown-text.ts";

interface Entry {
  paragraph: XmlElement;
  level: number;
  text: string;
}

const LEVELS = 9;
/** In twentieths of a point: how far Word's own styles indent each level. */
const LEVEL_INDENT = 220;

/** Writes the tables of contents of a body anew (ECMA-376-1, 17.16.5.68). Their page numbers are PAGEREF fields. */
export class ContentsWriter {
  /** The bookmarks that headings get. */
  readonly bookmarks: Splice[] = [];
  private readonly names = new Map<XmlElement, string>();
  private lastId: number;

  constructor(
    private readonly body: XmlPart,
    private readonly model: WordModel,
    private readonly values: FieldValues,
  ) {
    const ids = model.docx
      .stories()
      .flatMap(({ root }) => descendants(root).map(({ attributes }) => Number(attributes["w:id"]) || 0));
    this.lastId = ids.reduce((highest, id) => Math.max(highest, id), 0);
  }

  rewrite(field: WordField): Splice {
    const { source } = this.body;
    const marks = field.code.filter(({ name }) => name === "w:fldChar");
    const [opening, closing] = [marks.at(-2)?.parent, marks.at(-1)?.parent];
    const first = ancestor(field.element, "w:p");
    const last = closing ? ancestor(closing, "w:p") : first;
    const isSimple = field.element.name === "w:fldSimple";
    if (
      !first ||
      !last ||
      first.parent !== last.parent ||
      (isSimple ? field.element.parent !== first : !opening || closing?.parent !== last)
    )
      throw new Unevaluable(withRemedy(say("unevenLevels"), say("insertAgain")));

    const contentOf = (paragraph: XmlElement): number => child(paragraph, "w:pPr")?.end ?? paragraph.contentStart;
    const before = source.slice(contentOf(first), first.children.find(({ end }) => end > field.element.start)?.start);
    const after = source.slice((closing ?? field.element).end, last.contentEnd);
    const begin = `${before}${mark("begin")}${code(field.instruction)}${mark("separate")}`;
    const switches = new Map(new FieldCode(field).switches);
    const stored = (first.parent?.children ?? []).filter(
      ({ start, name }) => name === "w:p" && start >= first.start && start <= last.start,
    );
    const looks = new Map<number, string>();
    const entries = this.entries(field, switches).map((entry) => {
      const properties = looks.get(entry.level) ?? this.propertiesFor(entry.level, stored);
      looks.set(entry.level, properties);
      // Without a stop of its own, a tab after the heading's number would reach the one for the page.
      return {
        properties,
        content: this.entryXml(entry, switches, /w:val="(left|start)"/.test(properties) ? "\t" : " "),
      };
    });

    const lastProperties = child(last, "w:pPr");
    const endsAlone = last !== first && shownText(last, resultRangeOf(field)).trim() === "";
    if (entries.length === 0 || endsAlone || child(lastProperties, "w:sectPr"))
      entries.push({ properties: lastProperties ? outerXml(this.body, lastProperties) : "", content: "" });
    const paragraphs = entries.map(({ properties, content }, index) => {
      const ending = index === entries.length - 1 ? mark("end") + after : "";
      return `<w:p>${properties}${index === 0 ? begin : ""}${content}${ending}</w:p>`;
    });
    return { start: first.start, end: last.end, text: paragraphs.join("") };
  }

  private entries(field: WordField, switches: Map<string, string>): Entry[] {
    const { body, model, values } = this;
    const fields = values.fieldsOf(body);
    const usesMarks = (switches.has("f") || switches.has("l")) && fields.some((each) => fieldType(each) === "TC");
    if (usesMarks || switches.has("a") || switches.has("s")) throw new Unevaluable(say("listsTcFields"));
    const sequence = switches.get("c")?.toLowerCase();
    const captions = new Set(
      fields
        .filter(
          ({ instruction }) => /^\s*SEQ\s+"?([^\s"\\]+)/i.exec(instruction)?.[1]?.toLowerCase() === (sequence ?? ""),
        )
        .map(({ element }) => ancestor(element, "w:p")),
    );
    const listed = (switches.get("t") ?? "").split(/[,;]/).map((each) => each.trim().toLowerCase());
    const takesHeadings = switches.has("o") || !["t", "c", "u", "f"].some((letter) => switches.has(letter));
    const isInRange = levelRange(switches.get("o"));
    const limit = values.bookmark(switches.get("b") ?? "");
    const own = resultRangeOf(field);

    const levelOf = (paragraph: XmlElement): number | undefined => {
      if (captions.has(paragraph)) return 1;
      const styleId = wordValue(paragraph, "w:pPr", "w:pStyle");
      const name = styleId === undefined ? undefined : model.styles.nameOf(styleId).toLowerCase();
      if (name && listed.includes(name)) return Number(listed[listed.indexOf(name) + 1]) || 1;
      const heading = takesHeadings ? Number(/^heading ?(\d)$/.exec(name ?? "")?.[1]) : 0;
      const outline = switches.has("u") ? (model.formats.paragraph(paragraph).outlineLevel ?? LEVELS) + 1 : 0;
      return [heading, outline].find((level) => level > 0 && isInRange(level));
    };
    return descendants(body.root, "w:p").flatMap((paragraph) => {
      const isOutside = limit && (paragraph.end < limit.start.start || paragraph.start > limit.end.start);
      const isOwn = paragraph.end > own.start && paragraph.start < own.end;
      const level = isOutside || isOwn || ancestor(paragraph, "mc:Fallback") ? undefined : levelOf(paragraph);
      const text = level ? shownText(paragraph).replace(/\s+/g, " ").trim() : "";
      return level && text ? { paragraph, level, text } : [];
    });
  }

  /** Those of a stored entry of that level, or else Word's own for it. */
  private propertiesFor(level: number, stored: XmlElement[]): string {
    const { model, body } = this;
    const nameOf = (paragraph: XmlElement): string =>
      model.styles.nameOf(wordValue(paragraph, "w:pPr", "w:pStyle") ?? "");
    const isOfLevel = (name: string): boolean =>
      new RegExp(`^(toc ?${level}${level === 1 ? "|table ?of ?figures" : ""})$`, "i").test(name);
    const like = stored.find((each) => isOfLevel(nameOf(each)) && shownText(each).includes("\t"));
    const properties = child(like, "w:pPr");
    if (properties && !child(properties, "w:sectPr"))
      return outerXml(body, properties).replace(/<w:(ins|del) [^>]*\/>/g, "");
    const style = model.definitions("styles")?.root.children.find((each) => isOfLevel(wordValue(each, "w:name") ?? ""));
    const [section] = model.sectionsShowing(body.name, stored[0] ?? body.root);
    const width = section ? Math.round(inUnit(section.columns[0]?.width ?? textWidthOf(section.page), "twip")) : 0;
    const ownTabs = child(stored[0], "w:pPr", "w:tabs");
    const tabs = ownTabs
      ? outerXml(body, ownTabs)
      : `<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="${width}"/></w:tabs>`;
    if (!style) return `<w:pPr>${tabs}<w:ind w:left="${(level - 1) * LEVEL_INDENT}"/></w:pPr>`;
    return `<w:pPr><w:pStyle w:val="${escapeXml(style.attributes["w:styleId"] ?? "")}"/>${child(style, "w:pPr", "w:tabs") ? "" : tabs}</w:pPr>`;
  }

  private entryXml({ paragraph, level, text }: Entry, switches: Map<string, string>, gap: string): string {
    const name = this.bookmarkOf(paragraph);
    const label = this.values.labelOf(paragraph)?.text;
    const run = (content: string): string => `<w:r>${runContent(paragraph, content)}</w:r>`;
    const hasPage = !switches.has("n") || !levelRange(switches.get("n"))(level);
    // Until a converter has told the page, Word is asked to find it when the file is opened.
    const page = `${mark("begin", ' w:dirty="true"')}${code(` PAGEREF ${name} \\h `)}${mark("separate")}${run("?")}${mark("end")}`;
    const content =
      run(label ? `${label}${gap}${text}` : text) + (hasPage ? run(switches.get("p") || "\t") + page : "");
    return switches.has("h") ? `<w:hyperlink w:anchor="${name}">${content}</w:hyperlink>` : content;
  }

  private bookmarkOf(paragraph: XmlElement): string {
    const known = this.names.get(paragraph);
    if (known) return known;
    let name: string;
    do name = `_Toc${++this.lastId}`;
    while (this.values.bookmark(name));
    this.names.set(paragraph, name);
    // A page break may come before the heading's text.
    const start = paragraph.children.find((each) => shownText(each).trim())?.start ?? paragraph.contentEnd;
    this.bookmarks.push(
      insertAt(start, `<w:bookmarkStart w:id="${this.lastId}" w:name="${name}"/>`),
      insertAt(paragraph.contentEnd, `<w:bookmarkEnd w:id="${this.lastId}"/>`),
    );
    return name;
  }
}

/** Reads levels such as `1-3`. Without any, all are meant. */
function levelRange(text: string | undefined): (level: number) => boolean {
  const [, from = 1, to = LEVELS] = /(\d)\s*-\s*(\d)/.exec(text ?? "") ?? [];
  return (level) => level >= Number(from) && level <= Number(to);
}

function mark(type: string, attributes = ""): string {
  return `<w:r><w:fldChar w:fldCharType="${type}"${attributes}/></w:r>`;
}

function code(instruction: string): string {
  return `<w:r><w:instrText xml:space="preserve">${escapeXml(instruction)}</w:instrText></w:r>`;
}
