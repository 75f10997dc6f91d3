import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { parseBarcode } from "./angle-tags.ts";
import { type Expression, loosePath } from "./expression.ts";
import { parseExpression } from "./parse-expression.ts";
import { brokenTag, type Instruction, type Tag } from "./tag.ts";

const FORCED_UNIT = /^-(\S+)\s+(.+)$/s;
const UNITS = ["p", "tr", "tbl"] as const;
/** Without these signs of an expression, a tag that is none names a field: `{first name}`, `{Price (€)}`. */
const EXPRESSION_SIGNS = /[+*<>=&|[\]"“”„]|\S\(|^[(!]|\s[-/%]$|\.$/;

/** Reads what stands between `{` and `}`. */
export function parseBraceTag(content: string, tag: Tag): Instruction {
  const rest = content.slice(1).trim();
  switch (content[0]) {
    case "#":
      return { kind: "start", block: "section", expression: parseName(rest, tag), name: rest };
    case "^":
      return { kind: "start", block: "inverse", expression: parseName(rest, tag), name: rest };
    case "/":
      return { kind: "end", name: rest, markedRows: false };
    case "%":
      return { kind: "insert", insertion: { type: "picture", expression: parseName(rest.replace(/^%/, ""), tag) } };
    case "@":
      throw brokenTag(tag, say("rawXml"), say("useOrdinaryTag"));
  }
  const [, code, settings] = /^(barcode|qrcode)\s*:(.*)$/s.exec(content) ?? [];
  if (code && settings) return parseBarcode(code, settings, tag);
  const [, element, name] = FORCED_UNIT.exec(content) ?? [];
  if (element?.includes(":") && name) {
    const unit = UNITS.find((candidate) => element === `w:${candidate}`);
    if (!unit) throw brokenTag(tag, say("cannotRepeat", { name: element }), say("useElements"));
    return { kind: "start", block: "section", expression: parseName(name, tag), name, unit };
  }
  return { kind: "value", expression: parseName(content, tag), optional: false };
}

function parseName(name: string, tag: Tag): Expression {
  const expression = parseOrName(name, tag);
  const isPlain = expression.kind === "field" || name === ".";
  return isPlain ? expression : { kind: "fieldOr", name, otherwise: expression };
}

function parseOrName(name: string, tag: Tag): Expression {
  try {
    return parseExpression(name, tag);
  } catch (error) {
    if (!(error instanceof ImprimaturError) || !name || EXPRESSION_SIGNS.test(name)) throw error;
    return loosePath(name);
  }
}
