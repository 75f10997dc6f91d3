import {
  PDFArray,
  PDFDict,
  type PDFDocument,
  PDFHexString,
  PDFName,
  PDFNumber,
  type PDFPage,
  PDFRef,
} from "@cantoo/pdf-lib";
import type { Warning } from "../../contracts/documents.ts";
import type { AddedPdf } from "../../contracts/finishing.ts";
import { finishingLimits } from "../../contracts/limits.ts";
import { AddedPages } from "./added-pages.ts";
import { markAsAdded } from "./layers.ts";

const name = PDFName.of;
/** In points. PDF/A allows no smaller page. */
const SHORTEST_EDGE = 3;

/** Makes a page's content the last element of the document's structure (ISO 32000-1, 14.7.4.4), so that it is read out. */
function addToStructure({ catalog, context }: PDFDocument, page: PDFPage, kind: string, description?: string): void {
  const rootRef = catalog.get(name("StructTreeRoot"));
  const root = context.lookupMaybe(rootRef, PDFDict);
  const numbers = root?.lookupMaybe(name("ParentTree"), PDFDict)?.lookupMaybe(name("Nums"), PDFArray);
  if (!root || !numbers) return;
  const kidsOf = (element: PDFDict): PDFArray => {
    const kids = element.lookup(name("K"));
    return kids instanceof PDFArray ? kids : context.obj(kids ? [element.get(name("K"))] : []);
  };
  const [top] = kidsOf(root).asArray();
  const parentRef = top instanceof PDFRef ? top : rootRef;
  const parent = context.lookup(parentRef, PDFDict);
  const Alt =
    description === undefined
      ? undefined
      : PDFHexString.fromText(description.slice(0, finishingLimits.descriptionLength));
  const element = context.register(context.obj({ Type: "StructElem", S: kind, P: parentRef, Pg: page.ref, K: 0, Alt }));
  const kids = kidsOf(parent);
  kids.push(element);
  parent.set(name("K"), kids);

  const key = numbers.size() > 0 ? numbers.lookup(numbers.size() - 2, PDFNumber).asNumber() + 1 : 0;
  numbers.push(PDFNumber.of(key));
  numbers.push(context.obj([element]));
  page.node.set(name("StructParents"), PDFNumber.of(key));
  root.set(name("ParentTreeNextKey"), PDFNumber.of(key + 1));
}

export async function appendPdf(document: PDFDocument, added: AddedPdf, pdfA: boolean): Promise<Warning[]> {
  const { context } = document;
  const source = await AddedPages.open(added, context, pdfA);
  for (const index of source.sizes.keys()) {
    const { width, height, form, description } = await source.sheet(index, false);
    const links = source.links(index);
    const page = document.addPage([Math.max(width, SHORTEST_EDGE), Math.max(height, SHORTEST_EDGE)]);
    const kind = description === undefined ? "P" : "Figure";
    page.node.set(name("Resources"), context.obj({ XObject: { Added: form } }));
    page.node.set(name("Contents"), context.register(context.stream(`/${kind} <</MCID 0>> BDC /Added Do EMC`)));
    if (links.length > 0) page.node.set(name("Annots"), context.obj(links));
    markAsAdded(page);
    addToStructure(document, page, kind, description);
  }
  return source.warnings();
}
