import { say } from "../../contracts/said.ts";
import { child, isOn, readInteger, remember, type Section, wordValue, type XmlElement } from "../../docx/index.ts";
import type { FlowBlock, Footnote } from "../content.ts";
import { type NoteLabel, type Reading, type ReadingScope, storyScope, tagOf } from "./reading.ts";
import { setOf } from "./survey.ts";

const usualFormats = { footnote: "decimal", endnote: "lowerRoman" };
const restarts = setOf("continuous eachSect eachPage");

/** Reads and numbers a document's footnotes or its endnotes, as their references are met (ECMA-376-1, 17.11). */
export class NoteReader {
  /** The notes that were met in each section. */
  readonly bySection = new Map<Section | undefined, Footnote[]>();
  #elements: Map<string | undefined, XmlElement> | undefined;
  readonly #part: string | undefined;
  #section: Section | undefined;
  #count = 0;

  constructor(
    private readonly kind: "footnote" | "endnote",
    private readonly reading: Reading,
  ) {
    const { docx } = reading.model;
    [this.#part] = docx.related(docx.mainPart, `${kind}s`);
  }

  /** What a section states for these notes. Only their place can also be stated for the whole document. */
  setting(section: Section | undefined, name: string): string | undefined {
    const ofDocument = name === "w:pos" ? this.reading.model.definitions("settings")?.root : undefined;
    return wordValue(section?.element, `w:${this.kind}Pr`, name) ?? wordValue(ofDocument, `w:${this.kind}Pr`, name);
  }

  read(reference: XmlElement, { barsNotes }: ReadingScope): { label: NoteLabel; note: Footnote } {
    const { model, survey } = this.reading;
    const element = this.#find(reference.attributes["w:id"]);
    const note: Footnote = { blocks: [] };
    if (!element || barsNotes) {
      survey.refuse(say("strayNoteObstacle"));
      return { label: "", note };
    }
    const section = model.sections.find(({ end }) => reference.start < end);
    const label = isOn(reference.attributes["w:customMarkFollows"]) ? "" : this.#nextLabel(note, section);
    const parent = tagOf("Note", reference, undefined);
    note.blocks = this.reading.blocks(element, { ...storyScope(this.#part ?? "", "note"), parent, noteLabel: label });
    remember(this.bySection, section, () => []).push(note);
    return { label, note };
  }

  /** The line above the notes. */
  separator(type: "separator" | "continuationSeparator"): FlowBlock[] {
    if (this.bySection.size === 0) return [];
    const special = (wanted: string): XmlElement | undefined =>
      [...(this.#elements?.values() ?? [])].find(({ attributes }) => attributes["w:type"] === wanted);
    if (child(special("continuationNotice"), "w:p", "w:r", "w:t"))
      this.reading.survey.refuse(say("noteNoticeObstacle"));
    const element = special(type) ?? this.reading.survey.refuse(say("noteSeparatorObstacle"));
    return element ? this.reading.blocks(element, storyScope(this.#part ?? "", "note")) : [];
  }

  #find(id: string | undefined): XmlElement | undefined {
    const notes = (): readonly XmlElement[] =>
      this.#part ? this.reading.model.docx.xml(this.#part).root.children : [];
    this.#elements ??= new Map(notes().map((each) => [each.attributes["w:id"], each]));
    return this.#elements.get(id);
  }

  #nextLabel(note: Footnote, section: Section | undefined): NoteLabel {
    const { survey } = this.reading;
    const format = this.setting(section, "w:numFmt") ?? usualFormats[this.kind];
    const start = readInteger(this.setting(section, "w:numStart")) ?? 1;
    const restart = survey.oneOf(
      restarts,
      this.setting(section, "w:numRestart") ?? "continuous",
      say("noteNumberingSetting"),
    );
    if (restart === "eachSect" && section !== this.#section) this.#count = 0;
    this.#section = section;
    this.#count++;
    if (restart !== "eachPage") return survey.numeral(start + this.#count - 1, format);
    this.reading.looksAhead = true;
    return (facts) => survey.numeral(start + facts.numberOnPage(note) - 1, format);
  }
}
