import { diffArrays } from "diff";
import type { WordedParagraph } from "../../../contracts/app/workbench.ts";
import type { Syntax } from "../../../contracts/documents.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { docxType } from "../../../contracts/files.ts";
import { textLimits } from "../../../contracts/limits.ts";
import { type Said, say } from "../../../contracts/said.ts";
import type { Call } from "../../../kernel/services.ts";
import { storeArtifact } from "../../artifacts/index.ts";
import { fileOf, readFields, readFile, templates, type Version } from "../../configuration/index.ts";

interface Replacement extends WordedParagraph {
  end: number;
}

const tagPatterns = { angle: /<<.*?>>/, brace: /\{.*?\}/ };

/** A tag is one token, and so is each word and each other character. */
function tokensOf(text: string, syntax: Syntax): string[] {
  return text.match(new RegExp(`${tagPatterns[syntax].source}|[\\p{L}\\p{M}\\p{N}]+|.`, "gsu")) ?? [];
}

const isPlain = (token: string, syntax: Syntax): boolean =>
  !tagPatterns[syntax].test(token) && !/[\p{Cc}\ufffc]/u.test(token);

const cannotReword = (problem: Said, paragraph: string): ImprimaturError =>
  new ImprimaturError(
    "INVALID_INPUT",
    say("problemInText", { problem, text: paragraph.slice(0, 80) }),
    say("changeInWord"),
  );

/** Only the words that differ are replaced, so that all others keep their format. */
function replacementsIn(before: WordedParagraph, text: string, syntax: Syntax): Replacement[] {
  const tokens = tokensOf(before.text, syntax);
  const parts = diffArrays(tokens, tokensOf(text, syntax), { maxEditLength: textLimits.replacements });
  if (!parts) throw cannotReword(say("muchReworded"), before.text);
  const runs: { from: number; to: number; text: string }[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const to = added ? at : at + value.length;
    if (added || removed) {
      const run = runs.at(-1)?.to === at ? runs.pop() : undefined;
      runs.push({ from: run?.from ?? at, to, text: (run?.text ?? "") + (added ? value.join("") : "") });
    }
    at = to;
  }

  const joined: typeof runs = [];
  for (const run of runs) {
    const [left = "\0", right = "\0"] = [tokens[run.from - 1], tokens[run.to]];
    // New words take the format of a neighbour, which is therefore replaced along with them.
    if (run.from === run.to && isPlain(left, syntax)) {
      if (joined.at(-1)?.to !== run.from) Object.assign(run, { from: run.from - 1, text: left + run.text });
    } else if (run.from === run.to) Object.assign(run, { to: run.to + 1, text: run.text + right });
    const replaced = tokens.slice(run.from, run.to);
    if (run.to > tokens.length || !replaced.every((token) => isPlain(token, syntax)))
      throw cannotReword(say("onlyWords"), before.text);
    const previous = joined.at(-1)?.to === run.from ? joined.pop() : undefined;
    joined.push({ from: previous?.from ?? run.from, to: run.to, text: (previous?.text ?? "") + run.text });
  }
  const offsetOf = (index: number): number => before.start + tokens.slice(0, index).join("").length;
  return joined.map((run) => ({ start: offsetOf(run.from), end: offsetOf(run.to), text: run.text }));
}

/** The paragraphs that have words of their own. */
export async function listWording(call: Call, template: Version): Promise<WordedParagraph[]> {
  const { syntax } = await readFields(call, templates, template);
  const { text } = await call.documents.readWholeText({ docx: await readFile(call, template) });
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these two end a paragraph and a story.
  return Array.from(text.matchAll(/[^\u0000\u0001]+/g), (match) => ({ start: match.index, text: match[0] })).filter(
    (paragraph) => tokensOf(paragraph.text, syntax).some((token) => isPlain(token, syntax) && /\p{L}/u.test(token)),
  );
}

/** Gives the id of a temporary file that has the new wording. The template stays as it is. */
export async function rewordTemplate(call: Call, template: Version, changes: WordedParagraph[]): Promise<string> {
  const { syntax } = await readFields(call, templates, template);
  const paragraphs = new Map((await listWording(call, template)).map((paragraph) => [paragraph.start, paragraph]));
  const ranges = changes
    .flatMap(({ start, text }) => {
      const before = paragraphs.get(start);
      if (before) return replacementsIn(before, text, syntax);
      throw new ImprimaturError("INVALID_INPUT", say("noParagraph"), say("reloadTemplate"));
    })
    .map((range) => ({ ...range, matchId: `"${range.text.slice(0, 40)}"`, allowTags: true }));
  const bytes = await call.documents.replaceRanges({ docx: await readFile(call, template), ranges, syntax });
  const { fileName } = fileOf(template);
  const file = { fileName, mimeType: docxType, bytes, origin: "draft" } as const;
  return storeArtifact(call, { ...file, rights: { items: [template] } }, (_, { id }) => id);
}
