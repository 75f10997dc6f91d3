import { say } from "../../contracts/said.ts";
import { ancestor, cellsOf, descendants, placeOfCell, rowsOf, type XmlElement } from "../../docx/index.ts";
import type { Block } from "../language/blocks.ts";
import { type Expression, partsOf } from "../language/expression.ts";
import { brokenTag, type ParsedTag, type Tag } from "../language/tag.ts";

/** A tag that repeats some columns of its table's grid, or makes them conditional. They are counted from 0. */
export interface ColumnTag {
  tag: Tag;
  expression: Expression;
  repeats: boolean;
  start: number;
  /** The first column that it does not cover. */
  end: number;
  /** The columns of a start and an end tag, which vanish as marker rows do. */
  markers: number[];
  row: XmlElement;
  /** Its row is repeated, so it reads a new item each time. */
  isInRepeat: boolean;
}

type CellTag = ParsedTag & { element: XmlElement };

interface Found<T extends CellTag = CellTag> {
  tags: T[];
  blocks: Block<T>[];
  content: ReadonlyMap<XmlElement, (string | T)[]>;
}

function placeOf({ element }: CellTag): ReturnType<typeof placeOfCell> {
  const cell = ancestor(element, "w:tc", "w:txbxContent");
  return cell?.name === "w:tc" ? placeOfCell(cell) : undefined;
}

function columnsFrom(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, index) => start + index);
}

/** The column tags of each table. They print nothing, and the blocks that are left are those that are not about columns. */
export function takeColumnTags<T extends CellTag>(
  found: Found<T>,
): { blocks: Block<T>[]; columns: Map<XmlElement, ColumnTag[]> } {
  const taken: { table: XmlElement; placed: CellTag[]; column: Omit<ColumnTag, "isInRepeat"> }[] = [];
  for (const placed of found.tags) {
    const { tag, instruction } = placed;
    const place = instruction.kind === "column" && placeOf(placed);
    if (!place) continue;
    const { table, row, start, span } = place;
    const { expression, repeats } = instruction;
    taken.push({
      table,
      placed: [placed],
      column: { tag, expression, repeats, start, end: start + span, markers: [], row },
    });
  }
  const blocks = found.blocks.filter((block) => {
    const marked = markedColumns(block, found);
    if (marked) taken.push({ ...marked, placed: block.tags });
    return !marked;
  });
  const columns = new Map<XmlElement, ColumnTag[]>();
  for (const { table, placed, column } of taken) {
    // A condition is tested once for the table, which is right in any row as long as it does not read the row's item.
    const readsRow = column.repeats || !isOfWholeData(column.expression);
    const isInRepeat = readsRow && blocks.some((block) => repeatsWithin(block, table, column));
    if (isInRepeat && !column.repeats) {
      const nextStep = say("putInHeading");
      throw brokenTag(column.tag, say("columnInRepeat"), nextStep);
    }
    columns.set(table, [...(columns.get(table) ?? []), { ...column, isInRepeat }]);
    for (const each of placed) each.instruction = { kind: "nothing" };
  }
  return { blocks, columns };
}

/** A repeat whose two tags have cells of their own in one row, in columns that hold nothing else. */
function markedColumns(
  { tags, opening, start: { tag } }: Block<CellTag>,
  { content }: Found,
): { table: XmlElement; column: Omit<ColumnTag, "isInRepeat"> } | undefined {
  if (opening.block !== "repeat" || opening.unit) return undefined;
  const [first, last] = tags.map(placeOf);
  if (!first || first.row !== last?.row || last.cellIndex - first.cellIndex < 2) return undefined;
  const { table, row } = first;
  const [start, end] = [first.start + first.span, last.start];
  const markers = [...columnsFrom(first.start, start), ...columnsFrom(end, end + last.span)];
  const isBare = (cell: XmlElement): boolean =>
    descendants(cell, "w:t", "w:drawing", "w:pict").every((element) => {
      const items = element.name === "w:t" ? (content.get(element) ?? [element.text]) : ["picture"];
      return items.every((item) =>
        typeof item === "string" ? !item.trim() : /^(?:start|end|nothing)$/.test(item.instruction.kind),
      );
    });
  const markerCells = rowsOf(table)
    .flatMap(cellsOf)
    .filter((cell) => columnsFrom(cell.start, cell.start + cell.span).every((column) => markers.includes(column)));
  if (!markerCells.every(({ element }) => isBare(element))) return undefined;
  return { table, column: { tag, expression: opening.expression, repeats: true, start, end, markers, row } };
}

function repeatsWithin(
  { tags, opening }: Block<CellTag>,
  table: XmlElement,
  { row, repeats }: Pick<ColumnTag, "row" | "repeats">,
): boolean {
  const [first, last] = tags.map(placeOf);
  if (opening.block === "condition" || first?.table !== table || last?.table !== table) return false;
  // Marker rows are not repeated.
  if (!repeats && opening.unit === "markedRows" && (row === first.row || row === last.row)) return false;
  const isInOneCell = first.element === last.element && !opening.unit;
  return !isInOneCell && first.row.start <= row.start && row.start <= last.row.start;
}

function isOfWholeData(expression: Expression): boolean {
  if (expression.kind === "variable") return /^(?:top|root|std|brand|vars|invoice)$/.test(expression.name);
  if (expression.kind === "field" || expression.kind === "fieldOr") return false;
  const key = expression.kind === "member" ? [expression.key] : [];
  return [...partsOf(expression), ...key].every(isOfWholeData);
}
