import type { Syntax, Warning } from "../contracts/documents.ts";
import { type Said, say } from "../contracts/said.ts";
import { Fill, type FillOptions } from "./interpreter/fill.ts";
import { rootScope } from "./interpreter/scope.ts";
import { detectSyntax } from "./language/find-tags.ts";
import { Pictures } from "./pictures/pictures.ts";
import { richTextAsText } from "./text/rich-text-output.ts";
import { compileTextProgram, type TextProgram, withoutCode } from "./text/text-program.ts";
import { asItIs, type Escaping, fillText } from "./text/text-writer.ts";
import { readHtml } from "./values/rich-text.ts";

export interface TextOptions {
  /** What values are escaped for. `json` is for tags inside JSON or JSON5 strings. A function serves any other. */
  target: "text" | "html" | "json" | ((text: string) => string);
  syntax?: Syntax | undefined;
  /** What messages call the text, such as "the subject". */
  name?: Said | undefined;
}

export interface CompiledText {
  syntax: Syntax;
  program: TextProgram;
  fill(data: unknown, options?: FillOptions): Promise<{ text: string; warnings: Warning[] }>;
}

const ESCAPINGS: Record<"text" | "html" | "json", Escaping> = {
  text: asItIs,
  html: "html",
  // JSON5 strings may stand in single quotes.
  json: (text) => JSON.stringify(text).slice(1, -1).replaceAll("'", "\\u0027"),
};

/** Compiles text with tags, such as a file name or the body of an e-mail. */
export function compileText(
  source: string,
  { target, syntax: chosen, name = say("theText") }: TextOptions,
): CompiledText {
  const isHtml = target === "html";
  const text = isHtml && chosen !== "brace" ? decodeTags(source) : source;
  // JSON is full of braces that are no tags.
  const syntax = chosen ?? (target === "json" ? "angle" : detectSyntax([isHtml ? withoutCode(text) : text]));
  const program = compileTextProgram({ text, syntax, isHtml, name });
  const escaping = typeof target === "function" ? target : ESCAPINGS[target];
  return {
    syntax,
    program,
    async fill(data, options = {}) {
      const fill = new Fill(data, options);
      const pictures = isHtml ? await Pictures.load(fill, program) : undefined;
      return { text: fillText(program, rootScope(fill), escaping, pictures), warnings: fill.warnings };
    },
  };
}

/** An HTML editor stores `<<name>>` as `&lt;&lt;name&gt;&gt;`. */
function decodeTags(html: string): string {
  return html.replace(/&lt;&lt;(?:(?!&lt;&lt;).)+?&gt;&gt;/g, (tag) => richTextAsText(readHtml(tag)));
}
