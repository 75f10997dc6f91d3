import type { PageSize } from "../contracts/documents.ts";
import { ImprimaturError } from "../contracts/errors.ts";
import { pdfLimits } from "../contracts/limits.ts";
import { type Said, say } from "../contracts/said.ts";
import { KiB } from "../contracts/units.ts";
import { type Pdfium, viewMemory, withMemory } from "./pdfium.ts";

export interface OpenPdf {
  /** PDFium's handle. */
  document: number;
  pages: PageSize[];
  /** `page` counts from 1. */
  withPage<Result>(page: number, use: (handle: number, size: PageSize) => Result): Result;
}

/** What messages call the file. */
type Subject = "PDF" | "overlay PDF";

// FPDF_ERR_PASSWORD and FPDF_ERR_SECURITY in fpdfview.h.
const encryptionErrors = [4, 5];

/** Lends `use` the opened file, unless it is damaged, encrypted or past a limit. */
export function withPdf<Result>(
  pdfium: Pdfium,
  bytes: Uint8Array,
  subject: Subject,
  use: (pdf: OpenPdf) => Result,
  maxPages: number = pdfLimits.previewPages,
): Result {
  return withMemory(pdfium, bytes.length, (address) => {
    viewMemory(pdfium, address, bytes.length).set(bytes);
    const document = pdfium.FPDF_LoadMemDocument(address, bytes.length, "");
    if (!document) {
      if (encryptionErrors.includes(pdfium.FPDF_GetLastError())) throw encrypted(subject);
      throw damaged(subject, say("pdfStructure"));
    }
    try {
      // A file with only an owner password opens without one.
      if (pdfium.FPDF_GetSecurityHandlerRevision(document) !== -1) throw encrypted(subject);
      // PDFium rebuilds what it can of a file that was cut off, and would draw pages with parts missing.
      if (!pdfium.FPDF_DocumentHasValidCrossReferenceTable(document) && !hasEndMarker(bytes)) {
        throw damaged(subject, say("pdfEnd"));
      }
      const pages = measurePages(pdfium, document, subject, maxPages);
      return use({
        document,
        pages,
        withPage(page, usePage) {
          const size = pages[page - 1];
          if (!size) throw noSuchPage(subject, page, pages.length);
          const handle = pdfium.FPDF_LoadPage(document, page - 1);
          if (!handle) throw damaged(subject, say("pdfPage", { number: page }));
          try {
            return usePage(handle, size);
          } finally {
            pdfium.FPDF_ClosePage(handle);
          }
        },
      });
    } finally {
      pdfium.FPDF_CloseDocument(document);
    }
  });
}

function measurePages(pdfium: Pdfium, document: number, subject: Subject, maxPages: number): PageSize[] {
  const count = pdfium.FPDF_GetPageCount(document);
  if (count < 1) throw damaged(subject, say("pdfNoPages"));
  if (count > maxPages) {
    const message = say("longPdf", { subject, count, most: maxPages });
    throw new ImprimaturError("LIMIT_EXCEEDED", message, say("fewerPages"));
  }
  return Array.from({ length: count }, (_, index) =>
    withMemory(pdfium, 2 * Float32Array.BYTES_PER_ELEMENT, (address) => {
      if (!pdfium.FPDF_GetPageSizeByIndexF(document, index, address)) {
        throw damaged(subject, say("pdfPage", { number: index + 1 }));
      }
      const readPoints = (offset: number): number =>
        Number(pdfium.pdfium.getValue(address + offset, "float").toFixed(3));
      const [width, height] = [readPoints(0), readPoints(Float32Array.BYTES_PER_ELEMENT)];
      if (!(Math.min(width, height) > 0)) throw damaged(subject, say("pageWithoutArea", { index: index + 1 }));
      if (Math.max(width, height) > pdfLimits.edgePoints) {
        throw new ImprimaturError(
          "LIMIT_EXCEEDED",
          say("largePage", { index: index + 1, subject, width, height, edgePoints: pdfLimits.edgePoints }),
          say("smallerPages"),
        );
      }
      return { width, height };
    }),
  );
}

/** ISO 32000-1, 7.5.5 puts the marker on the last line; readers allow some padding after it. */
function hasEndMarker(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(-KiB)).includes("%%EOF");
}

function damaged(subject: Subject, reason: Said): ImprimaturError {
  const nextStep = say("exportPdfAgain");
  return new ImprimaturError("INVALID_INPUT", say("damagedPdf", { subject, reason }), nextStep);
}

function encrypted(subject: Subject): ImprimaturError {
  const nextStep = say("saveOpenPdf");
  return new ImprimaturError("INVALID_INPUT", say("encryptedPdf", { subject }), nextStep);
}

function noSuchPage(subject: Subject, page: number, count: number): ImprimaturError {
  return new ImprimaturError(
    "INVALID_INPUT",
    say("noSuchPdfPage", { page, subject, count, pages: count === 1 ? "page" : "pages" }),
    count === 1 ? say("askFirstPage") : say("askOtherPage", { count }),
  );
}
