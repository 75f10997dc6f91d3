import Papa from "papaparse";
import { listLimits } from "../contracts/limits.ts";
import { say } from "../contracts/said.ts";
import { findHeader } from "./header.ts";
import type { FieldMatcher } from "./match-fields.ts";
import { type Cell, type ListSheet, quoted, type SheetRow, unreadable } from "./sheet.ts";

/** Where people type a space after each separator, the quotes behind it are quotes only if the space belongs to it. */
const DELIMITERS = ["; ", ", ", ";", "\t", ",", "|"];
const PREVIEW_ROWS = 4 * listLimits.headerRows;

function cellOf(written: string): Cell | undefined {
  // Both `="01067"` and `'01067` are ways to keep a spreadsheet from taking text for a number or a formula.
  const text = written
    .trim()
    .replace(/^="(.*)"$/s, "$1")
    .replace(/^'(?=[\d+=@-][^']*$)/, "");
  if (!text) return undefined;
  if (!/^\d(?:[.,]\d+)?E\+[12]\d$/.test(text)) return { text };
  return { text, problem: say("lostDigits", { what: quoted(text) }) };
}

function parse(text: string, delimiter: string, preview = 0): { rows: SheetRow[]; errors: Papa.ParseError[] } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const rows = data.flatMap((written, index) => {
    const cells = written.map(cellOf);
    return cells.some(Boolean) ? [{ number: index + 1, cells }] : [];
  });
  return { rows, errors };
}

/** Papa Parse's own guess goes by the first rows, where a title or decimal commas mislead it. */
function chooseDelimiter(text: string, matcher: FieldMatcher): string {
  const tried = DELIMITERS.map((delimiter) => {
    const { rows } = parse(text, delimiter, PREVIEW_ROWS);
    const { index, matches } = findHeader(rows, matcher);
    const width = rows[index]?.cells.length ?? 0;
    const even = rows.filter(({ cells }) => cells.length === width).length;
    return { delimiter, matches, splits: Number(width > 1 && even * 2 > rows.length - index), even, width };
  });
  tried.sort((a, b) => b.matches - a.matches || b.splits - a.splits || b.even - a.even || b.width - a.width);
  return tried[0]?.delimiter ?? ",";
}

/** Whoever types a space after each separator may leave it out before a quote, which would then not be read as one. */
function withSpacesBeforeQuotes(text: string, delimiter: string): string {
  if (delimiter.length === 1) return text;
  const inQuotes = new RegExp(`(^|${delimiter.trim()}) *("[^"]*(?:""[^"]*)*")`, "gm");
  return text.replace(inQuotes, (_, separator: string, value: string) => (separator && delimiter) + value);
}

export function readCsv(written: string, matcher: FieldMatcher): ListSheet {
  const lines = written.replace(/\r\n?/g, "\n");
  // Excel reads such a first line as the name of the separator, and does not count it as a row.
  const [hint = "", named] = /^"?sep=(.)"?\n/i.exec(lines) ?? [];
  const text = lines.slice(hint.length);
  const delimiter = named ?? chooseDelimiter(text, matcher);
  const { rows, errors } = parse(withSpacesBeforeQuotes(text, delimiter), delimiter);
  const [error] = errors;
  if (!error) return { name: "", rows, isText: true };
  const problem = error.code === "MissingQuotes" ? say("valueOpen") : say("textAfterValue");
  throw unreadable(say("quotedValueProblem", { row: (error.row ?? 0) + 1, problem }), say("doubleQuotes"));
}
