import type { Syntax } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { describePart } from "../../contracts/part-names.ts";
import { type Said, say } from "../../contracts/said.ts";
import type { Expression } from "./expression.ts";

export interface Place {
  /** A ZIP entry's name, or what a text template is called. */
  part: Said;
  /** Counted from 1 within the part. */
  paragraph?: number;
  line?: number;
}

export interface Tag {
  /** As written, with its delimiters. */
  text: string;
  place: Place;
  syntax: Syntax;
}

/** Content other than text, which each target writes in its own way. */
export type Insertion =
  | { type: "break"; of: "page" | "column"; exceptLast: boolean }
  | { type: "link" | "html"; expression: Expression }
  /** Joins the list in which it stands to the one before, or starts it anew. */
  | { type: "list"; counting: "continue" | "reset" }
  | ComponentInsertion
  | PictureInsertion;

export type ComponentInsertion =
  { type: "component"; identifier: string } | { type: "componentLookup"; expression: Expression };

export type PictureInsertion =
  | { type: "picture"; expression: Expression }
  | { type: "image" | "qr" | "chart"; identifier: string }
  | { type: "barcode"; expression: Expression; settings: BarcodeSettings }
  | { type: "placeholder"; fit: "default" | "fit" | "stretch"; expression: Expression; settings?: BarcodeSettings };

export const symbologies = [
  "code128",
  "code39",
  "ean",
  "ean13",
  "ean8",
  "upca",
  "itf14",
  "datamatrix",
  "pdf417",
  "qrcode",
  "swissqr",
] as const;
export type Symbology = (typeof symbologies)[number];

/** Lengths are in millimetres. */
export interface BarcodeSettings {
  /** Without one, the value may end in `:code39` or the like, and is otherwise Code 128. */
  symbology: Symbology | undefined;
  /** What is shown if the data has no value. */
  fallback?: string | undefined;
  width?: number;
  height?: number;
  moduleWidth?: number;
  /** Zero leaves out the text below the bars. */
  fontSize?: number;
  errorCorrection?: string;
}

export interface BlockStart {
  kind: "start";
  block: "repeat" | "condition" | "section" | "inverse";
  expression: Expression;
  /** What an end tag may repeat. */
  name: string;
  /** `markedRows` lie between two rows that vanish. The others widen a block to whole units. */
  unit?: "markedRows" | "p" | "tr" | "tbl";
}

/** What a tag asks for. */
export type Instruction =
  | { kind: "value"; expression: Expression; optional: boolean }
  | { kind: "assign"; name: string; expression: Expression }
  /** Drops its paragraph. */
  | { kind: "comment" }
  /** A setting, or the rest of a tag that began in an earlier paragraph. */
  | { kind: "nothing" }
  | { kind: "insert"; insertion: Insertion }
  /** Repeats the table's column in which it stands, or keeps it only if a condition holds. */
  | { kind: "column"; repeats: boolean; expression: Expression }
  | BlockStart
  | { kind: "else"; expression: Expression | undefined }
  | { kind: "end"; name: string; markedRows: boolean };

export interface ParsedTag {
  tag: Tag;
  instruction: Instruction;
}

export function printsNothing({ kind }: Instruction): boolean {
  return kind !== "value" && kind !== "insert";
}

const QUOTED_LENGTH = 120;

export function abridge(text: string): string {
  const line = text.slice(0, QUOTED_LENGTH).replace(/[\ud800-\udbff]$/, "");
  return line.replace(/[\p{Cc}\uffff]/gu, " ") + (text.length > QUOTED_LENGTH ? "…" : "");
}

export function describePlace({ part: name, paragraph, line }: Place): Said {
  const part = typeof name === "string" ? describePart(name) : name;
  if (paragraph !== undefined) return say("paragraphOf", { part, number: paragraph });
  return line === undefined ? part : say("lineOf", { place: part, number: line });
}

export function describeTag(tag: Tag): Said {
  return say("tagInPlace", { text: abridge(tag.text), place: describePlace(tag.place) });
}

/** An error at a known place in a template. */
export class LocatedError extends ImprimaturError {
  constructor(
    readonly place: Place | undefined,
    ...error: ConstructorParameters<typeof ImprimaturError>
  ) {
    super(...error);
  }
}

/** `problem` continues the sentence "The tag … in …". */
export function brokenTag(tag: Tag, problem: Said, nextStep = say("correctTag")): ImprimaturError {
  return new LocatedError(tag.place, "INVALID_INPUT", say("tagProblem", { tag: describeTag(tag), problem }), nextStep);
}

export function pastLimit(tag: Tag | undefined, amount: number, what: Said): ImprimaturError {
  const limit = { amount: amount.toLocaleString("en"), what };
  return new LocatedError(
    tag?.place,
    "LIMIT_EXCEEDED",
    tag ? say("limitAtTag", { ...limit, tag: describeTag(tag) }) : say("templateLimit", limit),
    say("lookForNesting"),
  );
}
