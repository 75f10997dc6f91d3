import type { Syntax } from "../../contracts/documents.ts";
import { templateLimits } from "../../contracts/limits.ts";
import { say, sentences } from "../../contracts/said.ts";
import { parseAngleTag } from "./angle-tags.ts";
import { parseBraceTag } from "./brace-tags.ts";
import { refuseCarbone, refuseForeignTag } from "./foreign-tags.ts";
import { brokenTag, LocatedError, type ParsedTag, type Place, type Tag } from "./tag.ts";
import { NAME_CHARACTER, QUOTED_TEXT } from "./tokens.ts";

export interface FoundTag extends ParsedTag {
  start: number;
  end: number;
}

interface Delimiters {
  open: string;
  close: string;
}

/** An apostrophe inside a word opens no quote. */
const QUOTE = new RegExp(`(?<!${NAME_CHARACTER})(?:${QUOTED_TEXT})`, "suy");
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const NEW_DELIMITERS = /^=\s*([^\s=]+)\s+([^\s=]+)\s*=$/;

export function detectSyntax(texts: string[]): Syntax {
  if (texts.some((text) => /<<(?:[^<\n]|<(?!<))+?>>/.test(text))) return "angle";
  const braceTags = texts.flatMap((text) => text.match(/\{[^{}]+\}/g) ?? []);
  refuseCarbone(braceTags);
  return braceTags.length > 0 ? "brace" : "angle";
}

/** Finds and parses the tags of one part, whose texts are given in order. A line feed ends a paragraph. */
export class TagFinder {
  private delimiters: Delimiters;

  constructor(private readonly syntax: Syntax) {
    this.delimiters = syntax === "angle" ? { open: "<<", close: ">>" } : { open: "{", close: "}" };
  }

  /** With `onBroken`, a broken tag is reported with the text from its start on, and is passed over while that gives true. */
  find(
    text: string,
    placeAt: (offset: number) => Place,
    onBroken?: (error: LocatedError, ahead: string) => boolean,
  ): FoundTag[] {
    const found: FoundTag[] = [];
    let start = text.indexOf(this.delimiters.open);
    while (start >= 0) {
      while (this.syntax === "angle" && text[start + 2] === "<") start++;
      const ahead = text.slice(start, start + templateLimits.tagLength);
      let end = start + this.delimiters.open.length;
      try {
        const next = this.read(ahead, placeAt(start));
        end = start + next.tag.text.length;
        found.push({ ...next, start, end });
      } catch (error) {
        if (!onBroken || !(error instanceof LocatedError)) throw error;
        if (!onBroken(error, ahead)) break;
        if (ahead.startsWith("{{")) end++;
      }
      start = text.indexOf(this.delimiters.open, end);
    }
    return found;
  }

  private read(ahead: string, place: Place): ParsedTag {
    const { open, close } = this.delimiters;
    const length = this.commentLength(ahead) ?? this.tagLength(ahead, true) ?? this.tagLength(ahead, false);
    if (length === undefined) {
      const [doubled] = /^\{\{[^{}]+\}\}/.exec(ahead) ?? [];
      if (doubled) refuseForeignTag(doubled, { text: doubled, place, syntax: this.syntax });
      const next = ahead.indexOf(open, open.length);
      const [text = ""] = ahead.slice(0, next < 0 ? undefined : next).split("\n", 1);
      const literal = this.syntax === "angle" ? "<<{'<<'}>>" : "{'{'}";
      throw brokenTag(
        { text: text.trim(), place, syntax: this.syntax },
        say("tagOpen", { close }),
        sentences(say("closeTag", { count: templateLimits.tagLength }), say("printDelimiter", { open, literal })),
      );
    }
    const tag: Tag = { text: ahead.slice(0, length), place, syntax: this.syntax };
    const content = tag.text.slice(open.length, -close.length).replace(INVISIBLE, "").replaceAll("\n", "").trim();
    if (!content) throw brokenTag(tag, say("tagEmpty"), say("fillEmptyTag"));
    refuseForeignTag(content, tag);
    if (this.syntax === "angle") return { tag, instruction: parseAngleTag(content, tag) };

    const [, newOpen, newClose] = NEW_DELIMITERS.exec(content) ?? [];
    if (!newOpen || !newClose) return { tag, instruction: parseBraceTag(content, tag) };
    this.delimiters = { open: newOpen, close: newClose };
    return { tag, instruction: { kind: "nothing" } };
  }

  /** A comment may hold anything, other tags included. So may `{=[[ ]]=}`, which changes the delimiters. */
  private commentLength(ahead: string): number | undefined {
    if (this.syntax === "angle") return /^<<\s*(?:\/\*.*?\*\/|##.*?##)\s*>>/s.exec(ahead)?.[0].length;
    const { open, close } = this.delimiters;
    const end = ahead[open.length] === "=" ? ahead.indexOf(`=${close}`, open.length + 1) : -1;
    return end < 0 ? undefined : end + 1 + close.length;
  }

  private tagLength(ahead: string, skipQuotes: boolean): number | undefined {
    const { open, close } = this.delimiters;
    const text = this.syntax === "angle" ? (ahead.split("\n", 1)[0] ?? "") : ahead;
    for (let at = open.length; at < text.length; at++) {
      if (text.startsWith(close, at)) return at + close.length;
      if (text.startsWith(open, at)) return undefined;
      QUOTE.lastIndex = at;
      if (skipQuotes && QUOTE.test(text)) at = QUOTE.lastIndex - 1;
    }
    return undefined;
  }
}
