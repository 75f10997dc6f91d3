import type { Warning } from "./documents.ts";

/** Paragraphs of a template, or of its brand's letterhead, counted from 1 within their part. */
export interface Passage {
  part: string;
  first: number;
  last: number;
  isInLetterhead: boolean;
}

/** Something that a check noticed in a template or on its rendered pages. */
export interface Finding {
  severity: "error" | "warning" | "info";
  code: string;
  message: string;
  /** Where to look, such as `body, paragraph 3`. */
  place: string;
  /** The start of that paragraph's text, by which a person finds it in Word. */
  quote?: string;
  /** What to mark on the pages. For a finding in a component, chart or code, that is where it is inserted. */
  passage?: Passage;
  /** The rendered page on which it shows, and the test case of that rendering. */
  page?: number;
  caseId?: string;
}

export function warningAsFinding({ code, severity, message }: Warning): Finding {
  return { code, message, severity: severity === "fault" ? "warning" : "info", place: "" };
}
