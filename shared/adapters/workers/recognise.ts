import { say } from "../../contracts/said.ts";

/** What a file's first bytes give away, as a message says it. */
export const formats = {
  pdf: say("pdf"),
  png: say("pngPicture"),
  jpeg: say("jpegPicture"),
  gif: say("gifPicture"),
  webp: say("webpPicture"),
  tiff: say("tiffPicture"),
  heic: say("heicPicture"),
  rtf: say("rtf"),
  zip: say("zipArchive"),
  compound: say("oldOfficeFile"),
} as const;

export type Format = keyof typeof formats;

const signatures: [Format, start: string, offset?: number][] = [
  ["png", "\x89PNG\r\n\x1a\n"],
  ["jpeg", "\xff\xd8\xff"],
  ["gif", "GIF87a"],
  ["gif", "GIF89a"],
  ["webp", "WEBPVP8", 8],
  ["tiff", "II*\0"],
  ["tiff", "MM\0*"],
  ["heic", "ftypheic", 4],
  ["rtf", "{\\rtf"],
  ["zip", "PK\x03\x04"],
  ["zip", "PK\x05\x06"],
  ["compound", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"],
  ["pdf", "%PDF-"],
];

export function recognise(bytes: Uint8Array): Format | undefined {
  const head = Buffer.from(bytes.subarray(0, 16)).toString("latin1");
  return signatures.find(([, start, offset]) => head.startsWith(start, offset))?.[0];
}
