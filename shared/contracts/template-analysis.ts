import type { Syntax } from "./documents.ts";
import type { Finding } from "./findings.ts";
import type { ChartSettings, QrCodeSettings, ResourceKind, ResourceName } from "./resources.ts";
import type { Said } from "./said.ts";

/** The part of JSON Schema that describes what a template reads. */
export interface FieldSchema {
  $schema?: string;
  type?: string | string[];
  description?: string;
  properties?: Record<string, FieldSchema>;
  items?: FieldSchema;
  /** Values that the template compares the field with. */
  examples?: (string | number)[];
}

export interface TemplateAnalysis {
  /** Undefined if a broken tag kept the template from being read. */
  syntax: Syntax | undefined;
  fields: FieldSchema;
  /** Errors first. */
  findings: Finding[];
  /** Every stored item that a tag names outright, in any branch and through components. */
  resources: ResourceName[];
  /** The kinds of stored item that some tag lets the data name. */
  lookups: ResourceKind[];
}

export interface TemplateField {
  /** Such as `items[].price`. */
  path: string;
  /** What to write in Word, inside the field's list if it has one. */
  tag: string;
  isList: boolean;
  /** Without it, the document has a fault and is held. */
  isRequired: boolean;
}

export interface DataCase {
  name: string;
  /** JSON text, so that numbers keep their digits. */
  data: string;
}

export interface SuggestedCase extends DataCase {
  purpose: string;
}

/** Something with tags, other than a Word template. `name` is what messages call it, such as "the subject". */
export type TaggedSource =
  | { kind: "text" | "html" | "json"; name: Said; content: string; syntax?: Syntax }
  | { kind: "condition"; name: Said; content: string }
  | { kind: "component"; identifier: string; content: string | Uint8Array }
  | { kind: "chart"; identifier: string; content: ChartSettings }
  | { kind: "qr"; identifier: string; content: QrCodeSettings }
  | { kind: "letterhead"; content: Uint8Array };
