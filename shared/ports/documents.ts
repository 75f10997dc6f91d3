import type { BundleAppendix, BundleEnding, BundleKind, BundleSegment } from "../contracts/bundles.ts";
import type { DocumentChanges, PageSize, PlacedPicture, Syntax, Warning } from "../contracts/documents.ts";
import type { EinvoiceOptions, EinvoiceReading, EinvoiceResult, InvoiceTotals } from "../contracts/einvoice.ts";
import type { Finding, Passage } from "../contracts/findings.ts";
import type { Finishing } from "../contracts/finishing.ts";
import type { DraftPreset, OutlineItem } from "../contracts/layout.ts";
import type { List, ListField, ListReadingOptions, ListRecord } from "../contracts/lists.ts";
import type { PageDiff, Region } from "../contracts/page-diff.ts";
import type { Page } from "../contracts/paging.ts";
import type { MonthlySheet } from "../contracts/reports.ts";
import type { Attempt, KnownResources } from "../contracts/resources.ts";
import type { Said } from "../contracts/said.ts";
import type {
  DataCase,
  SuggestedCase,
  TaggedSource,
  TemplateAnalysis,
  TemplateField,
} from "../contracts/template-analysis.ts";
import type {
  LayoutRequest,
  LayoutResult,
  NewText,
  PlacedRange,
  RangeRequest,
  TextReplacementRequest,
  TextReplacementResult,
  TextSearch,
  TextSearchResult,
  WholeText,
} from "../docx/index.ts";
import type { PageCheck } from "../pdf/index.ts";
import type { FontFile } from "./converter.ts";

export type FileKind =
  "docx" | "pdf" | "json" | "png" | "jpeg" | "svg" | "ttf" | "otf" | "zip" | "xlsx" | "xml" | "csv" | "text";

/** What tags read besides the data. A job that takes this is called through `withResources`. */
export interface Condition extends NamedText {
  /** A field that it compares or searches, and that the data lacks, is a fault. */
  needsFields?: boolean;
}

export interface FillContext extends KnownResources {
  /** The reference time, as an ISO instant. */
  now: string;
  timeZone: string;
  locale?: string | undefined;
  /** JSON text of an object whose fields, such as `brand`, `vars` and `invoice`, tags read as `$brand` and so on. */
  variables?: string | undefined;
  /** The paths that the data may lack although a tag prints them. `*` stands for all. */
  optionalFields?: readonly string[] | undefined;
  /** Has a fill say which codes and pictures its tags have placed. One for conversion also gives its text. */
  reportsContent?: boolean | undefined;
}

export interface FillReport {
  warnings: Warning[];
  /** It is there only with `reportsContent`. */
  pictures?: PlacedPicture[];
}

export interface TemplateSource {
  template: Uint8Array;
  syntax?: Syntax | undefined;
  letterhead?: Uint8Array | undefined;
}

export interface DataRequest extends FillContext {
  /** JSON text, so that numbers keep their digits. */
  data: string;
}

/** `name` is what messages call it, such as "the subject". */
export interface NamedText {
  name: Said;
  content: string;
}

export interface FillRequest extends TemplateSource, DataRequest {
  /** Also make the result safe and repeatable for the converter. */
  forConversion: boolean;
  /** For a file that is converted and has no title of its own. */
  title?: string | undefined;
}

export interface ArchiveEntry {
  name: string;
  bytes: Uint8Array;
}

export interface PageImage {
  png: Uint8Array;
  width: number;
  height: number;
  overlayApplied: boolean;
}

/**
 * Work whose cost a tenant's file decides. Each call runs in a warm, killable process with a deadline and a memory
 * limit, so the caller never loads DOCX or imaging code. Bad files fail with an `ImprimaturError`.
 */
export interface Documents {
  /** Refuses a file that is not of this kind, is damaged or is past a limit. A PDF gives its pages. */
  inspect(request: { bytes: Uint8Array; kind: FileKind; maxPages?: number }): Promise<{ pages?: PageSize[] }>;
  packZip(request: { entries: ArchiveEntry[] }): Promise<Uint8Array>;
  /** Refuses a ZIP that is damaged or past a limit. */
  unpackZip(request: { bytes: Uint8Array }): Promise<ArchiveEntry[]>;
  findText(request: { docx: Uint8Array } & TextSearch): Promise<TextSearchResult>;
  /** Whether the file holds the text, in any letter case. */
  holdsText(request: { docx: Uint8Array; text: string }): Promise<boolean>;
  readWholeText(request: { docx: Uint8Array }): Promise<WholeText>;
  placeRanges(request: { docx: Uint8Array } & RangeRequest): Promise<PlacedRange[]>;
  /** Replaces all of the ranges or none. */
  replaceRanges(request: { docx: Uint8Array } & RangeRequest<NewText>): Promise<Uint8Array>;
  /** A copy in which a passage is shaded. */
  shadeParagraphs(request: { docx: Uint8Array; passage: Passage }): Promise<Uint8Array>;
  replaceText(request: { docx: Uint8Array } & TextReplacementRequest): Promise<TextReplacementResult>;
  listChanges(request: { original: Uint8Array; draft: Uint8Array }): Promise<DocumentChanges>;
  /** For a file that only one side of a change has. */
  listWholeFile(request: { docx: Uint8Array; side: "before" | "after" }): Promise<DocumentChanges>;
  /** `page` counts from 1. */
  readOutline(request: { docx: Uint8Array; page: number }): Promise<Page<OutlineItem>>;
  /** All or nothing. A refusal names the operation, also one that would break a tag or block. */
  editLayout(request: { docx: Uint8Array; syntax?: Syntax | undefined } & LayoutRequest): Promise<LayoutResult>;
  /** A template from Markdown. A broken tag is refused. */
  createDraft(request: {
    markdown: string;
    preset: DraftPreset;
    /** A template whose look the draft takes. Unless the Markdown has a header or footer, it takes those too. */
    like?: Uint8Array | undefined;
    /** RRGGBB, for headings and tables. */
    accent?: string | undefined;
    syntax?: Syntax | undefined;
  }): Promise<{ docx: Uint8Array; syntax: Syntax }>;
  diffPages(request: { before: Uint8Array; after: Uint8Array }): Promise<PageDiff>;
  /** `filled` is the DOCX that `pdf` was converted from. It tells a header from content, and what boxes should show. */
  checkPages(request: Omit<PageCheck, "margins" | "boxes"> & { filled?: Uint8Array | undefined }): Promise<Finding[]>;
  /** A fault if `pdf` lacks text that a box of fixed size has in `filled`, such as the last lines of an address. */
  checkBoxes(request: { pdf: Uint8Array; filled: Uint8Array }): Promise<Warning[]>;
  /** The findings for a draft that is rendered with a letterhead. */
  findChangesUnderLetterhead(request: { changes: DocumentChanges }): Promise<Finding[]>;
  /** Compiles a template, and so refuses a broken tag. */
  checkTemplate(request: { template: Uint8Array; syntax?: Syntax | undefined }): Promise<{ syntax: Syntax }>;
  /** What keeps a template from the typesetter. */
  findObstacles(request: TemplateSource & { fonts: readonly FontFile[] }): Promise<{ obstacles: Said[] }>;
  fill(request: FillRequest): Promise<Attempt<FillReport & { docx: Uint8Array; wholeText?: WholeText }>>;
  /** Fills each text, with values escaped for its kind. */
  fillTexts(
    request: DataRequest & { texts: (NamedText & { kind: "text" | "html" | "json" | "url"; syntax?: Syntax })[] },
  ): Promise<Attempt<FillReport & { texts: string[] }>>;
  testConditions(
    request: DataRequest & { conditions: Condition[] },
  ): Promise<Attempt<{ holds: boolean[]; warnings: Warning[] }>>;
  /** Refuses a text, condition, component, chart, code or letterhead that no data could fill. Gives what it names. */
  checkSource(request: TaggedSource): Promise<Pick<TemplateAnalysis, "resources" | "lookups">>;
  /** A broken tag is a finding here, not an error. */
  analyseTemplate(
    request: TemplateSource & FillContext & { cases: DataCase[]; placing?: { warnings: Warning[] } },
  ): Promise<Attempt<TemplateAnalysis>>;
  readTemplateFields(request: TemplateSource & FillContext): Promise<Attempt<{ fields: TemplateField[] }>>;
  /** `data`, as JSON text, is completed to be the typical case. */
  suggestTestCases(
    request: TemplateSource & KnownResources & { data?: string | undefined },
  ): Promise<Attempt<{ testCases: SuggestedCase[] }>>;
  /** The single values that a template, and the texts and conditions that go with it, read. */
  listFields(
    request: KnownResources & {
      source?: TemplateSource | undefined;
      texts: (NamedText & { kind: "text" | "html"; syntax?: Syntax })[];
      conditions: NamedText[];
    },
  ): Promise<Attempt<{ fields: ListField[]; looksUpComponents: boolean }>>;
  listInvoiceTerms(request: object): Promise<{ terms: ListField[] }>;
  /** Reads CSV, XLSX or a JSON list as records for these fields. */
  readList(request: { bytes: Uint8Array; fields: ListField[] } & ListReadingOptions): Promise<List>;
  appendToBundle(request: { kind: BundleKind } & BundleAppendix): Promise<BundleSegment>;
  endBundle(request: { kind: BundleKind } & BundleEnding): Promise<{ body: Uint8Array; pages: number | null }>;
  /** Refuses JSONata that does not compile, with the line and column. */
  checkExpression(request: NamedText): Promise<void>;
  /** Each run of field names in JSONata that compiles, such as `customer.name`, wherever in the data it starts. */
  listExpressionPaths(request: { content: string }): Promise<{ paths: string[][] }>;
  /**
   * Evaluates JSONata. `data`, `variables` and the result are JSON text, and a number that the expression only moves
   * keeps its digits. Each field of `variables` is bound as `$field`. No `json` means that it selected nothing.
   * In the row of a sheet, `$lookup` also finds a column whose header is spelt in another way.
   */
  evaluateExpression(
    request: NamedText &
      Pick<ListRecord, "data" | "isSheetRow"> & { variables?: string | undefined; timeoutMs?: number | undefined },
  ): Promise<{ json: string | undefined }>;
  /** Says why JSON text does not fit a JSON Schema. */
  checkAgainstSchema(request: {
    schema: Record<string, unknown>;
    json: string;
  }): Promise<{ problem: Said | undefined }>;
  /** A template's `$invoice`. `data` is JSON text, here and in `createEinvoice`. */
  invoiceTotals(request: { data: string } & Pick<EinvoiceOptions, "skipValidation">): Promise<InvoiceTotals>;
  /** The XML, or the rules that the invoice breaks. */
  createEinvoice(request: { data: string } & EinvoiceOptions): Promise<EinvoiceResult>;
  /** Makes ZUGFeRD from a PDF/A-3 and its CII. */
  attachEinvoice(request: { pdf: Uint8Array; xml: Uint8Array }): Promise<Uint8Array>;
  /** The JSON of an invoice given as CII or UBL. It keeps the XML, which `createEinvoice` can then give unchanged. */
  readEinvoice(request: { file: string | Uint8Array }): Promise<EinvoiceReading>;
  drawMonthlyReport(request: MonthlySheet): Promise<Uint8Array>;
  /** Refuses what is no TrueType or OpenType font. */
  readFontFamily(request: { font: Uint8Array }): Promise<{ family: string }>;
  /** The font families that printed text is set in. */
  listFonts(request: { docx: Uint8Array }): Promise<string[]>;
  /** If a Word file names pages, as a table of contents does: a copy to convert, whose PDF `writePageNumbers` reads. */
  markPages(request: { docx: Uint8Array; now: string; timeZone: string }): Promise<{ marked: Uint8Array | undefined }>;
  writePageNumbers(request: { docx: Uint8Array; pdf: Uint8Array }): Promise<Uint8Array>;
  finishPdf(request: { pdf: Uint8Array } & Finishing): Promise<{ pdf: Uint8Array; warnings: Warning[] }>;
  /** Encrypts with AES-256. */
  lockPdf(request: { pdf: Uint8Array; password: string }): Promise<Uint8Array>;
  countPages(request: { pdf: Uint8Array }): Promise<number>;
  /** `page` counts from 1. */
  drawPage(request: {
    pdf: Uint8Array;
    page: number;
    overlay?: Uint8Array | undefined;
    regions?: Region[] | undefined;
  }): Promise<PageImage>;
}
