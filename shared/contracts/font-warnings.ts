import type { Warning } from "./documents.ts";
import { fontLimits } from "./limits.ts";
import { type Said, say, sentences } from "./said.ts";
import { newWarning } from "./warnings.ts";

function orInFolder(folder: string | undefined): Said {
  return folder ? say("fontsFolder", { folder }) : say("newFontsFolder");
}

function quote(characters: string[]): Said {
  const value = characters.slice(0, fontLimits.namedCharacters).join("");
  const more = characters.length - fontLimits.namedCharacters;
  return more > 0 ? say("quotedAndMore", { value, number: more }) : say("quoted", { value });
}

export function substitutionWarning(family: string, substitute: string | undefined, fontsDir?: string): Warning {
  const name = family.slice(0, fontLimits.nameLength);
  const problem = substitute ? say("fontReplacedBy", { name, other: substitute }) : say("fontReplaced", { name });
  return newWarning("FONT_SUBSTITUTED", sentences(problem, say("addFontFiles"), orInFolder(fontsDir)), { value: name });
}

export function borrowingWarning(characters: string[], fontsDir?: string): Warning {
  const problem = say("fontBorrowed", { what: quote(characters) });
  return newWarning("FONT_SUBSTITUTED", sentences(problem, say("addChosenFont"), orInFolder(fontsDir)), {
    value: characters[0],
  });
}

export function missingGlyphsWarning(characters: string[], fontsDir?: string): Warning {
  const problem = say("noFont", { what: quote(characters) });
  return newWarning("FONT_MISSING", sentences(problem, say("addFont"), orInFolder(fontsDir)), { value: characters[0] });
}
