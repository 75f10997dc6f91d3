import type { Warning } from "../contracts/documents.ts";
import { mapTexts, type Said } from "../contracts/said.ts";
import { openDocxToRead, readEmbeddedFonts } from "../docx/index.ts";
import type { WordDocument } from "./content.ts";
import type { DisplayPage } from "./display-list.ts";
import { DocumentFonts, type LentFont } from "./fonts/document-fonts.ts";
import type { FontShelf } from "./fonts/font-shelf.ts";
import { NotUnderstood } from "./obstacle.ts";
import { paginate } from "./pages/paginate.ts";
import { warnOfTextOffPage } from "./pages/text-off-page.ts";
import { writePdf } from "./pdf/write-pdf.ts";
import { readDocument } from "./read/document.ts";
import { MarkupSurvey } from "./read/survey.ts";

/** The number counts changes to the rules of layout, since cached pages and comparisons depend on them. */
export const TYPESETTER = "Imprimatur typesetter 1";
const MOST_OBSTACLES = 10;
const QUOTED_LENGTH = 100;

interface TypesetOptions {
  shelf: FontShelf;
  fonts?: readonly LentFont[] | undefined;
  /** PDF/A-3b in place of a plain PDF. */
  pdfA?: boolean | undefined;
}

/** What keeps a document from the typesetter. Each completes the sentence "The document has …". */
interface Declined {
  obstacles: Said[];
}

interface LaidOut {
  pages: DisplayPage[];
  /** No box or cell of fixed height is too small for its text. */
  isWhole: boolean;
  about: Pick<WordDocument, "title" | "author" | "language">;
  warnings: Warning[];
}

function declined(error: unknown): Declined {
  if (error instanceof NotUnderstood) return { obstacles: [error.said] };
  throw error;
}

/** The file's markup does not outlive this, so a long document's tree and its pages are never in memory together. */
function read(
  bytes: Uint8Array,
  { shelf, fonts: lent = [] }: TypesetOptions,
  survey: MarkupSurvey,
): [WordDocument, DocumentFonts] {
  const docx = openDocxToRead(bytes);
  const own = [...lent.map((font) => ({ family: font.family, read: () => font.bytes })), ...readEmbeddedFonts(docx)];
  const fonts = new DocumentFonts(shelf, own);
  return [readDocument(docx, fonts, survey), fonts];
}

/** Reads a Word file and makes its pages, or says why that would take a guess. */
export function layOutDocument(bytes: Uint8Array, options: TypesetOptions): LaidOut | Declined {
  const survey = new MarkupSurvey();
  const [document, fonts] = read(bytes, options, survey);
  try {
    const { pages, isWhole } = survey.obstacles.size === 0 ? paginate(document) : { pages: [], isWhole: false };
    // The text of a field is only written during layout, and may still meet an obstacle.
    const obstacles = [...survey.obstacles.values()]
      .slice(0, MOST_OBSTACLES)
      .map((each) => mapTexts(each, (text) => text.slice(0, QUOTED_LENGTH)));
    const { title, author, language } = document;
    return obstacles.length > 0
      ? { obstacles }
      : {
          pages,
          isWhole,
          about: { title, author, language },
          warnings: [...fonts.warnings(), ...warnOfTextOffPage(pages)],
        };
  } catch (error) {
    return declined(error);
  }
}

/** Makes the PDF of a filled Word file. The same file and fonts always give the same bytes. */
export async function typeset(
  bytes: Uint8Array,
  options: TypesetOptions,
): Promise<{ pdf: Uint8Array; warnings: Warning[]; isWhole: boolean; pageCount: number } | Declined> {
  const laidOut = layOutDocument(bytes, options);
  if ("obstacles" in laidOut) return laidOut;
  const { pages, about, warnings, isWhole } = laidOut;
  return writePdf(pages, { ...about, producer: TYPESETTER, pdfA: options.pdfA ?? false }).then(
    (pdf) => ({ pdf, warnings, isWhole, pageCount: pages.length }),
    declined,
  );
}
