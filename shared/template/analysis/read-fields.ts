import type { Syntax } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { templateLimits } from "../../contracts/limits.ts";
import type { TemplateField } from "../../contracts/template-analysis.ts";
import { isFault } from "../../contracts/warnings.ts";
import type { CompiledTemplate } from "../compile-template.ts";
import type { FillListener, FillOptions } from "../interpreter/fill.ts";
import { comparablePath } from "../language/expression.ts";
import { parseData } from "../values/parse-data.ts";
import { isRecord } from "../values/value.ts";
import type { Kind, Shape } from "./shape.ts";
import { suggestTestCases } from "./suggest-test-cases.ts";
import { Survey } from "./survey.ts";

interface PlacedShape {
  shape: Shape;
  path: string;
  /** The path from the item of the nearest list, which is how a tag names it. */
  name: string;
}

const PREFIXES: Partial<Record<Kind, string>> = {
  html: "html:",
  link: "link:",
  barcode: "barcode:",
  component: "refLookup:",
};
/** Between them, these cases take both sides of each condition. */
const TELLING_CASES = ["typical", "other conditions"];

const joined = (outer: string, key: string): string => (outer ? `${outer}.${key}` : key);

function* shapesIn({ shape, path, name }: PlacedShape): Iterable<PlacedShape> {
  if (name && (shape.item || shape.fields.size === 0)) yield { shape, path, name };
  for (const [key, field] of shape.fields)
    yield* shapesIn({ shape: field, path: joined(path, key), name: joined(name, key) });
  if (shape.item) yield* shapesIn({ shape: shape.item, path: `${path}[]`, name: "" });
}

function tagFor({ shape: { kind, item }, name }: PlacedShape, syntax: Syntax): string {
  if (syntax === "brace") return item || kind === "boolean" ? `{#${name}}{/${name}}` : `{${name}}`;
  if (item) return `<<rs_${name}>><<es_>>`;
  if (kind === "boolean") return `<<cs_${name}>><<es_>>`;
  // A picture has no tag. Its placeholder is given this name in Word.
  return kind === "picture" ? `img_${name}` : `<<${PREFIXES[kind] ?? ""}${name}>>`;
}

function without(value: unknown, paths: ReadonlySet<string>, path = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => without(item, paths, path));
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !paths.has(joined(path, key)));
  return Object.fromEntries(kept.map(([key, inner]) => [key, without(inner, paths, joined(path, key))]));
}

/** Fills without all of these fields, and again with those that were missed, since one fault can hide the next. */
async function findMissed(
  template: CompiledTemplate,
  data: unknown,
  paths: string[],
  options: FillOptions,
): Promise<string[]> {
  const absent = new Set(paths);
  const missed: string[] = [];
  const listener: FillListener = {
    lookUp: (name, found, tag) => options.listener?.lookUp?.(name, found, tag),
    warning(warning) {
      const path = comparablePath(warning.field ?? "");
      if (isFault(warning) && absent.delete(path)) missed.push(path);
    },
  };
  for (let round = 0; round < templateLimits.requiredRounds && absent.size > 0; round++) {
    const before = missed.length;
    await template.fill(without(data, absent), { ...options, listener }).catch((error: unknown) => {
      if (!(error instanceof ImprimaturError)) throw error;
    });
    if (missed.length === before) break;
  }
  return missed;
}

/** The fields that a template reads. One is required if the document really has a fault without it. */
export async function readTemplateFields(template: CompiledTemplate, options: FillOptions): Promise<TemplateField[]> {
  const { root } = new Survey(options).read(template.program);
  const all = [...shapesIn({ shape: root, path: "", name: "" })].filter(({ path }) => !path.startsWith("$"));
  const values = all.filter(({ shape }) => !shape.item);
  // Fields that conditions test are left out by themselves, because their absence hides what the conditions hold.
  const groups = [values.filter(({ shape }) => !shape.sides), values.filter(({ shape }) => shape.sides)];
  const required = new Set<string>();
  for (const { name, data } of suggestTestCases(template.program, {}, options)) {
    if (!TELLING_CASES.includes(name)) continue;
    for (const group of groups) {
      const open = group.map(({ path }) => comparablePath(path)).filter((path) => !required.has(path));
      for (const path of await findMissed(template, parseData(data), open, options)) required.add(path);
    }
  }
  return all.map((field) => ({
    path: field.path,
    tag: tagFor(field, template.syntax),
    isList: field.shape.kind === "list",
    isRequired: required.has(comparablePath(field.path)),
  }));
}
