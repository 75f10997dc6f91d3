import { type ListOutline, looseName } from "../contracts/lists.ts";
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

/** A database's console draws such a line under the header. */
const isRule = (row: SheetRow): boolean => filledCells(row).every(({ text }) => /^[-=_+:]{3,}$/.test(text));

const namesIn = ({ cells }: SheetRow): string[] =>
  cells.slice(0, cells.findLastIndex(Boolean) + 1).map((cell) => looseName(cell?.text ?? ""));

/** Where two exports are pasted together, the second header must agree with the first, or its rows would be misread. */
function headerTest(header: SheetRow): (row: SheetRow) => boolean {
  const names = namesIn(header);
  const known = new Set(names.filter(Boolean));
  const [first] = known;
  return (row) => {
    if (!first || !row.cells.some((cell) => cell && looseName(cell.text) === first)) return false;
    const own = namesIn(row);
    if (own.join() === names.join()) return true;
    const shared = new Set(own.filter((name) => known.has(name))).size;
    if (shared < 2 || shared * 2 <= known.size) return false;
    throw unreadable(say("otherHeader", { row: row.number }), say("alignColumns"));
  };
}

/** Parts the records from the rows around them. */
export function findRecords(
  { rows }: ListSheet,
  header: SheetRow,
): { records: SheetRow[]; skippedRows: ListOutline["skippedRows"] } {
  const isHeader = headerTest(header);
  const records: SheetRow[] = [];
  const skippedRows: ListOutline["skippedRows"] = [];
  for (const row of rows) {
    if (row === header || isRule(row)) continue;
    const reason = row.number < header.number ? "title" : isHeader(row) ? "header" : isTotal(row) && "total";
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

const FOOTER_ROWS = 3;

/** Finds a footer such as "Printed on;31.03.2026": a few rows below the list's only gap, each shorter than all above it. */
export function footerChecker(rows: readonly SheetRow[]): (row: SheetRow) => Said | undefined {
  const [first, ...more] = rows.filter(({ number }, index) => number > (rows[index - 1]?.number ?? number) + 1);
  const above = first && more.length === 0 ? rows.slice(0, rows.indexOf(first)) : rows;
  const fewest = Math.min(...above.map((row) => filledCells(row).length));
  const below = rows.slice(above.length);
  const isFooter = below.length <= FOOTER_ROWS && below.every((row) => filledCells(row).length < fewest);
  return (row) => (isFooter && below.includes(row) ? say("mayBeFooter") : undefined);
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
