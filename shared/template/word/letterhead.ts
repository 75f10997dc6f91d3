import { posix } from "node:path";
import { ImprimaturError } from "../../contracts/errors.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
import {
  appendTo,
  child,
  children,
  type DocxPackage,
  declarePrefixes,
  descendants,
  escapeXml,
  isSwitchedOn,
  openDocx,
  PackageEdits,
  readParagraphs,
  relationshipsPartOf,
  replaceElement,
  type Story,
  sectionElements,
  WordModel,
  type XmlElement,
} from "../../docx/index.ts";
import { abridge } from "../language/tag.ts";
import { Identities, identitiesIn } from "./identities.ts";
import { Importer } from "./import/importer.ts";
import { sectionWith } from "./sections.ts";
import { setEvenAndOddHeaders } from "./settings.ts";

export interface Letterhead {
  docx: DocxPackage;
  section: XmlElement | undefined;
}

export function isHeaderOrFooter({ kind }: Pick<Story, "kind">): boolean {
  return kind === "header" || kind === "footer";
}

/** Refuses a file with anything that a rendering would silently lose. */
export function openLetterhead(bytes: Uint8Array): Letterhead {
  const docx = openDocx(bytes);
  const body = docx.xml(docx.mainPart);
  const sections = sectionElements(body);
  if (sections.length > 1) {
    throw refusal(
      say("letterheadSections", { count: sections.length }),
      sentences(say("removeSectionBreaks"), say("tickFirstPage")),
    );
  }
  const nextStep = say("moveIntoHeader");
  const written = readParagraphs(body).find(({ text }) => text.trim());
  if (written)
    throw refusal(say("letterheadText", { number: written.number, text: abridge(written.text.trim()) }), nextStep);
  if (descendants(body.root, "w:drawing", "w:pict").length > 0) throw refusal(say("letterheadPicture"), nextStep);
  return { docx, section: sections[0] };
}

/** The template with the letterhead's headers, footers and margins in place of its own. No tag is filled yet. */
export function applyLetterhead(docx: DocxPackage, letterhead: Letterhead): Uint8Array {
  const edits = new PackageEdits(docx);
  const body = docx.xml(docx.mainPart);
  const references = importHeaders(letterhead, edits);
  for (const { kind, part, element } of docx.relationships(body.name)) {
    if (kind !== "header" && kind !== "footer") continue;
    edits.splice(relationshipsPartOf(body.name), replaceElement(element, ""));
    if (part) edits.removePart(part);
  }

  const { section: own, docx: source } = letterhead;
  const margins = Object.entries(child(own, "w:pgMar")?.attributes ?? {}).filter(([name]) => name.startsWith("w:"));
  const marginsXml = `<w:pgMar${margins.map(([name, value]) => ` ${name}="${escapeXml(value)}"`).join("")}/>`;
  const sectionXml = (section: XmlElement | undefined, isFirst: boolean): string => {
    const hasFirstPage =
      isSwitchedOn(child(own, "w:titlePg")) && (isFirst || isSwitchedOn(child(section, "w:titlePg")));
    // Later sections inherit the headers and footers (ECMA-376-1, 17.10.5).
    const changes = { "w:headerReference": isFirst ? references : "", "w:footerReference": "" };
    return sectionWith(body, section, {
      ...changes,
      ...(margins.length > 0 && { "w:pgMar": marginsXml }),
      "w:titlePg": hasFirstPage ? "<w:titlePg/>" : "",
    });
  };
  const sections = sectionElements(body);
  for (const section of sections)
    edits.splice(body.name, replaceElement(section, sectionXml(section, section === sections[0])));
  const content = child(body.root, "w:body");
  if (content && !child(content, "w:sectPr"))
    edits.splice(body.name, appendTo(content, sectionXml(undefined, sections.length === 0)));
  edits.splice(body.name, declarePrefixes(body, ["w", "r"]));

  setEvenAndOddHeaders(edits, WordModel.of(source).settings.hasEvenPageHeaders);
  return edits.save();
}

interface Header {
  kind: string;
  type: string;
  /** Its part in the letterhead, and the name that it gets in a template. */
  source: string;
  fileName: string;
}

function listHeaders({ docx, section }: Letterhead): Header[] {
  const parts = new Map(docx.relationships(docx.mainPart).map(({ id, part }) => [id, part]));
  return ["header", "footer"].flatMap((kind) =>
    children(section, `w:${kind}Reference`).flatMap(
      ({ attributes: { "r:id": id = "", "w:type": type = "default" } }) => {
        const source = parts.get(id);
        if (!source || !/^(?:default|first|even)$/.test(type)) return [];
        return { kind, type, source, fileName: `letterhead-${type}-${kind}.xml` };
      },
    ),
  );
}

/** The letterhead's own name for a part that `applyLetterhead` has given to a template. */
export function sourceInLetterhead(letterhead: Letterhead, part: string): string | undefined {
  return listHeaders(letterhead).find(({ fileName }) => fileName === posix.basename(part))?.source;
}

/** Gives the references that a section needs to show them. */
function importHeaders(letterhead: Letterhead, edits: PackageEdits): string {
  const { docx } = edits;
  const identities = new Identities(new Set(docx.stories().flatMap(identitiesIn)), []);
  const importer = new Importer(letterhead.docx, edits, identities, "keep");
  const references = listHeaders(letterhead).map(({ kind, type, source, fileName }) => {
    const wanted = posix.join(posix.dirname(docx.mainPart), fileName);
    const name = edits.addPart(
      wanted,
      "",
      `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`,
    );
    edits.replacePart(name, importer.adopt(letterhead.docx.xml(source), name).part.source);
    return `<w:${kind}Reference w:type="${type}" r:id="${edits.addRelationship(docx.mainPart, kind, name)}"/>`;
  });
  return references.join("");
}

function refusal(problem: Said, nextStep: Said): ImprimaturError {
  return new ImprimaturError(
    "INVALID_INPUT",
    sentences(say("letterheadProblem", { problem }), say("letterheadRule")),
    nextStep,
  );
}

/** A file with the headers, footers and margins of another one's first section. */
export function withStationeryOf(bytes: Uint8Array, other: DocxPackage): Uint8Array {
  return applyLetterhead(openDocx(bytes), { docx: other, section: sectionElements(other.xml(other.mainPart))[0] });
}
