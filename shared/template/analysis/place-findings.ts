import type { Warning } from "../../contracts/documents.ts";
import { atPlace, type Finding, type Passage, warningAsFinding } from "../../contracts/findings.ts";
import {
  ancestor,
  child,
  type DocxPackage,
  fieldType,
  fontsOfParagraph,
  listLeftOut,
  openDocx,
  type Paragraph,
  readParagraphs,
  readWordFields,
  type Story,
  type XmlElement,
} from "../../docx/index.ts";
import { abridge, describePlace } from "../language/tag.ts";
import { applyLetterhead, openLetterhead, sourceInLetterhead } from "../word/letterhead.ts";
import { type Trail, wordsIn } from "./trail.ts";

/** A paragraph of the file that is filled, which has the letterhead's headers and footers. */
interface Placed extends Pick<Finding, "place" | "saidPlace"> {
  story: Story;
  paragraph: Paragraph;
}

/** The text box, frame or table cell that can be too small for a paragraph. A frame is known by its first paragraph. */
function boxOf({ element }: Paragraph): XmlElement | undefined {
  const isFramed = (one: XmlElement): boolean => child(one, "w:pPr", "w:framePr") !== undefined;
  if (!isFramed(element)) return ancestor(element, "w:txbxContent", "w:tc");
  const siblings = element.parent?.children ?? [];
  return siblings[siblings.findLastIndex((one) => one.start < element.start && !isFramed(one)) + 1];
}

class Paragraphs {
  private readonly all: Placed[];

  constructor(
    private readonly docx: DocxPackage,
    private readonly trail: Trail,
  ) {
    this.all = docx.stories().flatMap((story) =>
      readParagraphs(story).map((paragraph) => ({
        ...atPlace(describePlace({ part: story.name, paragraph: paragraph.number })),
        story,
        paragraph,
      })),
    );
  }

  /** The paragraph that a finding names or, failing that, the first that has what it is about. */
  find({ place, code, message }: Finding, value: string | undefined): Placed | undefined {
    const outermost = this.trail.outermost(place);
    const named = this.all.find((one) => one.place === outermost);
    if (named) return named;
    if (code === "FIELD_NOT_EVALUATED") return this.withField(message);
    if (code === "PICTURE_NOT_SHOWN" || code === "NOT_INSERTED") return this.withLeftOut(message);
    if (!value) return undefined;
    const words = wordsIn(value).map((word) => ({ word, places: this.trail.placesOf(word) }));
    const printing = this.all.filter(({ place: own, paragraph: { text } }) =>
      words.every(({ word, places }) => text.includes(word) || places.has(own)),
    );
    if (code === "TEXT_CUT_OFF") return printing.find(({ paragraph }) => boxOf(paragraph)) ?? printing[0];
    const inFont = this.all.find(({ paragraph }) => fontsOfParagraph(this.docx, paragraph).includes(value));
    // Otherwise it is a character that the fonts lack.
    return inFont ?? ([...value].length === 1 ? printing[0] : undefined);
  }

  private around(element: XmlElement | undefined): Placed | undefined {
    const holder = element && ancestor(element, "w:p");
    return this.all.find(({ paragraph }) => [paragraph, ...paragraph.copies].some((one) => one.element === holder));
  }

  private withField(message: string): Placed | undefined {
    const fields = this.docx.stories().flatMap((story) => readWordFields(story));
    const field =
      fields.find(({ instruction }) => message.includes(`{ ${instruction.trim()} }`)) ??
      fields.find((one) => message.includes(`{ ${fieldType(one)} `));
    return this.around(field?.element);
  }

  private withLeftOut(message: string): Placed | undefined {
    const { docx } = this;
    const leftOut = docx.stories().flatMap((story) => listLeftOut(docx, story, docx.relationships(story.name)));
    return this.around(leftOut.find(({ warning }) => warning.message === message)?.element);
  }

  /** What is cut off is on no page, so the box is marked from its start. */
  firstInBox({ story, paragraph }: Placed): number {
    const box = boxOf(paragraph);
    const first = box && this.all.find((one) => one.story === story && boxOf(one.paragraph) === box);
    return (first?.paragraph ?? paragraph).number;
  }
}

function untoldWarnings(findings: Finding[], warnings: readonly Warning[]): Warning[] {
  const distinct = new Map(warnings.map((warning) => [warning.message, warning]));
  return [...distinct.values()].filter(({ message }) => !findings.some((one) => one.message.startsWith(message)));
}

/** Adds what only a rendering has noticed, such as a missing font, and gives each finding the passage that it is about. */
export function placeFindings(
  files: { docx: DocxPackage; letterhead: Uint8Array | undefined },
  findings: Finding[],
  trail: Trail,
): Finding[] {
  const letterhead = files.letterhead && openLetterhead(files.letterhead);
  const paragraphs = new Paragraphs(letterhead ? openDocx(applyLetterhead(files.docx, letterhead)) : files.docx, trail);

  function placed(finding: Finding, value?: string): Finding {
    const found = paragraphs.find(finding, value);
    if (!found) return finding;
    const { story, paragraph } = found;
    const source = letterhead && sourceInLetterhead(letterhead, story.name);
    const passage: Passage = {
      part: source ?? story.name,
      first: finding.code === "TEXT_CUT_OFF" ? paragraphs.firstInBox(found) : paragraph.number,
      last: paragraph.number,
      isInLetterhead: source !== undefined,
    };
    const { place, saidPlace } = finding.place === "" || finding.place === story.name ? found : finding;
    return { ...finding, place, saidPlace, passage, ...(paragraph.text && { quote: abridge(paragraph.text) }) };
  }

  return [
    ...findings.map((finding) => placed(finding)),
    ...untoldWarnings(findings, trail.warnings).map((warning) => placed(warningAsFinding(warning), warning.value)),
  ];
}
