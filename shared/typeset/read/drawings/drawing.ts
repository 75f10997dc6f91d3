import { say } from "../../../contracts/said.ts";
import {
  child,
  graphicOf,
  isOn,
  readDrawingPlacement,
  readLength,
  shapeOf,
  type XmlElement,
} from "../../../docx/index.ts";
import type { Drawing, Float, Wrap } from "../../content.ts";
import { insetsBy } from "../../geometry.ts";
import { readPositions } from "../floating-blocks.ts";
import { type Reading, type ReadingScope, tagOf } from "../reading.ts";
import { type MarkupSurvey, setOf } from "../survey.ts";
import { readFigures } from "./figures.ts";
import { readVmlShape } from "./vml.ts";

const anchorMarkup = setOf(`
  wp:simplePos wp:positionH wp:positionV wp:extent wp:effectExtent wp:docPr wp:cNvGraphicFramePr a:graphic
  wp:wrapNone wp:wrapSquare wp:wrapTight wp:wrapThrough wp:wrapTopAndBottom wp14:sizeRelH wp14:sizeRelV mc:AlternateContent
`);
const sides: Record<string, Wrap> = { bothSides: "both", left: "left", right: "right", largest: "largest" };
/** The side of the square in which the points of a wrapping outline are given, and how far from its edge they may lie. */
const WRAP_SQUARE = 21_600;
const WRAP_SLACK = WRAP_SQUARE / 20;

/** Reads a `w:drawing`, `w:pict` or `w:object`. One that shows nothing gives nothing. */
export function readDrawing(holder: XmlElement, scope: ReadingScope, reading: Reading): Drawing | Float | undefined {
  const { survey } = reading;
  const shape = shapeOf(holder);
  for (const each of holder.children) if (each !== shape && each.name !== "v:shapetype") survey.refuseMarkup(each.name);
  if (!shape) return undefined;
  if (shape.name.startsWith("v:")) return readVmlShape(shape, holder, scope, reading);

  survey.children(shape, anchorMarkup);
  const described = child(shape, "wp:docPr");
  if (isOn(described?.attributes.hidden)) return undefined;
  if (child(described, "a:hlinkClick")) survey.refuse(say("linkedPictureObstacle"));
  const placement = readDrawingPlacement(holder);
  const { width = 0, height = 0 } = placement;
  const graphic = graphicOf(shape) ?? survey.refuse(say("emptyDrawingObstacle"));
  const figures = graphic ? readFigures(graphic, { x: 0, y: 0, width, height }, scope, reading) : [];
  const text = described?.attributes.descr || described?.attributes.title;
  const tag = figures.some(({ picture }) => picture) ? { ...tagOf("Figure", holder, scope.parent), text } : undefined;
  const margins = insetsBy(
    (side) => readLength(child(shape, "wp:effectExtent")?.attributes[side.charAt(0)], "emu") ?? 0,
  );
  const drawing: Drawing = { kind: "drawing", width, height, figures, margins, tag };
  if (shape.name === "wp:inline") return drawing;

  const { behindDoc, relativeHeight, layoutInCell = "1", simplePos } = shape.attributes;
  if (isOn(simplePos)) survey.refuse(say("simplePositionObstacle"));
  return {
    ...readPositions(placement, scope, reading),
    content: drawing,
    wrap: readWrap(shape, survey),
    distance: insetsBy(
      (side) => margins[side] + (readLength(shape.attributes[`dist${side.charAt(0).toUpperCase()}`], "emu") ?? 0),
    ),
    isBehindText: isOn(behindDoc),
    level: Number(relativeHeight) || 0,
    staysInCell: reading.rules.isModern || isOn(layoutInCell),
  };
}

function readWrap(anchor: XmlElement, survey: MarkupSurvey): Wrap {
  const wrap = anchor.children.find(({ name }) => name.startsWith("wp:wrap"));
  if (!wrap || wrap.name === "wp:wrapNone") return "over";
  if (wrap.name === "wp:wrapTopAndBottom") return "neither";
  const isAtEdge = (value: string | undefined): boolean =>
    [0, WRAP_SQUARE].some((edge) => Math.abs(Number(value) - edge) < WRAP_SLACK);
  const points = child(wrap, "wp:wrapPolygon")?.children;
  const isRectangle =
    !points ||
    (points.length >= 5 && points.every(({ attributes }) => isAtEdge(attributes.x) && isAtEdge(attributes.y)));
  if (!isRectangle) survey.refuse(say("contourObstacle"));
  return survey.lookUp(sides, wrap.attributes.wrapText ?? "bothSides", say("wrappingSetting")) ?? "both";
}
