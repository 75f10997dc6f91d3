import { say } from "../../contracts/said.ts";
import type { FlowTable, TableCell, TableRow } from "../content.ts";
import { groupAt, repeated } from "../display-list.ts";
import { Column, type Cut } from "../flow/column.ts";
import { exclusionsIn, firstBottomOf, gapsBetween, NO_WRAPPING } from "../flow/exclusions.ts";
import { type Cursor, type FlowLayout, moveMarks, START } from "../flow/layout.ts";
import { NotUnderstood } from "../obstacle.ts";
import { type CellArea, closeMerges, firstParagraphOf, layOutRow, type RowPart } from "./lay-out-row.ts";
import { drawEdge, edgeBetween, thicknessOf } from "./table-borders.ts";
import { tableEdges } from "./table-size.ts";

/** Rows that are laid out from the height 0 and shown only because the page breaks. */
type Extra = Pick<RowPart, "items" | "marks"> & { height: number };

/** A table's rows with those above and below them, which decide the outer borders. */
interface Run {
  rows: readonly TableRow[];
  before?: TableRow | undefined;
  /** With `null`, other rows follow and bring the border. */
  after?: null | undefined;
}

const NOTHING: Extra = { items: [], marks: [], height: 0 };
/** Heading rows that take more of a page than this share are not repeated. */
const MOST_REPEATED = 0.75;

/** Adds a table's rows to a column, and says whether the column goes on after them. */
export function placeTable(
  column: Column,
  table: FlowTable,
  from: Cursor,
  mayBreakBefore: boolean,
  shift: number,
  layout: FlowLayout,
): boolean {
  const edges = tableEdges(table, column.setting.width, layout).map((edge) => edge + column.setting.x + shift);
  return new RowPlacer(column, { rows: table.rows }, edges, layout).place(from, mayBreakBefore);
}

class RowPlacer {
  readonly #headers: readonly TableRow[];

  constructor(
    private readonly column: Column,
    private readonly run: Run,
    private readonly edges: readonly number[],
    private readonly layout: FlowLayout,
  ) {
    // A table of nothing but heading rows repeats none.
    this.#headers = run.rows.slice(
      0,
      Math.max(
        run.rows.findIndex(({ isHeader }) => !isHeader),
        0,
      ),
    );
  }

  place(from: Cursor, mayBreakBefore: boolean): boolean {
    const { column, edges, layout, run } = this;
    const { rows } = run;
    const first = from.table?.row ?? 0;
    let merges: ReadonlyMap<TableCell, CellArea> = new Map();
    let carried = NOTHING;
    for (let index = first; index < rows.length; index++) {
      const [row, next, above] = [rows[index], rows[index + 1], index > 0 ? rows[index - 1] : run.before];
      if (!row) break;
      const resumed = index === first ? from.table : undefined;
      const [open, closing, y] = [merges, carried, column.y];
      const cut = (): Cut =>
        index === first ? { cursor: from } : this.#cutBefore(from.block, index, y, open, closing);
      const { page } = column.setting;
      if (
        page &&
        firstParagraphOf(row)?.look.format.pageBreakBefore &&
        !resumed &&
        !(page.isFirst && column.slices.length === 0)
      ) {
        return column.stop(cut(), "start");
      }
      const isKept =
        index <= this.#headers.length || row.continuesItem || firstParagraphOf(above)?.look.format.keepWithNext;
      const mayBreak = index === 0 ? mayBreakBefore : !isKept;

      const lead = resumed ? this.#lead(index, resumed.isSplit) : undefined;
      const edge = lead?.last ? edgeBetween(lead.last, row, true) : edgeBetween(above, row, resumed !== undefined);
      const below = next || run.after !== null ? edgeBetween(row, next, true) : [];
      carried = next?.carry ? this.#stack({ rows: next.carry.carried, before: row }) : NOTHING;
      const reserve = carried.height || thicknessOf(below);
      const layOutAt = (top: number): ReturnType<typeof layOutRow> =>
        layOutRow(
          {
            row,
            edges,
            edge,
            top,
            floor: column.floor - reserve,
            merges: open,
            cursors: from.table?.cells,
            isContinued: resumed?.isSplit ?? false,
            maySplit: !row.cantSplit && !row.isHeader && !row.carry && !row.continuesItem && !next?.carry,
            isForced: column.isForced,
          },
          layout,
        );
      let top = y + (lead?.height ?? 0);
      let laid = layOutAt(top);
      for (
        let clear = laid && this.#clearance(top, laid.bottom);
        clear !== undefined;
        clear = laid && this.#clearance(top, laid.bottom)
      ) {
        top = clear;
        laid = layOutAt(top);
      }
      if (!laid) return column.refuse({ mayBreakBefore: mayBreak, cut });

      const isClosed = laid.isSplit || !next;
      const items = isClosed ? [...laid.items, ...drawEdge(below, row, edges, laid.bottom)] : laid.items;
      const isTaken = column.add({
        bottom: laid.bottom + (isClosed ? thicknessOf(below) : reserve),
        next: laid.bottom + (isClosed ? thicknessOf(below) : 0),
        items: lead ? [groupAt(0, y, lead.items), ...items] : items,
        marks: lead ? [...moveMarks(lead.marks, 0, y), ...laid.marks] : laid.marks,
        mayBreakBefore: mayBreak,
        startsBlock: index === 0,
        cut,
      });
      if (!isTaken) return false;
      if (laid.isSplit)
        return column.stop(
          { cursor: { block: from.block, table: { row: index, isSplit: true, cells: laid.cursors } } },
          "overflow",
        );
      merges = laid.merges;
    }
    return true;
  }

  /** The height at which a row is clear of the floats that it now runs into, if there are any. */
  #clearance(top: number, bottom: number): number | undefined {
    const { exclusions, setting } = this.column;
    const [left = 0, right = 0] = [this.edges[0], this.edges.at(-1)];
    const inWay = exclusionsIn(exclusions, { x: left, y: top, width: right - left, height: bottom - top });
    if (inWay.length === 0) return undefined;
    const fitsBeside = gapsBetween(inWay, setting.x, setting.x + setting.width).some(
      ([start, end]) => end - start >= right - left,
    );
    if (fitsBeside) throw new NotUnderstood(say("tableBesideFloatObstacle"));
    return firstBottomOf(inWay);
  }

  #cutBefore(block: number, index: number, y: number, merges: ReadonlyMap<TableCell, CellArea>, carried: Extra): Cut {
    const [above, row] = [this.run.rows[index - 1], this.run.rows[index]];
    const part: RowPart = { items: [], marks: moveMarks(carried.marks, 0, y), cursors: new Map() };
    closeMerges(merges, y, part, this.layout);
    const edge = edgeBetween(above, row, true);
    part.items.push(
      ...(carried.height > 0 ? [groupAt(0, y, carried.items)] : above ? drawEdge(edge, above, this.edges, y) : []),
    );
    const closing = { items: part.items, marks: part.marks, height: carried.height || thicknessOf(edge) };
    return { cursor: { block, table: { row: index, isSplit: false, cells: part.cursors } }, closing };
  }

  /** What stands above the first row on a further page: the heading rows, and what was brought forward. */
  #lead(index: number, isSplit: boolean): Extra & { last: TableRow | undefined } {
    const { setting } = this.column;
    const brought = (isSplit ? undefined : this.run.rows[index]?.carry?.brought) ?? [];
    const stacked = (rows: readonly TableRow[]): Extra & { last: TableRow | undefined } => ({
      ...this.#stack({ rows, after: null }),
      last: rows.at(-1),
    });
    const whole = stacked(index >= this.#headers.length ? [...this.#headers, ...brought] : brought);
    return whole.height <= (setting.bottom - setting.top) * MOST_REPEATED ? whole : stacked(brought);
  }

  #stack(run: Run): Extra {
    if (run.rows.length === 0) return NOTHING;
    const column = new Column({
      ...this.column.setting,
      top: 0,
      bottom: Number.POSITIVE_INFINITY,
      wrapping: NO_WRAPPING,
      page: undefined,
    });
    new RowPlacer(column, run, this.edges, this.layout).place(START, true);
    return { items: [repeated(column.items)], marks: column.marks, height: column.y };
  }
}
