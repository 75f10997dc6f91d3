import { say } from "../../../contracts/said.ts";
import { child, children, type XmlElement } from "../../../docx/index.ts";
import {
  type Dimensions,
  type Insets,
  mapOutline,
  NO_INSETS,
  type PathSegment,
  type Point,
  polygon,
} from "../../geometry.ts";
import { isOff, type MarkupSurvey } from "../survey.ts";

/** A shape's outline at any size, and how far within its bounds its text lies. */
export interface Geometry {
  outline(size: Dimensions): PathSegment[];
  textInsets?(size: Dimensions): Insets;
}

/** How far from a corner the control points of a quarter circle lie, as a share of its radius. */
const CONTROL = 1 - 0.5523;
/** How far within its bounds a quarter circle's middle lies, as a share of its radius. */
const BULGE = 1 - Math.SQRT1_2;

/** A rectangle whose corners are quarters of an ellipse with these radii. */
function rounded(radii: (size: Dimensions) => Point): Geometry {
  return {
    outline(size) {
      const [{ width, height }, { x, y }] = [size, radii(size)];
      const corner = (atX: number, atY: number, startsAcross: boolean, operator: "m" | "l" = "l"): PathSegment[] => {
        const across = (share: number): Point => ({ x: Math.abs(atX - x * share), y: atY });
        const down = (share: number): Point => ({ x: atX, y: Math.abs(atY - y * share) });
        const [from, to] = startsAcross ? [across, down] : [down, across];
        return [
          { operator, points: [from(1)] },
          { operator: "c", points: [from(CONTROL), to(CONTROL), to(1)] },
        ];
      };
      const corners = [
        corner(0, 0, false, "m"),
        corner(width, 0, true),
        corner(width, height, false),
        corner(0, height, true),
      ];
      return [...corners.flat(), { operator: "h", points: [] }];
    },
    textInsets(size) {
      const { x, y } = radii(size);
      return { top: y * BULGE, right: x * BULGE, bottom: y * BULGE, left: x * BULGE };
    },
  };
}

/** An outline that is given within a square of side 1. */
export function stretched(outline: readonly PathSegment[]): Geometry {
  return { outline: ({ width, height }) => mapOutline(outline, ({ x, y }) => ({ x: x * width, y: y * height })) };
}

export const rectangle: Geometry = {
  ...stretched(polygon([0, 0], [1, 0], [1, 1], [0, 1])),
  textInsets: () => NO_INSETS,
};
export const ellipse = rounded(({ width, height }) => ({ x: width / 2, y: height / 2 }));
export const straightLine = stretched(polygon([0, 0], [1, 1]));

/** `share` is the corners' radius in parts of the shorter side. */
export function roundedRectangle(share: number): Geometry {
  return rounded(({ width, height }) => {
    const radius = Math.min(width, height) * Math.min(Math.max(share, 0), 0.5);
    return { x: radius, y: radius };
  });
}

/** ECMA-376-1, 20.1.10.56. Each takes its one adjustment as a share. */
const presets: Record<string, (adjustment: number | undefined) => Geometry> = {
  rect: () => rectangle,
  flowChartProcess: () => rectangle,
  roundRect: (share = 1 / 6) => roundedRectangle(share),
  ellipse: () => ellipse,
  line: () => straightLine,
  straightConnector1: () => straightLine,
  triangle: (apex = 0.5) => stretched(polygon([0, 1], [apex, 0], [1, 1])),
  rtTriangle: () => stretched(polygon([0, 1], [0, 0], [1, 1])),
  diamond: () => stretched(polygon([0, 0.5], [0.5, 0], [1, 0.5], [0.5, 1])),
};

const operators = { "a:moveTo": "m", "a:lnTo": "l", "a:cubicBezTo": "c", "a:close": "h" } as const;

/** `size` is in the units of the shape's own coordinates, for a path that states none. */
export function readGeometry(properties: XmlElement | undefined, size: Dimensions, survey: MarkupSurvey): Geometry {
  const custom = child(properties, "a:custGeom");
  if (custom)
    return stretched(children(child(custom, "a:pathLst"), "a:path").flatMap((path) => readPath(path, size, survey)));
  const preset = child(properties, "a:prstGeom");
  const [, adjustment] = /^val (-?\d+)$/.exec(child(preset, "a:avLst", "a:gd")?.attributes.fmla ?? "") ?? [];
  const make = survey.lookUp(presets, preset?.attributes.prst ?? "rect", say("shapeSetting"));
  return make?.(adjustment === undefined ? undefined : Number(adjustment) / 100_000) ?? rectangle;
}

function readPath({ attributes, children: steps }: XmlElement, size: Dimensions, survey: MarkupSurvey): PathSegment[] {
  const [width, height] = [Number(attributes.w) || size.width || 1, Number(attributes.h) || size.height || 1];
  if ((attributes.fill ?? "norm") !== "norm" || isOff(attributes.stroke)) survey.refuse(say("layeredShapeObstacle"));
  return steps.map((step) => {
    const points = step.children.map((point) => ({
      x: Number(point.attributes.x) / width,
      y: Number(point.attributes.y) / height,
    }));
    if (points.some(({ x, y }) => !Number.isFinite(x + y))) survey.refuse(say("formulaShapeObstacle"));
    return { operator: survey.lookUp(operators, step.name, say("outlineSetting")) ?? "h", points };
  });
}
