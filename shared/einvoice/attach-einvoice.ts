import { AFRelationship, decodePDFRawStream, PDFDocument, PDFName, PDFRawStream, PDFRef } from "@cantoo/pdf-lib";
import { ImprimaturError } from "../contracts/errors.ts";
import { say } from "../contracts/said.ts";
import { FACTUR_X_NAMESPACE, facturXProfileOf, withFacturX } from "./factur-x-metadata.ts";
import { fromXml } from "./reading/from-xml.ts";

export interface Attachment {
  /** A PDF/A-3. */
  pdf: Uint8Array;
  /** The invoice as CII. */
  xml: Uint8Array;
}

const METADATA = PDFName.of("Metadata");
const PDFA_3 = /pdfaid:part\s*(?:>\s*3\s*<|=\s*["']3["'])/;

/** Makes a ZUGFeRD / Factur-X file. The pages stay as they are, and the same input gives the same bytes. */
export async function attachEinvoice({ pdf, xml }: Attachment): Promise<Uint8Array> {
  const { format, specificationId } = fromXml(xml);
  const profile = facturXProfileOf(specificationId);
  if (format !== "cii") {
    throw new ImprimaturError("INVALID_INPUT", say("zugferdNeedsCii"), say("chooseCii"));
  }
  const { document, xmp, modified } = await open(pdf);
  if (!PDFA_3.test(xmp)) {
    throw new ImprimaturError("INVALID_INPUT", say("notPdfA3"), say("renderPdfA3"));
  }
  if (xmp.includes(FACTUR_X_NAMESPACE)) {
    throw new ImprimaturError("INVALID_INPUT", say("holdsEinvoice"), say("givePlainPdf"));
  }
  await document.attach(xml, profile.fileName, {
    mimeType: "text/xml",
    description: "Invoice data",
    modificationDate: modified,
    // The XML and the pages are two forms of one invoice.
    afRelationship: AFRelationship.Alternative,
  });
  const { context, catalog } = document;
  const packet = new TextEncoder().encode(withFacturX(xmp, profile));
  const previous = catalog.get(METADATA);
  const stream = context.stream(packet, { Type: "Metadata", Subtype: "XML" });
  // In place, since some readers take the first packet that they find in the file.
  if (previous instanceof PDFRef) context.assign(previous, stream);
  else catalog.set(METADATA, context.register(stream));
  return document.save({ useObjectStreams: false, updateFieldAppearances: false });
}

async function open(pdf: Uint8Array): Promise<{ document: PDFDocument; xmp: string; modified: Date }> {
  try {
    // PDF/A wants the document information to match the XMP, so neither is touched.
    const document = await PDFDocument.load(pdf, { updateMetadata: false });
    const stream = document.catalog.lookup(METADATA);
    const xmp = stream instanceof PDFRawStream ? new TextDecoder().decode(decodePDFRawStream(stream).decode()) : "";
    return { document, xmp, modified: document.getModificationDate() ?? document.getCreationDate() ?? new Date(0) };
  } catch {
    throw new ImprimaturError("INVALID_INPUT", say("unreadableCarrier"), say("renderPdfA3Again"));
  }
}
