import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { PDFDocument } from "@cantoo/pdf-lib";
import type { Warning } from "../../contracts/documents.ts";
import { say, sentences } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import { addLayer } from "./layers.ts";

const OPACITY = 0.16;
/** Of the page's diagonal, for the text's length and height together. */
const SPAN = 0.8;
/** The text is set at this size, and scaled for each page. */
const SIZE = 100;

/** Sets one line across every page. It lies on top, so that no picture or shaded cell hides it. */
export async function addWatermark(document: PDFDocument, wanted: string): Promise<Warning[]> {
  document.registerFontkit(await import("fontkit"));
  const path = createRequire(import.meta.url).resolve("#layers/fonts/stand-ins/LiberationSans-Bold.ttf");
  const font = await document.embedFont(await readFile(path), {
    subset: true,
    customName: "WTRMRK+LiberationSans-Bold",
  });
  const known = new Set(font.getCharacterSet());
  const characters = [...wanted.normalize().replace(/\s+/g, " ")];
  const lacking = new Set(characters.filter((character) => !known.has(character.codePointAt(0) ?? 0)));
  const text = characters.map((character) => (lacking.has(character) ? "□" : character)).join("");

  const { context } = document;
  const length = font.widthOfTextAtSize(text, SIZE);
  const content = `/Faint gs 0 g BT /Mark ${SIZE} Tf ${(-length / 2).toFixed(2)} ${-SIZE / 4} Td ${font.encodeText(text)} Tj ET`;
  const form = context.register(
    context.flateStream(content, {
      Subtype: "Form",
      BBox: [-length, -SIZE, length, SIZE],
      Resources: { Font: { Mark: font.ref }, ExtGState: { Faint: { ca: OPACITY } } },
    }),
  );
  for (const page of document.getPages()) {
    const { x, y, width, height } = page.getMediaBox();
    // This is the cosine and sine of the diagonal, times the scale.
    const [a, b] = [(SPAN * width) / (length + SIZE), (SPAN * height) / (length + SIZE)];
    addLayer(page, "over", form, [a, b, -b, a, x + width / 2, y + height / 2]);
  }
  if (lacking.size === 0) return [];
  const problem = sentences(say("watermarkFont", { what: [...lacking].join(" ") }), say("watermarkScripts"));
  return [newWarning("CHARACTERS_DROPPED", problem)];
}
