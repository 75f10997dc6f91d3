import type { Warning } from "../../contracts/documents.ts";
import { describePart } from "../../contracts/part-names.ts";
import { say, sentences } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import type { DocxPackage } from "../package.ts";
import type { Relationship } from "../relationships.ts";
import { ancestor, descendants, type XmlElement, type XmlPart } from "../xml.ts";
import { pointsOutside } from "./outside-links.ts";

const references = ["r:embed", "r:link", "r:id", "r:href", "r:dm", "o:relid", "src"];

/** The kinds of graphic that a converter draws, by the end of their namespace. */
const drawnGraphics = /\/(picture|chart|diagram|lockedCanvas|wordprocessing(Shape|Group|Canvas))$/;

interface LeftOut {
  warning: Warning;
  element: XmlElement;
}

/** What a part shows in Word, and no longer does once only the relationships in `kept` are left. */
export function findLeftOut(docx: DocxPackage, part: XmlPart, kept: Relationship[]): Warning[] {
  return listLeftOut(docx, part, kept).map(({ warning }) => warning);
}

/** The same, each with the first element that it is about. */
export function listLeftOut(docx: DocxPackage, part: XmlPart, kept: readonly Relationship[]): LeftOut[] {
  const inside = new Set(kept.filter((each) => !pointsOutside(each)).map(({ id }) => id));
  const isLost = ({ attributes }: XmlElement): boolean => {
    const targets = references.flatMap((name) => attributes[name] || []);
    return targets.length > 0 && !targets.some((id) => inside.has(id));
  };
  const lost = descendants(part.root, "a:blip", "v:imagedata", "w:altChunk").filter(isLost);
  const found: LeftOut[] = [];
  const picture = lost.find(({ name }) => name !== "w:altChunk");
  if (picture) {
    const message = sentences(say("pictureLeftOut", { part: describePart(part.name) }), say("insertWithoutLink"));
    found.push({ warning: newWarning("PICTURE_NOT_SHOWN", message), element: picture });
  }
  const chunk = lost.find(({ name }) => name === "w:altChunk");
  if (chunk) {
    const message = sentences(say("htmlLeftOut", { part: describePart(part.name) }), say("saveInWord"));
    found.push({ warning: newWarning("NOT_INSERTED", message), element: chunk });
  }
  // SmartArt is drawn from the drawing that its data names, or else laid out from the data's connected points.
  const isEmptyDiagram = ({ attributes }: XmlElement): boolean => {
    const data = kept.find(({ id }) => id === attributes["r:dm"])?.part;
    if (!data) return false;
    const elements = descendants(docx.xml(data).root);
    return !elements.some(({ attributes: { relId = "", srcId } }) => inside.has(relId) || srcId !== undefined);
  };
  const hasNoLook = (element: XmlElement): boolean => {
    // What is offered as a choice has a picture to fall back on.
    if (ancestor(element, "mc:AlternateContent")?.children.some(({ name }) => name === "mc:Fallback")) return false;
    if (element.name === "w:object") return descendants(element, "v:imagedata", "a:blip").length === 0;
    if (element.name === "w:contentPart") return true;
    const isDrawn = drawnGraphics.test(element.attributes.uri ?? "");
    return !isDrawn || element.children.some((one) => isLost(one) || isEmptyDiagram(one));
  };
  const graphic = descendants(part.root, "a:graphicData", "w:object", "w:contentPart").find(hasNoLook);
  if (graphic) {
    const message = sentences(say("objectLeftOut", { part: describePart(part.name) }), say("pasteAsPicture"));
    found.push({ warning: newWarning("PICTURE_NOT_SHOWN", message), element: graphic });
  }
  return found;
}
