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
function isRule(row: SheetRow): boolean {
  const texts = filledCells(row).map(({ text }) => text);
  return texts.every((text) => /^[-=_+:]+$/.test(text)) && texts.some(({ length }) => length > 2);
}

/** For a row that is mostly names from the header: all in their places, some in their places, or some in other places. */
function likenessTo(header: SheetRow): (row: SheetRow) => "same" | "partly" | "moved" | undefined {
  const names = header.cells.map((cell) => looseName(cell?.text ?? ""));
  const known = new Set(names.filter(Boolean));
  return (row) => {
    const own = row.cells.flatMap((cell, index) => (cell ? { name: looseName(cell.text), index } : []));
    const named = own.filter(({ name }) => known.has(name));
    if (named.length < Math.min(2, known.size) || named.length * 2 <= own.length) return undefined;
    if (named.some(({ name, index }) => name !== names[index])) return "moved";
    return own.every(({ name, index }) => name === names[index]) ? "same" : "partly";
  };
}

/** Parts the records from the rows around them. `nearHeaders` are the records that are partly like the header. */
export function findRecords(
  { rows }: ListSheet,
  header: SheetRow,
): { records: SheetRow[]; nearHeaders: SheetRow[]; skippedRows: ListOutline["skippedRows"] } {
  const likenessOf = likenessTo(header);
  const records: SheetRow[] = [];
  const nearHeaders: SheetRow[] = [];
  const skippedRows: ListOutline["skippedRows"] = [];
  for (const row of rows) {
    if (row === header || isRule(row)) continue;
    const likeness = row.number > header.number && likenessOf(row);
    // Two exports are pasted together, and the rows of the second would be misread.
    if (likeness === "moved") throw unreadable(say("otherHeader", { row: row.number }), say("alignColumns"));
    const reason = row.number < header.number ? "title" : likeness === "same" ? "header" : isTotal(row) && "total";
    if (reason) skippedRows.push({ row: row.number, reason });
    else records.push(row);
    if (!reason && likeness === "partly") nearHeaders.push(row);
  }
  const hidden = records.find(({ isHidden }) => isHidden);
  if (!hidden) return { records, nearHeaders, skippedRows };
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

const FOOTER =
  /^(?:(?:printed|created|generated|exported|erstellt|erzeugt|(?:aus)?gedruckt|exportiert)(?!\p{L})|(?:page|seite) \d|(?:as of|date|source|count|stand|datum|quelle|anzahl)\s*(?::|$))/iu;

/** Finds a header with a column renamed, and a footer such as "Printed on;31.03.2026". What most rows are like is a record. */
export function strayChecker(
  header: SheetRow,
  rows: readonly SheetRow[],
  nearHeaders: SheetRow[],
): (row: SheetRow) => Said | undefined {
  const ifFew = (found: SheetRow[]): Set<SheetRow> => new Set(found.length * 2 <= rows.length ? found : []);
  const headers = ifFew(nearHeaders);
  const mostCells = Math.max(2, filledCells(header).length / 2);
  const footers = ifFew(
    rows.filter((row) => {
      const cells = filledCells(row);
      return cells.length <= mostCells && FOOTER.test(cells[0]?.text ?? "");
    }),
  );
  return (row) => (headers.has(row) ? say("mayBeHeader") : footers.has(row) ? say("mayBeFooter") : undefined);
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
