import { say, sentences } from "../../contracts/said.ts";
import { readBarcodeTag } from "./barcode-tags.ts";
import { type Expression, fieldNamed, loosePath } from "./expression.ts";
import { call, parseDirectives, parseExpression } from "./parse-expression.ts";
import { brokenTag, type Insertion, type Instruction, type Tag } from "./tag.ts";
import { NAME_CHARACTER } from "./tokens.ts";

const PREFIXED = /^(r[src]_|c[src]_|es_|er_|else_|link_|[a-zA-Z]+\s*:)(.*)$/s;
const DIRECTIVES = /^(\{.*?\}|[^:{(]+)(\s*:.*)$/s;
const ASSIGNMENT = new RegExp(`^(?:\\$|var_)(${NAME_CHARACTER}+)\\s*=(?!=)(.*)$`, "su");
const RENDERED = /^(.+?)\{\s*renderer\s*=\s*(\w+)\s*(?:\((.*)\))?\s*\}$/s;
const BREAK = /^(page|column)Break(NotLast)?$/;
/** Outside braces a hyphen or a space is part of a name. */
const LOOSE_PATH = /^(?:\$\w+\.)?[\p{L}_][\p{L}\p{M}\p{N}_. -]*$/u;

const RENDERERS = new Map([
  ["date", "dateFormat"],
  ["number", "numFormat"],
  ["boolean", "booleanFormat"],
]);

/** Reads what stands between `<<` and `>>`. */
export function parseAngleTag(content: string, tag: Tag): Instruction {
  if (/^(\/\*.*\*\/|##.*##)$/s.test(content)) return { kind: "comment" };
  // Rows are never shaded alternately, so there is nothing to switch off.
  if (content === "noTableRowAlternate") return { kind: "nothing" };
  if (content === "else") return { kind: "else", expression: undefined };

  const [, prefix, rest] = PREFIXED.exec(content) ?? [];
  if (prefix && rest !== undefined) return parsePrefixed(prefix.replace(/\s*[_:]$/, ""), rest.trim(), tag);

  const [, name, value] = ASSIGNMENT.exec(content) ?? [];
  if (name && value !== undefined) return { kind: "assign", name, expression: parseOperand(value.trim(), tag) };

  const [, unit, exceptLast] = BREAK.exec(content) ?? [];
  if (unit === "page" || unit === "column") return insert({ type: "break", of: unit, exceptLast: Boolean(exceptLast) });

  if (/^\w+\s*=(?!=)/.test(content)) {
    const nextStep = sentences(say("setVariable"), say("printComparison"));
    throw brokenTag(tag, say("assignsToNoVariable"), nextStep);
  }
  return { kind: "value", expression: parseValue(content, tag), optional: false };
}

function parsePrefixed(prefix: string, rest: string, tag: Tag): Instruction {
  switch (prefix) {
    case "rs":
    case "cs":
    case "rr":
    case "cr":
      return {
        kind: "start",
        block: prefix.startsWith("r") ? "repeat" : "condition",
        expression: prefix.startsWith("r") ? parseList(rest, tag) : parseOperand(rest, tag),
        name: rest,
        unit: prefix.endsWith("r") ? "markedRows" : undefined,
      };
    case "cc":
      return { kind: "column", repeats: false, expression: parseOperand(rest, tag) };
    case "rc":
      return { kind: "column", repeats: true, expression: parseList(rest, tag) };
    case "barcode":
    case "qrcode":
      return parseBarcode(prefix, rest, tag);
    case "es":
    case "er":
      return { kind: "end", name: rest, markedRows: prefix === "er" };
    case "else":
      return { kind: "else", expression: rest ? parseOperand(rest, tag) : undefined };
    case "op":
      return { kind: "value", expression: parseValue(rest, tag), optional: true };
    case "link":
    case "html":
      return insert({ type: prefix, expression: parseOperand(rest, tag) });
    case "refLookup":
      return insert({ type: "componentLookup", expression: parseOperand(rest, tag) });
    case "image":
    case "qr":
    case "chart":
      return insert({ type: prefix, identifier: parseIdentifier(rest, tag) });
    case "ref":
      return insert({ type: "component", identifier: parseIdentifier(rest, tag) });
    default:
      if (prefix === "list" && (rest === "continue" || rest === "reset"))
        return insert({ type: "list", counting: rest });
      throw brokenTag(
        tag,
        say("foreignTag", { what: prefix === "list" ? `list:${rest}` : say("unknownPrefix", { prefix }) }),
        say("usePrefixes"),
      );
  }
}

function parseList(source: string, tag: Tag): Expression {
  const [, list, directives] = DIRECTIVES.exec(source) ?? [];
  if (!list || !directives) return parseOperand(source, tag);
  return parseDirectives(parseOperand(list.trim(), tag), directives, tag);
}

export function parseBarcode(prefix: string, source: string, tag: Tag): Instruction {
  const { name, settings } = readBarcodeTag(prefix, source, tag);
  return insert({ type: "barcode", expression: parseOperand(name, tag), settings });
}

function insert(insertion: Insertion): Instruction {
  return { kind: "insert", insertion };
}

function parseIdentifier(source: string, tag: Tag): string {
  if (!source) throw brokenTag(tag, say("insertsNothing"), say("writeIdentifier"));
  return source;
}

function parseValue(source: string, tag: Tag): Expression {
  const [, operand, renderer = "", args = ""] = RENDERED.exec(source) ?? [];
  if (!operand) return parseOperand(source, tag);
  const name = RENDERERS.get(renderer);
  if (!name) throw brokenTag(tag, say("unknownRenderer", { name: renderer }), say("useRenderers"));
  const parsed = parseExpression(`${name}(null${args.trim() && `, ${args}`})`, tag);
  return call(name, [parseOperand(operand.trim(), tag), ...(parsed.kind === "call" ? parsed.args.slice(1) : [])], tag);
}

/** A path, a constant, or an expression in braces. */
export function parseOperand(source: string, tag: Tag): Expression {
  if (source.startsWith("{")) {
    if (!source.endsWith("}")) throw brokenTag(tag, say("expressionOpen"));
    return parseExpression(source.slice(1, -1), tag);
  }
  if (!LOOSE_PATH.test(source) || !/[ -]/.test(source)) return parseExpression(source, tag);
  return loosePath(source, (name) =>
    name.startsWith("$") ? { kind: "variable", name: name.slice(1) } : fieldNamed(name),
  );
}
