import { say } from "../../contracts/said.ts";
import { cellsOf, placeOfCell, rowsOf } from "../model/table-grid.ts";
import { ancestor, type XmlElement } from "../xml.ts";
import { type FieldCode, Unevaluable } from "./field-code.ts";

const CELL_RANGE = /^([A-Z])(\d*)(?::([A-Z])(\d*))?$/;

/** A formula's table as the template has it: the formula's row, and the first and last that a block may repeat or drop. */
export type TemplateRows = Record<"own" | "first" | "last" | "count", number>;

/** A fill adds this to a formula, as a switch that Word's own formulas do not have. */
export function templateRowsSwitch({ own, first, last, count }: TemplateRows): string {
  return ` \\z "${own} ${first} ${last} ${count}" `;
}

/** The cells that a name in a formula stands for (ECMA-376-1, 17.16.3.5). Undefined if it names none. */
export function cellsNamed(written: string, formula: XmlElement, code: FieldCode): XmlElement[] | undefined {
  const cell = ancestor(formula, "w:tc");
  const place = cell && placeOfCell(cell);
  if (!place) return undefined;
  const { table, row, rowIndex, rowCount, cellIndex, start } = place;
  const name = written.toUpperCase();
  const elementsOf = (each: XmlElement): XmlElement[] => cellsOf(each).map(({ element }) => element);
  // By the grid, since a row of totals often merges the cells before its sum.
  const inColumn = (each: XmlElement): XmlElement[] =>
    cellsOf(each).flatMap((other) => (other.start <= start && start < other.start + other.span ? other.element : []));
  if (name === "LEFT") return elementsOf(row).slice(0, cellIndex);
  if (name === "RIGHT") return elementsOf(row).slice(cellIndex + 1);
  if (name === "ABOVE") return rowsOf(table).slice(0, rowIndex).flatMap(inColumn);
  if (name === "BELOW")
    return rowsOf(table)
      .slice(rowIndex + 1)
      .flatMap(inColumn);

  const [, left, top = "", right = left, bottom = top] = CELL_RANGE.exec(name) ?? [];
  if (!left || !right || (!top && !name.includes(":"))) return undefined;
  const column = (letter: string): number => letter.charCodeAt(0) - "A".charCodeAt(0);
  const [own, first = 0, last = 0, count = 0] = new Map(code.switches).get("z")?.split(" ").map(Number) ?? [];
  const nowAt = (number: string, edge: "start" | "end"): number => {
    const index = Number(number) - 1;
    if (own === undefined || index < first) return index;
    if (index === own && top === bottom) return rowIndex;
    if (index > last) return index + rowCount - count;
    // A range that reaches into repeated rows takes them all.
    const isInRepeat = own >= first && own <= last;
    if (isInRepeat || !name.includes(":")) throw new Unevaluable(say("repeatedRow", { cell: name }));
    return edge === "start" ? first : last + rowCount - count;
  };
  const [from, to] = [top ? nowAt(top, "start") : 0, bottom ? nowAt(bottom, "end") : rowCount];
  // A formula in each of many rows must not cost the length of the table.
  return (from === rowIndex && to === rowIndex ? [row] : rowsOf(table).slice(from, to + 1))
    .flatMap((each) => elementsOf(each).slice(column(left), column(right) + 1))
    .filter((each) => each !== cell);
}
