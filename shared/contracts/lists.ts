import type { Said } from "./said.ts";

/** A place in the data that a template reads, and that one column of a list can fill. */
export interface ListField {
  /** Such as `customer.name`. `[]` stands for any position in a list, as in `items[].price`. */
  path: string;
  /** The names in `path`, for a field whose names may contain dots themselves. */
  steps?: string[];
  /**
   * A `switch` shows a section for any value but false, so words such as "no" must not stay text. `any` is for what a
   * mapping, a validator or a workflow step reads, which gets the value as the list has it. A `percent` is a number that
   * is 19 for 19 %.
   */
  kind: "text" | "number" | "percent" | "date" | "boolean" | "switch" | "any";
  /** Whether some tag shows the value as it is written. */
  isPrinted: boolean;
  /** Whether the template says itself in which form it takes a date. */
  hasPattern: boolean;
  /** A list that lacks it is still complete, as it is for a field that only a brand's condition reads. */
  isOptional?: boolean;
  /** An e-invoice reads it, and takes only plain digits and ISO dates. */
  isInvoiceTerm?: boolean;
}

/** Case, spaces and punctuation do not tell two headers apart. */
export const looseName = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\0]/gu, "");

/** An e-invoice is stricter than a page, so it decides how a column that both read is understood. */
export function withInvoiceTerms(fields: readonly ListField[], terms: readonly ListField[]): ListField[] {
  const all = new Map(fields.map((field) => [field.path, field]));
  for (const term of terms) {
    const { isPrinted = false, isOptional = false } = all.get(term.path) ?? term;
    all.set(term.path, { ...term, isPrinted, isOptional });
  }
  return [...all.values()];
}

/** What a list cannot always say about itself. */
export interface ListReadingOptions {
  /** The field for a header, in place of the one that its name matches. An empty field leaves the column out. */
  columns?: Record<string, string> | undefined;
  sheet?: string | undefined;
  /** Of text without a byte order mark. The default is UTF-8. */
  encoding?: string | undefined;
  /** How its numbers and dates are written, such as `de` or `en-US`. */
  listLocale?: string | undefined;
}

export interface ListColumn {
  header: string;
  /** Where its values go in the data. Null if it is left out. */
  field: string | null;
  /** Whether anything on a request's way reads that field. */
  isRead: boolean;
  emptyCells: number;
}

export interface ListRecord {
  /** As a spreadsheet numbers it. The records of JSON count from 1. */
  row: number;
  /** Its first printed values, by which a person knows it. */
  label: string;
  /** JSON text. */
  data: string;
  /** Why its data cannot be trusted. */
  problem?: Said | undefined;
  /** Its names come from headers, so their spelling cannot be relied on. */
  isSheetRow?: boolean | undefined;
}

export const skipReasons = ["title", "header", "total"] as const;

/** What a list is like, without any of its values. */
export interface ListOutline {
  columns: ListColumn[];
  /** The fields that the template reads and no column fills. */
  missingFields: string[];
  /** Rows that are not empty and still are no record. */
  skippedRows: { row: number; reason: (typeof skipReasons)[number] }[];
}

export interface List extends ListOutline {
  records: ListRecord[];
}

/** Rising numbers as people write them, such as "3, 7-9, 12". Past `most` spans it says how many are left. */
export function describeRows(rows: readonly number[], most = 50): string {
  const spans: [first: number, last: number][] = [];
  for (const row of rows) {
    const span = spans.at(-1);
    if (span?.[1] === row - 1) span[1] = row;
    else spans.push([row, row]);
  }
  const left = spans.slice(most).reduce((count, [first, last]) => count + last - first + 1, 0);
  const named = spans.slice(0, most).map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return named.join(", ") + (left > 0 ? ` and ${left} more` : "");
}
