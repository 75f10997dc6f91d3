import { say } from "../../contracts/said.ts";
import { resultRangeOf, unlinkField, type WordField } from "../model/fields.ts";
import { insertAt, withAttributes } from "../model/writer.ts";
import { appendTo, replaceElement, type Splice, textElement } from "../splice.ts";
import { ancestor, child, type XmlElement, type XmlPart } from "../xml.ts";
import { type CodeToken, type FieldCode, Unevaluable, unescapeCode, VALUE_START, valueWriter } from "./field-code.ts";
import { firstAfter } from "./shown-text.ts";

const remove = (element: XmlElement): Splice => replaceElement(element, "");

/** The children of a run that show this text. */
export function runContent(neighbour: XmlElement, text: string, kind: "t" | "instrText" = "t"): string {
  const empty = (name: string): string => `<${neighbour.rawName.replace(/[^:]+$/, name)}/>`;
  return text
    .split(/([\t\n])/)
    .map((piece) =>
      piece === "\t" ? empty("tab") : piece === "\n" ? empty("br") : piece && textElement(neighbour, kind, piece),
    )
    .join("");
}

/** Gives a field a new stored result, in the format that its result or else its code has. */
export function setResult(field: WordField, text: string): Splice[] {
  const { element, code, result } = field;
  const content = runContent(element, text, field.inInstruction ? "instrText" : "t");
  const [first, ...rest] = result;
  if (first) return [replaceElement(first, content), ...rest.map(remove)];
  const runName = element.rawName.replace(/[^:]+$/, "r");
  if (element.name === "w:fldSimple") return [appendTo(element, `<${runName}>${content}</${runName}>`)];
  const isSeparated = code.some(({ attributes }) => attributes["w:fldCharType"] === "separate");
  const separator = `<${element.rawName} ${element.rawName.replace(/[^:]+$/, "fldCharType")}="separate"/>`;
  return [insertAt(resultRangeOf(field).end, (isSeparated ? "" : separator) + content)];
}

/** Puts text in place of a whole field. */
export function replaceField(field: WordField, text: string): Splice[] {
  const { element, result } = field;
  if (element.name === "w:fldSimple") {
    const runName = element.rawName.replace(/[^:]+$/, "r");
    const holder = result[0];
    if (!holder) return [replaceElement(element, `<${runName}>${runContent(element, text)}</${runName}>`)];
    return [replaceElement(holder, runContent(holder, text)), ...result.slice(1).map(remove), ...unlinkField(field)];
  }
  // The new text comes first: of two splices of one range, the first holds.
  return [
    replaceElement(result[0] ?? element, runContent(element, text)),
    ...result.map(remove),
    ...unlinkField(field),
  ];
}

/** Writes the values that a fill has put into a field's code as Word reads them. */
export function writeValues(part: XmlPart, field: WordField, isAddress: boolean): Splice[] {
  if (!field.instruction.includes(VALUE_START)) return [];
  const write = valueWriter(isAddress);
  const { element, code, instruction } = field;
  if (element.name === "w:fldSimple") return [withAttributes(part, element, { "w:instr": write(instruction) })];
  return code
    .filter(({ name }) => name === "w:instrText")
    .map((each) => replaceElement(each, textElement(each, "instrText", write(each.text))));
}

/**
 * Leaves of an IF only one branch, as ordinary content with its formatting, pictures, paragraphs and tables. Gives the
 * splices, and the fields that remain as fields of the document.
 */
export function keepBranch(
  field: WordField,
  code: FieldCode,
  branch: CodeToken | undefined,
  isJustified: boolean,
): { splices: Splice[]; kept: WordField[] } {
  const { start = 0, end = 0 } = branch ?? {};
  const splices = code.pieces.flatMap((piece): Splice[] => {
    const isKept = piece.start < end && piece.end > start;
    if (piece.field) return isKept ? [] : removeField(piece.field);
    if (!isKept) return [remove(piece.element)];
    if (piece.element.name !== "w:instrText") return [];
    const text = unescapeCode(code.text.slice(Math.max(start, piece.start), Math.min(end, piece.end)));
    // A justified line is stretched only from its last tab on.
    return [
      replaceElement(piece.element, runContent(piece.element, isJustified ? text.replaceAll("\n", "\t\n") : text)),
    ];
  });
  const kept = code.pieces.flatMap((piece) =>
    piece.field && piece.start >= start && piece.end <= end ? piece.field : [],
  );
  const marks = field.code.filter(({ name }) => name === "w:fldChar");

  // The branch reaches from the element of its opening quotation mark to that of its closing one.
  const offsetOf = (position: number): number => code.pieces.find((piece) => piece.end > position)?.element.start ?? 0;
  const range = branch?.isQuoted ? { start: offsetOf(start - 1), end: offsetOf(end) } : { start: 0, end: 0 };
  const blocks = joinParagraphs(field.element, marks.at(-1) ?? field.element, range);
  return { splices: [...splices, ...[...marks, ...field.result].map(remove), ...blocks], kept };
}

export function removeField(field: WordField): Splice[] {
  if (field.element.name === "w:fldSimple") return [remove(field.element)];
  return [...field.result.map(remove), ...unlinkField(field)];
}

/** A field that was an argument stores its result as code. */
export function resultAsText({ result }: WordField): Splice[] {
  return result
    .filter(({ name }) => name === "w:instrText")
    .map((each) => replaceElement(each, textElement(each, "t", each.text)));
}

/** Takes out the paragraph marks and tables between two elements, other than those in the range that is kept. */
function joinParagraphs(from: XmlElement, to: XmlElement, kept: { start: number; end: number }): Splice[] {
  const [first, last] = [ancestor(from, "w:p"), ancestor(to, "w:p")];
  if (!first || !last || first === last) return [];
  if (first.parent !== last.parent) throw new Unevaluable(say("crossesTable"));
  const siblings = first.parent?.children ?? [];
  const paragraphs = siblings
    .slice(firstAfter(siblings, first.start), firstAfter(siblings, last.end))
    .filter(({ name }) => name === "w:p");
  return paragraphs.flatMap((paragraph, index) => {
    const next = paragraphs[index + 1];
    if (!next || (paragraph.end > kept.start && paragraph.end <= kept.end)) return [];
    return { start: paragraph.contentEnd, end: child(next, "w:pPr")?.end ?? next.contentStart, text: "" };
  });
}
