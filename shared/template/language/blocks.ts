import { templateLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { type BlockStart, brokenTag, describeTag, type ParsedTag, pastLimit } from "./tag.ts";
import { canonical } from "./tokens.ts";

/** A start tag, its `else` tags and its end tag. */
export interface Block<T extends ParsedTag = ParsedTag> {
  start: T;
  opening: BlockStart;
  /** In order, from the start tag to the end tag. */
  tags: T[];
}

/** Pairs start and end tags, and refuses those that do not pair. Outer blocks come before inner ones. */
export function pairBlocks<T extends ParsedTag>(tags: T[]): Block<T>[] {
  const blocks: Block<T>[] = [];
  const open: Block<T>[] = [];
  for (const current of tags) {
    const { tag, instruction } = current;
    if (instruction.kind === "start") {
      const block = { start: current, opening: instruction, tags: [current] };
      blocks.push(block);
      if (open.push(block) > templateLimits.depth) throw pastLimit(tag, templateLimits.depth, say("nestingLevels"));
    } else if (instruction.kind === "else") {
      conditionFor(current, open.at(-1)).tags.push(current);
    } else if (instruction.kind === "end") {
      const block = open.pop();
      if (!block) throw brokenTag(tag, say("endWithoutStart"), say("addStartTag"));
      if (instruction.markedRows !== (block.opening.unit === "markedRows") || !namesMatch(instruction.name, block)) {
        const problem = say("endOfOtherBlock", { other: describeTag(block.start.tag) });
        throw brokenTag(tag, problem, say("endBlockFirst", { end: endTagOf(block) }));
      }
      block.tags.push(current);
    }
  }
  const unclosed = open.at(-1);
  if (unclosed) {
    throw brokenTag(unclosed.start.tag, say("blockOpen"), say("addEndTag", { end: endTagOf(unclosed) }));
  }
  return blocks;
}

function conditionFor<T extends ParsedTag>({ tag }: T, block: Block<T> | undefined): Block<T> {
  if (block?.opening.block !== "condition") {
    throw brokenTag(tag, say("elseOutside"), say("putInCondition"));
  }
  const previous = block.tags.at(-1)?.instruction;
  if (previous?.kind === "else" && !previous.expression) {
    throw brokenTag(tag, say("elseAfterLast"), say("keepOneElse"));
  }
  return block;
}

function namesMatch(name: string, { opening }: Block): boolean {
  // An end tag may leave out how its list was filtered, sorted or grouped.
  const [list = ""] = opening.name.split(/:|(?<!\|)\|(?!\|)/);
  return !name || [opening.name, list].some((each) => canonical(name) === canonical(each));
}

function endTagOf({ start, opening }: Block): string {
  if (start.tag.syntax === "brace") return "{/}";
  return opening.unit === "markedRows" ? "<<er_>>" : "<<es_>>";
}
