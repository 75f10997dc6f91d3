import { expect, test } from "vitest";
import { invoiceData } from "../../functions/cli/demo/invoice-data.ts";
import { seedBrand } from "../../functions/cli/demo/seed-brand.ts";
import { seedLetters } from "../../functions/cli/demo/seed-letters.ts";
import { beginSet, newIban } from "../support/company.ts";
import { changeOf } from "../support/configuration.ts";
import { useBrowser } from "../support/pages.ts";
import { loopbackAllowed, startReceiver } from "../support/peers/index.ts";
import { newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const receiver = await startReceiver();
const server = useServer({ settings: loopbackAllowed });
const browser = useBrowser();

test("the demo's new account is reviewed once, the outlier after it, and a replay can be started there", async () => {
  const producer = await newProducer(server, { receiver });
  const { admin, assistant } = producer;
  await seedBrand(await admin.call());
  await seedLetters(await admin.call());
  await producer.template("fee", "The fee is €<<numFormat(fee, '0.00')>>.");
  await producer.produce({ template: "fee", data: { fee: 119 } });
  await producer.produce({ template: "reminder", data: invoiceData.short });

  const set = await beginSet(assistant, "New bank details");
  const mapping = changeOf("data_mappings", {
    identifier: "net",
    condition: "$template = 'fee'",
    code: '{ "fee": 100 }',
  });
  await set.replaceAll("DE36000000000000000000", newIban, { changes: [mapping] });
  expect(await set.check({ replay: {} })).toMatchObject({
    status: "completed",
    replay: { total: 2, asIntended: 1, outliers: 1 },
  });
  const { approvalUrl } = await set.propose({ summary: "We have moved our account to another bank." });

  const page = await browser.open(approvalUrl, await producer.session());
  const approve = page.getByRole("button", { name: "Approve", exact: true });
  const card = (name: string | RegExp) => page.getByRole("region", { name });
  const confirmation = (name: string | RegExp) => card(name).getByRole("checkbox", { name: "I have checked this" });
  const outlier = /^An amount changed: fee/;
  await card("Change 1").getByText("Template receipt").waitFor();
  await card(outlier).locator("del", { hasText: "119" }).waitFor();
  expect(await confirmation(outlier).isDisabled()).toBe(true);

  await card("Change 1")
    .getByText(/places? differs?/)
    .waitFor({ timeout: 60_000 });
  await confirmation("Change 1").check();
  await card("Change 2").locator("ins", { hasText: "100" }).waitFor();
  await confirmation("Change 2").check();
  expect(await approve.isDisabled()).toBe(true);
  await confirmation(outlier).check();

  await page.getByLabel("Any other page").selectOption({ label: "welcome · brand harbour · long (as intended)" });
  await page.getByRole("img", { name: /^Draft, page 1 of test case welcome/ }).waitFor();
  await page.getByRole("button", { name: "Show in full: payment" }).click();
  await page.getByRole("heading", { name: /^QR code payment/ }).waitFor();

  await page.getByRole("button", { name: "Try on real requests" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("spinbutton").fill("7");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Try on real requests" }).click();
  expect(await dialog.getByRole("spinbutton").inputValue()).toBe("7");
  await dialog.getByRole("button", { name: "Start the replay" }).click();
  await dialog.getByText("2 tried: 1 changed only as intended, 0 unchanged, 1 stands out").waitFor({ timeout: 60_000 });
  await dialog.locator("ins", { hasText: "100" }).waitFor();
  await page.keyboard.press("Escape");

  await approve.click();
  await page.getByText("Approved and saved").waitFor();
  expect((await assistant.call("search_configuration", { text: "DE36000000000000000000" })).matches).toEqual([]);
});
