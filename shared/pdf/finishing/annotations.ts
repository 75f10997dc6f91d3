import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  PDFName,
  PDFNumber,
  type PDFPage,
  type PDFRef,
  PDFString,
} from "@cantoo/pdf-lib";
import { type Area, cornersOf, type Matrix, transformed } from "./page-areas.ts";

/** A flag of ISO 32000-1, table 165. */
const HIDDEN = 2;

function annotationsOf({ node }: PDFPage): PDFDict[] {
  const all = node.lookup(PDFName.of("Annots"));
  if (!(all instanceof PDFArray)) return [];
  return all
    .asArray()
    .map((one) => node.context.lookup(one))
    .filter((one) => one instanceof PDFDict);
}

const isLink = (annotation: PDFDict): boolean => annotation.lookup(PDFName.of("Subtype")) === PDFName.of("Link");

function areaOf(annotation: PDFDict): Area | undefined {
  const corners = annotation.lookup(PDFName.of("Rect"));
  const isWhole = corners instanceof PDFArray && corners.size() === 4;
  return isWhole && corners.asArray().every((one) => one instanceof PDFNumber) ? corners.asRectangle() : undefined;
}

/** Most signatures are fields without an area, which draw nothing. */
function isDrawn(annotation: PDFDict): boolean {
  const flags = annotation.lookup(PDFName.of("F"));
  const area = areaOf(annotation);
  const isHidden = flags instanceof PDFNumber && (flags.asNumber() & HIDDEN) !== 0;
  return !isLink(annotation) && !isHidden && area?.width !== 0 && area?.height !== 0;
}

/** Whether the page shows form fields or comments, which are not part of its content. */
export const showsAnnotations = (page: PDFPage): boolean => annotationsOf(page).some(isDrawn);

/** Puts the page's links to web addresses into another file, where `matrix` places the page. */
export function copyLinks(page: PDFPage, matrix: Matrix, target: PDFContext): PDFRef[] {
  return annotationsOf(page)
    .filter(isLink)
    .flatMap((link) => {
      const action = link.lookup(PDFName.of("A"));
      const address = action instanceof PDFDict && action.lookup(PDFName.of("URI"));
      const area = areaOf(link);
      if (!(address instanceof PDFString || address instanceof PDFHexString) || !area) return [];
      // PDF/A wants every annotation to have the flag Print.
      const copy = {
        Type: "Annot",
        Subtype: "Link",
        Rect: cornersOf(transformed(matrix, area)),
        F: 4,
        Border: [0, 0, 0],
        A: { S: "URI", URI: address.clone() },
      };
      return [target.register(target.obj(copy))];
    });
}
