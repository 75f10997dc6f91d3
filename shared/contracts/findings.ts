import type { Warning } from "./documents.ts";
import { inEnglish, type Said, type Worded } from "./said.ts";

/** Paragraphs of a template, or of its brand's letterhead, counted from 1 within their part. */
export interface Passage {
  part: string;
  first: number;
  last: number;
  isInLetterhead: boolean;
}

/** Something that a check noticed in a template or on its rendered pages. */
export interface Finding extends Worded {
  severity: "error" | "warning" | "info";
  code: string;

  /** Where to look, such as `body, paragraph 3`. */
  place: string;
  saidPlace?: Said | undefined;
  /** The start of that paragraph's text, by which a person finds it in Word. */
  quote?: string;
  /** What to mark on the pages. For a finding in a component, chart or code, that is where it is inserted. */
  passage?: Passage;
  /** The rendered page on which it shows, and the test case of that rendering. */
  page?: number;
  caseId?: string;
}

export function warningAsFinding({ code, severity, message, said }: Warning): Finding {
  return { code, message, said, severity: severity === "fault" ? "warning" : "info", place: "" };
}

export function atPlace(place: Said): Pick<Finding, "place" | "saidPlace"> {
  return { place: inEnglish(place), saidPlace: place };
}

/** For an answer to a program, which gets no codes. */
export function findingInEnglish({ said, saidPlace, ...finding }: Finding): Finding {
  return finding;
}
