import type { Warning } from "../../contracts/documents.ts";
import { hasSameMetrics } from "../../contracts/font-families.ts";
import { borrowingWarning, missingGlyphsWarning, substitutionWarning } from "../../contracts/font-warnings.ts";
import { fontLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import type { FontUse } from "./font-use.ts";
import type { InstalledFonts } from "./installed-fonts.ts";

/** LibreOffice draws these from its own OpenSymbol. Nearly every bullet is in one of them. */
const symbolFonts = /^(symbol|wingdings( [23])?|webdings|opensymbol|starsymbol)$/i;

/** For text whose document names no font. */
const defaultFamily = "Liberation Serif";

/** Says where a PDF will not look as the document does in Word, because a font is not here. */
export async function warnAboutFonts(use: FontUse, fonts: InstalledFonts, fontsDir?: string): Promise<Warning[]> {
  const warnings: Warning[] = [];
  const drawnIn = [defaultFamily, ...use.families];

  const absent = use.families.filter((each) => !fonts.has(each) && !use.embedded.has(each) && !symbolFonts.test(each));
  for (const family of absent.slice(0, fontLimits.namedFonts).map((name) => name.slice(0, fontLimits.nameLength))) {
    const substitute = await fonts.substituteFor(family);
    if (substitute) drawnIn.push(substitute);
    if (!substitute || !hasSameMetrics(family, substitute))
      warnings.push(substitutionWarning(family, substitute, fontsDir));
  }
  if (absent.length > fontLimits.namedFonts) {
    const message = say("moreFonts", { number: absent.length - fontLimits.namedFonts });
    warnings.push(newWarning("FONT_SUBSTITUTED", message));
  }

  const [isInAnyFont, isInOwnFont] = [fonts.coverage(), fonts.coverage(drawnIn)];
  const lacking = await use.notEmbedded(use.characters.filter((character) => !isInOwnFont(character)));
  const missing = lacking.filter((character) => !isInAnyFont(character));
  // Word, too, borrows a tick or an arrow from another font without a word.
  const borrowed = lacking.filter((each) => /\p{L}/u.test(each) && isInAnyFont(each));
  if (borrowed.length > 0) warnings.push(borrowingWarning(borrowed, fontsDir));
  if (missing.length > 0) warnings.push(missingGlyphsWarning(missing, fontsDir));
  return warnings;
}
