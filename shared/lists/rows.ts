import type { ListOutline } from "../contracts/lists.ts";
import { type Said, say, sentences } from "../contracts/said.ts";
import { bareNumber } from "./conventions.ts";
import type { HeaderColumn } from "./header.ts";
import { type Cell, filledCells, type ListSheet, quoted, type SheetRow, unreadable } from "./sheet.ts";

const TOTAL_WORD =
  "(?:grand |sub ?)?totals?|sum|(?:gesamt|zwischen|end)?summen?|(?:ins)?gesamt|(?:gesamt|teil)?ergebnis|totale?|totaal";
const TOTAL = new RegExp(`^(?:${TOTAL_WORD}):?$`, "i");
const NAMES_TOTAL = new RegExp(`(?<!\\p{L})(?:${TOTAL_WORD}|gesamtbetrag)(?!\\p{L})`, "iu");

/** A customer may be named Total, but then has other text in its row. */
function isTotal(row: SheetRow): boolean {
  const [first, ...rest] = filledCells(row);
  return TOTAL.test(first?.text ?? "") && rest.length > 0 && rest.every(({ text }) => !/\p{L}{4}/u.test(text));
}

const wording = (row: SheetRow): string => JSON.stringify(filledCells(row).map(({ text }) => text));

/** Parts the records from the rows around them. */
export function findRecords(
  { rows }: ListSheet,
  header: SheetRow,
): { records: SheetRow[]; skippedRows: ListOutline["skippedRows"] } {
  const headers = wording(header);
  const [firstHeader] = filledCells(header);
  const records: SheetRow[] = [];
  const skippedRows: ListOutline["skippedRows"] = [];
  for (const row of rows) {
    if (row === header) continue;
    const isHeader = row.cells.find(Boolean)?.text === firstHeader?.text && wording(row) === headers;
    const reason = row.number < header.number ? "title" : isHeader ? "header" : isTotal(row) && "total";
    if (reason) skippedRows.push({ row: row.number, reason });
    else records.push(row);
  }
  const hidden = records.find(({ isHidden }) => isHidden);
  if (!hidden) return { records, skippedRows };
  throw unreadable(say("hiddenRow", { row: hidden.number }), say("showRows"));
}

const isWords = ({ text }: Cell): boolean => /\p{L}{2}/u.test(bareNumber(text));

/**
 * Finds the totals that `findRecords` cannot be sure of: figures with gaps, beside a label such as "Total for March",
 * or alone at the end where most rows have words.
 */
export function totalChecker(
  columns: readonly HeaderColumn[],
  rows: readonly SheetRow[],
): (row: SheetRow) => Said | undefined {
  const mostHaveWords = rows.filter((row) => filledCells(row).some(isWords)).length * 2 > rows.length;
  return (row) => {
    const cells = filledCells(row);
    const [label, ...more] = cells.filter(isWords);
    if (cells.length >= columns.length || more.length > 0 || cells.every(isWords)) return undefined;
    const isSuspect = label
      ? NAMES_TOTAL.test(label.text)
      : mostHaveWords && row === rows.at(-1) && !row.cells[columns[0]?.index ?? 0];
    return isSuspect ? say("mayBeTotal") : undefined;
  };
}

/** Why a row's cells may not stand under the headers that they were meant for. */
export function problemOfShape(
  { isText }: ListSheet,
  columns: readonly HeaderColumn[],
  row: SheetRow,
): Said | undefined {
  const [only, second] = filledCells(row);
  if (only && !second && columns.length > 2) {
    return say("onlyNote", { what: quoted(only.text) });
  }
  if (!isText) return undefined;
  const last = columns.at(-1)?.index ?? 0;
  if (row.cells.findLastIndex(Boolean) > last) {
    return sentences(say("manyValues"), say("quoteSeparator"));
  }
  if (row.cells.length > last) return undefined;
  return sentences(say("fewValues", { number: row.cells.length, columns: last + 1 }), say("quoteLineBreak"));
}
