import { ImprimaturError } from "../../contracts/errors.ts";
import { inField, say } from "../../contracts/said.ts";
import type { Call } from "../../kernel/services.ts";
import { findPart, putPart, readContent } from "./content.ts";
import type { Artifact } from "./records.ts";

/** A page of a PDF as a PNG. Without an overlay it is drawn once, and kept for as long as the PDF. */
export async function drawArtifactPage(
  call: Call,
  pdf: Artifact,
  page: number,
  overlay?: { read: () => Promise<Uint8Array> },
): Promise<{ png: Uint8Array; overlayApplied: boolean }> {
  const pageCount = pdf.pages?.length ?? 0;
  if (page > pageCount) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("page", say("pdfLacksPage", { page })),
      say("choosePage", { pageCount }),
    );
  }
  const part = `pages/${page}.png`;
  const kept = overlay ? undefined : await findPart(call, pdf, part);
  if (kept) return { png: kept, overlayApplied: false };
  const [bytes, overlayBytes] = await Promise.all([readContent(call, pdf), overlay?.read()]);
  const image = await call.documents.drawPage({ pdf: bytes, page, overlay: overlayBytes });
  if (!overlay) await putPart(call, pdf, part, image.png);
  return image;
}
