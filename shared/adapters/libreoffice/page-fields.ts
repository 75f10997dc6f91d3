import type { Warning } from "../../contracts/documents.ts";
import { workerLimits } from "../../contracts/limits.ts";
import { say, sentences } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import type { PageFields } from "../../docx/index.ts";
import type { ConversionOptions } from "../../ports/converter.ts";

type Convert = (docx: Uint8Array, options: ConversionOptions) => Promise<Uint8Array>;

const PAGE_DIGITS = 3;

/**
 * LibreOffice knows neither a condition on the page nor the page count of a section. So a first conversion finds the
 * pages, and each page is then taken from a variant of the file in which those fields are right for it.
 */
export async function convertWithPageFields(
  fields: PageFields,
  options: ConversionOptions,
  convert: Convert,
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const { exchangePages, readPageTexts } = await import("../../pdf/index.ts");
  const probed = await readPageTexts(await convert(fields.probe.marked, { ...options, format: "pdf" }));
  const variants = fields.variants(probed);
  const faults = Array.from(fields.problems.values(), (problem) => say("fieldProblem", { problem }));
  const [first, ...others] = variants.slice(0, workerLimits.pageVariants).map((write) => write());
  if (!first) throw new Error("A converted PDF has no pages.");
  let bytes = await convert(first.docx, options);

  // The other formats have no pages, and so show a header as it is on the first.
  const isPaged = options.format === "pdf";
  if (isPaged && variants.length > workerLimits.pageVariants) {
    faults.push(sentences(say("manyResults", { number: workerLimits.pageVariants }), say("usePageAlone")));
  } else if (isPaged) {
    const texts = await readPageTexts(bytes);
    const exchanged: { pdf: Uint8Array; pages: number[] }[] = [];
    let keepsPages = texts.length === probed.length;
    for (const { docx, pages, results } of keepsPages ? others : []) {
      const pdf = await convert(docx, options);
      const own = await readPageTexts(pdf);
      const fieldTexts = [...first.results, ...results];
      keepsPages &&=
        own.length === texts.length && own.every((text, page) => differsOnlyIn(fieldTexts, text, texts[page]));
      exchanged.push({ pdf, pages });
    }
    if (!keepsPages) faults.push(sentences(say("movesBreaks"), say("sameLines")));
    else if (exchanged.length > 0) bytes = await exchangePages(bytes, exchanged);
  }
  return { bytes, warnings: faults.map((message) => newWarning("FIELD_NOT_EVALUATED", message)) };
}

/** Whether two pages have the same text apart from the fields' results. Otherwise a line could be lost between them. */
function differsOnlyIn(results: string[], one: string, other = ""): boolean {
  const visible = (text: string): string[] => text.toLowerCase().match(/\S/gu) ?? [];
  const surplus = new Map<string, number>();
  for (const character of visible(one)) surplus.set(character, (surplus.get(character) ?? 0) + 1);
  for (const character of visible(other)) surplus.set(character, (surplus.get(character) ?? 0) - 1);
  for (const [character, count] of surplus) surplus.set(character, Math.abs(count));
  for (const character of visible(results.join(""))) surplus.set(character, (surplus.get(character) ?? 0) - 1);
  // A result may hold the page's own number.
  const unexplained = [...surplus].filter(([character, count]) => count > (/\d/.test(character) ? PAGE_DIGITS : 0));
  return unexplained.length === 0;
}
