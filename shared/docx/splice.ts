import { ImprimaturError } from "../contracts/errors.ts";
import { say } from "../contracts/said.ts";
import { namespaceUri, type Prefix, qualifierOf } from "./namespaces.ts";
import type { XmlElement, XmlPart } from "./xml.ts";

/** Puts `text` in place of a range of a part's source. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Insertions at one offset keep their order. A splice inside a range that another one replaces is dropped. */
export function applySplices(source: string, splices: readonly Splice[]): string {
  const isInsertion = (splice: Splice): number => Number(splice.start === splice.end);
  const ordered = splices.toSorted((a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end);
  let result = "";
  let position = 0;
  for (const { start, end, text } of ordered) {
    if (start < position) {
      if (end > position) throw new Error(`Two splices cross at offset ${start}.`);
      continue;
    }
    result += source.slice(position, start) + text;
    position = end;
  }
  return result + source.slice(position);
}

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For character data, and for attribute values in double quotes. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => entities[character] ?? character);
}

export function outerXml(part: XmlPart, element: XmlElement): string {
  return part.source.slice(element.start, element.end);
}

export function replaceElement(element: XmlElement, text: string): Splice {
  return { start: element.start, end: element.end, text };
}

export function appendTo(element: XmlElement, text: string): Splice {
  const { contentEnd, end, rawName } = element;
  if (contentEnd === end) return { start: end - "/>".length, end, text: `>${text}</${rawName}>` };
  return { start: contentEnd, end: contentEnd, text };
}

/** A new element with text, such as `t`, spelled with the prefix of a neighbour in the same namespace. */
export function textElement(neighbour: XmlElement, localName: string, text: string): string {
  const name = neighbour.rawName.replace(/[^:]+$/, localName);
  return `<${name} xml:space="preserve">${escapeXml(text)}</${name}>`;
}

/** Gives a `w:t` new text. */
export function replaceRunText(part: XmlPart, element: XmlElement, text: string): Splice {
  const startTag = part.source.slice(element.start, element.contentStart).replace(/\s*\/?>$/, "");
  const preserving =
    element.attributes["xml:space"] === "preserve"
      ? startTag
      : `${startTag.replace(/\sxml:space\s*=\s*(["']).*?\1/, "")} xml:space="preserve"`;
  return replaceElement(element, `${preserving}>${escapeXml(text)}</${element.rawName}>`);
}

/** Declares on the root what is missing for new markup to use the usual prefixes. Use once per part. */
export function declarePrefixes(part: XmlPart, prefixes: readonly Prefix[]): Splice {
  const { attributes, rawName, start } = part.root;
  const isStrict = Object.values(attributes).includes(namespaceUri("w", true));
  let text = "";
  for (const prefix of new Set(prefixes)) {
    const declared = attributes[`xmlns:${prefix}`];
    if (declared === undefined) text += ` xmlns:${prefix}="${namespaceUri(prefix, isStrict)}"`;
    else if (qualifierOf(declared) !== `${prefix}:`) {
      throw new ImprimaturError(
        "INVALID_INPUT",
        say("foreignPrefix", { name: part.name, prefix }),
        say("saveAgainAsDocx"),
      );
    }
  }
  const position = start + "<".length + rawName.length;
  return { start: position, end: position, text };
}
