import { say } from "../../contracts/said.ts";
import {
  child,
  NO_LENGTH,
  type Placement,
  readFloatingTablePlacement,
  readFramePlacement,
  readLength,
  type XmlElement,
} from "../../docx/index.ts";
import type { Float, FlowBlock, FlowTable, Wrap } from "../content.ts";
import { insetsBy } from "../geometry.ts";
import type { Reading, ReadingScope } from "./reading.ts";
import { setOf } from "./survey.ts";

const horizontalReferences = setOf("page margin text character leftMargin rightMargin");
const verticalReferences = setOf("page margin text line topMargin bottomMargin");
const horizontalAlignments = setOf("left center right");
const verticalAlignments = setOf("top center bottom");
const frameWraps: Record<string, Wrap> = {
  auto: "both",
  around: "both",
  tight: "both",
  through: "both",
  notBeside: "neither",
  none: "neither",
};
const AT_TEXT: Float["x"] = { from: "text", offset: NO_LENGTH };

/** Surveys where something floats. */
export function readPositions(
  { x = AT_TEXT, y = AT_TEXT }: Placement,
  { story, isInBox }: ReadingScope,
  { survey }: Reading,
): Pick<Float, "x" | "y"> {
  if (story === "note" || isInBox) survey.refuse(say("nestedFloatObstacle"));
  survey.oneOf(horizontalReferences, x.from, say("relativeToSetting"));
  survey.oneOf(verticalReferences, y.from, say("relativeToSetting"));
  if (x.align) survey.oneOf(horizontalAlignments, x.align, say("positionSetting"));
  if (y.align) survey.oneOf(verticalAlignments, y.align, say("positionSetting"));
  // Word knows no alignment within a paragraph.
  return { x, y: y.from === "text" ? { ...y, align: undefined } : y };
}

export function readFloatingTable(element: XmlElement, table: FlowTable, scope: ReadingScope, reading: Reading): Float {
  const attributes = child(element, "w:tblPr", "w:tblpPr")?.attributes;
  return {
    ...readPositions(readFloatingTablePlacement(element), scope, reading),
    content: { ...table, indent: 0, alignment: "left", positioned: reading.rules.isModern ? "border" : "text" },
    wrap: "both",
    distance: insetsBy((side) => readLength(attributes?.[`w:${side}FromText`]) ?? 0),
    isBehindText: false,
    level: 0,
    staysInCell: true,
  };
}

/** ECMA-376-1, 17.3.1.11. */
export function readFrame(
  paragraph: XmlElement,
  blocks: readonly FlowBlock[],
  scope: ReadingScope,
  reading: Reading,
): Float {
  const { model, survey } = reading;
  const frame = model.formats.frame(paragraph) ?? {};
  if ((frame["w:dropCap"] ?? "none") !== "none") survey.refuse(say("dropCapObstacle"));
  if (scope.isInCell) survey.refuse(say("frameInTableObstacle"));
  const placement = readFramePlacement(model, paragraph);
  // A frame that states no height on the page stays beside its paragraph.
  const y = frame["w:vAnchor"] || frame["w:y"] || frame["w:yAlign"] ? placement.y : undefined;
  const [across, down] = [readLength(frame["w:hSpace"]) ?? 0, readLength(frame["w:vSpace"]) ?? 0];
  const height = frame["w:hRule"] === "auto" ? 0 : (placement.height ?? 0);
  return {
    ...readPositions({ x: placement.x, y }, scope, reading),
    content: {
      kind: "frame",
      blocks,
      width: placement.width,
      height,
      isExact: frame["w:hRule"] === "exact" && height > 0,
    },
    wrap: survey.lookUp(frameWraps, frame["w:wrap"] ?? "auto", say("wrappingSetting")) ?? "both",
    distance: { top: down, right: across, bottom: down, left: across },
    isBehindText: false,
    level: 0,
    staysInCell: true,
  };
}
