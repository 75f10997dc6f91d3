import { Resvg } from "@resvg/resvg-js";
import bwip from "bwip-js/node";
import { ValidationError } from "swissqrbill/errors";
import { SwissQRCode } from "swissqrbill/svg";
import { say } from "../../contracts/said.ts";
import { inUnit, lengthOf } from "../../docx/index.ts";
import { abridge, type BarcodeSettings, type Symbology } from "../language/tag.ts";
import { textOf } from "../values/value.ts";
import { type Picture, Undrawable } from "./picture.ts";
import { readSwissBill } from "./swiss-bill.ts";

/** In millimetres: a narrow bar, a square of a two-dimensional code, and the height of bars. */
const USUAL = { bar: 0.33, square: 0.5, height: 15 };
/** The guidelines for the QR-bill fix its size, and its layout leaves the room around it. */
const SWISS = { mm: 46, pixels: 1087 };
/** Pixels for each point of the library's drawing, in which a bar is one point and a square two. */
const SCALE = 4;
/** In points, as the standards ask. */
const QUIET_ZONES: Partial<Record<Symbology, number>> = { qrcode: 8, datamatrix: 4, pdf417: 4 };
const LINEAR_QUIET_ZONE = 11;
const MOST_CHARACTERS = { linear: 80, other: 3000 };

const pixelsOf = (mm: number): number => inUnit(lengthOf(mm, "mm"), "px");

export function drawBarcode(value: unknown, symbology: Symbology, settings: BarcodeSettings): Picture {
  if (symbology === "swissqr") return drawSwissCode(value);
  const text = textOf(value);
  if (text === undefined) throw new Undrawable(say("codeOfList"));
  const isLinear = !QUIET_ZONES[symbology];
  const isSquare = !isLinear && symbology !== "pdf417";
  const { moduleWidth = isSquare ? USUAL.square : USUAL.bar } = settings;
  const mmPerPoint = moduleWidth / (isSquare ? 2 : 1);
  const image = rasterise(encode(text, symbology, settings, mmPerPoint));
  const width = pixelsOf(settings.width ?? ((isSquare && settings.height) || (image.width / SCALE) * mmPerPoint));
  const height = (width * image.height) / image.width;
  return { bytes: image.asPng(), type: "png", width, height, isTurned: false, description: abridge(text) };
}

function encode(text: string, symbology: Symbology, settings: BarcodeSettings, mmPerPoint: number): string {
  const quietZone = QUIET_ZONES[symbology];
  const isAscii = /^\p{ASCII}*$/u.test(text);
  if (text.length > MOST_CHARACTERS[quietZone ? "other" : "linear"]) throw new Undrawable(say("codeTooLong"));
  if (!quietZone && !isAscii) throw new Undrawable(say("codeCharacters", { text: abridge(text), code: symbology }));
  const { height = USUAL.height, fontSize, errorCorrection = "M" } = settings;
  // The library measures a height in millimetres of its own drawing.
  const bars = { height: inUnit(lengthOf(height / mmPerPoint, "pt"), "mm"), includetext: fontSize !== 0 };
  const options = {
    bcid: symbology === "ean" ? (text.length > 8 ? "ean13" : "ean8") : symbology,
    // Without this mark, a scanner takes the bytes for Latin-1.
    text: isAscii ? text : `^ECI000026${text.replaceAll("^", "^^")}`,
    parsefnc: !isAscii,
    scale: SCALE,
    paddingwidth: quietZone ?? LINEAR_QUIET_ZONE,
    paddingheight: quietZone ?? 2,
    ...(!quietZone && bars),
    ...(symbology === "qrcode" && { eclevel: errorCorrection }),
  };
  try {
    return bwip.toSVG(options);
  } catch (error) {
    const reason = String(error).replace(/^.*#\d+: /s, "");
    throw new Undrawable(say("codeRefuses", { text: abridge(text), code: symbology, detail: reason }));
  }
}

function drawSwissCode(value: unknown): Picture {
  try {
    const bytes = rasterise(new SwissQRCode(readSwissBill(value)).toString(), SWISS.pixels).asPng();
    const edge = pixelsOf(SWISS.mm);
    return { bytes, type: "png", width: edge, height: edge, isTurned: false, description: "Swiss QR Code" };
  } catch (error) {
    if (error instanceof ValidationError || error instanceof RangeError)
      throw new Undrawable(error.message.replace(/\.$/, ""));
    throw error;
  }
}

function rasterise(svg: string, width?: number): ReturnType<Resvg["render"]> {
  const CRISP_EDGES = 1;
  return new Resvg(svg, {
    background: "white",
    font: { loadSystemFonts: false },
    // Smoothing would leave grey seams between the squares of the Swiss code.
    ...(width && { shapeRendering: CRISP_EDGES, fitTo: { mode: "width", value: width } }),
  }).render();
}
