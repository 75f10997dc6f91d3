import type { Resource, ResourceKind, ResourceName } from "../../contracts/resources.ts";
import { type MessageCode, type Said, say } from "../../contracts/said.ts";
import type { WarningCode } from "../../contracts/warnings.ts";
import type { Expression } from "../language/expression.ts";
import { abridge, type ComponentInsertion, type Tag } from "../language/tag.ts";
import { type RichParagraph, readHtml, type Span, safeAddress } from "../values/rich-text.ts";
import { calculationOf, evaluateShown } from "./evaluate.ts";
import { fieldOf } from "./field-paths.ts";
import { affordText, warnAboutValue } from "./operands.ts";
import { printable } from "./run.ts";
import type { Scope } from "./scope.ts";

/** In steps: parsing HTML or an address takes about as long as writing this many pieces of text. */
const PARSING_COST = 40;

function readText(expression: Expression, scope: Scope, tag: Tag): string {
  const text = printable(evaluateShown(expression, scope, tag), expression, scope, tag);
  affordText(text.length, { fill: scope.fill, tag });
  scope.fill.spend(PARSING_COST + text.length / 2, tag);
  return text;
}

/** Reads `address` or `text|address`. What is no web, mail or phone address stays plain text. */
export function readLink(expression: Expression, scope: Scope, tag: Tag): Span | undefined {
  const value = readText(expression, scope, tag).trim();
  if (!value) return undefined;
  const bar = safeAddress(value) ? -1 : value.lastIndexOf("|");
  const address = value.slice(bar + 1).trim();
  const href = safeAddress(address);
  if (!href) warnAboutValue(calculationOf([expression], [address], scope, tag), "NOT_A_LINK", address, say("noLink"));
  return { text: (bar > 0 && value.slice(0, bar).trim()) || address, format: { href } };
}

export function readHtmlValue(expression: Expression, scope: Scope, tag: Tag): RichParagraph[] {
  const paragraphs = readHtml(readText(expression, scope, tag), (element) =>
    scope.fill.warnForTag("NOT_INSERTED", tag, () => {
      const field = fieldOf(expression, scope);
      return {
        problem: say("droppedElement", { element, field: field ?? say("itsValue") }),
        field,
      };
    }),
  );
  // A character reference can name a character that the text itself could not hold.
  for (const { spans } of paragraphs)
    for (const span of spans) span.text = printable(span.text, expression, scope, tag);
  return paragraphs;
}

export function isLastItem({ index = 0, size = 1 }: Scope): boolean {
  return index === size - 1;
}

/** The component that a tag names. One that does not exist gives a warning. */
export function readComponent(
  insertion: ComponentInsertion,
  scope: Scope,
  tag: Tag,
): Resource<"component"> | undefined {
  const identifier =
    "identifier" in insertion ? insertion.identifier : readText(insertion.expression, scope, tag).trim();
  if (!identifier) return undefined;
  const component = scope.fill.lookUp("component", identifier, tag);
  if (!component) warnOfMissing({ kind: "component", identifier }, scope, tag);
  return component;
}

const MISSING = {
  component: ["MISSING_COMPONENT", "noComponent"],
  image: ["MISSING_PICTURE", "noPicture"],
  qr: ["MISSING_PICTURE", "noQrCode"],
  chart: ["MISSING_PICTURE", "noChart"],
  standardValue: ["MISSING_STANDARD_VALUE", "noStandardValue"],
} as const satisfies Record<ResourceKind, [WarningCode, MessageCode]>;

export function missingResource({ kind, identifier }: ResourceName): { code: WarningCode; problem: Said } {
  const [code, problem] = MISSING[kind];
  return { code, problem: say(problem, { name: abridge(identifier) }) };
}

export function warnOfMissing(name: ResourceName, { fill }: Scope, tag: Tag): void {
  const { code, problem } = missingResource(name);
  fill.warn(code, tag, problem);
}

/** What places call an item that has tags of its own. */
export function resourceAsPart({ kind, identifier }: ResourceName): Said {
  const names = {
    component: "theComponent",
    image: "thePicture",
    qr: "theQrCode",
    chart: "theChart",
    standardValue: "theStandardValue",
  } as const;
  return say(names[kind], { name: identifier });
}

export function componentName(identifier: string): Said {
  return resourceAsPart({ kind: "component", identifier });
}
