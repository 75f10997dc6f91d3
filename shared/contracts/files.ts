import type { OutputFormat } from "./documents.ts";

export const docxType = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
export const pdfType = "application/pdf";
export const jsonType = "application/json";
export const zipType = "application/zip";
export const xlsxType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
export const odtType = "application/vnd.oasis.opendocument.text";

export const outputTypes: Record<OutputFormat, string> = {
  pdf: pdfType,
  docx: docxType,
  odt: odtType,
  rtf: "application/rtf",
  html: "text/html; charset=utf-8",
  txt: "text/plain; charset=utf-8",
};

/** The types of file that can be uploaded, each with what its content must be. */
export const fileKinds = {
  [docxType]: "docx",
  [pdfType]: "pdf",
  [jsonType]: "json",
  "image/png": "png",
  "image/jpeg": "jpeg",
  "image/svg+xml": "svg",
  "font/ttf": "ttf",
  "font/otf": "otf",
  [zipType]: "zip",
  [xlsxType]: "xlsx",
  "application/xml": "xml",
  "text/csv": "csv",
  "text/plain": "text",
} as const;

export type MimeType = keyof typeof fileKinds;

export const mimeTypes = Object.keys(fileKinds).filter((type): type is MimeType => type in fileKinds);

/** A temporary file can also be a copy of anything that production makes. */
export const artifactKinds = {
  ...fileKinds,
  [odtType]: "zip",
  "application/rtf": "text",
  "text/html": "text",
  "message/rfc822": "text",
} as const;

export type ArtifactType = keyof typeof artifactKinds;

export const artifactTypes = Object.keys(artifactKinds).filter((type): type is ArtifactType => type in artifactKinds);

/** Content that may be too large for memory. */
export interface LargeContent {
  length: number;
  /** The bytes from `start` up to `end`, which is exclusive, in chunks. */
  read(start?: number, end?: number): AsyncIterable<Uint8Array>;
}
