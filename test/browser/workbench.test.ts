import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { docxType } from "../../shared/contracts/files.ts";
import { docxOf } from "../support/configuration.ts";
import { useBrowser } from "../support/pages.ts";
import { emptyTenant, newTenant } from "../support/people.ts";
import { useServer } from "../support/server.ts";

const server = useServer();
const browser = useBrowser();

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const drop = (page: Page, name: string, ...lines: string[]) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: docxType, buffer: Buffer.from(docxOf(...lines)) });

async function photograph(page: Page, name: string) {
  const folder = process.env.IMPRIMATUR_SCREENSHOTS;
  if (!folder) return;
  for (const language of ["de", "en"]) {
    await page.locator(".quiet-select").selectOption(language);
    await page.waitForFunction(
      () =>
        ![...document.querySelectorAll(".spinner")].some((one) => one.checkVisibility({ visibilityProperty: true })) &&
        [...document.images].every((one) => one.complete || one.loading === "lazy"),
    );
    await page.screenshot({ path: join(folder, `workbench-${name}.${language}.png`) });
  }
}

async function awaitDrawn(page: Page, selector: string) {
  const image = page.locator(selector).first();
  await expect
    .poll(() => image.evaluate((one) => one.complete && one.naturalWidth), { timeout: 60_000 })
    .toBeGreaterThan(0);
}

test("the first run leads from an empty tenant to a changed invoice, a real document and a request that names it", async () => {
  const session = await (await emptyTenant(server)).signIn();
  const page = await browser.open(server.url, session, { permissions: ["clipboard-read", "clipboard-write"] });
  const refusedByPolicy: string[] = [];
  page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && refusedByPolicy.push(message.text()),
  );
  await link(page, "Add a template").waitFor();
  await photograph(page, "home");
  await link(page, "Add a template").click();
  await drop(page, "broken.docx", "Dear <<name", "<<{1 +}>>");
  await page.getByText("Body, paragraph 2", { exact: true }).waitFor();
  expect(await page.locator("blockquote").allInnerTexts()).toEqual(["Dear <<name", "<<{1 +}>>"]);
  await photograph(page, "add");
  await button(page, /^Invoice/).click();
  await button(page, "Add and open").click();
  await page.getByText("Production would let this through").waitFor({ timeout: 60_000 });
  await awaitDrawn(page, ".live-pages img");
  await photograph(page, "bench");

  await page.getByLabel("Take data from").selectOption({ label: "Many rows" });
  await page.getByRole("img", { name: /^Page 2 of/ }).waitFor();
  const pages = page.locator(".pdf-pages");
  await pages.evaluate((element) => element.scrollTo(0, 900));
  const firstSource = await pages.locator("img").first().getAttribute("src");
  await page.getByLabel("Data as JSON").press("Control+Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type('"note": 1,');
  await expect.poll(() => pages.locator("img").first().getAttribute("src"), { timeout: 30_000 }).not.toBe(firstSource);
  expect(await pages.evaluate((element) => element.scrollTop)).toBe(900);
  await page.getByLabel("Take data from").selectOption({ label: "invoice" });

  await button(page, "Fields").click();
  await button(page, "items[].price Required").click();
  await button(page, "customer.contact Optional").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("<<price>>");
  await photograph(page, "fields");

  await button(page, "Change").click();
  await page.getByLabel("Find wording").fill("thank you");
  await page.getByLabel(/^Text \d+$/).fill("Many thanks for your order. We invoice the following items.");
  await photograph(page, "wording");
  await button(page, "Compare before saving").click();
  await page.getByRole("dialog").locator("ins", { hasText: "Many" }).first().waitFor();
  await awaitDrawn(page, "img[alt^='Draft, page 1']");
  await photograph(page, "review");
  await page.setViewportSize({ width: 1024, height: 600 });
  await expect.poll(async () => (await page.locator(".sheet").first().boundingBox()).height).toBeGreaterThan(300);
  await page.setViewportSize({ width: 1440, height: 900 });
  await button(page, "Save as a new version").click();
  await page.getByText("Template · Version 2").waitFor();
  await button(page, "Compare versions").click();
  await page.getByRole("dialog").locator("del", { hasText: "Thank" }).first().waitFor();
  await photograph(page, "versions");
  await button(page, "Close").click();

  await button(page, "Make a document").click();
  await photograph(page, "make");
  await button(page, "Make it").click();
  await page.getByRole("heading", { name: /^Document \d+/ }).waitFor({ timeout: 60_000 });
  await link(page, "Configuration").click();
  await awaitDrawn(page, ".first-page img");
  await photograph(page, "list");
  await link(page, "Home").click();
  await link(page, "Create an API key").click();
  await button(page, "Create API key").click();
  await page.getByLabel("Name", { exact: true }).fill("Shop");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Create/ })
    .click();
  await page.getByText('{"template":"invoice","data":{"number":"2026-0042"').waitFor();
  expect(refusedByPolicy).toEqual([]);
}, 240_000);

test("a finding is read in German and marked on the page, and no brand shows another's pages", async () => {
  const session = await (await emptyTenant(server)).signIn();
  await session.post("/configuration/brands", { fields: { identifier: "north" } });
  const page = await browser.open(server.url, session, { locale: "de-DE" });
  await link(page, "Vorlage hinzufügen").click();
  await drop(page, "Angebot fu\u0308r A & B (1).docx", "Angebot", "<<image:logo>>");
  expect(await page.getByLabel("Kennung").inputValue()).toBe("angebot-für-a-b-1");
  await button(page, /und öffnen$/).click();
  await button(page, /^Befunde/).click();
  await page
    .getByRole("listitem")
    .getByText("Der Tag <<image:logo>> (Haupttext, Absatz 2) findet kein Bild „logo“.")
    .waitFor();
  await button(page, "Auf der Seite zeigen").click({ timeout: 60_000 });
  await page.locator(".live-pages .spot").waitFor({ timeout: 60_000 });

  await page.getByText("Spitze Klammern: <<name>>").waitFor();

  await page.getByLabel("Marke", { exact: true }).selectOption("north");
  await button(page, "Dokument erstellen").click();
  await page.getByRole("dialog").getByText("Die Seiten zeigen die Marke north").waitFor({ timeout: 60_000 });
  await button(page, "Abbrechen").click();
  await page.route("**/test-renderings", () => {});
  await page.getByLabel("Marke", { exact: true }).selectOption("");
  await page.locator(".live-pages img").waitFor({ state: "detached" });
}, 120_000);

test("the trial beside a form marks a finding of a template and of a component that are not saved", async () => {
  const session = await (await emptyTenant(server)).signIn();
  const page = await browser.open(`${server.url}/configuration/templates/new`, session);
  const trial = page.getByRole("region", { name: "Try it" });
  async function mark(quote: string) {
    await trial.locator("blockquote", { hasText: quote }).waitFor({ timeout: 60_000 });
    await trial.getByRole("button", { name: "Show on the page" }).click();
    await trial.locator(".spot").waitFor({ timeout: 60_000 });
  }
  await page
    .getByLabel("Choose a file")
    .first()
    .setInputFiles({ name: "offer.docx", mimeType: docxType, buffer: Buffer.from(docxOf("Offer", "Dear <<name>>")) });
  await mark("Dear <<name>>");
  await photograph(page, "marked-trial");

  await page.goto(`${server.url}/configuration/template_components/new`);
  await page.locator("form textarea").fill("Yours, <<clerk>>");
  await mark("<<");
}, 120_000);

test("a mapping, a mail, a validator, a code and a form are tried while they are typed, and nothing is saved", async () => {
  const session = await (await emptyTenant(server)).signIn();
  await session.post("/configuration/test_data", { fields: { name: "order", data: { buyer: "Erika", total: 12 } } });
  const page = await browser.open(`${server.url}/configuration/data_mappings/new`, session);
  const trial = page.getByRole("region", { name: "Try it" });
  await page.locator("form textarea").fill('{ "name": $uppercase(buyer) }');
  await trial.getByLabel("Data after mapping").getByText('"ERIKA"').waitFor();
  await photograph(page, "mapping");

  await page.goto(`${server.url}/configuration/email_templates/new`);
  await page.getByLabel("To", { exact: true }).fill("customer.email");
  await page.getByLabel("Body as HTML").fill("<p>Dear <b><<buyer>></b></p>");
  await trial.frameLocator("iframe").getByText("Dear Erika").waitFor();
  await trial.getByText("“customer.email” is no e-mail address").waitFor();
  await photograph(page, "mail");

  const fileArtifactId = (await session.post("/workbench/starters", { name: "letter", language: "en" })).artifactId;
  await session.post("/configuration/templates", { fields: { identifier: "letter", fileArtifactId } });
  await page.goto(`${server.url}/configuration/data_validators/new`);
  await page.getByLabel("Condition", { exact: true }).fill("total > 20");
  await trial.getByText("Refuses it").waitFor();
  await page.getByRole("checkbox", { name: "letter" }).check();
  await trial.getByLabel("Data as JSON").getByText('"sender"').waitFor();

  await page.goto(`${server.url}/configuration/qr_codes/new`);
  await page.getByLabel("Payee").fill("Example Studio");
  await page.getByLabel("IBAN").fill("DE02120300000000202052");
  await trial.getByText("is no valid IBAN").waitFor({ timeout: 60_000 });
  await page.getByLabel("IBAN").fill("DE02120300000000202051");
  await trial.getByText("is no valid IBAN").waitFor({ state: "detached" });
  await awaitDrawn(page, ".live-pages img");
  await photograph(page, "code");

  await page.goto(`${server.url}/configuration/form_configurations/new`);
  await button(page, "Add a field").click();
  await page.getByLabel("Place in the data").fill("customer.name");
  await page.getByLabel("Label", { exact: true }).fill("Customer");
  await trial.getByLabel(/^Customer/).fill("Ada");
  await trial.getByLabel("Data that the form gives").getByText('"Ada"').waitFor();
  await photograph(page, "form");
  for (const type of ["data_mappings", "email_templates", "qr_codes"])
    expect((await session.get(`/configuration/${type}`)).items).toEqual([]);
}, 120_000);

test("test data of one name is told apart by its sub-tenant, and saving replaces only one's own", async () => {
  const session = await (await newTenant(server)).signIn();
  await session.post("/configuration/sub_tenants", { fields: { identifier: "north" } });
  const theirs = await session.post("/configuration/test_data", {
    fields: { name: "sample", subTenant: "north", data: { a: 1 } },
  });
  const { items } = await session.get("/configuration/templates");
  const page = await browser.open(`${server.url}/configuration/templates/${items[0].id}`, session);
  const options = page.getByRole("option", { name: /^sample/ });
  await options.waitFor({ state: "attached" });
  await button(page, "Save as test data").click();
  await page.getByLabel("Name", { exact: true }).fill("sample");
  await button(page, "Save").click();
  await expect.poll(async () => (await options.allTextContents()).sort()).toEqual(["sample", "sample (north)"]);
  expect((await session.get(`/configuration/test_data/${theirs.id}`)).state).toBe("in_force");
});

test("a screen whose script does not arrive says so, and opens once it does", async () => {
  const page = await browser.open(server.url, await (await emptyTenant(server)).signIn());
  await page.route("**/assets/add-template-*.js", (route) => route.abort(), { times: 1 });
  await link(page, "Add a template").click();
  await page.getByText("This screen could not be loaded.").waitFor();
  await button(page, "Try again").click();
  await page.getByRole("heading", { name: "Add a template" }).waitFor();
});
