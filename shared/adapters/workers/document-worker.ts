import type { BundleKind, BundleWriter } from "../../contracts/bundles.ts";
import type { Documents } from "../../ports/documents.ts";
import { inspect } from "./inspect.ts";
import { serveJobs } from "./serve-jobs.ts";

const loadDocx = (): Promise<typeof import("../../docx/index.ts")> => import("../../docx/index.ts");
const loadTemplates = (): Promise<typeof import("./templates.ts")> => import("./templates.ts");
const loadEinvoice = (): Promise<typeof import("../../einvoice/index.ts")> => import("../../einvoice/index.ts");
const loadLayout = (): Promise<typeof import("./layout.ts")> => import("./layout.ts");
const loadExpressions = (): Promise<typeof import("./jsonata/expressions.ts")> => import("./jsonata/expressions.ts");
const loadPdf = (): Promise<typeof import("../../pdf/index.ts")> => import("../../pdf/index.ts");

const loadWriter = async (kind: BundleKind): Promise<BundleWriter> =>
  kind === "pdf" ? (await loadPdf()).printFile : (await loadDocx()).zipBundle;

const jobs: Omit<Documents, "findObstacles"> = {
  inspect: ({ bytes, kind, maxPages }) => inspect(bytes, kind, maxPages),
  packZip: async ({ entries }) => {
    const { pack, writeZip } = await loadDocx();
    return writeZip(entries.map(({ name, bytes }) => pack(name, bytes)));
  },
  unpackZip: async ({ bytes }) => {
    const { readZip, unpack } = await loadDocx();
    return readZip(bytes).map((entry) => ({ name: entry.name, bytes: unpack(entry) }));
  },
  findText: async ({ docx, ...search }) => (await loadDocx()).findText(docx, search),
  holdsText: async ({ docx, text }) => (await loadDocx()).holdsText(docx, text),
  readWholeText: async ({ docx }) => (await loadDocx()).readWholeText(docx),
  placeRanges: async ({ docx, ...request }) => (await loadDocx()).placeRanges(docx, request),
  replaceRanges: async ({ docx, ...request }) => (await loadDocx()).replaceRanges(docx, request),
  replaceText: async (request) => (await loadLayout()).layoutJobs.replaceText(request),
  listChanges: async ({ original, draft }) => (await loadDocx()).listChanges(original, draft),
  listWholeFile: async ({ docx, side }) => (await loadDocx()).listWholeFile(docx, side),
  readOutline: async ({ docx, page }) => (await loadDocx()).readOutline(docx, page),
  editLayout: async (request) => (await loadLayout()).layoutJobs.editLayout(request),
  createDraft: async (request) => (await loadLayout()).layoutJobs.createDraft(request),
  diffPages: async ({ before, after }) => (await loadPdf()).diffPages(before, after),
  checkPages: async (request) => (await loadLayout()).layoutJobs.checkPages(request),
  checkBoxes: async (request) => (await loadLayout()).layoutJobs.checkBoxes(request),
  shadeParagraphs: async ({ docx, passage }) => (await loadDocx()).shadeParagraphs(docx, passage),
  findChangesUnderLetterhead: async ({ changes }) => (await loadDocx()).findChangesUnderLetterhead(changes),
  checkTemplate: async ({ template, syntax }) => (await loadTemplates()).checkTemplate(template, syntax),
  fill: async (request) => (await loadTemplates()).fill(request),
  fillTexts: async (request) => (await loadTemplates()).fillTexts(request),
  testConditions: async (request) => (await loadTemplates()).testConditions(request),
  checkSource: async (request) => (await loadTemplates()).checkSource(request),
  analyseTemplate: async (request) => (await loadTemplates()).analyseTemplate(request),
  readTemplateFields: async (request) => (await loadTemplates()).readTemplateFields(request),
  suggestTestCases: async (request) => (await loadTemplates()).suggestTestCases(request),
  listFields: async (request) => (await loadTemplates()).listFields(request),
  listInvoiceTerms: async () => ({ terms: (await loadEinvoice()).listInvoiceTerms() }),
  readList: async ({ bytes, fields, ...options }) =>
    (await import("../../lists/index.ts")).readList(bytes, fields, options),
  appendToBundle: async ({ kind, ...request }) => (await loadWriter(kind)).append(request),
  endBundle: async ({ kind, ...request }) => (await loadWriter(kind)).end(request),
  checkExpression: async (request) => (await loadExpressions()).checkExpression(request),
  listExpressionPaths: async (request) => (await import("./jsonata/field-names.ts")).listExpressionPaths(request),
  evaluateExpression: async (request) => (await loadExpressions()).evaluateExpression(request),
  checkAgainstSchema: async (request) => (await import("./json-schema.ts")).checkAgainstSchema(request),
  invoiceTotals: async ({ data, ...options }) => (await loadEinvoice()).invoiceTotals(data, options),
  createEinvoice: async ({ data, ...options }) => (await loadEinvoice()).createEinvoice(data, options),
  readEinvoice: async ({ file }) => (await loadEinvoice()).readEinvoice(file, { keepsSource: true }),
  attachEinvoice: async (request) => (await loadEinvoice()).attachEinvoice(request),
  drawMonthlyReport: async (request) => (await loadPdf()).drawMonthlyReport(request),
  readFontFamily: async ({ font }) => (await import("./font-files.ts")).readFontFamily(font),
  listFonts: async ({ docx }) => {
    const { listFonts, openDocx } = await loadDocx();
    return listFonts(openDocx(docx));
  },
  markPages: async ({ docx, ...time }) => ({ marked: (await loadDocx()).markPages(docx, time) }),
  writePageNumbers: async ({ docx, pdf }) =>
    (await loadDocx()).writePageNumbers(docx, await (await loadPdf()).readPageTexts(pdf)),
  finishPdf: async ({ pdf, ...finishing }) => (await loadPdf()).finishPdf(pdf, finishing),
  lockPdf: async ({ pdf, password }) => (await loadPdf()).lockPdf(pdf, password),
  countPages: async ({ pdf }) => (await loadPdf()).countPages(pdf),
  drawPage: async (request) => (await loadPdf()).drawPage(request),
};

async function load(): Promise<void> {
  await Promise.all([loadTemplates(), loadPdf().then(({ loadPdfium }) => loadPdfium()), import("sharp")]);
}

serveJobs(async ({ fontsDir }: { fontsDir: string | undefined }) => {
  const findObstacles: Documents["findObstacles"] = async (request) =>
    (await import("./obstacles.ts")).findObstacles(request, fontsDir);
  return { ...jobs, findObstacles, load };
});
