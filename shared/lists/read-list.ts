import { getEncoding } from "encoding-sniffer/sniffer";
import { stringify } from "lossless-json";
import { ImprimaturError } from "../contracts/errors.ts";
import { batchLimits, listLimits } from "../contracts/limits.ts";
import type { List, ListField, ListReadingOptions } from "../contracts/lists.ts";
import { say, sentences } from "../contracts/said.ts";
import { formatBytes } from "../contracts/units.ts";
import { parseData } from "../template/index.ts";
import { cellChecker } from "./cell-problems.ts";
import { conventionsOf } from "./conventions.ts";
import { readCsv } from "./csv.ts";
import { findHeader, readColumns } from "./header.ts";
import { FieldMatcher, pathOfPlace, placesOf } from "./match-fields.ts";
import { nest } from "./nest.ts";
import { findRecords, problemOfShape, strayChecker, totalChecker } from "./rows.ts";
import { type ListSheet, quoted, unreadable } from "./sheet.ts";
import { columnReader } from "./values.ts";

function checkCount(count: number): void {
  if (count === 0) throw unreadable(say("noRecords"), say("putHeader"));
  if (count <= batchLimits.records) return;
  const problem = say("manyRecords", { count, most: batchLimits.records });
  throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("splitList"));
}

function decode(bytes: Uint8Array, encoding = "UTF-8"): string {
  // The sniffer is to look at a byte order mark only, and not for an HTML tag in some cell.
  const decoder = new TextDecoder(
    getEncoding(bytes, { transportLayerEncodingLabel: encoding, defaultEncoding: "UTF-8", maxBytes: 3 }),
  );
  // Unless it streams, Node 20 reads windows-1252 as Latin-1, which has no euro sign.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  const at = text.search(/[\0\u0080-\u009f\ufffd]/);
  if (at < 0) return text;
  throw unreadable(
    say("listEncoding", { number: text.slice(0, at).split(/\r\n?|\n/).length, encoding }),
    sentences(say("saveAsCsvUtf8"), say("excelEncoding")),
  );
}

function readJsonList(text: string): List {
  const items = parseData(text);
  if (!Array.isArray(items)) throw unreadable(say("jsonNoList"), say("useBrackets"));
  checkCount(items.length);
  const records = items.map((item: unknown, index) => {
    const data = stringify(item) ?? "null";
    if (/^[{[]/.test(data)) return { row: index + 1, label: "", data };
    throw unreadable(say("recordNoObject", { number: index + 1 }), say("useBraces"));
  });
  return { records, columns: [], missingFields: [], skippedRows: [] };
}

function chooseSheet(sheets: readonly ListSheet[], matcher: FieldMatcher, named: string | undefined): ListSheet {
  const scored = sheets
    .filter(({ name, rows }) => (named === undefined ? rows.length > 1 : name === named))
    .map((sheet) => ({ sheet, matches: findHeader(sheet.rows, matcher).matches }))
    .sort((a, b) => b.matches - a.matches);
  const [best, second] = scored;
  if (best && best.matches !== second?.matches) return best.sheet;
  if (!best && named === undefined) return { name: "", rows: [], isText: false };
  throw unreadable(
    named === undefined ? say("severalSheets") : say("noSheet", { what: quoted(named) }),
    say("nameSheet", { names: sheets.map(({ name }) => quoted(name)).join(", ") }),
  );
}

function readSheet(sheet: ListSheet, matcher: FieldMatcher, locale: string | undefined): List {
  const header = sheet.rows[findHeader(sheet.rows, matcher).index] ?? { number: 0, cells: [] };
  const { records: rows, nearHeaders, skippedRows } = findRecords(sheet, header);
  checkCount(rows.length);
  const columns = readColumns(header, matcher);
  const readers = columns.flatMap((column) =>
    placesOf(column.target).map(({ place, field }) => ({
      place,
      field,
      read: columnReader(column, field, { rows, columns, locale }),
    })),
  );
  const checkCells = cellChecker(columns, rows);
  const checkTotal = totalChecker(columns, rows);
  const checkStray = strayChecker(header, rows, nearHeaders);
  const printed = columns.filter(({ target }) => placesOf(target).some(({ field }) => field?.isPrinted));
  let size = 0;
  const records = rows.map((row) => {
    const data = nest(readers.map(({ place, read }) => [place, read(row)]));
    size += data.length;
    if (size > batchLimits.listBytes) {
      const problem = say("largeList", { size: formatBytes(batchLimits.listBytes) });
      throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("removeColumns"));
    }
    const names = printed.flatMap(({ index }) => row.cells[index]?.text ?? []).slice(0, 3);
    const label = names
      .join(", ")
      .slice(0, listLimits.labelLength)
      .replace(/[\p{C}\s]+/gu, " ");
    const problem =
      problemOfShape(sheet, columns, row) ??
      checkTotal(row) ??
      checkStray(row) ??
      (sentences(...checkCells(row).slice(0, 3)) || undefined);
    return { row: row.number, label, data, problem, isSheetRow: true };
  });
  return {
    records,
    skippedRows,
    columns: columns.map(({ header: name, index, target }) => ({
      header: name,
      field: target ? pathOfPlace(target.place) : null,
      isRead: target?.field !== undefined,
      emptyCells: rows.filter(({ cells }) => !cells[index]).length,
    })),
    missingFields: matcher.fields
      .filter((field) => !field.isOptional && !readers.some((reader) => reader.field === field))
      .map(({ path }) => path),
  };
}

/** Reads CSV, XLSX or a JSON list as records for a template that reads these fields. The content tells the format. */
export async function readList(
  bytes: Uint8Array,
  fields: readonly ListField[],
  options: ListReadingOptions = {},
): Promise<List> {
  const { columns, sheet, encoding, listLocale } = options;
  // An unknown locale is refused before anything is formatted with it.
  if (listLocale !== undefined) conventionsOf(listLocale);
  const matcher = new FieldMatcher(fields, columns);
  const start = Buffer.from(bytes.subarray(0, 4)).toString("latin1");
  if (start === "\xd0\xcf\x11\xe0") {
    throw unreadable(say("oldWorkbook"), say("saveAsXlsx"));
  }
  if (start === "PK\x03\x04") {
    const sheets = await (await import("./xlsx.ts")).readWorkbook(bytes, sheet, listLocale);
    return readSheet(chooseSheet(sheets, matcher, sheet), matcher, listLocale);
  }
  const text = decode(bytes, encoding);
  return /^\s*(?:\[\s*[{[\]]|\{\s*")/.test(text)
    ? readJsonList(text)
    : readSheet(readCsv(text, matcher), matcher, listLocale);
}
