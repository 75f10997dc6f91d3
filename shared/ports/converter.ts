import type { OutputFormat, Warning } from "../contracts/documents.ts";
import type { EngineChoice } from "../contracts/engines.ts";
import type { Said } from "../contracts/said.ts";

/** One face of a tenant's own font. */
export interface FontFile {
  family: string;
  face: "regular" | "bold" | "italic" | "boldItalic";
  bytes: Uint8Array;
}

export interface ConversionOptions {
  format: Exclude<OutputFormat, "docx">;
  /** PDF/A-3b in place of a plain PDF. */
  pdfA?: boolean;
  /** Only a PDF has a choice. By default it is LibreOffice. */
  engine?: EngineChoice | undefined;
  /** For this document alone. No other may be set in them. */
  fonts?: readonly FontFile[];
}

/** What decides a conversion's pixels besides its input. Part of every cache key and dependency list. */
export interface Engine {
  /** The engine's name with its version, such as "LibreOffice 25.2.3.2". */
  name: string;
  fontsSha256: string;
}

export interface Conversion {
  bytes: Uint8Array;
  warnings: Warning[];
  /** The one that made these bytes. */
  engine: Engine;
  /** Why the typesetter left it to LibreOffice. */
  obstacles?: Said[];
  /** The engine has seen that every text fits its box. */
  isWhole?: boolean;
  /** Only the typesetter counts its pages. */
  pageCount?: number;
}

/** A document came out right, but by a slower way than the usual one. */
export const fallbackReasons = ["cannot_start", "failed"] as const;

export interface Fallback {
  reason: (typeof fallbackReasons)[number];
  /** For the log only, since it names the machine's files. */
  cause: string;
}

export interface Converter {
  /** Takes a DOCX that `prepareForConversion` made. Fails with `RENDER_FAILED`, and the next call works. */
  convert(docx: Uint8Array, options: ConversionOptions): Promise<Conversion>;
  /** Every engine that a conversion made now may name. Given a name, it need not start the others to ask them. */
  engines(name?: string): Promise<Engine[]>;
  /** Starts the engines, so that the first conversion does not wait for one. */
  warm(): Promise<void>;
  close(): Promise<void>;
}
