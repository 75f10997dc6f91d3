import type { NodeKind, Properties } from "./layout.ts";
import type { Worded } from "./said.ts";

/** Something that did not stop a rendering but may surprise its reader. `newWarning` makes one. */
export interface Warning extends Worded {
  /** Stable, in upper snake case, such as `MISSING_VALUE`. */
  code: string;
  severity: "fault" | "note";
  /** The tag as written. */
  tag?: string;
  /** The path in the data, as `optionalFields` writes it: `customer.name`, `items[].price`. */
  field?: string;
  /** The start of the value that could not be used. */
  value?: string;
}

/** A page as displayed, after rotation and cropping, in points. */
export interface PageSize {
  width: number;
  height: number;
}

export const syntaxes = ["angle", "brace"] as const;
export type Syntax = (typeof syntaxes)[number];

export const outputFormats = ["pdf", "docx", "odt", "rtf", "html", "txt"] as const;
export type OutputFormat = (typeof outputFormats)[number];

/** One paragraph whose text differs between two files. `before` is null when added, `after` when removed. */
export interface TextChange {
  /** The ZIP entry's name. */
  part: string;
  /** Counted from 1 within the part. */
  paragraph: number;
  before: string | null;
  after: string | null;
}

/** A change of format or geometry. `before` is null when the node was added, `after` when it was removed. */
export interface LayoutChange {
  /** The ZIP entry's name. */
  part: string;
  kind: NodeKind;
  /** In the draft's outline, or in the original's if it was removed. Alike changes of neighbours are one, to `toNodeId`. */
  nodeId: string;
  toNodeId?: string;
  /** The start of the node's text, or the words whose format changed. */
  text: string;
  /** Only the properties that differ. */
  before: Properties | null;
  after: Properties | null;
}

export interface DocumentChanges {
  text: TextChange[];
  layout: LayoutChange[];
  /** Parts that differ in something other than text: formatting, layout, pictures. */
  otherParts: string[];
  /** Those of `otherParts` that differ in a way that `layout` does not explain. */
  uninterpretedParts: string[];
  /** The changed parts that are headers or footers. */
  headersAndFooters: string[];
}

/** A code or picture that a tag has placed, in words by which two fills can be compared. */
export interface PlacedPicture {
  kind: "code" | "picture";
  /** Its name and what it was made from: a code's content, a chart's values, or the hash of a picture in the data. */
  text: string;
}
