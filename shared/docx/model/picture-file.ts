import { GIF } from "image-size/types/gif";
import { JPG } from "image-size/types/jpg";
import { PNG } from "image-size/types/png";
import { WEBP } from "image-size/types/webp";
import { pictureLimits } from "../../contracts/limits.ts";
import { type Said, say } from "../../contracts/said.ts";

export interface PictureFile {
  bytes: Uint8Array;
  type: "png" | "jpeg" | "gif" | "webp";
  /** As displayed, in pixels of which 96 make an inch. */
  width: number;
  height: number;
  /** A camera stored it on its side or mirrored, with a note on how to turn it. */
  isTurned: boolean;
}

/** Why a file cannot be used as a picture. */
export interface PictureProblem {
  problem: Said;
  isTooLarge?: true;
}

const PIXELS_PER_INCH = 96;
const READERS = [
  ["png", PNG],
  ["jpeg", JPG],
  ["gif", GIF],
  ["webp", WEBP],
] as const;
/** EXIF orientations from this one on swap the edges. */
const FIRST_SIDEWAYS = 5;

/** Reads a picture's kind and size from its header, without decoding it. */
export function readPictureFile(bytes: Uint8Array): PictureFile | PictureProblem {
  const header = readHeader(bytes);
  if ("problem" in header) return header;
  const { type, width, height, orientation = 1 } = header;
  if (width * height > pictureLimits.pixels) {
    const problem = say("manyPixels", { width, height, pixels: pictureLimits.pixels / 1e6 });
    return { problem, isTooLarge: true };
  }
  const scale = PIXELS_PER_INCH / densityOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), type);
  const [across, down] = orientation >= FIRST_SIDEWAYS ? [height, width] : [width, height];
  return { bytes, type, width: across * scale, height: down * scale, isTurned: orientation > 1 };
}

type Header = Pick<PictureFile, "type" | "width" | "height"> & { orientation?: number };

function readHeader(bytes: Uint8Array): Header | PictureProblem {
  try {
    for (const [type, reader] of READERS) {
      const size = reader.validate(bytes) ? reader.calculate(bytes) : undefined;
      if (size && size.width > 0 && size.height > 0) return { ...size, type };
    }
  } catch {
    return { problem: say("pictureDamaged") };
  }
  return { problem: say("pictureFormat") };
}

/** Pixels to the inch, from a PNG's pHYs chunk or a JPEG's JFIF segment. Less than 96 is a default, not a choice. */
function densityOf(file: Buffer, type: PictureFile["type"]): number {
  const INCHES_PER_METRE = 39.37;
  const chunk = type === "png" ? file.subarray(0, file.indexOf("IDAT")).indexOf("pHYs") : -1;
  let density = 0;
  if (chunk > 0 && file[chunk + 12] === 1) density = file.readUInt32BE(chunk + 4) / INCHES_PER_METRE;
  else if (file.toString("latin1", 6, 10) === "JFIF" && file[13] === 1) density = file.readUInt16BE(14);
  return Math.max(Math.round(density), PIXELS_PER_INCH);
}

export function storedTypeOf({ type }: PictureFile): "png" | "jpeg" | "gif" {
  return type === "webp" ? "png" : type;
}

/** Not every Word reads WebP, or turns a photograph as its camera noted. A picture that is damaged gives nothing. */
export async function fitForWord(picture: PictureFile): Promise<PictureFile | undefined> {
  const type = storedTypeOf(picture);
  if (!picture.isTurned && picture.type === type) return picture;
  const { default: sharp } = await import("sharp");
  const upright = sharp(picture.bytes, { failOn: "error" }).autoOrient().toFormat(type);
  return upright.toBuffer().then(
    (bytes) => ({ ...picture, bytes, type, isTurned: false }),
    () => undefined,
  );
}
