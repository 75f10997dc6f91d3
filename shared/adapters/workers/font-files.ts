import * as fontkit from "fontkit";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";

/** The name by which Word knows a font. Refuses a file from which no text could be drawn. */
export function readFontFamily(bytes: Uint8Array): { family: string } {
  const nextStep = say("useFontFile");
  // Web fonts and collections begin otherwise.
  if (!["\0\x01\0\0", "true", "OTTO"].includes(Buffer.from(bytes.subarray(0, 4)).toString("latin1")))
    throw new ImprimaturError("INVALID_INPUT", say("noFontFile"), nextStep);
  try {
    const font = fontkit.create(bytes);
    if (!("fonts" in font) && font.familyName && font.glyphForCodePoint(font.characterSet.at(-2) ?? 0).path)
      return { family: font.familyName };
  } catch {
    // The refusal below says all that is known.
  }
  throw new ImprimaturError("INVALID_INPUT", say("damagedFont"), nextStep);
}
