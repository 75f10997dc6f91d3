import { WordedError } from "../../contracts/said.ts";
import type { WordField } from "../model/fields.ts";
import { ancestor, type XmlElement } from "../xml.ts";

/**
 * A fill puts these around each value in a field's code, so that a value stays one argument whatever spaces and
 * quotation marks it has. No value can hold them, and none is left in a finished file.
 */
export const VALUE_START = "\ufdd0";
export const VALUE_END = "\ufdd1";
const INNER_FIELD = "\ufdd2";
const OBJECT = "\ufffc";

/** One element of a field's code, or a field within it, with its place in the code's text. */
export interface CodePiece {
  element: XmlElement;
  field: WordField | undefined;
  start: number;
  end: number;
}

/** A word, operator, switch or quoted text. The range leaves its quotation marks out. */
export interface CodeToken {
  start: number;
  end: number;
  isQuoted: boolean;
}

const VALUE = `${VALUE_START}[^${VALUE_END}]*${VALUE_END}`;
const TOKEN = new RegExp(
  `["“”„]((?:${VALUE}|\\\\.|[^"“”])*)["“”]?|<>|<=|>=|[<>=]|\\\\\\S|(?:${VALUE}|[^\\s"“”„<>=\\\\])+`,
  "gsu",
);
const ESCAPE_OR_VALUE = new RegExp(`${VALUE}|\\\\(["\\\\])`, "g");

/** A field's code, split into tokens (ECMA-376-1, 17.16.1). */
export class FieldCode {
  readonly pieces: CodePiece[] = [];
  readonly tokens: CodeToken[];
  /** An inner field counts as one character. */
  readonly text: string;

  constructor(field: WordField) {
    const own = field.code.filter(({ name }) => name !== "w:fldChar").map((element) => ({ element, field: undefined }));
    const inner = field.arguments.map((each) => ({ element: each.element, field: each }));
    let text = field.element.name === "w:fldSimple" ? field.instruction : "";
    let paragraph = ancestor(field.element, "w:p");
    for (const piece of [...own, ...inner].sort((a, b) => a.element.start - b.element.start)) {
      if (ancestor(piece.element, "w:p") !== paragraph) text += "\n";
      paragraph = ancestor(piece.element, "w:p");
      const start = text.length;
      text += piece.field ? INNER_FIELD : textOfCode(piece.element);
      this.pieces.push({ ...piece, start, end: text.length });
    }
    this.text = text;
    this.tokens = Array.from(text.matchAll(TOKEN), ({ 0: whole, 1: quoted, index }) =>
      quoted === undefined
        ? { start: index, end: index + whole.length, isQuoted: false }
        : { start: index + 1, end: index + 1 + quoted.length, isQuoted: true },
    );
  }

  /** The tokens after the keyword and before the first switch. */
  get operands(): CodeToken[] {
    const firstSwitch = this.tokens.findIndex((token) => this.isSwitch(token));
    return this.tokens.slice(1, firstSwitch < 0 ? undefined : firstSwitch);
  }

  /** Each switch's letter, with the text that follows it. */
  get switches(): [letter: string, argument: string][] {
    return this.tokens.flatMap((token, index): [string, string][] => {
      if (!this.isSwitch(token)) return [];
      const next = this.tokens[index + 1];
      return [[this.text.charAt(token.start + 1).toLowerCase(), next && !this.isSwitch(next) ? this.read(next) : ""]];
    });
  }

  /** What a range says, with `shownBy` giving the text of each inner field and `written` that of each value. */
  read(
    { start, end }: Pick<CodeToken, "start" | "end">,
    shownBy: (field: WordField) => string = storedResult,
    written?: (value: string) => string,
  ): string {
    const inner = this.pieces.filter((piece) => piece.field && piece.start >= start && piece.end <= end);
    return unescapeCode(this.text.slice(start, end), written).replaceAll(INNER_FIELD, () => {
      const field = inner.shift()?.field;
      return field ? shownBy(field) : "";
    });
  }

  private isSwitch({ start, isQuoted }: CodeToken): boolean {
    return !isQuoted && this.text[start] === "\\";
  }
}

function textOfCode({ name, text }: XmlElement): string {
  if (name === "w:instrText" || name === "w:t") return text;
  return name === "w:lastRenderedPageBreak" || name === "w:delInstrText" ? "" : OBJECT;
}

export function unescapeCode(code: string, written = (value: string): string => value): string {
  return code.replace(ESCAPE_OR_VALUE, (whole, escaped) => escaped ?? written(whole.slice(1, -1)));
}

export function storedResult({ result }: WordField): string {
  return result.map(({ name, text }) => (name === "w:t" || name === "w:instrText" ? text : "")).join("");
}

/** A value as part of a link's address, after `before`. Only at the start can it be an address itself. */
export function valueInAddress(before: string, value: string): string {
  if (before === "") return value.trim();
  const encoded = encodeURIComponent(value).replaceAll("%40", "@");
  return /^(mailto|tel):[^?]*$/i.test(before) ? encoded.replaceAll("%2B", "+") : encoded;
}

/** Gives a function that writes the values in a field's code as Word reads them. It takes the code piece by piece. */
export function valueWriter(isAddress: boolean): (code: string) => string {
  /** What has been read since a quotation mark was opened. */
  let quoted: string | undefined;
  return (code) =>
    code.replace(new RegExp(`${VALUE}|\\\\.|.`, "gs"), (item) => {
      if (!item.startsWith(VALUE_START)) {
        if (/^["“”„]$/.test(item)) quoted = quoted === undefined ? "" : undefined;
        else if (quoted !== undefined) quoted += item;
        return item;
      }
      const value = isAddress ? valueInAddress(quoted ?? "", item.slice(1, -1)) : item.slice(1, -1);
      const escaped = value.replace(/["\\]/g, "\\$&").replace(/\s/g, " ");
      if (quoted === undefined) return /^[\p{L}\w.:/]+$/u.test(value) ? value : `"${escaped}"`;
      quoted += escaped;
      return escaped;
    });
}

/** Why a field has no certain result. The message continues "The field …". */
export class Unevaluable extends WordedError {}
