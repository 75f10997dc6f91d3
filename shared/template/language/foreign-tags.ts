import type { Syntax } from "../../contracts/documents.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
import { abridge, brokenTag, LocatedError, type Tag } from "./tag.ts";

const REWRITE = say("rewriteNotation");

/** What other products put between the same delimiters, and would here be taken for a field or a picture. */
const FOREIGN: Record<Syntax, [content: RegExp, name: Said][]> = {
  angle: [
    // A name in brackets, such as `[first-name]`, is Docmosis's too, and means the same in both.
    [
      /^(?:\/?(?:foreach|if|elseif|var|doc|image)\s*\[|\/(?:foreach|if)$|\[(?![\p{L}\p{M}\p{N}_-]+\](?:$|[.[{])))/u,
      say("aspose"),
    ],
    [/^Table(?:Start|End):/i, say("asposeRegions")],
    [/^%|%$/, say("jsp")],
  ],
  brace: [
    [/^[dc][.[](?:[^?|]*:\s*\p{L}|.*\bi(?:\s*\+\s*1)?\s*\])/su, say("carboneNotation")],
    [/^\{/, say("mustache")],
    [/^%.*%$/s, say("jinja")],
    [/^#(?:each|if|unless|with)\s+[\p{L}@]/u, say("handlebars")],
    [/^(?:FOR \S+ IN |END-(?:FOR|IF)\b|(?:INS|EXEC) )/, say("docxTemplates")],
    [/^(?:~|:\p{L})/u, say("docxtemplater")],
  ],
};

export function refuseForeignTag(content: string, tag: Tag): void {
  const [, name] = FOREIGN[tag.syntax].find(([sign]) => sign.test(content)) ?? [];
  if (name) throw brokenTag(tag, say("foreignTag", { what: name }), REWRITE);
}

/** `{d.name}` alone is a sound brace tag. A template whose every field starts with `d.` was written for Carbone. */
export function refuseCarbone(braceTags: string[]): void {
  const first = braceTags.find((text) => /^\{\s*d[.[]/.test(text));
  if (!first || !braceTags.every((text) => /^\{\s*(?:[dco][.[]|t\(|bindColor\(|[#$].*[=.])/s.test(text))) return;
  throw new LocatedError(
    undefined,
    "INVALID_INPUT",
    say("carbone", { tag: abridge(first) }),
    sentences(REWRITE, say("fieldNamedD")),
  );
}
