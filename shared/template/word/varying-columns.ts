import { templateLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import {
  cellsOf,
  child,
  columnWidthsOf,
  type GridCell,
  rowsOf,
  skippedColumns,
  twips,
  writeChildren,
  type XmlElement,
  type XmlPart,
} from "../../docx/index.ts";
import type { Scope } from "../interpreter/scope.ts";
import type { Expression } from "../language/expression.ts";
import { brokenTag, pastLimit, type Tag } from "../language/tag.ts";
import { isRecord } from "../values/value.ts";
import type { ColumnTag } from "./column-tags.ts";
import { copyableProperties, endTag } from "./markup.ts";
import type { StepBuilder } from "./step-builder.ts";
import type { WordProgram } from "./steps.ts";

/** What a table needs from the compiler of its part. */
export interface TableHost {
  part: XmlPart;
  out: StepBuilder;
  program(repeated: boolean, add: () => void): WordProgram;
  open(element: XmlElement): void;
  content(element: XmlElement): void;
}

/** A column tag, and the variable that holds its value while the table is written. No tag can spell that name. */
interface Rule extends ColumnTag {
  variable: string;
}

const valueOfRule = ({ variable }: Rule): Expression => ({ kind: "variable", name: variable });
const total = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0);

function roundsOf(value: unknown): number {
  return Array.isArray(value) ? value.length : Number(value === true || isRecord(value));
}

function joined(operator: "&&" | "||", [first, ...rest]: Expression[]): Expression | undefined {
  return first && rest.reduce((left, right) => ({ kind: "binary", operator, left, right }), first);
}

/**
 * A table whose columns repeat or come and go. Each tag is worked out once, before the table, and every row then repeats
 * or leaves out its cells by that value. The table keeps its width, and the columns keep their proportions.
 */
export class VaryingColumns {
  /** The elements that this compiles in its own way. */
  readonly elements = new Map<XmlElement, (compilePlainly: () => void) => void>();
  private readonly rules: Rule[] = [];
  private readonly widths: number[];
  private readonly markers: Set<number>;

  constructor(
    table: XmlElement,
    private readonly tags: ColumnTag[],
    private readonly host: TableHost,
  ) {
    this.widths = columnWidthsOf(table).map((width) => twips(width, "pt"));
    this.markers = new Set(tags.flatMap(({ markers }) => markers));
    for (const tag of tags.toSorted((a, b) => Number(a.isInRepeat) - Number(b.isInRepeat))) this.addRule(tag, table);
    this.elements.set(table, (compilePlainly) => this.table(compilePlainly));
    const grid = child(table, "w:tblGrid");
    if (grid) this.elements.set(grid, () => host.out.step({ op: "computed", xml: (scope) => this.grid(scope) }));
    for (const row of rowsOf(table)) this.addRow(row);
  }

  private addRule(tag: ColumnTag, table: XmlElement): void {
    const other = this.rules.find(({ start, end }) => start < tag.end && tag.start < end);
    if (other?.repeats && tag.repeats && other.start === tag.start && other.end === tag.end) return;
    if (other && (other.repeats || tag.repeats))
      throw brokenTag(tag.tag, say("sharesColumn", { other: other.tag.text }), say("filterColumns"));
    if (tag.isInRepeat) {
      const nextStep = say("repeatInHeading");
      throw brokenTag(tag.tag, say("raggedColumns"), nextStep);
    }
    this.rules.push({ ...tag, variable: `column ${table.start} ${this.rules.length}` });
  }

  private addRow(row: XmlElement): void {
    const cells = cellsOf(row);
    const skipsAfter = this.widths.length - skippedColumns(row, "w:gridAfter");
    for (const { tag, start, end, markers } of this.rules) {
      if (Math.min(start, ...markers) < (cells[0]?.start ?? 0) || Math.max(end - 1, ...markers) >= skipsAfter)
        throw brokenTag(tag, say("columnLacking"), say("cellInEveryRow"));
    }
    for (const cell of cells) {
      const properties = child(cell.element, "w:tcPr");
      if (properties) this.elements.set(properties, () => {});
      const rule = this.repeatOf(cell);
      if (!rule) this.elements.set(cell.element, () => this.singleCell(cell));
      else if (cell.start > rule.start) this.elements.set(cell.element, () => {});
      else {
        const together = cells.filter((each) => this.repeatOf(each) === rule);
        this.elements.set(cell.element, () => this.repeatedCells(together, rule, row));
      }
    }
  }

  /** The repeat that copies a cell. One that reaches beyond the repeated columns grows with them instead. */
  private repeatOf({ start, span }: GridCell): Rule | undefined {
    const end = start + span;
    const met = this.rules.filter((rule) => rule.repeats && rule.start < end && start < rule.end);
    const around = met.find((rule) => rule.start <= start && end <= rule.end);
    const cut = around ? undefined : met.find((rule) => start > rule.start || end < rule.end);
    if (cut) throw brokenTag(cut.tag, say("cutsMergedCell"), say("mergeAllOrNone"));
    return around;
  }

  private table(compilePlainly: () => void): void {
    for (const { tag, variable, repeats, expression } of this.rules) {
      const test: Expression = { kind: "not", operand: { kind: "not", operand: expression } };
      this.host.out.node({ kind: "assign", tag, name: variable, expression: repeats ? expression : test });
    }
    // Without a single column, the repeats must still be run, so that an absent list is a fault.
    for (const rule of this.rules.filter(({ repeats }) => repeats))
      this.host.out.node({ kind: "repeat", tag: rule.tag, expression: rule.expression, body: [] });
    this.ifAnyShown([...this.widths.keys()], compilePlainly);
  }

  private singleCell(cell: GridCell): void {
    const columns = [...this.widths.keys()].slice(cell.start, cell.start + cell.span);
    this.ifAnyShown(columns, () => this.cell(cell, false));
  }

  private ifAnyShown(columns: number[], compile: () => void): void {
    const tests = columns.filter((column) => !this.markers.has(column)).map((column) => this.testOf(column));
    const [first] = this.rules;
    const expression = tests.every((test) => test !== undefined) && joined("||", tests);
    if (expression === false) compile();
    else if (expression && first) {
      const body = this.host.program(true, compile);
      this.host.out.node({ kind: "condition", branches: [{ tag: first.tag, expression, body }] });
    }
  }

  /** Undefined for a column that is always there. */
  private testOf(column: number): Expression | undefined {
    const tests = this.rulesAt(column).map((rule): Expression => {
      const value = valueOfRule(rule);
      return rule.repeats ? { kind: "not", operand: { kind: "call", name: "isBlank", args: [value] } } : value;
    });
    return joined("&&", tests);
  }

  private rulesAt(column: number): Rule[] {
    return this.rules.filter(({ start, end }) => start <= column && column < end);
  }

  /** A row may have a list of its own for these columns, which must be as long as the table's. */
  private repeatedCells(cells: GridCell[], rule: Rule, row: XmlElement): void {
    const own = this.tags.find((tag) => tag.row === row && tag.start === rule.start && tag.tag !== rule.tag);
    const list = own ? { ...own, variable: `${rule.variable} in a row` } : rule;
    const { tag, variable, expression } = list;
    if (own) {
      this.host.out.node({ kind: "assign", tag, name: variable, expression });
      this.host.out.step({ op: "computed", xml: (scope) => evenOut(variable, rule, tag, scope) });
    }
    const body = this.host.program(true, () => {
      for (const cell of cells) this.cell(cell, true);
    });
    this.host.out.node({ kind: "repeat", tag, expression: valueOfRule(list), body });
  }

  private cell({ element, start, span }: GridCell, isRepeated: boolean): void {
    const properties = copyableProperties(this.host.part, child(element, "w:tcPr"));
    const xml = (scope: Scope): string => {
      const { counts, widths } = this.measure(scope);
      const covered = counts.slice(start, start + span).map((count) => (isRepeated ? 1 : count));
      const width = total(covered.map((count, index) => count * (widths[start + index] ?? 0)));
      const sized = new Map(properties).set("w:tcW", `<w:tcW w:w="${width}" w:type="dxa"/>`);
      sized.set("w:gridSpan", total(covered) > 1 ? `<w:gridSpan w:val="${total(covered)}"/>` : "");
      return writeChildren("w:tcPr", sized);
    };
    this.host.open(element);
    this.host.out.step({ op: "computed", xml });
    this.host.content(element);
    this.host.out.visible(endTag(element));
  }

  /** How often each column of the template appears, and how wide it then is. */
  private measure({ fill }: Scope): { counts: number[]; widths: number[] } {
    fill.spend(this.widths.length * (this.rules.length + 1), this.rules[0]?.tag);
    const counts = this.widths.map((_, column) =>
      this.rulesAt(column).reduce(
        (count, { variable }) => count * roundsOf(fill.variables.get(variable)),
        Number(!this.markers.has(column)),
      ),
    );
    if (total(counts) > Math.max(templateLimits.columns, counts.length))
      throw pastLimit(this.rules[0]?.tag, templateLimits.columns, say("tableColumns"));
    const scale = total(this.widths) / total(this.widths.map((width, column) => width * (counts[column] ?? 0)));
    return { counts, widths: this.widths.map((width) => Math.round(width * scale)) };
  }

  private grid(scope: Scope): string {
    const { counts, widths } = this.measure(scope);
    const columns = counts.map((count, column) => {
      const rule = this.rulesAt(column).find(({ repeats }) => repeats);
      const together = rule ? widths.slice(rule.start, column === rule.start ? rule.end : 0) : [widths[column]];
      return together
        .map((width) => `<w:gridCol w:w="${width}"/>`)
        .join("")
        .repeat(count);
    });
    return `<w:tblGrid>${columns.join("")}</w:tblGrid>`;
  }
}

/** Cuts or pads a row's own list to the table's columns, with a fault, since its values may then be in the wrong ones. */
function evenOut(variable: string, rule: Rule, tag: Tag, { fill }: Scope): string {
  const value = fill.variables.get(variable);
  const [own, wanted] = [roundsOf(value), roundsOf(fill.variables.get(rule.variable))];
  if (own === wanted) return "";
  const field = fill.origins.get(variable);
  fill.warnForTag("NOT_A_LIST", tag, () => ({
    problem: say("itemsForColumns", { number: own, columns: wanted }),
    field,
  }));
  fill.variables.set(
    variable,
    Array.from({ length: wanted }, (_, index) => (Array.isArray(value) ? (value[index] ?? null) : null)),
  );
  return "";
}
