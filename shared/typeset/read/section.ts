import { say } from "../../contracts/said.ts";
import {
  child,
  isOn,
  readInteger,
  readSideBorder,
  type Section,
  wordValue,
  type XmlElement,
} from "../../docx/index.ts";
import type { DocumentSection, PageBorders, Stroke } from "../content.ts";
import { readStroke } from "./paints.ts";
import { type MarkupSurvey, setOf } from "./survey.ts";

const sectionMarkup = setOf(`
  w:headerReference w:footerReference w:footnotePr w:endnotePr w:type w:pgSz w:pgMar w:paperSrc w:pgBorders w:pgNumType
  w:cols w:formProt w:vAlign w:noEndnote w:titlePg w:textDirection w:docGrid w:printerSettings
`);
const starts = setOf("nextPage continuous evenPage oddPage");
const verticalAlignments = setOf("top center bottom both");
const textDirections = setOf("lrTb tb");
const borderDisplays = setOf("allPages firstPage notFirstPage");
/** A page or column with less room than this holds hardly a line. */
const LEAST_ROOM = 18;
/** The longest edge that Word allows. */
const LONGEST_EDGE = 22 * 72;

type PageLayout = Omit<DocumentSection, "blocks" | "headers" | "footers" | "notesFollowText" | "endnotesFrom">;

export function readPageLayout(
  { element, page, columns, start, hasTitlePage }: Section,
  survey: MarkupSurvey,
): PageLayout {
  survey.children(element, sectionMarkup);
  survey.oneOf(textDirections, wordValue(element, "w:textDirection") ?? "lrTb", say("directionSetting"));
  if ((child(element, "w:docGrid")?.attributes["w:type"] ?? "default") !== "default")
    survey.refuse(say("gridObstacle"));
  const numbering = child(element, "w:pgNumType")?.attributes;
  const numberFormat = numbering?.["w:fmt"] ?? "decimal";
  if (Number(numbering?.["w:chapStyle"] ?? 0) !== 0) survey.refuse(say("chaptersObstacle"));
  const room = Math.min(page.height - page.marginTop - page.marginBottom, ...columns.map(({ width }) => width));
  if (room < LEAST_ROOM || Math.max(page.width, page.height) > LONGEST_EDGE) survey.refuse(say("pageSizeObstacle"));

  const margins = child(element, "w:pgMar")?.attributes;
  return {
    page,
    hasFixedTop: margins?.["w:top"]?.startsWith("-") ?? false,
    hasFixedBottom: margins?.["w:bottom"]?.startsWith("-") ?? false,
    columns,
    separatesColumns: isOn(child(element, "w:cols")?.attributes["w:sep"]),
    start: survey.oneOf(starts, start, say("sectionStartSetting")),
    verticalAlignment: survey.oneOf(
      verticalAlignments,
      wordValue(element, "w:vAlign") ?? "top",
      say("pageAlignmentSetting"),
    ),
    hasTitlePage,
    firstPageNumber: readInteger(numbering?.["w:start"]),
    numberFormat,
    borders: readPageBorders(child(element, "w:pgBorders"), survey),
  };
}

function readPageBorders(borders: XmlElement | undefined, survey: MarkupSurvey): PageBorders | undefined {
  if (!borders) return undefined;
  const side = (name: string): Stroke | undefined => readStroke(readSideBorder(borders, name), survey);
  return {
    top: side("top"),
    right: side("right"),
    bottom: side("bottom"),
    left: side("left"),
    isFromText: borders.attributes["w:offsetFrom"] !== "page",
    display: survey.oneOf(borderDisplays, borders.attributes["w:display"] ?? "allPages", say("pageBorderSetting")),
  };
}
