import type { Warning } from "./documents.ts";
import { fontLimits } from "./limits.ts";
import { newWarning } from "./warnings.ts";

function remedy(fontsDir: string | undefined): string {
  const folder = fontsDir ? `the fonts folder, ${fontsDir},` : "a fonts folder, name that in IMPRIMATUR_FONTS_DIR,";
  return `in the configuration, as an item of "fonts". Or put them in ${folder} and restart.`;
}

function quote(characters: string[]): string {
  const more = characters.length - fontLimits.namedCharacters;
  return `"${characters.slice(0, fontLimits.namedCharacters).join("")}"${more > 0 ? ` and ${more} more` : ""}`;
}

export function substitutionWarning(family: string, substitute: string | undefined, fontsDir?: string): Warning {
  return newWarning(
    "FONT_SUBSTITUTED",
    `The font "${family.slice(0, fontLimits.nameLength)}" is not installed, so ${substitute ? `"${substitute}"` : "a substitute"} was used, and lines may break differently. Put its files ${remedy(fontsDir)}`,
    { value: family.slice(0, fontLimits.nameLength) },
  );
}

export function borrowingWarning(characters: string[], fontsDir?: string): Warning {
  return newWarning(
    "FONT_SUBSTITUTED",
    `The document's fonts lack ${quote(characters)}, so another font was used there. To choose it, set the text in a font whose files you put ${remedy(fontsDir)}`,
    { value: characters[0] },
  );
}

export function missingGlyphsWarning(characters: string[], fontsDir?: string): Warning {
  return newWarning(
    "FONT_MISSING",
    `No installed font has ${quote(characters)}, so the PDF shows empty boxes there. Put a font for this text ${remedy(fontsDir)}`,
    { value: characters[0] },
  );
}
