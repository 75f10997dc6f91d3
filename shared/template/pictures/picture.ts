import { unescape as percentDecode } from "node:querystring";
import { say, WordedError } from "../../contracts/said.ts";
import { type PictureFile, readPictureFile } from "../../docx/index.ts";
import { drawSvg, isSvg } from "./svg.ts";

export interface Picture extends PictureFile {
  /** For those who cannot see it. */
  description: string;
}

/** Why something cannot be shown, to continue "The tag … in … shows nothing: …". */
export class Undrawable extends WordedError {}

const EMBEDDED = /^(?:data:[^,]{0,200};base64,|image:base64:)/i;
const PLAIN_SVG = /^(?:data:image\/svg\+xml[^,]{0,200},|(?=<svg|<\?xml|<!DOCTYPE svg))/i;

/** Reads a data URL, `image:base64:…` or the text of an SVG. An address is never fetched. */
export function decodePicture(text: string, description: string): Picture {
  const [prefix] = EMBEDDED.exec(text) ?? [];
  const [plainPrefix] = PLAIN_SVG.exec(text) ?? [];
  if (!prefix && plainPrefix !== undefined) {
    const svg = text.slice(plainPrefix.length);
    return measurePicture(Buffer.from(plainPrefix ? percentDecode(svg) : svg), description);
  }
  if (!prefix) throw new Undrawable(say("noPictureData"));
  return measurePicture(Buffer.from(text.slice(prefix.length), "base64"), description);
}

export function measurePicture(bytes: Uint8Array, description: string): Picture {
  const file = isSvg(bytes) ? drawSvg(bytes) : readPictureFile(bytes);
  if ("problem" in file) throw new Undrawable(file.problem);
  return { ...file, description };
}
