import { say } from "../../../contracts/said.ts";
import { child, readDrawingPlacement, readLength, readVmlStyle, type XmlElement } from "../../../docx/index.ts";
import type { Drawing, Figure, Float, Paint, TextBox, Wrap } from "../../content.ts";
import { type Dimensions, type Insets, insetsBy, mapOutline } from "../../geometry.ts";
import { readPositions } from "../floating-blocks.ts";
import { BLACK, resolveColor, WHITE } from "../paints.ts";
import { type Reading, type ReadingScope, tagOf } from "../reading.ts";
import { isOff, setOf } from "../survey.ts";
import { readBoxedText, USUAL_TEXT_INSETS } from "./figures.ts";
import { readImage } from "./images.ts";
import { ellipse, type Geometry, rectangle, roundedRectangle, straightLine, stretched } from "./outlines.ts";
import { namedColors, USUAL_LINE_WIDTH } from "./shape-paints.ts";

const shapeMarkup = setOf(
  "v:fill v:stroke v:path v:textbox v:imagedata v:textpath v:shadow o:lock w10:wrap w10:anchorlock",
);
/** For each element, the attributes that are read or that do not show. */
const knownAttributes = new Map(
  Object.entries({
    shape: `id ID alt title type style fillcolor filled strokecolor strokeweight stroked arcsize o:spid o:gfxdata o:allowincell
      o:allowoverlap o:connectortype o:ole o:preferrelative o:userdrawn o:bwmode wrapcoords w14:anchorId`,
    "v:fill": "on color color2 opacity o:detectmouseclick",
    "v:stroke": "on color weight joinstyle endcap miterlimit",
    "v:imagedata": "r:id o:title croptop cropright cropbottom cropleft",
    "v:textbox": "inset style",
    "v:textpath": "on string style fitshape trim",
  }).map(([name, attributes]) => [name, setOf(attributes)]),
);
const knownStyles =
  /^(position|left|top|width|height|rotation|flip|z-index|visibility|v-text-anchor|text-align|margin-(left|top)|mso-(position|wrap|width|height)-.*)$/;
/** By their numbers in Office: a text box, a picture, a line, and text that is drawn as a shape. */
const shapeTypes: Record<string, Geometry> = {
  "#_x0000_t202": rectangle,
  "#_x0000_t75": rectangle,
  "#_x0000_t32": straightLine,
  "#_x0000_t136": rectangle,
};
const anchors = { top: "top", middle: "center", bottom: "bottom" };
const wraps: Record<string, Wrap> = { none: "over", square: "both", topAndBottom: "neither" };
const USUAL_WRAP_DISTANCE: Insets = { top: 0, right: 9, bottom: 0, left: 9 };
/** A line up to this width takes no room of its own in the text. */
const HAIRLINE = 1;

/** A fraction is a decimal, a percentage, or with an `f` a count of 65,536ths. */
function readFraction(value: string | undefined, otherwise: number): number {
  const fraction =
    Number.parseFloat(value ?? "") / (/fd?$/.test(value ?? "") ? 65_536 : value?.endsWith("%") ? 100 : 1);
  return Number.isFinite(fraction) ? fraction : otherwise;
}

/** Reads a shape in the markup of Word 2007 and earlier, in which Word still writes watermarks. */
export function readVmlShape(
  shape: XmlElement,
  holder: XmlElement,
  scope: ReadingScope,
  reading: Reading,
): Drawing | Float | undefined {
  const { survey } = reading;
  const style = readVmlStyle(shape);
  if (style.get("visibility") === "hidden") return undefined;
  surveyShape(shape, style, reading);
  const placement = readDrawingPlacement(holder);
  const { width = 0, height = 0 } = placement;
  const figure = readFigure(shape, style, { width, height }, scope, reading);
  const lineWidth = figure.line?.width ?? 0;
  const tag = figure.picture && { ...tagOf("Figure", holder, scope.parent), text: shape.attributes.alt };
  const margins = insetsBy(() => (lineWidth > HAIRLINE && !placement.x ? lineWidth / 2 : 0));
  const drawing: Drawing = { kind: "drawing", width, height, figures: [figure], margins, tag };
  if (!placement.x) return drawing;

  const wrap = child(shape, "w10:wrap")?.attributes;
  if ((wrap?.side ?? "both") !== "both") survey.refuse(say("oneSidedShapeObstacle"));
  const level = Number(style.get("z-index")) || 0;
  return {
    ...readPositions(placement, scope, reading),
    content: drawing,
    wrap: survey.lookUp(wraps, wrap?.type ?? "none", say("wrappingSetting")) ?? "over",
    distance: insetsBy((side) => readLength(style.get(`mso-wrap-distance-${side}`), "px") ?? USUAL_WRAP_DISTANCE[side]),
    isBehindText: level < 0,
    level,
    staysInCell: reading.rules.isModern || !isOff(shape.attributes["o:allowincell"]),
  };
}

function surveyShape(shape: XmlElement, style: Map<string, string>, { survey }: Reading): void {
  survey.children(shape, shapeMarkup);
  for (const element of [shape, ...shape.children]) {
    const known = knownAttributes.get(element === shape ? "shape" : element.name);
    for (const name of Object.keys(known ? element.attributes : {})) {
      if (!known?.has(name) && !name.startsWith("xmlns")) survey.refuse(say("oldShapeObstacle", { name }));
    }
  }
  for (const name of style.keys()) if (!knownStyles.test(name)) survey.refuse(say("oldStyleObstacle", { name }));
  if (/^t/.test(child(shape, "v:shadow")?.attributes.on ?? "")) survey.refuse(say("effectObstacle"));
  if (style.get("mso-wrap-style") === "none" && child(shape, "v:textbox")) survey.refuse(say("unwrappedTextObstacle"));
}

function geometryOf({ name, attributes }: XmlElement, { survey }: Reading): Geometry {
  if (name === "v:shape") return survey.lookUp(shapeTypes, attributes.type ?? "", say("oldShapeSetting")) ?? rectangle;
  const geometries = {
    "v:rect": rectangle,
    "v:oval": ellipse,
    "v:roundrect": roundedRectangle(readFraction(attributes.arcsize, 0.2)),
  };
  return survey.lookUp(geometries, name, say("oldShapeSetting")) ?? rectangle;
}

function readFigure(
  shape: XmlElement,
  style: Map<string, string>,
  size: Dimensions,
  scope: ReadingScope,
  reading: Reading,
): Figure {
  const { attributes } = shape;
  const [fill, stroke, data] = ["v:fill", "v:stroke", "v:imagedata"].map((name) => child(shape, name)?.attributes);
  const paint = (value: string | undefined, otherwise: string, opacity: number): Paint => {
    // A theme colour's number follows its value, and three digits stand for six.
    const stated = (value ?? otherwise).replace(/ \[\d+\]$/, "").replace(/^#(\w)(\w)(\w)$/, "$1$1$2$2$3$3");
    return { color: resolveColor(namedColors.get(stated) ?? stated, otherwise, reading.survey), opacity };
  };
  const isPicture = attributes.type === "#_x0000_t75";
  const geometry = geometryOf(shape, reading);
  const hasFill = !isPicture && geometry !== straightLine && !isOff(attributes.filled) && !isOff(fill?.on);
  const hasLine = isPicture ? attributes.stroked === "t" : !isOff(attributes.stroked) && !isOff(stroke?.on);
  const width = readLength(stroke?.weight ?? attributes.strokeweight, "emu") ?? USUAL_LINE_WIDTH;
  const lettering = child(shape, "v:textpath");
  const image = data && readImage(data["r:id"], scope, reading);
  const figure: Figure = {
    ...size,
    x: 0,
    y: 0,
    turn: readFraction(style.get("rotation"), 0),
    flip: { x: style.get("flip")?.includes("x") ? -1 : 1, y: style.get("flip")?.includes("y") ? -1 : 1 },
    outline: lettering ? readLettering(lettering, reading) : geometry.outline,
    fill: hasFill ? paint(fill?.color ?? attributes.fillcolor, WHITE, readFraction(fill?.opacity, 1)) : undefined,
    line: hasLine
      ? { ...paint(stroke?.color ?? attributes.strokecolor, BLACK, 1), width, pattern: "solid" }
      : undefined,
    picture: image && { image, crop: insetsBy((side) => readFraction(data?.[`crop${side}`], 0)), opacity: 1 },
  };
  return { ...figure, text: readText(shape, figure, geometry, scope, reading) };
}

function readText(
  shape: XmlElement,
  figure: Figure,
  geometry: Geometry,
  scope: ReadingScope,
  reading: Reading,
): TextBox | undefined {
  const box = child(shape, "v:textbox");
  const content = child(box, "w:txbxContent");
  if (!box || !content) return undefined;
  const style = readVmlStyle(box);
  if (style.size > Number(style.has("mso-fit-shape-to-text"))) reading.survey.refuse(say("oldTextBoxObstacle"));
  const [left, top, right, bottom] = (box.attributes.inset ?? "").split(",");
  const insets = insetsBy((side) => readLength({ left, top, right, bottom }[side], "emu") ?? USUAL_TEXT_INSETS[side]);
  return {
    ...readBoxedText(content, figure, geometry, insets, undefined, scope, reading),
    alignment:
      reading.survey.lookUp(anchors, readVmlStyle(shape).get("v-text-anchor") ?? "top", say("textAnchorSetting")) ??
      "top",
    fitsText: style.get("mso-fit-shape-to-text") === "t",
  };
}

/** A watermark's text is stretched until its ink fills the shape within the usual insets. */
function readLettering(lettering: XmlElement, { fonts, survey }: Reading): Figure["outline"] {
  const style = readVmlStyle(lettering);
  const text = lettering.attributes.string ?? "";
  const family = style.get("font-family")?.replace(/["']/g, "");
  const typeface = fonts.choose(
    { family },
    { bold: style.get("font-weight") === "bold", italic: style.get("font-style") === "italic" },
  );
  const isPlain =
    /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl} -@]*$/u.test(text) && [...text].every((each) => typeface?.face.glyph(each));
  if (!typeface || !isPlain) survey.refuse(say("watermarkObstacle"));
  const letters = stretched(typeface && isPlain && text.trim() ? typeface.face.outlineOf(text) : []);
  const { left, top } = USUAL_TEXT_INSETS;
  return ({ width, height }) =>
    mapOutline(letters.outline({ width: width - 2 * left, height: height - 2 * top }), ({ x, y }) => ({
      x: x + left,
      y: y + top,
    }));
}
