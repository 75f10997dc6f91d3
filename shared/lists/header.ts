import { ImprimaturError } from "../contracts/errors.ts";
import { listLimits } from "../contracts/limits.ts";
import { say } from "../contracts/said.ts";
import { type ColumnTarget, type DataPlace, type FieldMatcher, pathOfPlace } from "./match-fields.ts";
import { filledCells, quoted, type SheetRow, unreadable } from "./sheet.ts";

export interface HeaderColumn {
  index: number;
  header: string;
  /** Undefined if it is left out. */
  target: ColumnTarget | undefined;
}

const headerOf = (text: string): string => text.replace(/\s+/g, " ").slice(0, listLimits.headerLength);

/** The header is the row that names most fields. Where none does, it is the first that is not as short as a title. */
export function findHeader(rows: readonly SheetRow[], matcher: FieldMatcher): { index: number; matches: number } {
  const first = rows.slice(0, listLimits.headerRows).map((row, index) => {
    const names = new Set(filledCells(row).map(({ text }) => headerOf(text)));
    const known = [...names].slice(0, listLimits.columns).filter((name) => matcher.isKnown(name));
    return { index, width: filledCells(row).length, matches: known.length };
  });
  const widest = Math.max(...first.map(({ width }) => width));
  const wide = first.filter(({ width }) => width * 2 > widest);
  const best = first.toSorted((a, b) => b.matches - a.matches || Number(wide.includes(b)) - Number(wide.includes(a)));
  const [candidate = { index: 0, matches: 0 }] = best;
  // A single value that happens to be a field's name does not make the records above it a title.
  const isBelowRecords = candidate.matches === 1 && wide.filter(({ index }) => index < candidate.index).length > 1;
  return (isBelowRecords && wide[0]) || candidate;
}

function isApart(a: DataPlace, b: DataPlace): boolean {
  const fork = a.findIndex((step, depth) => depth < b.length && step !== b[depth]);
  return fork >= 0 && typeof a[fork] === typeof b[fork];
}

/** A copy never takes the place of a column, or of another copy. */
function withFreeCopies(columns: HeaderColumn[]): HeaderColumn[] {
  const taken = columns.flatMap(({ target }) => (target ? [target.place] : []));
  return columns.map((column) => {
    if (!column.target) return column;
    const copies: ColumnTarget["copies"] = [];
    for (const copy of column.target.copies) {
      if (!taken.every((place) => isApart(copy.place, place))) continue;
      copies.push(copy);
      taken.push(copy.place);
    }
    return { ...column, target: { ...column.target, copies } };
  });
}

/** Two columns cannot fill one place, nor one a place inside the other's. Twins that nothing reads are left out. */
function withoutClashes(columns: HeaderColumn[]): HeaderColumn[] {
  const clashing = new Set<HeaderColumn>();
  for (const [index, one] of columns.entries()) {
    for (const other of columns.slice(index + 1)) {
      if (!one.target || !other.target) continue;
      const [a, b] = [one.target.place, other.target.place];
      if (isApart(a, b)) continue;
      if (one.target.field && other.target.field) {
        throw unreadable(
          say("columnsClash", {
            what: quoted(one.header),
            what2: quoted(other.header),
            field: pathOfPlace(a.length < b.length ? a : b),
          }),
          say("renameColumn"),
        );
      }
      for (const column of [one, other]) if (!column.target?.field) clashing.add(column);
    }
  }
  return columns.map((column) => (clashing.has(column) ? { ...column, target: undefined } : column));
}

export function readColumns(header: SheetRow, matcher: FieldMatcher): HeaderColumn[] {
  if (filledCells(header).length > listLimits.columns) {
    const problem = say("manyColumns", { number: listLimits.columns });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("removeUnread"));
  }
  const columns = header.cells.flatMap((cell, index) =>
    cell ? [{ index, header: headerOf(cell.text), target: matcher.targetOf(headerOf(cell.text)) }] : [],
  );
  const unknown = matcher.chosenHeaders.find((name) => !columns.some((column) => column.header === name));
  if (unknown === undefined) return withFreeCopies(withoutClashes(columns));
  const names = columns.slice(0, 30).map((column) => quoted(column.header));
  throw unreadable(say("noColumn", { what: quoted(unknown) }), say("nameOneOf", { names: names.join(", ") }));
}
