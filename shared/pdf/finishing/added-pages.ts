import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFDocument,
  PDFName,
  PDFObjectCopier,
  type PDFPage,
  PDFRawStream,
  type PDFRef,
} from "@cantoo/pdf-lib";
import type { PageSize, Warning } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import type { AddedPdf } from "../../contracts/finishing.ts";
import { say, sentences } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import { readPdf } from "../read-pdf.ts";
import { copyLinks, showsAnnotations } from "./annotations.ts";
import { type Area, cornersOf, shownArea, transformed, trimmedArea, upright } from "./page-areas.ts";
import { pictureOfPage } from "./page-pictures.ts";
import { gatherObjects, isFitForPdfA, streamContentOf } from "./resource-rules.ts";

/** A page of another PDF as a form that stands upright, with its corner at the origin. */
export interface AddedSheet extends PageSize {
  form: PDFRef;
  /** Set where it is a picture of the page. */
  description?: string;
}

function pageContent({ node }: PDFPage): Buffer {
  const contents = node.Contents();
  const streams = contents instanceof PDFArray ? contents.asArray().map((one) => node.context.lookup(one)) : [contents];
  return Buffer.concat(
    streams.flatMap((one) => (one instanceof PDFRawStream ? [streamContentOf(one), Buffer.from("\n")] : [])),
  );
}

/** A form has no layers, so those that a file hides would show. */
function hidesLayers({ catalog }: PDFDocument): boolean {
  const defaults = catalog.lookupMaybe(PDFName.of("OCProperties"), PDFDict)?.lookupMaybe(PDFName.of("D"), PDFDict);
  const off = defaults?.lookupMaybe(PDFName.of("OFF"), PDFArray);
  return Boolean(off?.size()) || defaults?.lookup(PDFName.of("BaseState")) === PDFName.of("OFF");
}

type WhyPictured = "unusualPdf" | "pdfWithForms" | "pdfWithLayers" | "beyondPdfA";

interface Opened {
  document: PDFDocument;
  copier: PDFObjectCopier;
}

/** The pages of a stationery or of an appended PDF. Only what they draw is taken, so no script or attachment comes along. */
export class AddedPages {
  private readonly pictured = new Set<WhyPictured>();

  private constructor(
    private readonly added: AddedPdf,
    readonly sizes: PageSize[],
    private readonly target: PDFContext,
    private readonly pdfA: boolean,
    private readonly source: Opened | undefined,
  ) {}

  /** Refuses a file that is damaged, encrypted or past a limit. */
  static async open(added: AddedPdf, target: PDFContext, pdfA: boolean): Promise<AddedPages> {
    const { pages } = await readPdf(added.bytes).catch((error: unknown) => {
      if (!(error instanceof ImprimaturError)) throw error;
      throw new ImprimaturError(
        "RENDER_FAILED",
        sentences(say("cannotAppend", { name: added.name }), error.said),
        error.saidNext,
      );
    });
    // PDFium reads files that pdf-lib cannot follow, and draws them instead.
    const source = await PDFDocument.load(added.bytes, {
      updateMetadata: false,
      throwOnInvalidObject: true,
      parseSpeed: Infinity,
    })
      .then((document) =>
        document.getPageCount() === pages.length
          ? { document, copier: PDFObjectCopier.for(document.context, target) }
          : undefined,
      )
      .catch(() => undefined);
    return new AddedPages(added, pages, target, pdfA, source);
  }

  warnings(): Warning[] {
    return Array.from(this.pictured, (reason) =>
      newWarning("PDF_ADDED_AS_PICTURE", say("addedAsPicture", { name: this.added.name, detail: say(reason) })),
    );
  }

  /** The links to web addresses of a page that is not trimmed. A picture of the page has them too. */
  links(index: number): PDFRef[] {
    const page = this.source?.document.getPage(index);
    return page ? copyLinks(page, upright(page, shownArea(page)).matrix, this.target) : [];
  }

  /** `index` counts from 0. A stationery is `trimmed` of the bleed that a print shop's file has. */
  async sheet(index: number, trimmed: boolean): Promise<AddedSheet> {
    const page = this.source?.document.getPage(index);
    const box = page && (trimmed ? trimmedArea(page) : shownArea(page));
    const copied = this.source && page && box ? this.copy(this.source, page, box) : "unusualPdf";
    if (typeof copied !== "string") return copied;

    this.pictured.add(copied);
    const { width, height, filter, bytes, text } = await pictureOfPage(this.added, index + 1);
    const whole = { x: 0, y: 0, width: 0, height: 0, ...this.sizes[index] };
    const shown = trimmed && page && box ? transformed(upright(page, shownArea(page)).matrix, box) : whole;
    const image = {
      Subtype: "Image",
      Width: width,
      Height: height,
      ColorSpace: "DeviceRGB",
      BitsPerComponent: 8,
      Filter: filter,
    };
    const Resources = { XObject: { Page: this.target.register(this.target.stream(bytes, image)) } };
    const form = this.target.flateStream(`${whole.width} 0 0 ${whole.height} 0 0 cm /Page Do`, {
      Subtype: "Form",
      BBox: cornersOf(shown),
      Matrix: [1, 0, 0, 1, -shown.x, -shown.y],
      Resources,
    });
    return { width: shown.width, height: shown.height, form: this.target.register(form), description: text };
  }

  /** Gives the reason if the page would not look the same, or would break PDF/A. */
  private copy({ document, copier }: Opened, page: PDFPage, box: Area): AddedSheet | WhyPictured {
    try {
      if (showsAnnotations(page)) return "pdfWithForms";
      if (hidesLayers(document)) return "pdfWithLayers";
      if (Math.min(box.width, box.height) <= 0) return "unusualPdf";
      const [content, resources, group] = [
        pageContent(page),
        page.node.Resources(),
        page.node.get(PDFName.of("Group")),
      ];
      const used = gatherObjects(document.context, [resources, group]);
      if (this.pdfA && !isFitForPdfA(content, used)) {
        return "beyondPdfA";
      }
      const { width, height, matrix } = upright(page, box);
      const form = this.target.flateStream(content, {
        Subtype: "Form",
        BBox: cornersOf(box),
        Matrix: matrix,
        Resources: resources ? copier.copy(resources) : {},
        Group: group && copier.copy(group),
      });
      return { width, height, form: this.target.register(form) };
    } catch {
      return "unusualPdf";
    }
  }
}
