import { say } from "../../../contracts/said.ts";
import { child, descendants, isOn, readLength, type XmlElement } from "../../../docx/index.ts";
import type { Color, Figure, TextBox } from "../../content.ts";
import { type Insets, insetsBy, type Rectangle } from "../../geometry.ts";
import { type Reading, type ReadingScope, storyScope } from "../reading.ts";
import { setOf } from "../survey.ts";
import { readImage } from "./images.ts";
import { type Geometry, readGeometry } from "./outlines.ts";
import { readPaint, readShapeFill, readShapeLine, readShare, surveyEffects } from "./shape-paints.ts";

const propertyMarkup = setOf("a:xfrm a:prstGeom a:custGeom a:noFill a:solidFill a:ln a:effectLst a:extLst");
const shapeMarkup = setOf("wps:cNvPr wps:cNvSpPr wps:cNvCnPr wps:spPr wps:style wps:txbx wps:bodyPr wps:extLst");
const groupMarkup = setOf("wpg:cNvPr wpg:cNvGrpSpPr wpg:grpSpPr wpg:extLst");
const fillMarkup = setOf("a:blip a:srcRect a:stretch");
const imageMarkup = setOf("a:alphaModFix a:extLst a:lum");
const bodyMarkup = setOf("a:noAutofit a:spAutoFit a:normAutofit a:prstTxWarp a:extLst");
const anchors = { t: "top", ctr: "center", b: "bottom" };
/** ECMA-376-1, 21.1.2.1.1. */
export const USUAL_TEXT_INSETS: Insets = { top: 3.6, right: 7.2, bottom: 3.6, left: 7.2 };
const UNITS_PER_DEGREE = 60_000;

/** Reads a DrawingML picture, shape or group that fills a box. */
export function readFigures(element: XmlElement, box: Rectangle, scope: ReadingScope, reading: Reading): Figure[] {
  if (element.name === "pic:pic") return [readPicture(element, box, scope, reading)];
  if (element.name === "wps:wsp") return [readShape(element, box, scope, reading)];
  if (element.name === "wpg:wgp" || element.name === "wpg:grpSp") return readGroup(element, box, scope, reading);
  return reading.survey.refuseMarkup(element.name) ?? [];
}

function transformOf(element: XmlElement): XmlElement | undefined {
  return child(
    element.children.find(({ name }) => /:(spPr|grpSpPr)$/.test(name)),
    "a:xfrm",
  );
}

function boxOf(transform: XmlElement | undefined, offset = "a:off", extent = "a:ext"): Rectangle {
  const [at, size] = [child(transform, offset)?.attributes, child(transform, extent)?.attributes];
  return { x: Number(at?.x) || 0, y: Number(at?.y) || 0, width: Number(size?.cx) || 0, height: Number(size?.cy) || 0 };
}

function turningOf(transform: XmlElement | undefined): Pick<Figure, "turn" | "flip"> {
  const { rot, flipH, flipV } = transform?.attributes ?? {};
  return { turn: (Number(rot) || 0) / UNITS_PER_DEGREE, flip: { x: isOn(flipH) ? -1 : 1, y: isOn(flipV) ? -1 : 1 } };
}

function readGroup(group: XmlElement, box: Rectangle, scope: ReadingScope, reading: Reading): Figure[] {
  const transform = transformOf(group);
  const { turn, flip } = turningOf(transform);
  if (turn !== 0 || flip.x < 0 || flip.y < 0) reading.survey.refuse(say("turnedGroupObstacle"));
  const inner = child(transform, "a:chExt") ? boxOf(transform, "a:chOff", "a:chExt") : boxOf(transform);
  const [across, down] = [inner.width && box.width / inner.width, inner.height && box.height / inner.height];
  return group.children
    .filter(({ name }) => !groupMarkup.has(name))
    .flatMap((member) => {
      const { x, y, width, height } = boxOf(transformOf(member));
      const place = {
        x: box.x + (x - inner.x) * across,
        y: box.y + (y - inner.y) * down,
        width: width * across,
        height: height * down,
      };
      return readFigures(member, place, scope, reading);
    });
}

function readOutlined(element: XmlElement, box: Rectangle, reading: Reading): { figure: Figure; geometry: Geometry } {
  const properties = child(element, "wps:spPr") ?? child(element, "pic:spPr");
  const style = child(element, "wps:style");
  reading.survey.children(properties, propertyMarkup);
  surveyEffects(properties, style, reading);
  const geometry = readGeometry(properties, boxOf(transformOf(element)), reading.survey);
  const [fill, line] = [readShapeFill(properties, style, reading), readShapeLine(properties, style, reading)];
  return { figure: { ...box, ...turningOf(transformOf(element)), outline: geometry.outline, fill, line }, geometry };
}

function readPicture(element: XmlElement, box: Rectangle, scope: ReadingScope, reading: Reading): Figure {
  const { survey } = reading;
  const fill = child(element, "pic:blipFill");
  const blip = child(fill, "a:blip");
  survey.children(fill, fillMarkup);
  survey.children(blip, imageMarkup);
  const isAdjusted = [child(blip, "a:lum"), child(fill, "a:stretch", "a:fillRect")].some((each) =>
    Object.values(each?.attributes ?? {}).some((value) => readShare(value) !== 0),
  );
  if (isAdjusted) survey.refuse(say("adjustedPictureObstacle"));
  if (blip && descendants(blip, "asvg:svgBlip").length > 0) survey.refuse(say("svgPicture"));
  const image = readImage(blip?.attributes["r:embed"], scope, reading);
  const crop = insetsBy((side) => readShare(child(fill, "a:srcRect")?.attributes[side.charAt(0)]));
  const opacity = readShare(child(blip, "a:alphaModFix")?.attributes.amt, 1);
  return { ...readOutlined(element, box, reading).figure, picture: image && { image, crop, opacity } };
}

function readShape(element: XmlElement, box: Rectangle, scope: ReadingScope, reading: Reading): Figure {
  const { survey } = reading;
  survey.children(element, shapeMarkup);
  const { figure, geometry } = readOutlined(element, box, reading);
  const content = child(element, "wps:txbx", "w:txbxContent");
  if (!content) return figure;

  const body = child(element, "wps:bodyPr");
  const {
    anchor = "t",
    vert = "horz",
    wrap = "square",
    rot = "0",
    numCol = "1",
    anchorCtr,
    upright,
  } = body?.attributes ?? {};
  survey.children(body, bodyMarkup);
  const isWarped = (child(body, "a:prstTxWarp")?.attributes.prst ?? "textNoShape") !== "textNoShape";
  const isTurned = vert !== "horz" || rot !== "0" || (isOn(upright) && figure.turn !== 0);
  if (isWarped || isTurned || wrap !== "square" || numCol !== "1" || isOn(anchorCtr)) {
    survey.refuse(say("turnedTextObstacle"));
  }
  const insets = insetsBy(
    (side) => readLength(body?.attributes[`${side.charAt(0)}Ins`], "emu") ?? USUAL_TEXT_INSETS[side],
  );
  const color = readPaint(child(element, "wps:style", "a:fontRef"), reading)?.color;
  const text: TextBox = {
    ...readBoxedText(content, figure, geometry, insets, color, scope, reading),
    alignment: survey.lookUp(anchors, anchor, say("textAnchorSetting")) ?? "top",
    fitsText: child(body, "a:spAutoFit") !== undefined,
  };
  return { ...figure, text };
}

/** Text keeps its insets from the inner edge of its shape's line. */
export function readBoxedText(
  content: XmlElement,
  figure: Figure,
  geometry: Geometry,
  insets: Insets,
  automaticColor: Color | undefined,
  { part, story }: ReadingScope,
  reading: Reading,
): Pick<TextBox, "blocks" | "insets"> {
  const ground = figure.fill?.opacity ? figure.fill.color : undefined;
  const blocks = reading.blocks(content, {
    ...storyScope(part, story),
    isInBox: true,
    barsNotes: true,
    ground,
    automaticColor,
  });
  const within = geometry.textInsets?.(figure);
  const hasText = blocks.some((block) => block.kind !== "paragraph" || block.pieces.length > 0);
  if (!within && hasText) reading.survey.refuse(say("textInShapeObstacle"));
  return { blocks, insets: insetsBy((side) => insets[side] + (within?.[side] ?? 0) + (figure.line?.width ?? 0) / 2) };
}
