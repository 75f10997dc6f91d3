import { ImprimaturError } from "../contracts/errors.ts";
import { asSentence, type Said, say } from "../contracts/said.ts";
import { KiB } from "../contracts/units.ts";
import { withAttributes } from "./model/writer.ts";
import { namespaceUri } from "./namespaces.ts";
import { escapeXml } from "./splice.ts";
import { parseXml, type XmlElement } from "./xml.ts";

/** A root's start tag lies within this much of a part. */
const HEAD_BYTES = 64 * KiB;
const ROOT_TAG = /<([^\s?!>]+)(?:"[^"]*"|'[^']*'|[^>"'])*>/;

/** Adds to a part's root the namespaces of other roots, and which of them a reader may ignore (ECMA-376-3, 7.2). */
export function withNamespaces(name: string, content: string | Uint8Array, lenders: Iterable<XmlElement>): Uint8Array {
  const bytes =
    typeof content === "string"
      ? Buffer.from(content)
      : Buffer.from(content.buffer, content.byteOffset, content.length);
  const match = ROOT_TAG.exec(bytes.toString("latin1", 0, HEAD_BYTES));
  if (!match) throw unfit(say("noRoot", { name }));
  const { 0: tag, 1: rootName, index: start } = match;
  const end = start + tag.length;
  const head = parseXml(name, `${bytes.toString("utf8", start, end)}</${rootName}>`);

  const declared: Record<string, string> = { ...head.root.attributes };
  const ignorable = new Set(declared["mc:Ignorable"]?.split(/\s+/));
  let added = "";
  const declare = (key: string, uri: string): void => {
    if (declared[key] === undefined) added += ` ${key}="${escapeXml(uri)}"`;
    else if (!isSameVocabulary(declared[key], uri)) throw unfit(say("prefixClash", { name, key }));
    declared[key] ??= uri;
  };
  for (const { attributes } of lenders) {
    for (const [key, uri] of Object.entries(attributes)) if (key.startsWith("xmlns")) declare(key, uri);
    for (const prefix of attributes["mc:Ignorable"]?.split(/\s+/) ?? []) ignorable.add(prefix);
  }
  const prefixes = [...ignorable].filter((prefix) => declared[`xmlns:${prefix}`]).join(" ");
  if (prefixes) declare("xmlns:mc", namespaceUri("mc", false));
  const { text } = withAttributes(head, head.root, prefixes ? { "mc:Ignorable": prefixes } : {});
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(`${text.slice(0, -1)}${added}>`), bytes.subarray(end)]);
}

/** Strict and Transitional files name the same elements by different URIs. */
function isSameVocabulary(first: string, second: string): boolean {
  return first === second || [first, second].some((uri) => uri.startsWith("http://purl.oclc.org/ooxml/"));
}

function unfit(problem: Said): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", asSentence(problem), say("saveFilesAgain"));
}
