import { say } from "../../contracts/said.ts";
import {
  child,
  type DocxPackage,
  hasCarryStyles,
  isSwitchedOn,
  type Relationship,
  type RunFormat,
  remember,
  type Section,
  WordModel,
} from "../../docx/index.ts";
import type { DocumentSection, FlowBlock, WordDocument } from "../content.ts";
import type { DocumentFonts } from "../fonts/document-fonts.ts";
import { readBlocks } from "./blocks.ts";
import { ListCounters } from "./list-counters.ts";
import { NoteReader } from "./notes.ts";
import { Pen } from "./pen.ts";
import { type Reading, storyScope } from "./reading.ts";
import { readLayoutRules } from "./rules.ts";
import { readPageLayout } from "./section.ts";
import { type MarkupSurvey, setOf } from "./survey.ts";

const documentMarkup = setOf("w:body w:background");
const footnotePlaces = setOf("pageBottom beneathText");

/** Reads and surveys in one pass, so that nothing can be accepted and then ignored. */
export function readDocument(docx: DocxPackage, fonts: DocumentFonts, survey: MarkupSurvey): WordDocument {
  const model = WordModel.of(docx);
  const { root } = docx.xml(docx.mainPart);
  const { reading, footnotes, endnotes } = startReading(model, fonts, survey);
  survey.children(root, documentMarkup);
  const pageColor = child(root, "w:background")?.attributes["w:color"] ?? "auto";
  const showsColor = isSwitchedOn(child(model.definitions("settings")?.root, "w:displayBackgroundShape"));
  if (showsColor && !/^(auto|ffffff)$/i.test(pageColor)) survey.refuse(say("pageColourObstacle"));

  const bodies = splitAtSections(reading.blocks(child(root, "w:body") ?? root, storyScope(docx.mainPart, "body")));
  if (bodies.length !== model.sections.length) survey.refuse(say("breakInTableObstacle"));

  const margins = new Map<string, FlowBlock[]>();
  const readMargins = (parts: ReadonlyMap<string, string>, { hasTitlePage }: Section): Map<string, FlowBlock[]> => {
    const isShown = (type: string): boolean =>
      type === "first" ? hasTitlePage : type !== "even" || reading.rules.hasEvenPageHeaders;
    const read = (part: string): FlowBlock[] =>
      remember(margins, part, () => reading.blocks(docx.xml(part).root, storyScope(part, "margin")));
    return new Map([...parts].filter(([type]) => isShown(type)).map(([type, part]) => [type, read(part)]));
  };

  let waitingEndnotes: FlowBlock[] = [];
  const sections = model.sections.map((section, index): DocumentSection => {
    const blocks = bodies[index] ?? [];
    waitingEndnotes = waitingEndnotes.concat((endnotes.bySection.get(section) ?? []).flatMap((note) => note.blocks));
    const endsHere =
      endnotes.setting(undefined, "w:pos") === "sectEnd" && !isSwitchedOn(child(section.element, "w:noEndnote"));
    const notes = endsHere || index === model.sections.length - 1 ? waitingEndnotes.splice(0) : [];
    const place = survey.oneOf(
      footnotePlaces,
      footnotes.setting(section, "w:pos") ?? "pageBottom",
      say("footnotePlaceSetting"),
    );
    return {
      ...readPageLayout(section, survey),
      blocks: notes.length > 0 ? [...blocks, ...endnotes.separator("separator"), ...notes] : blocks,
      endnotesFrom: notes.length > 0 ? blocks.length : undefined,
      notesFollowText: place === "beneathText",
      headers: readMargins(section.headers, section),
      footers: readMargins(section.footers, section),
    };
  });
  const separators = {
    footnotes: footnotes.separator("separator"),
    continuedFootnotes: footnotes.separator("continuationSeparator"),
    continuedEndnotes: endnotes.separator("continuationSeparator"),
  };
  const { wanted, present } = reading.bookmarks;
  if ([...wanted].some((name) => !present.has(name))) survey.refuse(say("missingBookmarkObstacle"));

  const [core] = docx.related("", "core-properties");
  const property = (name: string): string | undefined =>
    (core && child(docx.xml(core).root, name)?.text.trim()) || undefined;
  return {
    sections,
    separators,
    rules: reading.rules,
    looksAhead: reading.looksAhead,
    title: property("dc:title"),
    author: property("dc:creator"),
    // This is the language that Word and LibreOffice take for a file that names none.
    language: model.formats.run(root).language ?? "en-US",
  };
}

function startReading(
  model: WordModel,
  fonts: DocumentFonts,
  survey: MarkupSurvey,
): { reading: Reading; footnotes: NoteReader; endnotes: NoteReader } {
  const pens = new Map<RunFormat, Map<string | undefined, Pen>>();
  const relationships = new Map<string, Map<string, Relationship>>();
  const reading: Reading = {
    model,
    survey,
    fonts,
    rules: readLayoutRules(model, survey),
    lists: new ListCounters(model.numbering, survey),
    paragraphLooks: new Map(),
    cellLooks: new Map(),
    images: new Map(),
    bookmarks: { present: new Set(), wanted: new Set() },
    looksAhead: false,
    hasCarryStyles: hasCarryStyles(model.styles),
    relationship: (part, id) =>
      remember(relationships, part, () => new Map(model.docx.relationships(part).map((each) => [each.id, each]))).get(
        id,
      ),
    pen(format, surroundings) {
      const make = (): Pen => new Pen(format, surroundings, fonts, survey);
      if (surroundings.link || surroundings.automaticColor) return make();
      return remember(
        remember(pens, format, () => new Map<string | undefined, Pen>()),
        surroundings.ground,
        make,
      );
    },
    blocks: (container, scope) => readBlocks(container, scope, reading),
    note(reference, scope) {
      const isFootnote = reference.name === "w:footnoteReference";
      const { label, note } = (isFootnote ? footnotes : endnotes).read(reference, scope);
      return { label, footnote: isFootnote ? note : undefined };
    },
  };
  const footnotes: NoteReader = new NoteReader("footnote", reading);
  const endnotes: NoteReader = new NoteReader("endnote", reading);
  return { reading, footnotes, endnotes };
}

function splitAtSections(blocks: readonly FlowBlock[]): FlowBlock[][] {
  const bodies: FlowBlock[][] = [[]];
  for (const block of blocks) {
    bodies.at(-1)?.push(block);
    if (block.kind === "paragraph" && block.endsSection) bodies.push([]);
  }
  return bodies;
}
