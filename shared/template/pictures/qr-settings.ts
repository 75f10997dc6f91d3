import { drawingLimits } from "../../contracts/limits.ts";
import type { GiroCodeSettings, QrCodeSettings } from "../../contracts/resources.ts";
import { type Said, say } from "../../contracts/said.ts";
import { compilePlainText } from "../text/text-component.ts";
import type { TextProgram } from "../text/text-program.ts";
import { giroCodeInWords, giroCodeText } from "./giro-code.ts";
import { Undrawable } from "./picture.ts";
import { badSettings, checkEdges } from "./settings.ts";

type Field = "text" | "caption" | keyof GiroCodeSettings;

export interface CompiledQrCode {
  settings: QrCodeSettings;
  programs: Map<Field, TextProgram>;
}

/** A code with its tags filled in. */
export interface QrCode extends QrCodeSettings {
  text: string;
  caption: string;
  /** What it holds, for a person to read. */
  inWords: string;
}

const FIELDS: Field[] = ["text", "caption", "name", "iban", "bic", "amount", "reference"];
/** ISO/IEC 18004 holds 7,089 digits at most. */
const MOST_CHARACTERS = 7089;

export function compileQrCode(settings: QrCodeSettings, name: Said): CompiledQrCode {
  const { text, caption, giroCode, size, margin = 0, darkColor, lightColor } = settings;
  if (Boolean(text) === Boolean(giroCode)) throw badSettings(name, say("textOrGiroCode"));
  checkEdges(name, { size });
  if (!Number.isInteger(margin) || margin < 0 || margin > drawingLimits.margin)
    throw badSettings(name, say("badMargin", { margin }), say("giveModules", { most: drawingLimits.margin }));
  const odd = [darkColor, lightColor].find((color) => color !== undefined && !/^#(?:[\da-f]{3}){1,2}$/i.test(color));
  if (odd !== undefined)
    throw badSettings(name, say("badColour", { colour: odd }), say("giveExample", { example: "#1a2b3c" }));

  const sources = { text, caption, ...giroCode };
  // Codes often hold JSON, whose braces are no tags.
  const compile = (field: Field): TextProgram =>
    compilePlainText(sources[field] ?? "", say("settingOf", { field, name }), "angle");
  return { settings, programs: new Map(FIELDS.map((field) => [field, compile(field)])) };
}

export function fillQrCode({ settings, programs }: CompiledQrCode, fill: (program: TextProgram) => string): QrCode {
  const filled = new Map([...programs].map(([field, program]) => [field, fill(program)]));
  const read = (field: Field): string => filled.get(field) ?? "";
  const caption = read("caption").trim();
  if (settings.giroCode)
    return { ...settings, text: giroCodeText(read), caption, inWords: giroCodeInWords(read), ecLevel: "M" };
  const text = read("text");
  if (!text) throw new Undrawable(say("codeEmpty"));
  if (text.length > MOST_CHARACTERS) throw new Undrawable(say("qrTooLong"));
  return { ...settings, text, caption, inWords: text };
}
