import type { CellValue, Sheet as Worksheet } from "hucre";
import { readXlsx } from "hucre/xlsx";
import { format } from "numfmt";
import { say, withRemedy } from "../contracts/said.ts";
import { inspectZip } from "../docx/index.ts";
import { type Cell, type ListSheet, quoted, type SheetRow, unreadable } from "./sheet.ts";

/** Built-in formats 14 and 22 stand for the short date of whoever opens the file (ECMA-376-1, 18.8.30). */
const SYSTEM_DATE = /^m\/d\/yyyy(?: h:mm)?$/i;
const SYSTEM_LONG_DATE = /\[\$-(?:F800|x-sysdate)\]/i;
/** A spreadsheet keeps 15 digits. What a double has beyond them is the noise of binary fractions. */
const DIGITS = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 15 });

function dateCell(date: Date, pattern: string, locale: string | undefined): Cell {
  if (Number.isNaN(date.getTime())) return { text: "#####", problem: say("impossibleDate") };
  const rounded = new Date(Math.round(date.getTime() / 1000) * 1000);
  const iso = rounded.toISOString().replace(/(?:T00:00:00)?\.000Z$/, "");
  const holds = { date: iso };
  if (SYSTEM_LONG_DATE.test(pattern)) {
    return {
      text: locale ? rounded.toLocaleDateString(locale, { dateStyle: "full", timeZone: "UTC" }) : iso.slice(0, 10),
      holds,
    };
  }
  if (!SYSTEM_DATE.test(pattern)) {
    return { text: format(pattern, rounded, { locale, ignoreTimezone: true, throws: false }).trim(), holds };
  }
  const clock = pattern.includes(":") ? ` ${rounded.toISOString().slice(11, 16)}` : "";
  const day = { year: "numeric", month: "2-digit", day: "2-digit", timeZone: "UTC" } as const;
  return { text: (locale ? rounded.toLocaleDateString(locale, day) : iso.slice(0, 10)) + clock, holds };
}

function numberCell(value: number, pattern: string, locale: string | undefined): Cell {
  const number = DIGITS.format(value);
  const plain = locale ? value.toLocaleString(locale, { useGrouping: false, maximumSignificantDigits: 15 }) : number;
  // The general format would write a long customer number with an exponent.
  const text = /^(?:general|@)$/i.test(pattern) ? plain : format(pattern, value, { locale, throws: false }).trim();
  const problem = say("fifteenDigits", { what: quoted(number) });
  return { text, holds: { number }, problem: Math.abs(value) >= 1e15 ? problem : undefined };
}

function cellAt(sheet: Worksheet, row: number, column: number, locale: string | undefined): Cell | undefined {
  const value: CellValue = sheet.rows[row]?.[column] ?? null;
  const details = sheet.cells?.get(`${row},${column}`);
  const pattern = details?.style?.numFmt ?? "General";
  if (details?.type === "error") return { text: String(value), problem: say("cellError", { error: String(value) }) };
  if (value === null) {
    if (details?.formula === undefined) return undefined;
    return { text: "", problem: withRemedy(say("noResult"), say("saveWorkbook")) };
  }
  if (value instanceof Date) return dateCell(value, pattern, locale);
  if (typeof value === "number") return numberCell(value, pattern, locale);
  if (typeof value === "boolean") return { text: String(value), holds: { truth: value } };
  return value.trim() ? { text: value.trim().replace(/\r\n?/g, "\n") } : undefined;
}

function readSheet(sheet: Worksheet, locale: string | undefined): ListSheet {
  const all = sheet.rows.map((values, row) => values.map((_, column) => cellAt(sheet, row, column, locale)));
  // A cell that is merged downwards shows its value beside each of its rows.
  for (const { startRow, endRow, startCol, endCol } of sheet.merges ?? []) {
    if (startCol !== endCol) continue;
    for (const cells of all.slice(startRow + 1, endRow + 1)) {
      if (cells.some(Boolean)) cells[startCol] = all[startRow]?.[startCol];
    }
  }
  const rows = all.flatMap((cells, row): SheetRow[] =>
    cells.some(Boolean) ? [{ number: row + 1, cells, isHidden: sheet.rowDefs?.get(row)?.hidden }] : [],
  );
  return { name: sheet.name, rows, isText: false };
}

/** The sheets that a person sees, and a hidden one only if it is `named`. */
export async function readWorkbook(
  bytes: Uint8Array,
  named: string | undefined,
  locale: string | undefined,
): Promise<ListSheet[]> {
  // This also bounds what the archive unpacks to.
  if (!inspectZip(bytes).some((name) => /^xl\/workbook\d*\.xml$/i.test(name))) {
    throw unreadable(say("zipNoWorkbook"), say("saveAsXlsxOrCsv"));
  }
  const { sheets } = await readXlsx(bytes, {
    readStyles: true,
    sheets: ({ name, hidden, veryHidden }) => name === named || !(hidden || veryHidden),
  }).catch((error: unknown) => {
    const cause = error instanceof Error ? error.message.slice(0, 200) : "unknown cause";
    throw unreadable(say("badWorkbook", { detail: cause }), say("copyList"));
  });
  return sheets.map((sheet) => readSheet(sheet, locale));
}
