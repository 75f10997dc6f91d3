import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { einvoiceData } from "../../functions/cli/demo/einvoice.ts";
import { starterNames } from "../../shared/contracts/app/workbench.ts";
import { docxType } from "../../shared/contracts/files.ts";
import { readEinvoice } from "../../shared/einvoice/index.ts";
import { brands, emailAttachments, saveVersion, templates } from "../../shared/features/configuration/index.ts";
import { readPageTexts } from "../../shared/pdf/index.ts";
import { docxOf, letterheadOf } from "../support/configuration.ts";
import { buildDocx, field, floatingTextBox, paragraph, run } from "../support/docx.ts";
import { integrationsOf, loopbackAllowed, startMailbox } from "../support/peers/index.ts";
import { newColleague, newTenant } from "../support/people.ts";
import { eventually } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const mailbox = await startMailbox();
const server = useServer({ settings: loopbackAllowed });

async function withTemplate(lines: string[], fields = {}) {
  const admin = await newTenant(server);
  const file = { fileName: "letter.docx", mimeType: docxType, bytes: docxOf(...lines) };
  const letter = { identifier: "letter", fields: { syntax: "angle" as const, ...fields }, files: { file } };
  const { id } = await saveVersion(await admin.call(), templates, letter);
  return { admin, id, session: await admin.signIn(), path: `/workbench/templates/${id}` };
}

const sampleOf = (data: object, mapped = false) => ({ data: JSON.stringify(data), mapped });

test("every starter passes production's checks with its own data", async () => {
  const session = await (await newTenant(server)).signIn();
  for (const language of ["en", "de"]) {
    for (const name of starterNames) {
      const { artifactId, data } = await session.post("/workbench/starters", { name, language });
      const fields = { identifier: `${name}-${language}`, fileArtifactId: artifactId };
      const { id } = await session.post("/configuration/templates", { fields });
      const check = await session.post(`/workbench/templates/${id}/check`, { data, mapped: false });
      expect(check.findings, fields.identifier).toEqual([]);
    }
  }
});

test("a field is required exactly if the document has a fault without it", async () => {
  const { session, path } = await withTemplate(
    [
      "<<name>> <<phone>> <<{ifBlank(title, 'Dr')}>>",
      "<<op:line2>>",
      "<<cs_paid>>Thanks<<else>>Pay by <<due>><<es_>>",
      "<<rs_items>><<{qty * price}>><<es_>>",
    ],
    { optionalFields: ["phone"] },
  );
  const fields = await session.get(`${path}/fields`);
  const pathsOf = (required: boolean) => fields.filter((one) => one.isRequired === required).map((one) => one.path);
  expect(pathsOf(true)).toEqual(["name", "due", "items[].qty", "items[].price"]);
  expect(pathsOf(false)).toEqual(["phone", "title", "line2", "paid", "items"]);
  expect(fields.map(({ tag }) => tag)).toEqual(expect.arrayContaining(["<<rs_items>><<es_>>", "<<qty>>"]));
});

test("a refused file names all of its broken tags, and blames none that is sound", async () => {
  const assistant = await (await newTenant(server)).connect();
  const lines = ["<<cs_open>>", "<<name", "<<rs_items>><<{1 +}>><<es_>>", "<<city>>"];
  const fields = { identifier: "broken", fileArtifactId: await assistant.upload(docxOf(...lines), docxType) };
  const change = { entityType: "templates", operation: "create", summary: "A test", fields };
  const { message } = await assistant.refused("propose_configuration_change", change);
  expect(message.match(/(?<=The tag ).+?(?= in word)/g)).toEqual(["<<name", "<<{1 +}>>", "<<cs_open>>"]);
});

test("wording is changed around tags and reviewed, and only its author sees that review", async () => {
  const { admin, id, session, path } = await withTemplate(["Dear <<name>>, please pay soon.", "<<total>>"]);
  const [paragraph, ...others] = await session.get(`${path}/wording`);
  expect(others).toEqual([]);
  const reword = (text: string) => session.request("POST", `${path}/wording`, { paragraphs: [{ ...paragraph, text }] });
  expect((await reword("Dear <<surname>>, please pay soon.")).body.message).toContain("words around tags");

  const text = "My dear <<title>> <<name>> and team, please do pay.";
  const fields = { fileArtifactId: (await reword(text)).body.artifactId };
  const review = await session.post(`${path}/reviews`, { fields });
  const wording = `/proposals/${review.id}/items/0/wording`;
  expect((await session.get(wording)).text).toMatchObject([{ before: paragraph.text, after: text }]);
  expect(await session.get(`/configuration/templates/${id}`)).toMatchObject({ state: "in_force" });

  const reader = await (await newColleague(server, admin, ["operator"])).signIn();
  expect((await reader.request("GET", wording)).status).toBe(404);
  expect((await reader.request("POST", `${path}/wording`, { paragraphs: [paragraph] })).status).toBe(403);
  const trial = { fields: { identifier: "new", code: "$" }, sample: sampleOf({}) };
  expect((await reader.request("POST", "/workbench/data_mappings/trial", trial)).status).toBe(403);
});

test("a template opens with the test data that fits it, and names the items that it uses", async () => {
  const { session, path } = await withTemplate(["<<name>> <<town>> <<ref:closing>> <<image:logo>>"]);
  const save = (type: string, fields: object) => session.post(`/configuration/${type}`, { fields });
  await save("test_data", { name: "another", data: { total: 1 } });
  expect((await session.get(`${path}/samples`)).usual).toMatchObject({ testDataId: null, mapped: true });
  const fitting = await save("test_data", { name: "fitting", data: { name: "Ada", town: "Bern" } });
  expect((await session.get(`${path}/samples`)).usual.testDataId).toBe(fitting.id);
  const closing = await save("template_components", { identifier: "closing", value: "Regards" });
  expect(await session.get(`${path}/uses`)).toEqual([
    { type: "template_components", identifier: "closing", id: closing.id },
    { type: "images", identifier: "logo", id: null },
  ]);
});

test("a paragraph is found on the page wherever it is printed, even if its tag prints nothing", async () => {
  const { session, id } = await withTemplate([
    "<<rs_items>>",
    "Item",
    "<<name>>",
    "",
    "<<es_>>",
    "<<cs_{false}>>",
    "Never",
    "<<es_>>",
  ]);
  const { renderId } = await session.post("/test-renderings", {
    templateId: id,
    testData: { items: [{ name: "A" }, {}] },
  });
  async function spotsOf(paragraph: number) {
    const shaded = await session.post("/workbench/shaded-renderings", {
      renderId,
      passage: { part: "word/document.xml", first: paragraph, last: paragraph, isInLetterhead: false },
    });
    for (const one of [renderId, shaded.renderId])
      await eventually(async () => expect((await session.get(`/test-renderings/${one}`)).status).toBe("completed"));
    const { changedPages } = await session.get(`/test-renderings/${shaded.renderId}/diff/${renderId}`);
    return changedPages.flatMap(({ regions }) => regions.map(({ yMm }) => yMm));
  }
  const [items, names] = [await spotsOf(2), await spotsOf(3)];
  expect([items.length, names.length]).toEqual([2, 2]);
  expect([items[0], names[0], items[1], names[1]]).toEqual([...items, ...names].sort((a, b) => a - b));
  expect(await spotsOf(7)).toEqual([]);
});

test("every finding that has a place is given it, wherever its cause lies", async () => {
  const admin = await newTenant(server);
  const [call, session] = [await admin.call(), await admin.signIn()];
  const word = (bytes: Uint8Array) => ({ fileName: "a.docx", mimeType: docxType, bytes });
  const layoutFile = word(letterheadOf("Call <<phone>>"));
  await saveVersion(call, brands, { identifier: "north", fields: {}, files: { layoutFile } });
  await session.post("/configuration/template_components", { fields: { identifier: "closing", value: "<<signer>>" } });
  const body = [
    paragraph("Berlin"),
    paragraph("<<ref:closing>>"),
    paragraph(run("Title", '<w:rFonts w:ascii="House Serif" w:hAnsi="House Serif"/>')),
    paragraph("Dear <<name>>"),
    `<w:p>${field("DATABASE", "")}</w:p>`,
    `<w:p>${floatingTextBox(paragraph("<<firm>>") + paragraph("<<zip>> <<town>>"), "drawingMl")}</w:p>`,
  ];
  const files = { file: word(buildDocx(body.join(""))) };
  const { id } = await saveVersion(call, templates, { identifier: "letter", fields: { syntax: "angle" }, files });
  const testData = { name: "\u{30EDE}", firm: "The Society for Engines, ".repeat(7), zip: "10115", town: "Berlin" };
  const { renderId } = await session.post("/test-renderings", { templateId: id, testData, brandIdentifier: "north" });
  const rendered = (one: string) =>
    eventually(async () => expect((await session.get(`/test-renderings/${one}`)).status).toBe("completed"));
  await rendered(renderId);

  const { findings } = await session.post(`/workbench/templates/${id}/check`, { ...sampleOf(testData), renderId });
  expect(findings.map(({ code, passage, quote }) => [code, passage?.first, passage?.last, quote]).sort()).toEqual([
    ["FIELD_NOT_EVALUATED", 5, 5, undefined],
    ["FONT_MISSING", 4, 4, "Dear <<name>>"],
    ["FONT_SUBSTITUTED", 3, 3, "Title"],
    ["MISSING_VALUE", 1, 1, "Call <<phone>>"],
    ["MISSING_VALUE", 2, 2, "<<ref:closing>>"],
    ["TEXT_CUT_OFF", 7, 8, "<<zip>> <<town>>"],
  ]);
  const { passage } = findings.find(({ quote }) => quote === "Call <<phone>>");
  const shaded = await session.post("/workbench/shaded-renderings", { renderId, passage });
  await rendered(shaded.renderId);
  const { changedPages } = await session.get(`/test-renderings/${shaded.renderId}/diff/${renderId}`);
  expect(changedPages).toMatchObject([{ page: 1, regions: [{}] }]);
});

test("an unsaved validator gives its verdict before it is assigned, on a request's data as production maps it", async () => {
  const { session } = await withTemplate(["<<total>>"]);
  const mapping = { identifier: "shop", condition: "$template = 'letter'", code: '{ "total": sum }' };
  await session.post("/configuration/data_mappings", { fields: mapping });
  async function verdictOn(sample: object, assignment = {}) {
    const fields = { identifier: "v", condition: "total > 0", errorMessage: "It is <<total>>.", ...assignment };
    return (await session.post("/workbench/data_validators/trial", { fields, sample })).verdict;
  }
  const refused = { outcome: "refused", message: "It is -1." };
  expect(await verdictOn(sampleOf({ total: -1 }))).toEqual(refused);
  expect(await verdictOn(sampleOf({ total: 1 }))).toEqual({ outcome: "passed", message: null });
  expect(await verdictOn({ ...sampleOf({ sum: -1 }), requestedAs: "letter" })).toEqual(refused);
  expect(await verdictOn(sampleOf({ sum: -1 }), { templates: ["letter"] })).toEqual(refused);
});

test("a test mail has the attachments that production would send", async () => {
  const { admin, session } = await withTemplate(["<<number>>"], {
    einvoiceProfile: "en16931",
    einvoiceFormat: "zugferd",
  });
  const file = { fileName: "a.docx", mimeType: docxType, bytes: docxOf("<<number>>") };
  const others = { plain: { einvoiceProfile: "en16931" as const }, locked: { passwordFrom: "<<number>>" } };
  for (const [identifier, own] of Object.entries(others))
    await saveVersion(await admin.call(), templates, {
      identifier,
      fields: { syntax: "angle", ...own },
      files: { file },
    });
  await (await integrationsOf(admin)).mailServer("smtp", mailbox.settings);
  const fields = { identifier: "m", to: "a@example.net", text: "Hello", templates: ["letter", "plain", "locked"] };
  const send = (data: object) =>
    session.request("POST", "/workbench/email_templates/test-mail", {
      fields,
      sample: sampleOf(data),
      emailServer: "smtp",
    });
  expect((await send({ number: "1" })).body.code).toBe("RENDER_FAILED");
  expect(mailbox.mails).toEqual([]);

  await send(einvoiceData);
  const [{ attachments }] = mailbox.mails.splice(0);
  const names = attachments.map(({ filename }) => filename);
  expect(names).toEqual(["letter.pdf", `${einvoiceData.number}.xml`, "plain.pdf", "locked.pdf"]);
  const [zugferd, , , locked] = attachments.map(({ content }) => new Uint8Array(content));
  expect(JSON.stringify(await readEinvoice(zugferd))).toContain(einvoiceData.number);
  await expect(PDFDocument.load(locked)).rejects.toThrow("encrypted");
  await PDFDocument.load(locked, { password: einvoiceData.number });
});

test("an unsaved mail goes to the user alone, and its forecast counts its documents", async () => {
  const { admin, session } = await withTemplate(["<<total>>"]);
  await (await integrationsOf(admin)).mailServer("smtp", mailbox.settings);
  const fields = {
    identifier: "m",
    to: "<<email>>",
    cc: "copy@example.net",
    subject: "For <<name>>",
    text: "Hello",
    templates: ["letter"],
    attachments: ["terms"],
  };
  const file = { fileName: "terms.txt", mimeType: "text/plain", bytes: Buffer.from("Be nice.") };
  await saveVersion(await admin.call(), emailAttachments, { identifier: "terms", fields: {}, files: { file } });
  const sample = sampleOf({ name: "Ada", email: "ada@example.net", total: 42 });
  const sent = await session.post("/workbench/email_templates/test-mail", { fields, sample, emailServer: "smtp" });
  expect(sent.state).toBe("delivered");
  expect(mailbox.mails).toMatchObject([{ recipients: [admin.email], subject: "[Test] For Ada" }]);
  const [letter, terms] = mailbox.mails[0].attachments;
  expect([letter.filename, terms.filename]).toEqual(["letter.pdf", "terms.txt"]);
  expect(await readPageTexts(new Uint8Array(letter.content))).toEqual([expect.stringContaining("42")]);

  const forecastFor = async (data: object) =>
    (
      await session.post("/workbench/email_templates/trial", {
        fields,
        sample: sampleOf({ name: "Ada", total: 1, ...data }),
      })
    ).production;
  expect(await forecastFor({ email: "Ada <ada@example.net>" })).toMatchObject({ outcome: "pass" });
  expect(await forecastFor({ email: "Ada" })).toMatchObject({
    outcome: "block",
    failureCategory: "email",
    cause: 'to: "Ada" is not a list of e-mail addresses.',
  });
  expect(await forecastFor({ email: "" })).toMatchObject({ outcome: "block", cause: "to: the mail has no recipient." });
  expect(await forecastFor({})).toMatchObject({ outcome: "hold" });
  expect(await forecastFor({ email: "ada@example.net", total: undefined })).toMatchObject({ outcome: "hold" });

  const frame = { fields: { identifier: "frame", text: "<<content>> Bye <<name>>" }, sample };
  expect((await session.post("/workbench/standard_email_templates/trial", frame)).parts.text).toBe("… Bye Ada");
});

test("saving remarks on a wrong IBAN and on a recipient that is no address", async () => {
  const session = await (await newTenant(server)).signIn();
  const noticesOf = async (type: string, fields: object) =>
    (await session.post(`/configuration/${type}`, { fields })).notices.map(({ en }) => en);
  const code = (iban: string) => noticesOf("qr_codes", { identifier: iban, giroCode: { name: "Studio", iban } });
  const mail = (to: string) => noticesOf("email_templates", { identifier: to, to, text: "Hello" });
  expect(await code("DE02120300000000202052")).toEqual([expect.stringContaining("no valid IBAN")]);
  expect(await mail("a@example.net, customer.email")).toEqual([expect.stringContaining("“customer.email”")]);
  const sound = [
    code("de02 1203 0000 0000 2020 51"),
    code("<<iban>>"),
    mail("<<email>>"),
    mail('"Doe, J" <j@example.net>'),
  ];
  expect((await Promise.all(sound)).flat()).toEqual([]);
});
