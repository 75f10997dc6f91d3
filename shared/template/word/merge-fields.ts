import type { Syntax } from "../../contracts/documents.ts";
import { say } from "../../contracts/said.ts";
import { fieldType, type WordField, type XmlElement } from "../../docx/index.ts";
import { parseAngleTag } from "../language/angle-tags.ts";
import { type Expression, literal, loosePath } from "../language/expression.ts";
import { refuseForeignTag } from "../language/foreign-tags.ts";
import type { FunctionName } from "../language/signatures.ts";
import { brokenTag, type Instruction, type Tag } from "../language/tag.ts";
import type { PartText, PlacedTag } from "./part-text.ts";

export interface MergeFields {
  tags: PlacedTag[];
  fields: Set<XmlElement>;
  /** Their marks, instructions and stored results. */
  removed: Set<XmlElement>;
}

const NAME = /^\s*MERGEFIELD\s+(?:"([^"]*)"|([^\\]*))/i;
/** ECMA-376-1, 17.16.4 and 17.16.5.35. */
const SWITCH = /\\([*#@bf])\s*(?:"([^"]*)"|([^\s\\]+))/g;
const ANGLE_TAG =
  /^(?:[rc][src]_|var_\w+\s*=|e[sr]_|else(?:_|$)|[${]|(?:op|link|html|ref|refLookup|barcode|qrcode|list):|pageBreak$)/;
const CASES = new Map<string, FunctionName>([
  ["upper", "toUpperCase"],
  ["lower", "toLowerCase"],
  ["caps", "titleCase"],
  ["firstcap", "toSentence"],
]);

export function readMergeFields(fields: WordField[], { placeOf }: PartText, syntax: Syntax): MergeFields {
  const found: MergeFields = { tags: [], fields: new Set(), removed: new Set() };
  const guarded = guardedFields(fields);
  for (const field of fields) {
    if (fieldType(field) !== "MERGEFIELD" || field.code.some(({ name }) => name === "w:delInstrText")) continue;
    const tag = { text: `{ ${field.instruction.trim()} }`, place: placeOf(field.element), syntax };
    // The stored result carries the formatting that the author sees.
    const element = field.result.find(({ name }) => name === "w:t") ?? field.element;
    const instruction = parseMergeField(field, tag, guarded.has(field));
    found.tags.push({ tag, instruction, element, order: element.start, inFieldCode: field.inInstruction });
    found.fields.add(field.element);
    for (const each of [...field.code, ...field.result]) found.removed.add(each);
  }
  return found;
}

function nameOf({ instruction }: WordField): string {
  const [, quoted, bare] = NAME.exec(instruction) ?? [];
  return (quoted ?? bare ?? "").trim();
}

/** An IF that asks whether a field is empty expects that the data may lack it. */
function guardedFields(fields: WordField[]): Set<WordField> {
  const guards = fields.filter(({ instruction }) => /^\s*IF\s*"?\{\}"?\s*(=|<>|>)\s*["“„]["“”]/i.test(instruction));
  return new Set(
    guards.flatMap(({ arguments: [tested, ...others] }) =>
      tested ? [tested, ...others.filter((each) => nameOf(each) === nameOf(tested))] : [],
    ),
  );
}

function parseMergeField(field: WordField, tag: Tag, isGuarded: boolean): Instruction {
  const { instruction, inInstruction } = field;
  const name = nameOf(field);
  if (!name) throw brokenTag(tag, say("namesNoField"), say("writeMergeField"));
  if (/^Table(?:Start|End):/i.test(name)) refuseForeignTag(name, { ...tag, syntax: "angle" });
  if (tag.syntax === "angle" && ANGLE_TAG.test(name) && !inInstruction) return parseAngleTag(name, tag);

  const path = /^[\p{L}\w.]+(?:\[\d+\][\p{L}\w.]*)+$/u.test(name) ? name.replace(/\[(\d+)\]/g, ".$1") : name;
  const value: Expression = { kind: "fieldOr", name, otherwise: loosePath(path) };
  let shown: Expression = isGuarded ? apply("ifBlank", value, "") : value;
  const around = { b: "", f: "" };
  for (const [, letter, inQuotes, word] of instruction.matchAll(SWITCH)) {
    const argument = inQuotes ?? word ?? "";
    const letterCase = letter === "*" ? CASES.get(argument.toLowerCase()) : undefined;
    if (letterCase) shown = apply(letterCase, shown);
    else if (letter === "#") shown = apply("numFormat", shown, argument);
    else if (letter === "@") shown = apply("dateFormat", shown, javaPattern(argument));
    else if (letter === "b" || letter === "f") around[letter] = argument;
  }
  if (around.b || around.f) {
    const whenFalse = join(join(literal(around.b), shown), literal(around.f));
    shown = { kind: "choice", test: apply("isBlank", value), whenTrue: literal(""), whenFalse };
  }
  // A field's code cannot hold a line break or a tab.
  if (inInstruction) for (const space of "\r\n\t") shown = apply("replace", shown, space, " ");
  return { kind: "value", expression: shown, optional: false };
}

function apply(name: FunctionName, value: Expression, ...args: string[]): Expression {
  return { kind: "call", name, args: [value, ...args.map(literal)] };
}

function join(left: Expression, right: Expression): Expression {
  return { kind: "binary", operator: "join", left, right };
}

/** Word writes weekdays as `ddd` and the half of the day as `am/pm`. */
function javaPattern(picture: string): string {
  return picture.replace(/'[^']*'|am\/pm|d+/gi, (item) => {
    if (item.startsWith("'")) return item;
    return /^a/i.test(item) ? "a" : (item.length > 2 ? "E" : "d").repeat(item.length);
  });
}
