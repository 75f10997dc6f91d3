import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { BlendMode, cmyk, grayscale, type PDFPage, PDFString, rgb } from "@cantoo/pdf-lib";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { attachEinvoice } from "../../shared/einvoice/index.ts";
import { finishPdf, readPdf } from "../../shared/pdf/index.ts";
import { createTestEngines } from "../support/converter.ts";
import { paragraph, run } from "../support/docx.ts";
import { buildPdf, joinLetters } from "../support/pdf.ts";
import { changed, created } from "../unit/einvoice/invoices.ts";
import { docxOf } from "../unit/template/filling.ts";

const { IMPRIMATUR_CORPUS: corpus, IMPRIMATUR_VERAPDF: veraPdf = "" } = process.env;

const square = (options: object) => (page: PDFPage) => page.drawRectangle({ width: 99, height: 99, ...options });
const drawing = (content: string, resources: object) => (page: PDFPage) => {
  const { context } = page.node;
  page.node.set(context.obj("Resources"), context.obj(resources));
  page.node.set(context.obj("Contents"), context.register(context.stream(content)));
};

/** Each has something that a PDF may have, and that PDF/A forbids or allows only on conditions. */
const ownPages = {
  cmyk: square({ color: cmyk(0, 1, 1, 0) }),
  grey: square({ color: grayscale(0.5) }),
  transparent: square({ color: rgb(1, 0, 0), opacity: 0.5, blendMode: BlendMode.Multiply }),
  "font-not-embedded": (page: PDFPage) => page.drawText("Terms"),
  "link-on-a-picture": (page: PDFPage) => {
    const { context } = page.node;
    const link = { Subtype: "Link", Rect: [0, 0, 99, 20], A: { S: "URI", URI: PDFString.of("https://example.org/") } };
    page.drawText("example.org");
    page.node.addAnnot(context.register(context.obj(link)));
  },
  "odd-blend-mode": drawing("/G gs 0 0 9 9 re f", { ExtGState: { G: { BM: "Glow" } } }),
  "odd-intent": drawing("/Vivid ri 0 0 9 9 re f", {}),
  "odd-intent-in-state": drawing("/G gs 0 0 9 9 re f", { ExtGState: { G: { RI: "Vivid" } } }),
  "odd-operator": drawing("BX 1 glow EX 0 0 9 9 re f", {}),
  "deep-nesting": drawing(`${"q ".repeat(29)}0 0 9 9 re f${" Q".repeat(29)}`, {}),
  "huge-number": drawing("0 0 9 9999999999 re f", {}),
  tiny: (page: PDFPage) => page.setSize(2, 2),
};

/** Other people's PDFs: from many programs, and from Microsoft Word, in which most terms are written. */
function foreignFiles(): [string, Uint8Array][] {
  const folders = corpus ? ["pdf", "word-pages/letters", "word-pages/beyond"].map((name) => join(corpus, name)) : [];
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".pdf") && !path.includes("password"))
    .map((path, index) => [`${index}-${basename(path, ".pdf")}`, readFileSync(path)]);
}

function findingsIn(files: [string, Uint8Array][]): string[] {
  const folder = mkdtempSync(join(tmpdir(), "pdf-a-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, bytes] of files) writeFileSync(join(folder, `${name}.pdf`), bytes);
  const { stdout } = spawnSync(veraPdf, ["--flavour", "3b", "--format", "text", "--verbose", folder]);
  const lines = String(stdout).trim().replaceAll(`${folder}/`, "").split("\n");
  expect(lines.filter((line) => /^(PASS|FAIL)/.test(line))).toHaveLength(files.length);
  return lines.filter((line) => !line.startsWith("PASS"));
}

describe.skipIf(!veraPdf).each(["native", "libreoffice"] as const)("veraPDF, with the engine %s", (engine) => {
  const converter = createTestEngines();
  afterAll(() => converter.close());
  const pageBreak = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>';
  const letter = async (name: string) => {
    const body = paragraph(run(`Dear ${name}`)) + pageBreak + paragraph(run("Yours", "<w:b/>"));
    return (await converter.convert(docxOf(body), { format: "pdf", pdfA: true, engine })).bytes;
  };

  it("passes finished letters, their ZUGFeRD files and a print file of them as PDF/A-3b", async () => {
    const own = Object.entries(ownPages).map(async ([name, draw]) => [name, await buildPdf(draw)] as const);
    // What is taken from another PDF does not depend on the engine.
    const foreign = foreignFiles().filter((_, index) => engine === "native" || index % 10 === 0);
    const pdf = await letter("Zoë");
    const finished: [string, Uint8Array][] = [];
    for (const [name, bytes] of [...(await Promise.all(own)), ...foreign]) {
      const added = { name, bytes, isStored: true };
      const stationery = { first: added, following: undefined };
      const appended = (await readPdf(bytes)).pages.length <= 6 ? [added] : [];
      const done = await finishPdf(pdf, { stationery, appended, watermark: "Kopie für Łukasz 副", pdfA: true });
      finished.push([name, done.pdf]);
    }
    const letters = finished.map(([, bytes]) => bytes);
    const { xml } = created(changed({}), { format: "cii" });
    const zugferd = await Promise.all(letters.slice(0, 4).map((one) => attachEinvoice({ pdf: one, xml })));
    const invoices = zugferd.map((bytes, index): [string, Uint8Array] => [`zugferd-${index}`, bytes]);
    const printed = await joinLetters([[await letter("Ελένη"), ...zugferd], letters], true, "It lacks <row> 9.");
    expect(findingsIn([...finished, ...invoices, ["print-file", printed]])).toEqual([]);
  }, 600_000);
});
