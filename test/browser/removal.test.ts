import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { useBrowser } from "../support/pages.ts";
import { loopbackAllowed, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const receiver = await startReceiver();
const server = useServer({ settings: loopbackAllowed });
const browser = useBrowser();

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const german = { locale: "de-DE" };

test("an item in use is overridden, warns when it is switched off, and is retired since it cannot be deleted", async () => {
  const producer = await newProducer(server, { receiver });
  const { id } = await producer.configure("standard_values", "phone", { value: "110" });
  await producer.configure("brands", "north", {});
  await producer.template("note", "Call <<$std.phone>>");
  const address = `${server.url}/configuration/standard_values/${id}`;
  const page = await browser.open(address, await producer.session(), german);
  await page.getByRole("region", { name: "Verwendet von" }).getByText("note").waitFor();
  await press(page, "Für eine Marke überschreiben");
  await page.getByRole("dialog").getByLabel("Marke", { exact: true }).selectOption("north");
  await press(page, "Kopieren und bearbeiten");
  await page.getByRole("heading", { name: /phone.* · Marke north$/ }).waitFor();
  await page.getByLabel("Eingeschaltet").uncheck();
  await page.getByRole("status").getByRole("link", { name: "note" }).waitFor();

  await page.goto(address);
  await press(page, "Entfernen: phone");
  await page.getByRole("dialog").getByRole("link", { name: "note" }).waitFor();
  expect(await page.getByRole("button", { name: "Löschen" }).isDisabled()).toBe(true);
  await press(page, "Stilllegen");
  await page.getByLabel("Stillgelegte Einträge zeigen").waitFor();

  await page.goto(`${server.url}/admin/audit`);
  await page.getByLabel("Suche").fill("stillgelegt");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator(".audit-entry code").allTextContents()).toEqual(["retire_configuration"]);

  await page.goto(`${server.url}/admin/export`);
  await page.getByRole("checkbox", { name: /^note/ }).check();
  await page.getByText("Ihre Auswahl braucht auch").waitFor();
  await press(page, "Hinzufügen");
  expect(
    await page
      .getByRole("checkbox", { name: /^phone/ })
      .first()
      .isChecked(),
  ).toBe(true);
});

test("Enter in an identifier creates nothing, and the focus stays in the page when a dialog's opener is deleted", async () => {
  const producer = await newProducer(server, { receiver });
  await producer.produce();
  const page = await browser.open(`${server.url}/configuration/brands/new`, await producer.session(), german);
  await page.getByLabel("Kennung").fill("oops");
  await page.keyboard.press("Enter");
  await press(page, "Speichern");
  await press(page, "Entfernen: oops");
  await press(page, "Löschen");
  await page.waitForURL(/brands$/);

  await page.goto(`${server.url}/integration/webhooks`);
  await press(page, "Löschen: erp");
  await page.getByText(/Prozess \d+ \(letter\)/).waitFor();
  await press(page, "Löschen");
  await expect.poll(() => page.evaluate(() => document.activeElement.tagName)).toBe("MAIN");
});

test("a used reset link shows no form, and a wrong current password is called that", async () => {
  const { admin, session } = await newProducer(server, { receiver });
  const { userId } = await newColleague(server, admin, ["viewer"]);
  const { url } = await (await session()).ok("POST", `/users/${userId}/reset-link`);
  const token = new URL(url).hash.slice(1);
  await (await session()).ok("POST", "/password-reset", { token, newPassword: "a password of my own" });
  const page = await browser.open(url, await session());
  await page.getByText("was already used").waitFor();
  expect(await page.locator("form").count()).toBe(0);

  await page.goto(`${server.url}/account`);
  for (const input of ["Current password", "New password", "Repeat new password"]) {
    await page.getByLabel(input, { exact: true }).fill("not the present one");
  }
  await press(page, "Change password");
  await page.getByText("The current password is wrong.").waitFor();
});
