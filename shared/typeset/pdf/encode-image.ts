import { LRUCache } from "lru-cache";
import { say } from "../../contracts/said.ts";
import { MiB } from "../../contracts/units.ts";
import type { Image } from "../content.ts";
import { NotUnderstood } from "../obstacle.ts";
import { deflated, type PdfStream } from "./pdf-file.ts";

export interface EncodedImage {
  colors: PdfStream;
  transparency: PdfStream | undefined;
}

const encoded = new LRUCache<string, EncodedImage>({
  maxSize: 64 * MiB,
  sizeCalculation: ({ colors, transparency }) => colors.bytes.length + (transparency?.bytes.length ?? 0) + 1,
});

/** Each picture is decoded once, which also shows whether it is whole. A template's own are then found by their hash. */
export async function encodeImage(image: Image): Promise<EncodedImage> {
  const known = encoded.get(image.sha256) ?? (await encode(image));
  encoded.set(image.sha256, known);
  return known;
}

async function encode({ bytes, type }: Image): Promise<EncodedImage> {
  const { default: sharp } = await import("sharp");
  const open = (): ReturnType<typeof sharp> => sharp(bytes, { failOn: "error" });
  try {
    const { width, height, channels, hasAlpha, space } = await open().metadata();
    const header = (colorSpace: string): string =>
      `/Type/XObject/Subtype/Image/Width ${width}/Height ${height}/BitsPerComponent 8/ColorSpace/${colorSpace}`;
    if (type === "jpeg") {
      await open().resize(8, 8).raw().toBuffer();
      // PDF/A allows no CMYK beside an output intent in sRGB.
      const stored = space === "cmyk" ? await open().toColourspace("srgb").jpeg({ quality: 95 }).toBuffer() : bytes;
      return {
        colors: { entries: `${header(channels === 1 ? "DeviceGray" : "DeviceRGB")}/Filter/DCTDecode`, bytes: stored },
        transparency: undefined,
      };
    }
    const colors = await open().removeAlpha().toColourspace("srgb").png({ adaptiveFiltering: true }).toBuffer();
    const alpha = hasAlpha ? await open().toColourspace("srgb").extractChannel("alpha").raw().toBuffer() : undefined;
    return {
      colors: {
        entries: `${header("DeviceRGB")}/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns ${width}>>`,
        bytes: pixelDataOf(colors),
      },
      transparency: alpha?.some((value) => value < 255) ? deflated(alpha, header("DeviceGray")) : undefined,
    };
  } catch {
    throw new NotUnderstood(say("damagedPictureObstacle"));
  }
}

/** PDF reads the compressed rows of a plain PNG as they are. */
function pixelDataOf(png: Buffer): Uint8Array {
  const parts: Uint8Array[] = [];
  // After the signature, each chunk has its length, its name, its data and a checksum.
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    if (png.toString("latin1", at + 4, at + 8) === "IDAT")
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  return Buffer.concat(parts);
}
