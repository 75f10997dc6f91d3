import { say, sentences } from "../../contracts/said.ts";
import type { Block } from "./blocks.ts";
import type { Expression } from "./expression.ts";
import { brokenTag, describeTag, type Insertion, type ParsedTag, type Tag } from "./tag.ts";

/**
 * A compiled template: fixed content and slots. `Step` is fixed content in the target's own form, and `Site` is what
 * the target must know about the spot where something is inserted. Whoever only asks what a template reads can leave
 * both unknown.
 */
export type Program<Step = unknown, Site = unknown> = Node<Step, Site>[];

export type Node<Step = unknown, Site = unknown> =
  /** `prints` is false for markup that puts nothing between two spaces. */
  | { kind: "step"; step: Step; prints: boolean }
  /** A single space beside a tag. Two that meet become one. */
  | { kind: "space" }
  | ValueNode
  /** Drops its paragraph. */
  | { kind: "comment"; tag: Tag }
  | { kind: "assign"; tag: Tag; name: string; expression: Expression }
  | InsertNode<Site>
  | LoopNode<Step, Site>
  | { kind: "condition"; branches: Branch<Step, Site>[] };

export interface ValueNode {
  kind: "value";
  tag: Tag;
  expression: Expression;
  /** Drops its paragraph when empty. */
  optional: boolean;
}

export interface InsertNode<Site = unknown> {
  kind: "insert";
  tag: Tag;
  insertion: Insertion;
  site: Site;
}

export interface LoopNode<Step = unknown, Site = unknown> {
  kind: "repeat" | "section" | "inverse";
  tag: Tag;
  expression: Expression;
  body: Program<Step, Site>;
}

export interface Branch<Step = unknown, Site = unknown> {
  tag: Tag;
  /** Undefined for `<<else>>`. */
  expression: Expression | undefined;
  body: Program<Step, Site>;
}

interface OpenBlock<Step, Site> {
  block: Block;
  /** How many of the block's tags have been seen. */
  seen: number;
  outer: Program<Step, Site>;
  branches: Branch<Step, Site>[];
}

/** Turns fixed content and tags, given in the order of output, into a tree. */
export class ProgramBuilder<Step, Site> {
  readonly program: Program<Step, Site> = [];
  private body = this.program;
  private readonly open: OpenBlock<Step, Site>[] = [];
  private readonly blockOf = new Map<ParsedTag, Block>();

  constructor(blocks: Block[]) {
    for (const block of blocks) for (const tag of block.tags) this.blockOf.set(tag, block);
  }

  get insideBlock(): boolean {
    return this.open.length > 0;
  }

  add(node: Node<Step, Site>): void {
    this.body.push(node);
  }

  /** `siteOf` is asked only for a tag that inserts something. */
  addTag(parsed: ParsedTag, siteOf: () => Site): void {
    const { tag, instruction } = parsed;
    const block = this.blockOf.get(parsed);
    if (instruction.kind === "column") {
      const nextStep = sentences(say("putInCell"), say("fieldInBraces"));
      throw brokenTag(tag, say("columnOutsideTable"), nextStep);
    }
    if (block) this.addBlockTag(parsed, block);
    else if (instruction.kind === "comment") this.add({ kind: "comment", tag });
    else if (instruction.kind === "insert") this.add({ ...instruction, tag, site: siteOf() });
    else if (instruction.kind === "value" || instruction.kind === "assign") this.add({ ...instruction, tag });
  }

  private addBlockTag(parsed: ParsedTag, block: Block): void {
    const { tag, instruction } = parsed;
    const body: Program<Step, Site> = [];
    if (instruction.kind === "start") {
      const { block: kind, expression } = instruction;
      const branches = [{ tag, expression, body }];
      this.add(kind === "condition" ? { kind, branches } : { kind, tag, expression, body });
      this.open.push({ block, seen: 1, outer: this.body, branches });
      this.body = body;
      return;
    }
    // Tags that pair in the text can still cross once their blocks are widened to whole rows or paragraphs.
    const current = this.open.at(-1);
    if (current?.block.tags[current.seen++] !== parsed) {
      const problem = say("sharesRow", { other: describeTag((current?.block ?? block).start.tag) });
      throw brokenTag(tag, problem, say("ownRows"));
    }
    if (instruction.kind === "else") {
      current.branches.push({ tag, expression: instruction.expression, body });
      this.body = body;
    } else {
      this.open.pop();
      this.body = current.outer;
    }
  }
}

/** Every node of a program, outer ones first. */
export function* nodesOf<Step, Site>(program: Program<Step, Site>): Generator<Node<Step, Site>> {
  for (const node of program) {
    yield node;
    if (node.kind === "condition") for (const branch of node.branches) yield* nodesOf(branch.body);
    else if ("body" in node) yield* nodesOf(node.body);
  }
}
