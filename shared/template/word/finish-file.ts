import { decodeHTML } from "entities";
import { say } from "../../contracts/said.ts";
import {
  type DocxPackage,
  declarePrefixes,
  descendants,
  needsSettling,
  openDocx,
  readParagraphs,
  readWordFields,
  type Story,
  updateFields,
  WordModel,
  wordValue,
} from "../../docx/index.ts";
import type { Fill } from "../interpreter/fill.ts";
import type { Tag } from "../language/tag.ts";
import { settleImportedSections } from "./import/imported-sections.ts";
import { markRightToLeft } from "./right-to-left.ts";
import { unfilledTagIn } from "./slots/slot-programs.ts";

/** Whether a fill can leave a field of these stories out of date, or put a value into its code. */
export function hasFieldsToUpdate(stories: Story[]): boolean {
  return stories.some((story) =>
    readWordFields(story).some(
      (field) => needsSettling(field) || /<<|\{|%3c|%7b/i.test(field.instruction) || field.inInstruction,
    ),
  );
}

/** The numbers of lists and the documents that are inserted whole lie outside every story, so nothing fills them. */
export function findTagsOutsideStories(docx: DocxPackage): Tag[] {
  const lists = WordModel.of(docx).definitions("numbering");
  const labels = lists
    ? descendants(lists.root, "w:lvlText").map((label) => ({ part: lists.name, text: wordValue(label) ?? "" }))
    : [];
  const inserted = docx.related(docx.mainPart, "aFChunk").flatMap((part) => {
    const bytes = Buffer.from(docx.bytes(part));
    if (bytes.toString("latin1", 0, 2) !== "PK")
      return { part, text: decodeHTML(bytes.toString().replace(/<[^<>]*>/g, "")) };
    return openDocx(bytes)
      .stories()
      .flatMap((story) => readParagraphs(story).map(({ text }) => ({ part, text })));
  });
  return [...labels, ...inserted].flatMap(
    ({ part, text }) => unfilledTagIn(text, { syntax: "angle", place: { part } }) ?? [],
  );
}

/** A field that cannot be worked out is a fault. */
export function withUpdatedFields(
  filled: DocxPackage,
  template: DocxPackage,
  isBodyFilled: boolean,
  fill: Fill,
): DocxPackage {
  const { docx, problems } = updateFields(filled, template, isBodyFilled);
  for (const { field, part, problem } of problems) {
    const text = `{ ${field.instruction.replace(/\p{Noncharacter_Code_Point}|\\z "[\d ]+"/gu, "").trim()} }`;
    fill.warn("FIELD_NOT_EVALUATED", { text, place: { part: part.name }, syntax: "angle" }, problem);
  }
  return docx;
}

export function withRightToLeftMarked(docx: DocxPackage): DocxPackage {
  const model = WordModel.of(docx);
  const changes = docx.stories().flatMap((story) => {
    const splices = markRightToLeft(story, model);
    return splices.length > 0 ? [[story.name, [declarePrefixes(story, ["w"]), ...splices]] as const] : [];
  });
  return docx.withSpliced(new Map(changes));
}

/** `tag` has inserted a component with section breaks. */
export function withImportedSections(docx: DocxPackage, tag: Tag, fill: Fill): DocxPackage {
  const { splices, isAnyLost } = settleImportedSections(docx.xml(docx.mainPart));
  if (isAnyLost) fill.warn("NOT_INSERTED", tag, say("droppedSections"));
  return docx.withSpliced(new Map([[docx.mainPart, splices]]));
}
