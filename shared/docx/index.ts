export { findChangesUnderLetterhead } from "./changes/hidden-changes.ts";
export { listChanges, listWholeFile } from "./changes/list-changes.ts";
export { fixDateFields, type ReferenceTime } from "./conversion/date-fields.ts";
export { refersOutside } from "./conversion/drawable-pictures.ts";
export { listLeftOut } from "./conversion/left-out.ts";
export { fontsOfParagraph, listFonts } from "./conversion/list-fonts.ts";
export { prepareForConversion } from "./conversion/prepare-for-conversion.ts";
export { withoutCarryRows } from "./conversion/without-carry-rows.ts";
export { readBoxedTexts } from "./edit/boxed-text.ts";
export { editLayout, type LayoutRequest, type LayoutResult } from "./edit/edit-layout.ts";
export { readLastMargins, readOutline } from "./edit/outline.ts";
export { shadeParagraphs } from "./edit/shade-paragraphs.ts";
export { labelledText } from "./edit/stretches.ts";
export { VALUE_END, VALUE_START, valueInAddress } from "./fields/field-code.ts";
export { PageFields } from "./fields/page-fields.ts";
export { markPages, writePageNumbers } from "./fields/page-numbers.ts";
export { needsSettling, whyUnsupported } from "./fields/settle-fields.ts";
export { templateRowsSwitch } from "./fields/table-references.ts";
export { updateFields } from "./fields/update-fields.ts";
export { readLook } from "./markdown/borrowed-look.ts";
export { createDraft, loadShapes } from "./markdown/create-draft.ts";
export * from "./model/index.ts";
export { namespaceUri, type Prefix } from "./namespaces.ts";
export { openDocxCached, openDocxToRead } from "./open-cached.ts";
export { CONTENT_TYPES, type DocxPackage, inspectDocx, openDocx, type PartChanges, type Story } from "./package.ts";
export { PackageEdits } from "./package-edits.ts";
export { type Paragraph, readParagraphs, type TextPiece } from "./paragraphs.ts";
export { inspectZip, readZip, unpack } from "./read-zip.ts";
export { type Relationship, relationshipsPartOf } from "./relationships.ts";
export { remember } from "./remember.ts";
export {
  appendTo,
  applySplices,
  declarePrefixes,
  escapeXml,
  outerXml,
  replaceElement,
  replaceRunText,
  type Splice,
} from "./splice.ts";
export { findText, holdsText } from "./text/find-text.ts";
export { replaceRanges, replaceText } from "./text/replace-text.ts";
export type {
  NewText,
  PlacedRange,
  RangeRequest,
  TextMatch,
  TextReplacementRequest,
  TextReplacementResult,
  TextSearch,
  TextSearchResult,
  WholeText,
} from "./text/types.ts";
export { placeRanges, readWholeText } from "./text/whole-text.ts";
export { pack, writeZip } from "./write-zip.ts";
export { ancestor, child, children, descendants, parseXml, type XmlElement, type XmlPart } from "./xml.ts";
export { zipBundle } from "./zip-bundle.ts";
