import type { SKRSContext2D } from "@napi-rs/canvas";
import { type BitMatrix, create } from "qrcode";
import { say } from "../../../contracts/said.ts";
import { type Picture, Undrawable } from "../picture.ts";
import type { QrCode } from "../qr-settings.ts";
import { blankCanvas } from "./canvas.ts";
import { FONT_FAMILIES } from "./font.ts";

const DEFAULT_SIZE = 120;
/** The quiet zone that ISO/IEC 18004 asks for. */
const DEFAULT_MARGIN = 4;
/** In drawn pixels for each one on the page. A module is a whole number of them, so that its edges stay sharp. */
const DENSITY = 3;
const CAPTION = { fontPixels: 11, linePixels: 14, lines: 6, characters: 1000 };

export function drawQrCode(code: QrCode, description: string): Picture {
  const { size = DEFAULT_SIZE, margin = DEFAULT_MARGIN, darkColor = "#000000", lightColor = "#ffffff" } = code;
  const modules = encode(code);
  const step = Math.ceil((size * DENSITY) / (modules.size + 2 * margin));
  const edge = step * (modules.size + 2 * margin);
  const scale = edge / size;

  const font = `${CAPTION.fontPixels * scale}px ${FONT_FAMILIES}`;
  const lines = code.caption
    ? wrap(code.caption, edge, Object.assign(blankCanvas(1, 1).getContext("2d"), { font }))
    : [];
  const lineHeight = Math.round(CAPTION.linePixels * scale);
  const top = edge + (lines.length > 0 && margin === 0 ? step : 0);
  const canvas = blankCanvas(edge, top + lines.length * lineHeight);
  const context = canvas.getContext("2d");
  context.fillStyle = lightColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = darkColor;
  for (let row = 0; row < modules.size; row++) {
    for (let column = 0; column < modules.size; column++)
      if (modules.get(row, column)) context.fillRect((column + margin) * step, (row + margin) * step, step, step);
  }
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
  for (const [index, line] of lines.entries()) context.fillText(line, edge / 2, top + (index + 0.5) * lineHeight, edge);

  const bytes = canvas.toBuffer("image/png");
  return { bytes, type: "png", width: size, height: canvas.height / scale, isTurned: false, description };
}

function encode({ text, giroCode, ecLevel = "M" }: QrCode): BitMatrix {
  try {
    // Some banking apps read only a code that is bytes throughout.
    return create(giroCode ? [{ mode: "byte", data: Buffer.from(text) }] : text, { errorCorrectionLevel: ecLevel })
      .modules;
  } catch {
    throw new Undrawable(say("qrTooLong"));
  }
}

function wrap(caption: string, width: number, context: SKRSContext2D): string[] {
  const lines: string[] = [];
  for (const paragraph of caption.slice(0, CAPTION.characters).split("\n")) {
    let line = "";
    for (const word of paragraph.split(" ")) {
      const longer = line ? `${line} ${word}` : word;
      const fits = !line || context.measureText(longer).width <= width;
      if (!fits) lines.push(line);
      line = fits ? longer : word;
    }
    lines.push(line);
  }
  return lines.length > CAPTION.lines ? [...lines.slice(0, CAPTION.lines - 1), "…"] : lines;
}
