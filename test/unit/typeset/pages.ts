import { inEnglish } from "../../../shared/contracts/said.ts";
import type { DisplayItem } from "../../../shared/typeset/display-list.ts";
import { FontShelf, layOutDocument } from "../../../shared/typeset/index.ts";
import { textOfWord } from "../../../shared/typeset/lines/words.ts";
import { buildDocx, type DocxOptions, run, wordPart } from "../../support/docx.ts";

export const shelf = new FontShelf();

/** Courier New at 10 pt, whose characters are all 6 pt wide. */
export const mono = (text: string, more = "") =>
  run(text, `<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>${more}`);

/** A paragraph whose lines are exactly 20 pt high, with the baseline 16 pt down. */
export const line = (text: string, format = "", spacing = "") =>
  `<w:p><w:pPr>${format}<w:spacing w:line="400" w:lineRule="exact" ${spacing}/></w:pPr>${mono(text)}</w:p>`;

/** A page of 220 by 200 pt with margins of 50: room for five such lines of twenty characters. */
export const smallPage = `<w:sectPr><w:pgSz w:w="4400" w:h="4000"/><w:pgMar w:top="1000" w:right="1000" w:bottom="1000" w:left="1000" w:header="200" w:footer="200"/></w:sectPr>`;

export const cell = (content: string, format = "") => `<w:tc><w:tcPr>${format}</w:tcPr>${content}</w:tc>`;
export const row = (cells: string[], format = "") => `<w:tr><w:trPr>${format}</w:trPr>${cells.join("")}</w:tr>`;
export const tableOf = (rows: string[], format = "") =>
  `<w:tbl><w:tblPr>${format}<w:tblCellMar><w:left w:w="0"/><w:right w:w="0"/></w:tblCellMar></w:tblPr>${rows.join("")}</w:tbl>`;

function wordsIn(items: readonly DisplayItem[], x = 0, y = 0, isRepeated = false) {
  return items.flatMap((item) => {
    if (item.kind === "group") return wordsIn(item.items, x + item.x, y + item.y, isRepeated || item.isRepeated);
    if (item.kind !== "text") return [];
    const round = (value: number) => Math.round(value * 10) / 10;
    return item.words.flatMap((word, index) =>
      word.kind === "word"
        ? {
            text: textOfWord(word),
            x: round(x + item.starts[index]),
            y: round(y + item.y),
            width: word.width,
            isRepeated,
          }
        : [],
    );
  });
}

/** Each page's words with their places. */
export function wordsOf(docx: Uint8Array) {
  const result = layOutDocument(docx, { shelf });
  if ("obstacles" in result) throw new Error(result.obstacles.map(inEnglish).join("; "));
  return result.pages.map(({ items }) => wordsIn(items));
}

export const onSmallPages = (body: string, options?: DocxOptions) =>
  buildDocx("", {
    ...options,
    parts: { "word/document.xml": wordPart("document", `<w:body>${body}${smallPage}</w:body>`) },
  });

export const layOut = (body: string) => wordsOf(onSmallPages(body));
export const textsOf = (pages) => pages.map((words) => words.map(({ text }) => text).join(" "));
export const placesOf = (words) => words.map(({ text, x, y }) => `${text} ${x},${y}`);
