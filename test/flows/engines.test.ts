import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { templates, upgradeFields } from "../../shared/features/configuration/index.ts";
import { configuring } from "../support/configuration.ts";
import { buildDocx, paragraph, run } from "../support/docx.ts";
import { letterTenant } from "../support/editing.ts";
import { useServer } from "../support/server.ts";
import { compare, makeDraft } from "../support/template-job.ts";

const server = useServer();

async function tenantWith(format: string) {
  const tenant = await letterTenant(server, buildDocx(paragraph(run("Pay", format), " <<name>> within 14 days")));
  const { admin, assistant, begin, templateId: id } = tenant;
  const { session, save } = await configuring(admin);
  async function render() {
    const { editId } = await begin();
    const { steps } = await compare(assistant, editId, await makeDraft(assistant, editId));
    const pdf = await assistant.read("read_artifact_chunk", { artifactId: steps[0].pdfArtifactId });
    const producer = (await PDFDocument.load(pdf, { updateMetadata: false })).getProducer();
    return { producer, ...(await assistant.call("check_template", { editId })).engine };
  }
  return { admin: session, id, render, save };
}

test("a new template gets the typesetter, and keeps an engine that was chosen through later versions", async () => {
  const { admin, id, render, save } = await tenantWith("");
  expect(await render()).toMatchObject({
    producer: expect.stringContaining("typesetter"),
    choice: "auto",
    engine: "native",
  });
  const switched = await save("templates", { engine: "libreoffice" }, id);
  const later = await save("templates", { maxPageAmount: 3 }, switched);
  expect((await admin.get(`/templates/${later}/engine`)).forecast).toEqual({
    choice: "libreoffice",
    engine: "libreoffice",
    obstacles: [],
  });
});

test("what the typesetter does not understand goes to LibreOffice, with the reason", async () => {
  const { admin, id, render, save } = await tenantWith("<w:emboss/>");
  const obstacles = ["the markup w:emboss"];
  expect(await render()).toMatchObject({
    producer: expect.stringContaining("LibreOffice"),
    engine: "libreoffice",
    obstacles,
  });
  const forced = await save("templates", { engine: "native" }, id);
  expect((await admin.get(`/templates/${forced}/engine`)).forecast).toEqual({
    choice: "native",
    engine: "none",
    obstacles: [{ code: "markupObstacle", values: { name: "w:emboss" } }],
  });
});

test("a version that was stored without an engine reads as LibreOffice's", () => {
  expect(templates.fields.parse(upgradeFields(templates, { syntax: "angle" })).engine).toBe("libreoffice");
});
