import type { Warning } from "../../contracts/documents.ts";
import { say } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import type { DisplayItem, DisplayPage } from "../display-list.ts";
import type { Dimensions } from "../geometry.ts";
import { textOfWord } from "../lines/words.ts";

/** A letter's ink ends a little before its width does. */
const SLACK = 1;

/** Word lets a box grow, and a table or a tab reach, past the edge of the paper. Nobody can read what stands there. */
export function warnOfTextOffPage(pages: readonly DisplayPage[]): Warning[] {
  for (const page of pages) {
    const word = findWordOutside(page, page.items, 0, 0);
    if (word)
      return [
        newWarning("TEXT_CUT_OFF", say("lineProblem", { text: word, problem: say("lineOffPage") }), { value: word }),
      ];
  }
  return [];
}

function findWordOutside(page: Dimensions, items: readonly DisplayItem[], x: number, y: number): string | undefined {
  for (const item of items) {
    // Turned and clipped text keeps within its box, which is checked as a box.
    if (item.kind === "group" && !item.transform && !item.clip) {
      const word = findWordOutside(page, item.items, x + item.x, y + item.y);
      if (word) return word;
    } else if (item.kind === "text" && item.tag) {
      const isOutside = y + item.y < 0 || y + item.y > page.height;
      const word = item.words.find(({ kind, glyphs, width }, index) => {
        const left = x + (item.starts[index] ?? 0);
        const reachesOut = isOutside || left < -SLACK || left + width > page.width + SLACK;
        return reachesOut && kind === "word" && glyphs.some(({ text }) => /[\p{L}\p{N}]/u.test(text));
      });
      if (word) return textOfWord(word);
    }
  }
  return undefined;
}
