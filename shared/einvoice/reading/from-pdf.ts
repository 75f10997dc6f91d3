import {
  decodePDFRawStream,
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFHexString,
  PDFName,
  PDFRawStream,
  PDFString,
} from "@cantoo/pdf-lib";
import { ImprimaturError } from "../../contracts/errors.ts";
import { einvoiceLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";

/** The names that Factur-X and ZUGFeRD give the attachment. */
const INVOICE_FILE = /^(?:factur-x|xrechnung|zugferd-invoice)\.xml$/i;

/** The XML in a ZUGFeRD or Factur-X file. */
export async function xmlInPdf(pdf: Uint8Array): Promise<Uint8Array> {
  const xml = await findAttachment(pdf).catch(() => {
    throw new ImprimaturError("INVALID_INPUT", say("unreadablePdf"), say("askForItAgain"));
  });
  if (xml) return xml;
  throw new ImprimaturError("INVALID_INPUT", say("noEinvoiceInPdf"), say("giveZugferd"));
}

async function findAttachment(pdf: Uint8Array): Promise<Uint8Array | undefined> {
  const { catalog } = await PDFDocument.load(pdf, { updateMetadata: false });
  const entry = (dictionary: unknown, key: string): unknown =>
    dictionary instanceof PDFDict ? dictionary.lookup(PDFName.of(key)) : undefined;
  // A set visits what is added to it later, and nothing twice, so a name tree with a cycle ends too.
  const nodes = new Set([entry(catalog, "AF"), entry(entry(catalog, "Names"), "EmbeddedFiles")]);
  for (const node of nodes) {
    if (node instanceof PDFArray) for (let index = 0; index < node.size(); index++) nodes.add(node.lookup(index));
    nodes.add(entry(node, "Kids")).add(entry(node, "Names"));
    const name = entry(node, "UF") ?? entry(node, "F");
    const stream = entry(entry(node, "EF"), "F") ?? entry(entry(node, "EF"), "UF");
    const isInvoice =
      (name instanceof PDFString || name instanceof PDFHexString) && INVOICE_FILE.test(name.decodeText());
    if (!isInvoice || !(stream instanceof PDFRawStream)) continue;
    // One byte past the limit is enough to have it refused, without unpacking the rest.
    return Uint8Array.from(decodePDFRawStream(stream).getBytes(einvoiceLimits.xmlBytes + 1));
  }
  return undefined;
}
