import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { configurationPaths } from "../../shared/contracts/app/configuration.ts";
import { docxType } from "../../shared/contracts/files.ts";
import { accessLimits } from "../../shared/contracts/limits.ts";
import { docxOf } from "../support/configuration.ts";
import { useBrowser } from "../support/pages.ts";
import { loopbackAllowed, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const receiver = await startReceiver();
const server = useServer({ settings: loopbackAllowed });
const browser = useBrowser();

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const stored = (page: Page) => page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
const restored = (page: Page) => page.getByText("This is what you typed here earlier.");

async function signInAgain(page: Page, person) {
  const { email, password } = await person.credentials();
  server.clock.advance(accessLimits.sessionMs + 1);
  await page.reload();
  await field(page, "Email").fill(email);
  await field(page, "Password").fill(password);
  await press(page, "Sign in");
}

test("typed work outlasts another screen and an ended session, meets a save in between, and is gone once saved", async () => {
  const producer = await newProducer(server, { receiver });
  await producer.configure("standard_values", "greeting", { value: "Hello" });
  const page = await browser.open(`${server.url}/configuration/standard_values`, await producer.session());
  async function edit() {
    await page.getByRole("link", { name: "greeting", exact: true }).click();
    await page.getByRole("link", { name: "Edit", exact: true }).click();
  }
  await edit();
  await page.getByLabel("Description").fill("How letters begin");
  await page.getByRole("link", { name: "Standard values" }).click();
  server.clock.advance(1);
  await producer.configure("standard_values", "greeting", { value: "Good day" });
  await signInAgain(page, producer.admin);
  await edit();
  await restored(page).waitFor();
  expect(await page.getByLabel("Description").inputValue()).toBe("How letters begin");
  await page.getByText("Hello → Good day").waitFor();
  await page.getByRole("alert").getByRole("button").click();
  await press(page, "Save");
  await page.getByText("Standard value · Version 3").waitFor();
  await page.getByText("Good day").waitFor();
  expect(await stored(page)).not.toContain("How letters begin");
});

test("a template's new wording and its comment outlast a reload and a colleague's save", async () => {
  const producer = await newProducer(server, { receiver });
  function save(...lines: string[]) {
    const file = { fileName: "letter.docx", mimeType: docxType, bytes: docxOf(...lines) };
    server.clock.advance(1);
    return producer.configure("templates", "offer", { syntax: "angle" }, { files: { file } });
  }
  const { id } = await save("Dear customer", "Please pay.", "Regards");
  const page = await browser.open(`${server.url}/configuration/templates/${id}`, await producer.session());
  await press(page, "Save as test data");
  await field(page, "Name").fill("spring offer");
  await page.reload();
  await press(page, "Save as test data");
  expect(await field(page, "Name").inputValue()).toBe("spring offer");
  await press(page, "Cancel");
  await press(page, "Save as test data");
  expect(await field(page, "Name").inputValue()).toBe("offer");
  await press(page, "Cancel");

  await press(page, "Change");
  await field(page, "Text 2").fill("Please pay soon.");
  await field(page, "Text 3").fill("Kind regards");
  await press(page, "Compare before saving");
  await field(page, "Comment").fill("More polite");
  await save("Invoice", "Dear customer", "Please pay.", "Yours");
  await press(page, "Save as a new version");
  await page.getByRole("dialog").getByRole("link", { name: "Open the current version" }).click();
  await page.getByText("Template · Version 2").waitFor();
  await press(page, "Change");
  expect(await field(page, "Text 3").inputValue()).toBe("Please pay soon.");
  await page.getByText("Kind regards").waitFor();
  await press(page, "Compare before saving");
  expect(await field(page, "Comment").inputValue()).toBe("More polite");
  await press(page, "Save as a new version");
  await page.getByText("Template · Version 3").waitFor();
  expect(await stored(page)).not.toMatch(/More polite|Please pay soon/);
}, 120_000);

test("a form stays open when its item is deleted, and has its input for one that is made anew", async () => {
  const producer = await newProducer(server, { receiver });
  const make = () => producer.configure("standard_values", "greeting", { value: "Hello" });
  const [{ id }, session] = [await make(), await producer.session()];
  const page = await browser.open(`${server.url}/configuration/standard_values/${id}/edit`, session);
  await field(page, "Description").fill("How letters begin");
  await session.ok("DELETE", `/configuration/standard_values/${id}`);
  const readAgain = page.waitForResponse(
    (answer) => answer.request().method() === "GET" && answer.url().endsWith(`/standard_values/${id}`),
  );
  await press(page, "Save");
  await readAgain;
  await page.getByRole("alert").first().waitFor();
  expect(await field(page, "Description").inputValue()).toBe("How letters begin");

  await page.goto(`${server.url}/configuration/standard_values/${(await make()).id}/edit`);
  await restored(page).waitFor();
  await press(page, "Save");
  await page.getByText("Standard value · Version 2").waitFor();
});

test("secrets are never kept, and nobody gets another person's input", async () => {
  const { admin, session } = await newProducer(server, { receiver });
  const page = await browser.open(`${server.url}/integration/mcp-servers`, await session());
  await press(page, "Add MCP server");
  await field(page, "Identifier").fill("ledger");
  await field(page, "Authorization").selectOption("Bearer token");
  await field(page, "Token").fill("hush-token");
  await press(page, "Add variable");
  await page.getByRole("checkbox", { name: "Secret" }).check();
  await field(page, "Value").fill("hush-variable");
  expect(await stored(page)).toContain("ledger");
  expect(await stored(page)).not.toContain("hush");

  await page.reload();
  await press(page, "Add MCP server");
  await page.getByText("Passwords and keys are never kept.").waitFor();
  expect(await field(page, "Identifier").inputValue()).toBe("ledger");

  await signInAgain(page, await newColleague(server, admin, ["integrator"]));
  await press(page, "Add MCP server");
  expect(await field(page, "Identifier").inputValue()).toBe("");
  expect(await stored(page)).not.toContain("ledger");
});

test("a form that is sent twice at once makes one request, and comes back with Back but not when it is opened anew", async () => {
  const producer = await newProducer(server, { receiver });
  await producer.template("letter", "Dear <<name>> <<title>>");
  const fields = [
    { name: "name", label: "Name", required: true },
    { name: "sum", label: "Sum", type: "number", required: true },
    { name: "urgent", label: "Urgent", type: "checkbox" },
  ];
  await producer.configure("form_configurations", "note", { templateIdentifier: "letter", configuration: { fields } });
  const page = await browser.open(`${server.url}/forms?form=note`, await producer.session());
  const sent = [];
  page.on("request", (request) => request.url().endsWith("/renderings") && sent.push(request));
  await field(page, "Name").fill("Ada");
  await field(page, "Sum").fill("12.50");
  await field(page, "Urgent").check();
  await page.getByLabel("Format").selectOption("docx");
  await page.locator("form").evaluate((form: HTMLFormElement) => [form.requestSubmit(), form.requestSubmit()]);
  await page.waitForURL(/processes\/\d+/);
  expect(sent).toHaveLength(1);

  await page.goBack();
  await page.getByText("You have sent this form already.").waitFor();
  const shown = () => Promise.all(["Name", "Sum", "Format"].map((label) => field(page, label).inputValue()));
  expect([...(await shown()), await field(page, "Urgent").isChecked()]).toEqual(["Ada", "12.50", "docx", true]);

  await page.goto(`${server.url}/forms?form=note`);
  expect(await shown()).toEqual(["", "", "pdf"]);
  await field(page, "Name").fill("Grace");
  await page.reload();
  await press(page, "Discard it");
  expect(await shown()).toEqual(["", "", "pdf"]);
  expect(await stored(page)).not.toContain("Grace");
});

test("an export's ticks and an import's choices outlast a reload, and a ZIP whose session has ended is asked for again", async () => {
  const producer = await newProducer(server, { receiver });
  await producer.configure("standard_values", "greeting", { value: "Hello" });
  const page = await browser.open(`${server.url}/admin/export`, await producer.session());
  await page.getByRole("checkbox", { name: /greeting/ }).check();
  await page.reload();
  expect(await page.getByRole("checkbox", { name: /greeting/ }).isChecked()).toBe(true);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download ZIP")]);
  const zip = { name: "export.zip", mimeType: "application/zip", buffer: await readFile(await download.path()) };

  await page.goto(`${server.url}/admin/import`);
  await page.getByLabel("Choose an exported ZIP").setInputFiles(zip);
  await press(page, "Overwrite all that exist");
  await page.reload();
  await restored(page).waitFor();
  await signInAgain(page, producer.admin);
  await page.getByText("The file export.zip was not kept. Choose it again.").waitFor();
  await page.getByLabel("Choose an exported ZIP").setInputFiles(zip);
  await press(page, "Import");
  await page.getByText("0 created, 1 overwritten").waitFor();
  expect(await stored(page)).not.toContain("imprimatur.kept");
});

test("a dropped Word file outlasts a reload, as a new template and as a change", async () => {
  const { session } = await newProducer(server, { receiver });
  const page = await browser.open(server.url + configurationPaths.addTemplate, await session());
  const drop = (text: string) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "offer.docx", mimeType: docxType, buffer: Buffer.from(docxOf(text)) });
  await drop("Our offer");
  await field(page, "Identifier").waitFor();
  await page.reload();
  await field(page, "Identifier").press("Enter");
  await press(page, "Change");
  await drop("Our best offer");
  await field(page, "Comment").waitFor();
  await page.reload();
  await press(page, "Save as a new version");
  await page.getByText("Template · Version 2").waitFor();
  expect(await stored(page)).not.toContain("offer.docx");
}, 120_000);
