import type { Theme } from "../model/theme.ts";
import { WordModel } from "../model/word-model.ts";
import type { DocxPackage, Story } from "../package.ts";
import { type Paragraph, readParagraphs } from "../paragraphs.ts";
import { descendants } from "../xml.ts";

/** Which of a run's four fonts draws a character (ECMA-376-1, 17.3.2.26), and the theme's name for its script. */
const scripts = [
  { slot: "asciiFont", script: "Latn", pattern: /[!-~]+/gu },
  { slot: "eastAsianFont", script: "Jpan", pattern: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu },
  { slot: "eastAsianFont", script: "Hang", pattern: /\p{sc=Hangul}/gu },
  { slot: "eastAsianFont", script: "Hans", pattern: /[\p{sc=Han}\p{sc=Bopomofo}\u3000-\u30ff\uff00-\uffef]/gu },
  { slot: "complexFont", script: "Arab", pattern: /[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/gu },
  { slot: "complexFont", script: "Hebr", pattern: /\p{sc=Hebrew}/gu },
  { slot: "complexFont", script: "Thai", pattern: /[\u0e00-\u0eff]/gu },
  { slot: "complexFont", script: "Deva", pattern: /[\u0900-\u0dff]/gu },
  { slot: "highAnsiFont", script: "Latn", pattern: /\S/gu },
] as const;

type Script = (typeof scripts)[number];

/** The font families that printed text is set in, sorted. Fonts that only styles or empty runs name are left out. */
export function listFonts(docx: DocxPackage): string[] {
  const { theme } = WordModel.of(docx);
  const families = new Set<string>();
  for (const story of docx.stories().filter(({ kind }) => kind !== "comments")) {
    for (const paragraph of readParagraphs(story))
      for (const family of fontsOfParagraph(docx, paragraph)) families.add(family);
    for (const family of drawnFonts(docx, story, theme)) families.add(family);
  }
  return [...families].filter(Boolean).sort();
}

export function fontsOfParagraph(docx: DocxPackage, { pieces }: Paragraph): string[] {
  const { formats, theme } = WordModel.of(docx);
  return pieces.flatMap(({ run, text }) => {
    const format = run && text.trim() ? formats.run(run) : undefined;
    if (!format || format.hidden) return [];
    return scriptsIn(text).flatMap(({ slot, script }) => {
      const font = format[format.isComplexScript || format.isRightToLeft ? "complexFont" : slot];
      return (font?.themeReference && theme.font(font.themeReference, script)) || font?.family || [];
    });
  });
}

/** The fonts of a story's watermarks, charts and SmartArt, whose text is in no run. */
function drawnFonts(docx: DocxPackage, story: Story, theme: Theme): string[] {
  const watermarks = descendants(story.root, "v:textpath").flatMap(
    ({ attributes }) => (attributes.string && /font-family:\s*["']?([^"';,]+)/.exec(attributes.style ?? "")?.[1]) || [],
  );
  const drawings = ["chart", "diagramDrawing"].flatMap((kind) => docx.related(story.name, kind));
  const typefaces = drawings.flatMap((name) => [
    // Text that names no font has the theme's one for body text.
    "+mn-lt",
    ...descendants(docx.xml(name).root, "a:latin").map(({ attributes }) => attributes.typeface ?? ""),
  ]);
  const resolved = typefaces.map((typeface) =>
    typeface.startsWith("+") ? (theme.font(typeface.startsWith("+mj") ? "major" : "minor") ?? "") : typeface,
  );
  return [...watermarks, ...resolved].map((family) => family.trim());
}

function scriptsIn(text: string): Script[] {
  let rest = text;
  return scripts.filter(({ pattern }) => {
    if (rest.trim() === "") return false;
    const before = rest;
    rest = rest.replace(pattern, "");
    return rest.length < before.length;
  });
}
