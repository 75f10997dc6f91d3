import { isDeepStrictEqual } from "node:util";
import { say } from "../../contracts/said.ts";
import type { FlowBlock, FlowTable, TableRow } from "../content.ts";
import { edgesOf, statedWidths } from "../tables/column-widths.ts";
import { overhangOf } from "../tables/table-borders.ts";
import type { MarkupSurvey } from "./survey.ts";

/** To Word, tables of one style with nothing between them are one table. */
export function joinTables(blocks: readonly FlowBlock[], survey: MarkupSurvey): FlowBlock[] {
  const runs: (FlowBlock | FlowTable[])[] = [];
  for (const block of blocks) {
    const last = runs.at(-1);
    if (block.kind !== "table") runs.push(block);
    else if (Array.isArray(last) && last[0]?.styleId === block.styleId) last.push(block);
    else runs.push([block]);
  }
  return runs.flatMap((run): FlowBlock[] => (Array.isArray(run) ? join(run, survey) : [run]));
}

function join(tables: FlowTable[], survey: MarkupSurvey): FlowTable[] {
  const [first, ...others] = tables;
  if (!first || others.length === 0) return tables;
  for (const { rows } of others) for (const row of rows) row.isHeader = false;
  const rows = tables.flatMap((table) => table.rows);
  const shapeOf = ({ rows: _, ...shape }: FlowTable): object => shape;
  if (others.every((table) => isDeepStrictEqual(shapeOf(table), shapeOf(first)))) return [{ ...first, rows }];
  if (!tables.every(hasFixedEdges)) return survey.refuse(say("joinedTablesObstacle")) ?? tables;

  // Each row keeps its own edges on a grid that has them all, and the whole takes the first table's width.
  const edgeLists = tables.map((table) =>
    edgesOf(statedWidths(table, 0), table.indent - overhangOf(table, "left")).map((edge) => Math.round(edge * 20) / 20),
  );
  const edges = [...new Set(edgeLists.flat())].sort((a, b) => a - b);
  for (const [index, table] of tables.entries()) {
    const columns = (edgeLists[index] ?? []).map((edge) => edges.indexOf(edge));
    for (const row of table.rows) moveToGrid(row, columns);
  }
  return [{ ...first, rows, grid: edges.slice(1).map((edge, column) => edge - (edges[column] ?? 0)) }];
}

function hasFixedEdges({ isFixed, alignment, width, rows }: FlowTable): boolean {
  const isPlain = ({ cells, carry }: TableRow): boolean =>
    !carry && cells.every(({ look }) => look.width.kind !== "share");
  return isFixed && alignment === "left" && width.kind !== "share" && rows.every(isPlain);
}

function moveToGrid({ cells }: TableRow, columns: readonly number[]): void {
  for (const cell of cells) {
    const [start = 0, end = start] = [columns[cell.start], columns[cell.start + cell.span]];
    cell.start = start;
    cell.span = end - start;
    cell.look = { ...cell.look, width: { kind: "auto" } };
  }
}
