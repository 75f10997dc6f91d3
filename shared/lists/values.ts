import { Decimal } from "decimal.js";
import { LosslessNumber } from "lossless-json";
import type { ListField } from "../contracts/lists.ts";
import { say } from "../contracts/said.ts";
import { readWrittenNumber } from "../contracts/written-numbers.ts";
import {
  ambiguous,
  bareNumber,
  conventionsOf,
  type DateOrder,
  type DecimalMark,
  dateOrderOf,
  decimalMarkOf,
  hasTwoReadings,
  SLASHED_DATE,
} from "./conventions.ts";
import type { HeaderColumn } from "./header.ts";
import type { Cell, SheetRow } from "./sheet.ts";

export type Value = string | boolean | LosslessNumber | null;
type ReadCell = (cell: Cell, row: number) => Value;

const YES = /^(?:true|yes|y|wahr|ja|j|vrai|oui|x|1)$/i;
const NO = /^(?:false|no|n|falsch|nein|faux|non|0)$/i;
const DOTTED_DATE = /^(\d\d?)\.(\d\d?)\.(\d{4})(?: 00:00(?::00)?)?$/;
const truthOf = ({ text, holds }: Cell): boolean | undefined =>
  holds && "truth" in holds ? holds.truth : YES.test(text) || (NO.test(text) ? false : undefined);

function textsIn(rows: readonly SheetRow[], columns: readonly HeaderColumn[]): string[] {
  return columns.flatMap(({ index }) =>
    rows.flatMap(({ cells }) => (cells[index] && !cells[index].holds ? cells[index].text : [])),
  );
}

/** A column speaks for itself. Where it is silent the locale does, and then the list's other columns of its kind. */
function settle<Habit>(
  own: Habit | "mixed" | undefined,
  stated: Habit | undefined,
  others: () => typeof own,
): Habit | undefined {
  const habit = own ?? stated ?? others();
  return habit === "mixed" ? stated : habit;
}

function numberReader({ header }: HeaderColumn, field: ListField, mark: DecimalMark | undefined): ReadCell {
  const isPrinted = field.isPrinted && !field.isInvoiceTerm;
  return ({ text, holds }, row) => {
    if (holds && "number" in holds) {
      // A cell that shows 19 % holds 0.19.
      if (field.kind === "percent" && text.includes("%"))
        return new LosslessNumber(new Decimal(holds.number).times(100).toFixed());
      const shown = readWrittenNumber(text).digits;
      // What is printed keeps its look, if a calculation reads the same number from it.
      return isPrinted && Number(shown) === Number(holds.number) ? text : new LosslessNumber(holds.number);
    }
    const bare = bareNumber(field.kind === "percent" ? withoutPercent(text) : text);
    if (/^-?\d(?:\.\d+)?e[+-]?\d\d?$/i.test(bare)) return new LosslessNumber(new Decimal(bare).toFixed());
    if (!mark && hasTwoReadings(bare)) {
      throw ambiguous(
        row,
        header,
        text,
        say("either", { one: bare.replace(/[.,]/, ""), other: bare.replace(",", ".") }),
      );
    }
    const digits = readWrittenNumber(bare, mark).digits ?? (hasTwoReadings(bare) ? withoutGroups(bare) : undefined);
    if (digits === undefined) return text;
    // Left as it is, a sum of money with its currency is a fault, which is better than a letter that drops the sign.
    const isKept = isPrinted && (/\p{Sc}|\p{L}/u.test(text) || readWrittenNumber(text).digits === digits);
    return isKept ? text : new LosslessNumber(digits);
  };
}

const withoutPercent = (text: string): string => text.replace(/\s*%$/, "");

const withoutGroups = (text: string): string | undefined => readWrittenNumber(text.replace(/[.,]/, "")).digits;

function dateReader({ header }: HeaderColumn, field: ListField, order: DateOrder | undefined): ReadCell {
  const { hasPattern, isInvoiceTerm } = field;
  return ({ text, holds }, row) => {
    if (holds) return "date" in holds ? holds.date : "number" in holds ? holds.number : text;
    const dotted = isInvoiceTerm && DOTTED_DATE.exec(text);
    if (dotted) return `${dotted[3]}-${dotted[2]?.padStart(2, "0")}-${dotted[1]?.padStart(2, "0")}`;
    const [, first, , second = "", year, hour, minute, seconds = "", half] = SLASHED_DATE.exec(text) ?? [];
    if (!first || hasPattern) return text;
    if (!order && Number(first) !== Number(second) && Math.max(Number(first), Number(second)) <= 12) {
      throw ambiguous(row, header, text, say("dayOrMonthFirst"));
    }
    const isDayFirst = order ? order === "dayFirst" : Number(first) > 12;
    const [day, month] = (isDayFirst ? [first, second] : [second, first]).map((part) => part.padStart(2, "0"));
    const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "P" ? 12 : 0) : Number(hour);
    return `${year}-${month}-${day}${hour ? `T${String(hours).padStart(2, "0")}:${minute}${seconds}` : ""}`;
  };
}

/** For a column that only a mapping or a rule may read. Neither knows that this list's 1.234 is a thousand and more. */
function unknownReader(mark: DecimalMark | undefined): ReadCell {
  return ({ text, holds }) => {
    if (!holds) return mark === "," && /^-?[1-9]\d{0,2}\.\d{3}$/.test(text) ? text.replace(".", "") : text;
    if ("number" in holds) return /^0\d/.test(text) ? text : new LosslessNumber(holds.number);
    return "date" in holds ? holds.date : holds.truth;
  };
}

/** Gives the value of a column in a row, in the form in which the template uses it. */
export function columnReader(
  column: HeaderColumn,
  field: ListField | undefined,
  {
    rows,
    columns,
    locale,
  }: { rows: readonly SheetRow[]; columns: readonly HeaderColumn[]; locale: string | undefined },
): (row: SheetRow) => Value {
  const stated = locale === undefined ? undefined : conventionsOf(locale);
  const own = (): string[] => textsIn(rows, [column]);
  const alike = (): string[] =>
    textsIn(
      rows,
      columns.filter(({ target }) => target?.field?.kind === field?.kind),
    );
  const reader =
    (empty: Value, read: ReadCell) =>
    ({ cells, number }: SheetRow): Value => {
      const cell = cells[column.index];
      return cell ? read(cell, number) : empty;
    };

  switch (field?.kind) {
    case undefined:
    case "any":
      return reader("", unknownReader(settle(decimalMarkOf(own()), stated?.mark, () => undefined)));
    case "number": {
      const mark = settle(decimalMarkOf(own()), stated?.mark, () => decimalMarkOf(alike()));
      return reader(null, numberReader(column, field, mark));
    }
    case "percent": {
      const mark = settle(decimalMarkOf(own().map(withoutPercent)), stated?.mark, () => undefined);
      return reader(null, numberReader(column, field, mark));
    }
    case "date": {
      const order = settle(dateOrderOf(own()), stated?.order, () => dateOrderOf(alike()));
      return reader(null, dateReader(column, field, order));
    }
    case "boolean":
      return reader(false, (cell) => truthOf(cell) ?? cell.text);
    case "switch": {
      const cells = rows.flatMap((row) => row.cells[column.index] ?? []);
      const isYesOrNo = !field.isPrinted && cells.every((cell) => truthOf(cell) !== undefined);
      return reader("", (cell) => (isYesOrNo ? (truthOf(cell) ?? cell.text) : cell.text));
    }
    case "text":
      return reader("", ({ text }) => text);
  }
}
