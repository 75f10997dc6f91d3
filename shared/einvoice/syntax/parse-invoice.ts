import { SaxesParser, type SaxesTagNS } from "saxes";
import { ImprimaturError } from "../../contracts/errors.ts";
import { einvoiceLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { cii, type InvoiceSyntax, ublCreditNote, ublInvoice } from "./syntaxes.ts";

export interface InvoiceElement {
  /** The local name. One from outside the syntax's namespaces keeps its namespace, so that no path matches it. */
  name: string;
  children: InvoiceElement[];
  /** By attribute name, with the element's own text under `OWN_TEXT`. */
  values: Map<string, string>;
}

export const OWN_TEXT = "";
/** Declarations and schema locations say nothing about the invoice. */
const TECHNICAL = ["http://www.w3.org/2000/xmlns/", "http://www.w3.org/2001/XMLSchema-instance"];
const NEXT_STEP = say("giveEinvoice");

export function parseInvoice(xml: string): { root: InvoiceElement; syntax: InvoiceSyntax } {
  const parser = new SaxesParser({ xmlns: true });
  const open: InvoiceElement[] = [];
  let document: { root: InvoiceElement; syntax: InvoiceSyntax } | undefined;
  let count = 0;

  const addText = (text: string): void => {
    const values = open.at(-1)?.values;
    values?.set(OWN_TEXT, (values.get(OWN_TEXT) ?? "") + text);
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", ({ message }) => {
    throw new ImprimaturError("INVALID_INPUT", say("malformedXml", { message: message.slice(0, 200) }), NEXT_STEP);
  });
  parser.on("doctype", () => {
    throw new ImprimaturError("INVALID_INPUT", say("xmlDoctype"), say("removeIt"));
  });
  parser.on("opentag", (tag) => {
    const { xmlDepth, xmlElements } = einvoiceLimits;
    if (open.length === xmlDepth || ++count > xmlElements) {
      const message = say("manyXmlElements", { xmlElements, xmlDepth });
      throw new ImprimaturError("LIMIT_EXCEEDED", message, say("splitInvoice"));
    }
    const syntax = document?.syntax ?? syntaxOf(tag);
    const attributes = Object.values(tag.attributes).filter(({ uri }) => !TECHNICAL.includes(uri));
    const element: InvoiceElement = {
      name: Object.values(syntax.namespaces).includes(tag.uri) ? tag.local : `{${tag.uri}}${tag.local}`,
      children: [],
      values: new Map(attributes.map(({ name, value }) => [name, value.trim()])),
    };
    document ??= { root: element, syntax };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on("closetag", () => {
    const values = open.pop()?.values;
    values?.set(OWN_TEXT, values.get(OWN_TEXT)?.trim() ?? "");
  });
  parser.write(xml).close();
  if (!document) throw new ImprimaturError("INVALID_INPUT", say("emptyXml"), NEXT_STEP);
  return document;
}

function syntaxOf({ local, uri }: SaxesTagNS): InvoiceSyntax {
  const syntax = [cii, ublInvoice, ublCreditNote].find(
    ({ root, namespaces }) => root === local && Object.values(namespaces)[0] === uri,
  );
  if (syntax) return syntax;
  const what =
    local === "CrossIndustryDocument"
      ? say("zugferdOne")
      : say("otherRoot", { local: local.slice(0, 100), uri: uri.slice(0, 200) });
  throw new ImprimaturError("INVALID_INPUT", say("xmlIs", { what }), NEXT_STEP);
}
