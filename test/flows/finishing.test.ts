import { cmyk, degrees, PDFDict, PDFDocument, PDFName, PDFString, rgb } from "@cantoo/pdf-lib";
import AdmZip from "adm-zip";
import { beforeEach, expect, it } from "vitest";
import { docxType, pdfType } from "../../shared/contracts/files.ts";
import { checkPages, drawPage, finishPdf, readPageTexts, readPdf } from "../../shared/pdf/index.ts";
import { buildDocx, paragraph } from "../support/docx.ts";
import { buildFilledPdf, buildPdf, colourAt } from "../support/pdf.ts";
import { loopbackAllowed, startReceiver } from "../support/peers/index.ts";
import { eventually, newProducer, type Producer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const receiver = await startReceiver();
const server = useServer({ settings: loopbackAllowed });
let producer: Producer;

beforeEach(async () => {
  producer = await newProducer(server, { receiver });
});

const store = (identifier: string, bytes: Uint8Array, fields: object = {}, more: object = {}) =>
  producer.configure("pdf_files", identifier, fields, {
    files: { file: { fileName: "a.pdf", mimeType: pdfType, bytes } },
    ...more,
  });
const filledWith = (color) => (page) => page.drawRectangle({ ...page.getSize(), color });
const saying = (text: string) => buildPdf((page) => page.drawText(text, { x: 50, y: 700 }));
const a4 = '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>';
const pageBreak = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>';

function twoPages(fields: object) {
  const bytes = buildDocx(paragraph("Dear <<name>>") + pageBreak + paragraph("Yours") + a4);
  return producer.configure(
    "templates",
    "letter",
    { syntax: "angle", ...fields },
    {
      files: { file: { fileName: "a.docx", mimeType: docxType, bytes } },
    },
  );
}

async function propose(fields: object) {
  const change = {
    entityType: "templates",
    operation: "update",
    id: (await twoPages({})).id,
    summary: "Finish",
    fields,
  };
  return producer.assistant.call("propose_configuration_change", change);
}

async function produce(data: object = {}, more: object = {}) {
  const { document } = await producer.produce({
    format: "pdf",
    webhook: null,
    data: { name: "Ada", ...data },
    ...more,
  });
  return { ...document, pdf: document.file && (await producer.api("GET", document.file.url)).bytes };
}

const paperOf = async (pdf: Uint8Array, page: number) => colourAt((await drawPage({ pdf, page })).png, 0.03, 0.03);
const [red, green, blue, white] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];

it("lays the brand's stationery behind the pages, unless the template has its own or wants none", async () => {
  await store("paper", await buildPdf(filledWith(rgb(1, 0, 0)), filledWith(rgb(0, 1, 0))));
  await store("blue", await buildFilledPdf(0, 0, 1));
  await producer.configure("brands", "default", { stationery: "paper" });
  const papers = async (fields: object) => {
    await twoPages(fields);
    const { pdf } = await produce();
    return [await paperOf(pdf, 1), await paperOf(pdf, 2)];
  };
  expect(await papers({})).toEqual([red, green]);
  expect(await papers({ stationery: "blue" })).toEqual([blue, blue]);
  expect(await papers({ stationery: "paper", followingStationery: "blue" })).toEqual([red, blue]);
  expect(await papers({ stationery: "blue", stationeryOnFirstPageOnly: true })).toEqual([blue, white]);
  expect(await papers({ brandLayoutDisabled: true })).toEqual([white, white]);
  await expect(propose({ stationery: "absent" })).rejects.toThrow("no absent among the pdf_files");
});

it("appends what the data sends and what is stored, under a watermark, and a preview has the same pages", async () => {
  await store("terms", await saying("Terms"));
  await store("welcome", await saying("Welcome"), { condition: "orders < 1" });
  await store("paper", await buildPdf((page) => page.drawText("Off the edge", { x: 560, y: 20 })));
  await producer.configure("brands", "default", { appendedPdfs: ["terms"] });
  const watermark = "<<cs_isCopy>>COPY<<es_>>";
  const { id } = await twoPages({ appendedPdfs: ["welcome"], appendFrom: "sheets", watermark, stationery: "paper" });
  const turned = await buildPdf((page) => {
    page.drawRectangle({ x: 0, y: 0, width: 100, height: 100, color: rgb(1, 0, 0) });
    page.setRotation(degrees(90));
  });
  const data = { orders: 0, isCopy: true, sheets: [Buffer.from(turned).toString("base64")] };
  const { pdf, warnings } = await produce(data);
  const texts = await readPageTexts(pdf);
  expect(
    texts.map((text) =>
      text
        .match(/Dear|Yours|Welcome|Terms|COPY/g)
        .sort()
        .join(),
    ),
  ).toEqual(["COPY,Dear", "COPY,Yours", "COPY", "COPY,Welcome", "COPY,Terms"]);
  expect([await paperOf(pdf, 3), warnings]).toEqual([red, []]);
  expect(await checkPages({ pdf, pagesBefore: 5 })).toEqual([]);

  const { renderId } = await producer.assistant.call("run_test_render", {
    templateId: id,
    testData: { name: "Ada", ...data },
  });
  for (const page of [1, 5]) {
    const { png } = await producer.assistant.call("get_test_render_page", { renderId, page });
    expect(Buffer.from(png).equals((await drawPage({ pdf, page })).png)).toBe(true);
  }

  expect((await readPageTexts((await produce({ orders: 3, sheets: null })).pdf)).slice(2)).toEqual(["Terms"]);
  expect((await produce({ sheets: null })).failure.message).toMatch(/^Held.*orders/);
  expect((await produce({ orders: 3 })).failure.message).toMatch(/^Held.*sheets/);
  expect((await produce({ orders: 3, sheets: "AAAA" })).failure.message).toContain("The field sheets cannot be added");
  expect((await produce(data, { format: "docx" })).warnings).toMatchObject([{ code: "NOT_FINISHED" }]);
});

const adding = (bytes: Uint8Array) => ({ name: "The PDF", bytes, isStored: false });

it.each([
  ["CropBox", [-200, -200, 1000, 1200]],
  ["TrimBox", [0, 0, 1190, 1684]],
  ["TrimBox", [0, 0, 0, 0]],
])("takes a page whose %s is %j as a viewer shows it, also under a landscape page", async (box, corners) => {
  const added = adding(
    await buildPdf((page) => {
      page.drawRectangle({ y: 742, width: 595, height: 100, color: rgb(1, 0, 0) });
      page.node.set(PDFName.of(box), page.node.context.obj(corners));
    }),
  );
  const letter = await buildPdf(
    (page) => page.drawText("Dear", { y: 400 }),
    (page) => page.setSize(842, 595),
  );
  const finishing = { stationery: { first: added }, appended: [added], watermark: "", pdfA: false };
  const { pdf, warnings } = await finishPdf(letter, finishing);
  const topRight = async (page: number) => colourAt((await drawPage({ pdf, page })).png, 0.97, 0.03);
  expect([await Promise.all([1, 2, 3].map(topRight)), warnings]).toEqual([[red, red, red], []]);
  expect((await readPdf(pdf)).pages[2]).toEqual({ width: 595, height: 842 });
});

it("keeps the text of terms that are signed, and their links even where the page becomes a picture", async () => {
  const terms = await buildPdf((page) => {
    const { context } = page.node;
    page.drawText("Terms", { x: 50, y: 700 });
    page.setRotation(degrees(90));
    for (const annotation of [
      { Subtype: "Link", Rect: [10, 20, 110, 40], A: { S: "URI", URI: PDFString.of("https://example.org/") } },
      { Subtype: "Widget", FT: "Sig", Rect: [0, 0, 0, 0] },
    ])
      page.node.addAnnot(context.register(context.obj(annotation)));
  });
  for (const pdfA of [false, true]) {
    const { pdf, warnings } = await finishPdf(await saying("Dear"), { appended: [adding(terms)], watermark: "", pdfA });
    expect([(await readPageTexts(pdf))[1], warnings.length]).toEqual(pdfA ? ["", 1] : ["Terms", 0]);
    const links = (await PDFDocument.load(pdf)).getPage(1).node.Annots();
    expect(links.size()).toBe(1);
    expect(String(links.lookup(0))).toMatch(/\[ 20 485 40 585 ].*example\.org/s);
  }
});

it("locks a PDF with a password from the data, and lets nothing out without it", async () => {
  await twoPages({ passwordFrom: "<<pin>>", fileName: "Payslip <<name>>", optionalFields: ["*"] });
  const { pdf, id } = await produce({ pin: "Gru\u0308ße\u00a042" });
  await expect(readPageTexts(pdf)).rejects.toThrow("encrypted");
  expect(pdf.toString("latin1")).toMatch(/AESV3/);
  const opened = await PDFDocument.load(pdf, { password: "Grüße 42", updateMetadata: false });
  expect([opened.getTitle(), opened.getPageCount()]).toEqual(["Payslip Ada", 2]);
  await expect(PDFDocument.load(pdf, { password: "wrong" })).rejects.toThrow();
  expect(await producer.assistant.call("get_process_page", { id, page: 2 })).toMatchObject({ pageCount: 2 });

  for (const [data, more] of [
    [{}],
    [{ pin: " " }],
    [{ pin: "1" }, { format: "docx" }],
    [{ pin: "1" }, { pdfA: true }],
  ]) {
    expect(await produce(data, more)).toMatchObject({ failureCategory: "render", file: null });
  }
  const zugferd = { einvoiceProfile: "en16931", einvoiceFormat: "zugferd" };
  await expect(propose({ ...zugferd, passwordFrom: "<<pin>>" })).rejects.toThrow("may not be encrypted");
  await expect(propose({ einvoiceProfile: "en16931", passwordFrom: "<<pin>>" })).rejects.toThrow("no password");
  await expect(propose({ passwordFrom: "1234" })).rejects.toThrow("needs a tag");
});

it("puts no letter that has a password into a print file, and keeps the password in a ZIP", async () => {
  const { api, configure, template } = producer;
  const run = (output: string, list: string) =>
    api("POST", `/api/batches?template=letter&output=${output}`, list, { "Content-Type": "text/csv" });
  const fileOf = ({ body }) =>
    eventually(async () => (await api("GET", (await api("GET", `/api/batches/${body.id}`)).body.files[0].url)).bytes);
  await template("letter", "Dear <<name>>", { passwordFrom: "<<dateFormat(born, 'ddMMyyyy')>>" });
  const list = "Born;Name;Shop\n31/03/1980;Ada;web\n01/02/1990;Bob;post\n";
  const collected = { template: "letter", data: { name: "Ada" }, batch: { output: "pdf" } };
  for (const refused of [
    await run("pdf", list),
    await api("POST", "/api/collectors/post/records", collected),
    await (await producer.session()).request("POST", "/batch-drafts?template=letter&output=pdf", [{ name: "Ada" }]),
  ]) {
    expect(refused).toMatchObject({ status: 409, body: { message: expect.stringContaining("each PDF a password") } });
  }

  const zipped = await run("zip", list);
  const [, bob] = new AdmZip(await fileOf(zipped)).getEntries().map((entry) => entry.getData());
  await expect(readPageTexts(bob)).rejects.toThrow("encrypted");
  expect((await PDFDocument.load(bob, { password: "01021990" })).getPageCount()).toBe(1);
  expect((await api("GET", `/api/batches/${zipped.body.id}/rows`)).body.items).toMatchObject([
    { label: "Ada" },
    { label: "Bob" },
  ]);

  await configure("brands", "post", { condition: "shop = 'post'" });
  await template("letter", "By post to <<name>>", {}, { brandIdentifier: "post" });
  const printed = await run("pdf", list);
  expect(await readPageTexts(await fileOf(printed))).toEqual(["By post to Bob"]);
  expect((await api("GET", `/api/batches/${printed.body.id}/rows?status=held`)).body.items).toMatchObject([
    { row: 2, failure: { message: expect.stringContaining("each PDF a password") } },
  ]);
});

it("keeps every letter's stationery and terms in a print file, which stores them once", async () => {
  await store("paper", await buildPdf(filledWith(rgb(1, 0, 0)), filledWith(rgb(0, 1, 0))));
  await store("terms", await saying("Terms"));
  await twoPages({ engine: "auto", stationery: "paper", appendedPdfs: ["terms"] });
  const records = [{ name: "Ada" }, {}, { name: "Cy" }];
  const { body } = await producer.api("POST", "/api/batches", {
    template: "letter",
    output: "pdf",
    duplex: true,
    records,
  });
  const pdf = await eventually(async () => {
    const { files } = (await producer.api("GET", `/api/batches/${body.id}`)).body;
    expect(files).toMatchObject([{ lacks: expect.stringContaining("row 2") }]);
    return (await producer.api("GET", files[0].url)).bytes;
  });
  expect(await readPageTexts(pdf)).toEqual(["Ada", "Cy"].flatMap((name) => [`Dear ${name}`, "Yours", "Terms", ""]));
  expect(await Promise.all([5, 6, 7, 8].map((page) => paperOf(pdf, page)))).toEqual([red, green, white, white]);
  expect(pdf.toString("latin1").match(/\/Subtype \/Form/g)).toHaveLength(3);
});

it.each(["auto", "libreoffice"])(
  "keeps a PDF/A free of what it forbids, and gives tags, title and language, with the engine %s",
  async (engine) => {
    await store("print", await buildPdf(filledWith(cmyk(0, 1, 1, 0))));
    await store("terms", await saying("Terms in a font that is not embedded"));
    await store("plain", await buildFilledPdf(0, 0, 1));
    await twoPages({ engine, stationery: "print", appendedPdfs: ["terms", "plain"], watermark: "Entwurf" });
    const [plain, archival] = [await produce(), await produce({}, { pdfA: true })];
    expect(plain.warnings).toEqual([]);
    expect(archival.warnings.map(({ message }) => message.split(" was")[0])).toEqual([
      "The PDF file print",
      "The PDF file terms",
    ]);
    expect(await paperOf(archival.pdf, 1)).toEqual(await paperOf(plain.pdf, 1));
    expect([plain, archival].map(({ pdf }) => pdf.includes("/Helvetica"))).toEqual([true, false]);
    for (const { pdf } of [plain, archival]) {
      const document = await PDFDocument.load(pdf, { updateMetadata: false });
      const { catalog } = document;
      expect(String(catalog.lookup(PDFName.of("MarkInfo"), PDFDict).get(PDFName.of("Marked")))).toBe("true");
      expect([document.getTitle(), String(catalog.get(PDFName.of("Lang")))]).toEqual(["letter", "(en-US)"]);
      expect(document.getPages().map(({ node }) => node.has(PDFName.of("StructParents")))).toEqual([
        true,
        true,
        true,
        true,
      ]);
    }
  },
);
