import type { Warning } from "../../../contracts/documents.ts";
import type { RenderServices } from "../../../kernel/services.ts";
import { type Rendering, type RenderRequest, renderDocument } from "../render-document.ts";
import type { Resolver } from "../resolver.ts";
import { fillFileName } from "./document-checks.ts";

export interface DocumentFile {
  /** What goes out. */
  bytes: Uint8Array;
  /** The same without its password, if it has one. */
  unlocked: Uint8Array | undefined;
  /** It is empty if the template has no `fileName`. */
  name: string;
  rendering: Rendering;
  warnings: Warning[];
}

/** A document as its recipient gets it: titled, with the XML of a ZUGFeRD invoice inside, and locked with its password. */
export async function makeDocumentFile(
  services: RenderServices,
  resolver: Resolver,
  request: Omit<RenderRequest, "setting" | "title">,
  zugferdXml: Uint8Array | undefined,
): Promise<DocumentFile> {
  const { documents } = services;
  const { name, warnings } = await fillFileName(resolver, request.template, request);
  const rendering = await renderDocument(services, {
    ...request,
    setting: resolver.setting,
    pdfA: zugferdXml !== undefined || request.pdfA,
    title: name.replace(/\.pdf$/i, "").trim() || undefined,
  });
  const { password } = rendering;
  const open = zugferdXml ? await documents.attachEinvoice({ pdf: rendering.bytes, xml: zugferdXml }) : rendering.bytes;
  return {
    bytes: password ? await documents.lockPdf({ pdf: open, password }) : open,
    unlocked: password ? open : undefined,
    name,
    rendering,
    warnings: [...rendering.warnings, ...warnings],
  };
}
