import { say } from "../../contracts/said.ts";
import {
  type Border,
  type CellFormat,
  carryRoleOf,
  cellsOf,
  child,
  children,
  readLength,
  remember,
  rowsOf,
  type TableFormat,
  wordValue,
  type XmlElement,
} from "../../docx/index.ts";
import type { Carry, CellLook, FlowBlock, FlowTable, Stroke, StructureTag, TableCell, TableRow } from "../content.ts";
import { largest } from "../geometry.ts";
import { readGround, readStroke } from "./paints.ts";
import { type Reading, type ReadingScope, tagOf } from "./reading.ts";
import { type MarkupSurvey, setOf } from "./survey.ts";
import { silentMarkup } from "./wrappers.ts";

const aroundRows = [...silentMarkup, "w:bookmarkStart", "w:sdt", "w:customXml"];
const tableMarkup = new Set([...aroundRows, "w:tblPr", "w:tblGrid", "w:tr"]);
const rowMarkup = new Set([...aroundRows, "w:tblPrEx", "w:trPr", "w:tc"]);
const gridMarkup = setOf("w:gridCol");
const alignments = setOf("left center right");
const verticalAlignments = setOf("top center bottom");
const turns = { lrTb: 0, tb: 0, tbRl: 90, rl: 90, btLr: -90, lr: -90 } as const;
/** Word's tables have at most 63 cells in a row, but rows that are divided differently make a finer grid. */
const MOST_COLUMNS = 1000;

export function readTable(element: XmlElement, scope: ReadingScope, reading: Reading): FlowTable {
  const { model, survey, rules } = reading;
  const format = model.formats.table(element);
  survey.children(element, tableMarkup);
  survey.children(child(element, "w:tblGrid"), gridMarkup);
  const rowElements = rowsOf(element);
  const alignment = (rowElements[0] && model.formats.row(rowElements[0]).alignment) ?? format.alignment;
  const rows = new RowReader(scope, reading, tagOf("Table", element, scope.parent), { ...format, alignment }).read(
    rowElements,
  );

  const stated = children(child(element, "w:tblGrid"), "w:gridCol").map(({ attributes }) =>
    readLength(attributes["w:w"]),
  );
  const columns = Math.max(
    stated.length,
    largest(rows, ({ cells }) => largest(cells, ({ start, span }) => start + span)),
  );
  if (columns > MOST_COLUMNS) survey.refuse(say("wideTableObstacle", { most: MOST_COLUMNS }));
  return {
    kind: "table",
    rows,
    grid: Array.from({ length: Math.min(columns, MOST_COLUMNS) }, (_, column) => stated[column] ?? 0),
    width: format.width,
    isFixed: format.isFixed,
    alignment: survey.oneOf(alignments, alignment, say("tableAlignmentSetting")),
    indent: format.indent ?? 0,
    // Before Word 2013, a stated indent is that of the text.
    positioned: rules.isModern || scope.isInCell ? "border" : format.indent === undefined ? "edge" : "text",
    styleId: wordValue(element, "w:tblPr", "w:tblStyle"),
  };
}

class RowReader {
  readonly #borders = new Map<TableFormat, TableRow["borders"]>();

  constructor(
    private readonly scope: ReadingScope,
    private readonly reading: Reading,
    private readonly tag: StructureTag,
    private readonly table: TableFormat,
  ) {}

  read(elements: readonly XmlElement[]): TableRow[] {
    const rows: TableRow[] = [];
    const { model, hasCarryStyles } = this.reading;
    const roles = hasCarryStyles ? elements.map((row) => carryRoleOf(model.styles, row)) : [];
    const lastCarry = roles.findLastIndex(Boolean);
    let carry: Carry | undefined;
    for (const [index, element] of elements.entries()) {
      const role = roles[index];
      if (role) {
        if (!carry || !roles[index - 1]) carry = { carried: [], brought: [] };
        carry[role].push(this.#readRow(element, undefined, true));
      } else {
        const row = this.#readRow(element, rows.at(-1), false);
        row.carry = roles[index - 1] ? carry : undefined;
        row.continuesItem = carry !== undefined && !row.carry && index < lastCarry;
        if (row.cells.length > 0) rows.push(row);
      }
    }
    return rows;
  }

  #readRow(element: XmlElement, above: TableRow | undefined, isCarry: boolean): TableRow {
    const { model, survey } = this.reading;
    const format = model.formats.row(element);
    const table = model.formats.tableAt(element);
    survey.children(element, rowMarkup);
    survey.format(format);
    if ((format.alignment ?? table.alignment) !== this.table.alignment || table.indent !== this.table.indent) {
      survey.refuse(say("unevenRowsObstacle"));
    }
    // Only the rows at a table's top are repeated.
    const isHeader = format.isHeader && (above?.isHeader ?? true) && !isCarry;
    const tag = tagOf("TR", element, this.tag);
    const cells = cellsOf(element).map(({ element: cell, start, span }): TableCell => {
      const cellFormat = model.formats.cell(cell);
      const look = remember(this.reading.cellLooks, cellFormat, () => lookOf(cell, cellFormat, table, survey));
      if (start < 0 || span < 1) survey.refuse(say("strayCellObstacle"));
      const upper =
        cellFormat.verticalMerge === "continue" ? above?.cells.find((each) => each.start === start) : undefined;
      if (upper?.span === span) {
        const mergedInto = upper.mergedInto ?? upper;
        upper.continues = true;
        mergedInto.tag.rowSpan = (mergedInto.tag.rowSpan ?? 1) + 1;
        return { look, start, span, blocks: [], mergedInto, continues: false, tag: mergedInto.tag };
      }
      const cellTag = tagOf(isHeader ? "TH" : "TD", cell, tag);
      if (span > 1) cellTag.columnSpan = span;
      const barsNotes =
        this.scope.barsNotes || isHeader || isCarry || cellFormat.verticalMerge !== undefined || look.turn !== 0;
      const scope = {
        ...this.scope,
        isInCell: true,
        barsNotes,
        parent: cellTag,
        ground: look.shading ?? this.scope.ground,
      };
      const blocks = withoutIdleMark(this.reading.blocks(cell, scope), cellFormat);
      return { look, start, span, blocks, mergedInto: undefined, continues: false, tag: cellTag };
    });
    return {
      cells,
      height: format.heightRule === "auto" ? 0 : format.height,
      isExact: format.heightRule === "exact" && format.height > 0,
      isHeader,
      cantSplit: format.cantSplit,
      borders: remember(this.#borders, table, () => bordersOf(table, survey)),
      carry: undefined,
      continuesItem: false,
    };
  }
}

function bordersOf(table: TableFormat, survey: MarkupSurvey): TableRow["borders"] {
  survey.format(table);
  if (table.cellSpacing !== 0) survey.refuse(say("cellSpacingObstacle"));
  return {
    top: readStroke(table.borderTop, survey),
    right: readStroke(table.borderRight, survey),
    bottom: readStroke(table.borderBottom, survey),
    left: readStroke(table.borderLeft, survey),
    betweenRows: readStroke(table.borderBetweenRows, survey),
    betweenColumns: readStroke(table.borderBetweenColumns, survey),
  };
}

function lookOf(cell: XmlElement, format: CellFormat, table: TableFormat, survey: MarkupSurvey): CellLook {
  survey.format(format);
  const diagonals = ["w:tl2br", "w:tr2bl"].map((name) => wordValue(cell, "w:tcPr", "w:tcBorders", name) ?? "nil");
  if (diagonals.some((style) => style !== "nil" && style !== "none")) survey.refuse(say("diagonalObstacle"));
  const stated = (border: Border | undefined): Stroke | null | undefined =>
    border && (readStroke(border, survey) ?? null);
  return {
    width: format.width,
    padding: {
      top: format.paddingTop,
      right: format.paddingRight,
      bottom: format.paddingBottom,
      left: format.paddingLeft,
    },
    shading: readGround(format.shading ?? table.shading, survey),
    borders: {
      top: stated(format.borderTop),
      right: stated(format.borderRight),
      bottom: stated(format.borderBottom),
      left: stated(format.borderLeft),
    },
    verticalAlignment: survey.oneOf(verticalAlignments, format.verticalAlignment, say("cellAlignmentSetting")),
    turn: survey.lookUp(turns, format.textDirection, say("directionSetting")) ?? 0,
    noWrap: format.noWrap,
  };
}

/** A cell must end with a paragraph. Word gives an empty one no room after a table, or if the cell hides its mark. */
function withoutIdleMark(blocks: FlowBlock[], { hidesMark }: CellFormat): FlowBlock[] {
  const last = blocks.at(-1);
  const isIdle =
    last?.kind === "paragraph" && last.pieces.length === 0 && (hidesMark || blocks.at(-2)?.kind === "table");
  return isIdle ? blocks.slice(0, -1) : blocks;
}
