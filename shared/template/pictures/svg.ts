import { createRequire } from "node:module";
import { decodeXML } from "entities";
import { say, withRemedy } from "../../contracts/said.ts";
import { type PictureFile, type PictureProblem, refersOutside } from "../../docx/index.ts";
import { drawingFontPath, isDrawable, scriptFonts, usualFontFiles } from "./drawing-fonts.ts";

/** Pixels on the long edge: three for each of its own, yet enough to fill a placeholder and few enough to be quick. */
const RESOLUTION = { density: 3, least: 1200, most: 3000 };
/** resvg misplaces the letters of the Arabic and South Asian scripts when it takes them from a second font. */
const SHAPED = /[\u0600-\u109f\u1780-\u17ff]/;
/** A hyperlink is never followed, and Illustrator declares its namespaces as entities. */
const HARMLESS = /<a(?:\s+(?:xlink:)?(?:href|title|target)="[^"<>]*")+\s*>|<!ENTITY\s+ns_\w+\s+"https?:[\w/.-]*">/g;
const FAMILY = "Liberation Sans";

export function isSvg(bytes: Uint8Array): boolean {
  return /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)));
}

/** Draws an SVG as a PNG of the size that it states. */
export function drawSvg(bytes: Uint8Array): PictureFile | PictureProblem {
  const svg = new TextDecoder().decode(bytes).trim();
  if (refersOutside(svg.replace(HARMLESS, ""))) return { problem: say("svgLinks") };
  const texts = svg.replace(/<(title|desc|metadata|style)\b.*?(?:<\/\1>|$)/gs, "");
  const hasText = /<(\w+:)?text\b/.test(texts);
  const text = hasText ? decodeXML(texts.replace(/<[^<>]*>/g, "")) : "";
  const lacking = [...new Set(text)].find(
    (character) => /\S/.test(character) && (!isDrawable(character) || SHAPED.test(character)),
  );
  if (lacking) return { problem: withRemedy(say("svgText", { text: lacking }), say("textToPaths")) };
  if (/<(\w+:)?foreignObject\b/.test(svg) && !hasText) return { problem: say("svgHtml") };

  const files = [
    ...Object.values(usualFontFiles),
    ...scriptFonts.filter(({ covers }) => covers.test(text)).map(({ file }) => file),
  ];
  const font = {
    loadSystemFonts: false,
    fontFiles: hasText ? files.map(drawingFontPath) : [],
    defaultFontFamily: FAMILY,
    serifFamily: FAMILY,
    sansSerifFamily: FAMILY,
    monospaceFamily: FAMILY,
  };
  // It is native and large, and a fill cannot wait for an import once it has begun.
  const { Resvg }: typeof import("@resvg/resvg-js") = createRequire(import.meta.url)("@resvg/resvg-js");
  try {
    const { width, height } = new Resvg(svg, { font, dpi: 96, logLevel: "off" });
    const value = Math.round(
      Math.min(Math.max(Math.max(width, height) * RESOLUTION.density, RESOLUTION.least), RESOLUTION.most),
    );
    const fitTo = width > height ? { mode: "width" as const, value } : { mode: "height" as const, value };
    const png = new Resvg(svg, { font, dpi: 96, logLevel: "off", fitTo }).render().asPng();
    return { bytes: png, type: "png", width, height, isTurned: false };
  } catch (error) {
    return {
      problem: say("svgDamaged", { detail: error instanceof Error ? error.message.slice(0, 120) : String(error) }),
    };
  }
}
