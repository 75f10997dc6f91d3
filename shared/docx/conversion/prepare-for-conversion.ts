import type { Warning } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { zipLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import { isRefreshed } from "../fields/settle-fields.ts";
import { fieldType, readWordFields, unlinkField, type WordField } from "../model/fields.ts";
import { WordModel } from "../model/word-model.ts";
import { insertAt } from "../model/writer.ts";
import { openDocxCached } from "../open-cached.ts";
import { type DocxPackage, markupParts, openDocx } from "../package.ts";
import { type Relationship, relationshipsPartOf } from "../relationships.ts";
import { replaceElement, type Splice } from "../splice.ts";
import { descendants, type XmlElement } from "../xml.ts";
import { withThemeForCharts } from "./chart-theme.ts";
import { DateFieldFixer, type ReferenceTime } from "./date-fields.ts";
import { drawablePicture } from "./drawable-pictures.ts";
import { findLeftOut } from "./left-out.ts";
import { pointsOutside, removeOutsideLinks } from "./outside-links.ts";
import { withTitle } from "./title.ts";

type Warn = (warning: Warning) => void;

const fetchingFields = [
  "INCLUDEPICTURE",
  "INCLUDETEXT",
  "INCLUDE",
  "IMPORT",
  "LINK",
  "DDE",
  "DDEAUTO",
  "DATABASE",
  "RD",
];
/** These fields would show the converter's temporary file or its clock. */
const converterFields = ["FILENAME", "FILESIZE", "PRINTDATE", "SAVEDATE"];
/** A field whose keyword is computed by another field could be any of them. */
const unlinkedFields = new Set([...fetchingFields, ...converterFields, "{}"]);
/** Embedded programs' files, ActiveX controls and a chart's workbook. Word stores what each of them shows beside it. */
const programKinds = /^(oleObject|package|control|activeXControlBinary)$/i;
/** Comments are not printed, and LibreOffice without its user interface cannot open a file that anchors one. */
const commentAnchors = ["w:commentRangeStart", "w:commentRangeEnd", "w:commentReference"];
/** Parts in which nothing was found, and nothing depends on the rest of the file. A template's styles are searched once. */
const plainParts = new WeakSet<XmlElement>();

/**
 * Makes a file safe and repeatable for a converter: nothing is left to fetch or to run, and no field reads the clock. `warn` is
 * told of content that the pages lose by this.
 */
export function prepareForConversion(
  file: Uint8Array | DocxPackage,
  time: ReferenceTime & { title?: string | undefined },
  warn?: Warn,
): Uint8Array {
  const docx = withTitle(withThemeForCharts(file instanceof Uint8Array ? openDocxCached(file) : file), time.title);
  return prepare(docx, time, prepareInsertedDocuments(docx, time, warn), warn);
}

function prepare(docx: DocxPackage, time: ReferenceTime, inserted: Map<string, Uint8Array>, warn?: Warn): Uint8Array {
  const dates = new DateFieldFixer(WordModel.of(docx).formats, time);
  const owners = ["", ...docx.partNames];
  const pictures = new Set(owners.flatMap((owner) => docx.related(owner, "image")));
  const changes = new Map<string, Uint8Array | null>(inserted);
  for (const name of pictures) {
    const bytes = docx.bytes(name);
    const drawable = drawablePicture(bytes);
    if (drawable !== bytes) changes.set(name, drawable ?? null);
  }
  const parts = markupParts(docx);
  const cleaned = new Set(parts.map(({ name }) => name));

  const isKept = (owner: string, relationship: Relationship): boolean => {
    const { kind, part = "" } = relationship;
    if (pointsOutside(relationship)) return kind === "hyperlink" && cleaned.has(owner);
    if (programKinds.test(kind)) return false;
    return /^aFChunk$/i.test(kind) ? inserted.has(part) : changes.get(part) !== null;
  };

  const splices = new Map<string, Splice[]>();
  for (const owner of owners) {
    const removed = docx.relationships(owner).filter((each) => !isKept(owner, each));
    splices.set(
      relationshipsPartOf(owner),
      removed.map(({ element }) => replaceElement(element, "")),
    );
  }
  for (const part of parts) {
    const standsAlone = docx.relationships(part.name).length === 0;
    if (standsAlone && plainParts.has(part.root)) continue;
    const fields = readWordFields(part);
    const unlinked = fields.filter(
      (field) => (!field.inInstruction && isUpdated(field)) || unlinkedFields.has(fieldType(field)),
    );
    const relationships = docx.relationships(part.name).filter((each) => isKept(part.name, each));
    const leftOut = findLeftOut(docx, part, relationships);
    for (const warning of leftOut) warn?.(warning);
    splices.set(part.name, [
      ...unlinked.flatMap(unlinkField),
      ...dates.fix(fields),
      ...part.root.children.filter(isWhitePage).map((background) => replaceElement(background, "")),
      ...descendants(part.root, "m:oMath").flatMap(anchorEquation),
      ...removeOutsideLinks(part, relationships),
      ...descendants(part.root, ...commentAnchors).map((anchor) => replaceElement(anchor, "")),
    ]);
    if (standsAlone && fields.length + leftOut.length === 0 && !splices.get(part.name)?.length)
      plainParts.add(part.root);
  }
  return docx.saveSpliced(splices, changes);
}

/** LibreOffice loses an equation with which a table at the start of a text begins, unless something comes before it. */
function anchorEquation(equation: XmlElement): Splice[] {
  const first = equation.parent?.name === "m:oMathPara" ? equation.parent : equation;
  const isFirstIn = (element: XmlElement | undefined): boolean =>
    element?.parent?.children.find(({ name }) => /^(w:(p|r|tc|tr|tbl)|m:oMath(Para)?)$/.test(name)) === element;
  let holder: XmlElement | undefined = first;
  while (holder && isFirstIn(holder) && holder.name !== "w:tbl") holder = holder.parent;
  if (holder?.name !== "w:tbl" || !isFirstIn(holder)) return [];
  return [insertAt(first.start, "<w:r><w:t>\u200b</w:t></w:r>")];
}

/** Google Docs gives every file a white page colour, which would be painted over a stationery. */
function isWhitePage({ name, attributes, children }: XmlElement): boolean {
  return name === "w:background" && children.length === 0 && /^(ffffff|auto|white)$/i.test(attributes["w:color"] ?? "");
}

/** A fill has worked these out. A converter would do so again, and not always as Word does. */
function isUpdated(field: WordField): boolean {
  // Only the pages tell whether something is above or below.
  return /^(TOC|SET)$/.test(fieldType(field)) || (isRefreshed(field) && !/p/i.test(field.instruction));
}

/**
 * A `w:altChunk` inserts another file. A Word document gets the same treatment, one level deep. HTML, RTF and the
 * other formats can link in ways of their own, and are left out.
 */
function prepareInsertedDocuments(docx: DocxPackage, time: ReferenceTime, warn?: Warn): Map<string, Uint8Array> {
  const prepared = new Map<string, Uint8Array>();
  let unpackedBytes = docx.unpackedBytes;
  for (const name of new Set(docx.stories().flatMap((story) => docx.related(story.name, "aFChunk")))) {
    const bytes = docx.bytes(name);
    if (String.fromCharCode(...bytes.subarray(0, 2)) !== "PK") continue;
    const inserted = openDocx(bytes);
    unpackedBytes += inserted.unpackedBytes;
    if (unpackedBytes > zipLimits.unpackedBytes) {
      throw new ImprimaturError(
        "LIMIT_EXCEEDED",
        say("insertsUnpackLarge", { size: formatBytes(zipLimits.unpackedBytes) }),
        say("insertLess"),
      );
    }
    prepared.set(name, prepare(inserted, time, new Map(), warn));
  }
  return prepared;
}
