import { SaxesParser } from "saxes";
import { ImprimaturError } from "../contracts/errors.ts";
import { xmlLimits } from "../contracts/limits.ts";
import { type Said, say } from "../contracts/said.ts";
import { damaged } from "./damaged.ts";
import { qualifierOf } from "./namespaces.ts";

/** An element, with offsets into its part's string, so that an edit is a splice. */
export interface XmlElement {
  /** With its namespace's usual prefix, such as `w:p`, whatever the file calls it. */
  readonly name: string;
  /** As the file spells it. */
  readonly rawName: string;
  /** Named like elements. Namespace declarations keep their spelling. */
  readonly attributes: Readonly<Record<string, string>>;
  readonly parent: XmlElement | undefined;
  readonly children: readonly XmlElement[];
  /** Its own character data, decoded. */
  readonly text: string;
  readonly start: number;
  /** Just after the start tag. In a self-closing element, this and `contentEnd` equal `end`. */
  readonly contentStart: number;
  readonly contentEnd: number;
  readonly end: number;
}

export interface XmlPart {
  /** What messages call it, if not by its name. */
  title?: Said;
  /** The ZIP entry's name. */
  readonly name: string;
  /** The whole text, with its byte order mark if it has one. */
  readonly source: string;
  readonly root: XmlElement;
}

interface OpenElement extends XmlElement {
  children: XmlElement[];
  text: string;
  contentEnd: number;
  end: number;
}

/** The namespace declarations in force. Names are resolved once each, which also makes them shared strings. */
class NamespaceScope {
  readonly #resolved = new Map<string, string>();
  /** The elements that equal markup shares in this scope, by that markup. */
  readonly shared = new Map<string, XmlElement>();

  constructor(
    private readonly partName: string,
    private readonly declarations: Readonly<Record<string, string>>,
    private readonly outer?: NamespaceScope,
  ) {}

  enter(attributes: Record<string, string>): NamespaceScope {
    for (const name in attributes) {
      if (name.startsWith("xmlns")) return new NamespaceScope(this.partName, attributes, this);
    }
    return this;
  }

  resolve(rawName: string): string {
    let name = this.#resolved.get(rawName);
    if (name === undefined) {
      const colon = rawName.indexOf(":");
      const prefix = rawName.slice(0, Math.max(colon, 0));
      const uri = this.declarations[prefix ? `xmlns:${prefix}` : "xmlns"];
      if (uri !== undefined) name = qualifierOf(uri) + rawName.slice(colon + 1);
      else if (this.outer) name = this.outer.resolve(rawName);
      else if (["", "xml", "xmlns"].includes(prefix)) name = rawName;
      else throw damaged(say("undeclaredPrefix", { partName: this.partName, prefix }));
      this.#resolved.set(rawName, name);
    }
    return name;
  }
}

/** Formatting, which is most of a long document and is nearly all repeated. */
const FORMAT_START = /<(w:(?:pPr|rPr|tcPr|trPr))>/g;

/**
 * With `sharesFormats`, equal formatting is parsed once and is one element. That is several times quicker and smaller,
 * but such an element's `parent` and offsets are those of the first, so the tree is of no use for editing.
 */
export function parseXml(name: string, source: string, sharesFormats = false): XmlPart {
  const parser = new SaxesParser();
  const open: OpenElement[] = [];
  const outermost = new NamespaceScope(name, {});
  const scopes: NamespaceScope[] = [];
  let root: XmlElement | undefined;
  let skipped = 0;

  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", (error) => {
    throw damaged(say("malformedPart", { name, detail: error.message.slice(0, 200).replace(/\.$/, "") }));
  });
  parser.on("doctype", () => {
    throw new ImprimaturError("INVALID_INPUT", say("doctype", { part: name }), say("saveAgainAsDocx"));
  });
  parser.on("opentag", (tag) => {
    if (open.length >= xmlLimits.depth) {
      throw new ImprimaturError("LIMIT_EXCEEDED", say("deepPart", { name, depth: xmlLimits.depth }), say("nestLess"));
    }
    const scope = (scopes.at(-1) ?? outermost).enter(tag.attributes);
    const attributes: Record<string, string> = {};
    for (const key in tag.attributes) {
      attributes[key.includes(":") ? scope.resolve(key) : key] = tag.attributes[key] ?? "";
    }
    const parent = open.at(-1);
    const end = parser.position + skipped;
    const element: OpenElement = {
      name: scope.resolve(tag.name),
      rawName: tag.name,
      attributes,
      parent,
      children: [],
      text: "",
      // An attribute value cannot hold "<" (XML 1.0, 3.1).
      start: source.lastIndexOf("<", end - 1),
      contentStart: end,
      contentEnd: end,
      end,
    };
    parent?.children.push(element);
    root ??= element;
    open.push(element);
    scopes.push(scope);
  });
  parser.on("closetag", (tag) => {
    const element = open.pop();
    scopes.pop();
    if (!element || tag.isSelfClosing) return;
    // An array that has grown has room for at least 17, and most elements have one or two children.
    if (element.children.length > 0) element.children = element.children.slice();
    element.end = parser.position + skipped;
    element.contentEnd = source.lastIndexOf("<", element.end - 1);
  });

  let written = 0;
  // Within a comment or a CDATA section, what looks like a tag is none.
  for (const { 1: tag, index } of sharesFormats && !source.includes("<!") ? source.matchAll(FORMAT_START) : []) {
    if (index < written) continue;
    const end = source.indexOf(`</${tag}>`, index);
    if (end < 0) break;
    const markup = source.slice(index, end + `</${tag}>`.length);
    parser.write(source.slice(written, index));
    const [siblings, shared] = [open.at(-1)?.children, scopes.at(-1)?.shared];
    const known = shared?.get(markup);
    if (known) {
      siblings?.push(known);
      skipped += markup.length;
    } else {
      parser.write(markup);
      const element = siblings?.at(-1);
      // A section is known by its place, and a tracked change nests formatting of the same name.
      if (element && !/<w:(sectPr|\w+Change)\b/.test(markup)) shared?.set(markup, element);
    }
    written = index + markup.length;
  }
  parser.write(source.slice(written)).close();

  if (!root) throw damaged(say("emptyPart", { name }));
  return { name, source, root };
}

/** Follows a path of child names, taking the first of each. */
export function child(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  let current = element;
  for (const name of path) current = current && childNamed(current, name);
  return current;
}

function childNamed(element: XmlElement, name: string): XmlElement | undefined {
  for (const each of element.children) if (each.name === name) return each;
  return undefined;
}

export function children(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((each) => each.name === name) ?? [];
}

/** Gives the descendants with one of these names, or all if none is given, in document order. */
export function descendants(element: XmlElement, ...names: string[]): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (current: XmlElement): void => {
    if (names.length === 0 || names.includes(current.name)) found.push(current);
    for (const each of current.children) visit(each);
  };
  element.children.forEach(visit);
  return found;
}

/** The nearest ancestor with one of these names. */
export function ancestor(element: XmlElement, ...names: string[]): XmlElement | undefined {
  let current = element.parent;
  while (current && !names.includes(current.name)) current = current.parent;
  return current;
}
