import type { Syntax } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { templateLimits } from "../../contracts/limits.ts";
import { say, sentences } from "../../contracts/said.ts";
import { type DocxPackage, openDocx } from "../../docx/index.ts";
import { pairBlocks } from "../language/blocks.ts";
import { detectSyntax, TagFinder } from "../language/find-tags.ts";
import { LocatedError, type ParsedTag } from "../language/tag.ts";
import { flowTexts, placeFinder, readPartText } from "../word/read-tags.ts";

const BLOCK_TAG = /^(?:<<\s*(?:[rce][sr]_|else)|\{\s*[#^/])/;

/** Takes out each tag that does not pair, until the rest do. */
function findUnpaired(tags: ParsedTag[], room: number): LocatedError[] {
  if (room <= 0) return [];
  try {
    pairBlocks(tags);
    return [];
  } catch (error) {
    if (!(error instanceof LocatedError)) throw error;
    const rest = tags.filter(({ tag }) => tag.place !== error.place);
    return rest.length < tags.length ? [error, ...findUnpaired(rest, room - 1)] : [error];
  }
}

/**
 * Compiling stops at the first broken tag, which is `first`. This reads on, so that a file can be mended in one go.
 * The result always includes `first`.
 */
export function findBrokenTags(docx: DocxPackage, first: LocatedError, givenSyntax?: Syntax): LocatedError[] {
  if (first.code !== "INVALID_INPUT" || !first.place) return [first];
  const texts = docx.stories().map(readPartText);
  const syntax = givenSyntax ?? detectSyntax(texts.flatMap(flowTexts));
  const broken = [first];
  const room = (): number => templateLimits.brokenTags - broken.length;
  for (const { part, flows } of texts) {
    const finder = new TagFinder(syntax);
    for (const flow of flows.values()) {
      if (room() <= 0) break;
      // Where a block's tag cannot be read, or may lie in a merge field, its partner would be blamed wrongly.
      let hasAllBlocks = !part.source.includes("MERGEFIELD");
      const tags = finder.find(flow.text, placeFinder(flow, part), (error, ahead) => {
        hasAllBlocks &&= !BLOCK_TAG.test(ahead);
        broken.push(error);
        return room() > 0;
      });
      if (hasAllBlocks) broken.push(...findUnpaired(tags, room()));
    }
  }
  return [...new Map(broken.map((error) => [error.message, error])).values()];
}

/** The error with which compiling a file failed, extended to name the file's other broken tags. */
export function withAllBrokenTags(error: unknown, file: Uint8Array, syntax?: Syntax): unknown {
  if (!(error instanceof LocatedError)) return error;
  const broken = findBrokenTags(openDocx(file), error, syntax);
  if (broken.length === 1) return error;
  return new ImprimaturError(error.code, sentences(...broken.map(({ said }) => said)), say("correctTags"));
}
