import { GlobalFonts } from "@napi-rs/canvas";
import { say } from "../../../contracts/said.ts";
import type { Fill } from "../../interpreter/fill.ts";
import type { Tag } from "../../language/tag.ts";
import { drawingFontPath, isDrawable, scriptFonts, usualFontFiles } from "../drawing-fonts.ts";

/** A name that no font of the host has. */
const FAMILY = "Imprimatur Drawing";

/** For CSS's `font-family`. */
export const FONT_FAMILIES = [FAMILY, ...scriptFonts.map(({ file }) => `${FAMILY} ${file}`)]
  .map((name) => `"${name}"`)
  .join(", ");

const loaded = new Set<string>();

function load(file: string, family: string, weight = "400"): void {
  if (loaded.has(file)) return;
  const path = drawingFontPath(file);
  if (!GlobalFonts.registerFromPath(path, family, { weight })) throw new Error(`The font ${path} did not load.`);
  loaded.add(file);
}

load(usualFontFiles.regular, FAMILY);
load(usualFontFiles.bold, FAMILY, "700");

/** The canvas would borrow what these fonts lack from the host's fonts, and so draw differently on each machine. */
export function drawable(text: string, fill: Fill, tag: Tag): string {
  for (const { file, covers } of scriptFonts) if (covers.test(text)) load(file, `${FAMILY} ${file}`);
  return text
    .normalize()
    .replace(/\r\n?/g, "\n")
    .replaceAll("\t", " ")
    .replaceAll("\u2011", "-")
    .replace(/[^ -~]/gu, (character) => {
      if (isDrawable(character)) return character;
      fill.warnForTag("FONT_MISSING", tag, () => ({
        problem: say("drawsBoxes", { character }),
        value: character,
      }));
      return "□";
    });
}
