import type { Syntax } from "../../contracts/documents.ts";
import type { Said } from "../../contracts/said.ts";
import { pairBlocks } from "../language/blocks.ts";
import { type FoundTag, TagFinder } from "../language/find-tags.ts";
import { type Program, ProgramBuilder } from "../language/program.ts";
import { separateSpaces, singleSpaces, TAG_MARK } from "../language/spaces.ts";
import { type Place, printsNothing } from "../language/tag.ts";

/** Fixed text, or the end of a line. */
export type TextStep = string | LineEnd;
export type TextProgram = Program<TextStep, undefined>;

export interface LineEnd {
  separator: string;
  /** The line goes when it ends up empty. */
  isOptional: boolean;
  /** False for a line of HTML that cannot go without unbalancing the markup. */
  canDrop: boolean;
}

/** What plays the part of a paragraph: a line, or in HTML also an innermost block element. */
interface Line {
  start: number;
  end: number;
  separator: string;
  isElement: boolean;
}

export interface TextSource {
  text: string;
  syntax: Syntax;
  isHtml: boolean;
  /** What messages call the text. */
  name: Said;
}

const TEXT_BREAKS = /\r?\n/g;
const HTML_BREAKS =
  /\r?\n|<br\s*\/?>|<(p|li|div|h[1-6])\b[^<>]*>(?:[^<]|<\/?(?:span|b|i|u|em|strong|a|font)\b)*<\/\1>/gi;

/** Style sheets and scripts are full of braces that are no tags. */
export function withoutCode(html: string): string {
  return html.replace(/<(style|script)\b.*?(?:<\/\1>|$)/gis, (code) => code.replace(/[{}]/g, " "));
}

export function compileTextProgram({ text, syntax, isHtml, name }: TextSource): TextProgram {
  const searched = isHtml && syntax === "brace" ? withoutCode(text) : text;
  const tags = new TagFinder(syntax).find(searched, lineFinder(text, name));
  const blocks = pairBlocks(tags);
  const builder = new ProgramBuilder<TextStep, undefined>(blocks);
  const blockOf = new Map(blocks.flatMap((block) => block.tags.map((tag) => [tag, block])));

  // With its tags masked, the text can be split into lines without looking inside a tag.
  const masked = tags.map(
    (tag, index) => text.slice(tags[index - 1]?.end ?? 0, tag.start) + TAG_MARK.repeat(tag.end - tag.start),
  );
  const outline = masked.join("") + text.slice(tags.at(-1)?.end ?? 0);
  const spaces = syntax === "angle" ? singleSpaces(outline) : new Set<number>();
  const addText = (start: number, end: number): void => {
    for (const step of separateSpaces(text.slice(start, end), start, spaces)) {
      builder.add(step === null ? { kind: "space" } : { kind: "step", step, prints: true });
    }
  };

  let next = 0;
  for (const { start, end, separator, isElement } of linesOf(outline, isHtml)) {
    const own: FoundTag[] = [];
    for (let tag = tags[next]; tag && tag.start < end; tag = tags[++next]) own.push(tag);
    const fixed = outline.slice(start, end).replaceAll(TAG_MARK, "");
    const shown = isElement ? fixed.replace(/<[^<>]*>|&nbsp;/g, "") : fixed;
    const isBare = own.length > 0 && shown.trim() === "" && own.every(({ instruction }) => printsNothing(instruction));
    const crosses = own.some((tag) => blockOf.get(tag)?.tags.some((each) => each.start < start || each.start >= end));

    let position = start;
    for (const tag of own) {
      if (!isBare) addText(position, tag.start);
      builder.addTag(tag, () => undefined);
      position = tag.end;
    }
    if (!isBare) addText(position, end);
    const canDrop = !isHtml || isElement || !fixed.includes("<");
    builder.add({ kind: "step", step: { separator, isOptional: isBare || crosses, canDrop }, prints: true });
  }
  return builder.program;
}

function* linesOf(outline: string, isHtml: boolean): Generator<Line> {
  let start = 0;
  for (const { 0: match, 1: element, index } of outline.matchAll(isHtml ? HTML_BREAKS : TEXT_BREAKS)) {
    yield { start, end: index, separator: element ? "" : match, isElement: false };
    start = index + match.length;
    if (element) yield { start: index, end: start, separator: "", isElement: true };
  }
  yield { start, end: outline.length, separator: "", isElement: false };
}

/** Offsets must be asked for in rising order. */
function lineFinder(text: string, part: Said): (offset: number) => Place {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    return { part, line };
  };
}
