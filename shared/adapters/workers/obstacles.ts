import type { Said } from "../../contracts/said.ts";
import { prepareForConversion, remember } from "../../docx/index.ts";
import type { Documents } from "../../ports/documents.ts";
import { compileTemplate, parseData, suggestTestCases } from "../../template/index.ts";
import { FontShelf, layOutDocument } from "../../typeset/index.ts";

const shelves = new Map<string | undefined, FontShelf>();
/** No date changes what the typesetter understands. */
const ANY_TIME = { now: "2000-01-01T00:00:00Z", timeZone: "UTC" };

/** Lays out a template with sample data that shows as much of it as one case can. */
export async function findObstacles(
  { template, syntax, letterhead, fonts }: Parameters<Documents["findObstacles"]>[0],
  fontsDir: string | undefined,
): Promise<{ obstacles: Said[] }> {
  const compiled = await compileTemplate(template, { syntax, letterhead });
  const { docx } = await compiled.fill(parseData(suggestTestCases(compiled.program)[0]?.data ?? "{}"), ANY_TIME);
  const result = layOutDocument(prepareForConversion(docx, ANY_TIME), {
    fonts,
    shelf: remember(shelves, fontsDir, () => new FontShelf(fontsDir)),
  });
  return { obstacles: "obstacles" in result ? result.obstacles : [] };
}
