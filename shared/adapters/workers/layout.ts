import type { Syntax } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import type { Finding } from "../../contracts/findings.ts";
import { saidIn, say, sentences } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import * as docx from "../../docx/index.ts";
import { checkBoxes, checkPages as checkRendering } from "../../pdf/index.ts";
import type { Documents } from "../../ports/documents.ts";
import { compileTemplate, withStationeryOf } from "../../template/index.ts";

/** The jobs that join two libraries. */
export const layoutJobs: Pick<Documents, "replaceText" | "editLayout" | "createDraft" | "checkPages" | "checkBoxes"> = {
  async replaceText({ docx: source, ...request }) {
    const result = docx.replaceText(source, request);
    const fault = request.allowTags && (await faultOf(result.docx, request.syntax));
    if (!fault || (await faultOf(source, request.syntax))) return result;
    throw new ImprimaturError(fault.code, sentences(say("textBreaksTemplate"), fault.said), fault.saidNext);
  },

  editLayout: ({ docx: source, syntax, ...request }) =>
    docx.editLayout(source, request, (draft) => faultOf(draft, syntax)),

  async createDraft({ markdown, preset, syntax, like, accent }) {
    const model = like && docx.openDocx(like);
    const look = model && docx.readLook(model);
    const stationery = /^\s*:::+\s*(?:header|footer)\s*$/m.test(markdown) ? undefined : model;
    const borrowed = { ...look, accent: accent ?? look?.accent, topMm: stationery && look?.topMm };
    const written = await docx.createDraft(markdown, preset, borrowed);
    const draft = stationery ? withStationeryOf(written, stationery) : written;
    return { docx: draft, syntax: (await compileTemplate(draft, { syntax })).syntax };
  },

  checkPages: ({ filled, ...check }): Promise<Finding[]> =>
    checkRendering({
      ...check,
      ...(filled && {
        margins: docx.readLastMargins(filled),
        boxes: docx.readBoxedTexts(filled),
        footers: footersOf(filled),
      }),
    }),

  async checkBoxes({ pdf, filled }) {
    const findings = await checkBoxes(pdf, docx.readBoxedTexts(filled));
    return findings.map((finding) => newWarning("TEXT_CUT_OFF", saidIn(finding), { value: finding.quote }));
  },
};

function footersOf(filled: Uint8Array): string[][] {
  const footers = docx
    .openDocx(filled)
    .stories()
    .filter(({ kind }) => kind === "footer");
  // A page field may have no stored result, and the page shows a number all the same.
  return footers.map((footer) =>
    docx.readParagraphs(footer).map((paragraph) => docx.labelledText(footer, paragraph).replace(/\[pages?]/g, "1")),
  );
}

async function faultOf(template: Uint8Array, syntax: Syntax | undefined): Promise<ImprimaturError | undefined> {
  try {
    await compileTemplate(template, { syntax });
    return undefined;
  } catch (error) {
    if (error instanceof ImprimaturError) return error;
    throw error;
  }
}
