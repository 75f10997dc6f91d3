import { templateLimits } from "../../contracts/limits.ts";
import type { Resource } from "../../contracts/resources.ts";
import { say } from "../../contracts/said.ts";
import { isLastItem, readComponent, readHtmlValue, readLink } from "../interpreter/inserted-values.ts";
import { run, type Target } from "../interpreter/run.ts";
import type { Scope } from "../interpreter/scope.ts";
import type { InsertNode } from "../language/program.ts";
import { type PictureInsertion, pastLimit, type Tag } from "../language/tag.ts";
import type { Picture } from "../pictures/picture.ts";
import { escapeHtml, pictureAsHtml, richTextAsHtml, richTextAsText } from "./rich-text-output.ts";
import { componentAsText } from "./text-component.ts";
import type { TextProgram, TextStep } from "./text-program.ts";

/** `html`, or a function that makes a value safe for any other kind of text. */
export type Escaping = "html" | ((text: string) => string);

export interface PictureSource {
  read(insertion: PictureInsertion, scope: Scope, tag: Tag): Picture | undefined;
}

/** Runs a text template in a scope. Only HTML can show `pictures`. */
export function fillText(program: TextProgram, scope: Scope, escaping: Escaping, pictures?: PictureSource): string {
  const writer = new TextWriter(escaping, pictures);
  const { afterSpace } = scope.fill;
  scope.fill.afterSpace = false;
  run(program, scope, writer);
  scope.fill.afterSpace = afterSpace;
  return writer.text;
}

export function asItIs(text: string): string {
  return text;
}

export class TextWriter implements Target<TextStep, undefined> {
  /** The finished lines. */
  text = "";
  private line = "";
  /** Held back until another line follows, so that a dropped last line leaves none behind. */
  private separator = "";
  private dropped = false;
  /** Some of the line has been taken, so it is not empty. */
  private begun = false;
  private written = 0;

  /** `isPlain` says that the template's own text must be escaped too, as a component's is. */
  constructor(
    readonly escaping: Escaping,
    private readonly pictures?: PictureSource,
    private readonly isPlain = false,
  ) {}

  write(step: TextStep): void {
    if (typeof step === "string") {
      this.raw(this.isPlain ? this.escape(step) : step);
      return;
    }
    const goes = (this.dropped && step.canDrop) || (step.isOptional && this.line === "" && !this.begun);
    if (!goes) {
      this.count(this.separator.length);
      this.text += this.separator + this.line;
      this.separator = this.isPlain ? this.escape(step.separator) : step.separator;
    }
    this.line = "";
    this.dropped = false;
    this.begun = false;
  }

  print(text: string): void {
    this.raw(this.escape(text));
  }

  /** Hands over all that is written so far, the unfinished line included. */
  take(): string {
    const taken = this.text + this.separator + this.line;
    [this.text, this.separator, this.line, this.begun] = ["", "", "", true];
    return taken;
  }

  /** Writes text that is fit for the target already. */
  raw(text: string): void {
    this.count(text.length);
    this.line += text;
  }

  dropParagraph(): void {
    this.dropped = true;
  }

  insert(node: InsertNode<undefined>, scope: Scope): void {
    const { tag, insertion } = node;
    const isHtml = this.escaping === "html";
    const before = this.written;
    switch (insertion.type) {
      case "break":
        if (isHtml && !(insertion.exceptLast && isLastItem(scope)))
          this.raw(`<div style="break-after:${insertion.of}"></div>`);
        break;
      case "list":
        break;
      case "link":
      case "html": {
        const link = insertion.type === "link" ? readLink(insertion.expression, scope, tag) : undefined;
        const linked = link ? [{ spans: [link], isBlock: false }] : [];
        const paragraphs = insertion.type === "html" ? readHtmlValue(insertion.expression, scope, tag) : linked;
        if (isHtml) this.raw(richTextAsHtml(paragraphs));
        else this.print(richTextAsText(paragraphs));
        break;
      }
      case "component":
      case "componentLookup":
        this.include(readComponent(insertion, scope, tag), scope, tag);
        break;
      default:
        if (isHtml && this.pictures) this.raw(pictureAsHtml(this.pictures.read(insertion, scope, tag)));
        else
          scope.fill.warnForTag("NOT_INSERTED", tag, () => ({
            problem: say("pictureInText"),
          }));
    }
    if (this.written > before) scope.fill.afterSpace = false;
  }

  private include(component: Resource<"component"> | undefined, scope: Scope, tag: Tag): void {
    if (!component) return;
    const writer = new TextWriter(this.escaping, this.pictures, true);
    scope.fill.include(component.identifier, tag, () => run(componentAsText(component), scope, writer, tag));
    this.raw(writer.text);
  }

  private escape(text: string): string {
    return this.escaping === "html" ? escapeHtml(text) : this.escaping(text);
  }

  private count(length: number): void {
    this.written += length;
    if (this.written > templateLimits.textLength)
      throw pastLimit(undefined, templateLimits.textLength, say("textCharacters"));
  }
}
