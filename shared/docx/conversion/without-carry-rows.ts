import type { Warning } from "../../contracts/documents.ts";
import { say } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import { carryRoleOf, hasCarryStyles } from "../model/carry-rows.ts";
import { WordModel } from "../model/word-model.ts";
import { openDocxToRead } from "../open-cached.ts";
import { replaceElement } from "../splice.ts";
import { descendants } from "../xml.ts";

/**
 * Only the typesetter can put rows at a page's break. Any other program would print them after every item.
 * A file that has none is given back itself. Of any other, `warn` is told.
 */
export function withoutCarryRows(bytes: Uint8Array, warn?: (note: Warning) => void): Uint8Array {
  const docx = openDocxToRead(bytes);
  const { styles } = WordModel.of(docx);
  if (!hasCarryStyles(styles)) return bytes;
  const rows = descendants(docx.xml(docx.mainPart).root, "w:tr").filter((row) => carryRoleOf(styles, row));
  if (rows.length === 0) return bytes;
  warn?.(newWarning("NOT_FINISHED", say("carriedRowsForPdf")));
  return docx.saveSpliced(new Map([[docx.mainPart, rows.map((row) => replaceElement(row, ""))]]));
}
