import { ImprimaturError } from "../contracts/errors.ts";
import type { Said } from "../contracts/said.ts";

/** A cell that is not empty. CSV has only `text`. */
export interface Cell {
  /** What a spreadsheet shows. */
  text: string;
  /** What it holds, where that is no text: the digits of a number, a truth, or a date as ISO text. */
  holds?: { number: string } | { truth: boolean } | { date: string } | undefined;
  /** Why it cannot be trusted. It continues "The cell …". */
  problem?: Said | undefined;
}

export interface SheetRow {
  number: number;
  cells: (Cell | undefined)[];
  isHidden?: boolean | undefined;
}

/** The rows that are not empty. */
export interface ListSheet {
  name: string;
  rows: SheetRow[];
  /** In text, a stray separator or line break moves values to other columns, so a row's length must be checked. */
  isText: boolean;
}

export const filledCells = ({ cells }: SheetRow): Cell[] => cells.filter((cell) => cell !== undefined);

/** A value as a message quotes it. */
export const quoted = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

export function unreadable(message: Said, nextStep: Said): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", message, nextStep);
}
