import { expect, test } from "vitest";
import { useBrowser } from "../support/pages.ts";
import { loopbackAllowed, startReceiver } from "../support/peers/index.ts";
import { newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const receiver = await startReceiver();
const server = useServer({ settings: loopbackAllowed });
const browser = useBrowser();

test("a refusal, a hold and a stale proposal are read in German, without a name of the API", async () => {
  const producer = await newProducer(server, { receiver });
  const page = await browser.open(`${server.url}/configuration/images/new`, await producer.session(), {
    locale: "de-DE",
  });
  const shown = () => page.getByRole("main").innerText();
  await page.getByLabel("Kennung").fill("seal");
  await page.getByRole("button", { name: "Speichern", exact: true }).click();
  await page.locator(".field-problem").getByText("Laden Sie eine Datei hoch.").waitFor();
  expect(await shown()).not.toMatch(/ArtifactId|Required/);

  await page.goto(`${server.url}/configuration/data_mappings/new`);
  await page.getByLabel("Kennung").fill("shop");
  await page.getByLabel("Code", { exact: true }).fill('{"a": b');
  await page.getByRole("button", { name: "Speichern", exact: true }).click();
  await page.locator(".field-problem").getByText("Zeile 1, Spalte 7: Vor dem Ende fehlt „}“.").waitFor();

  await producer.template("letter", "Dear <<name>> <<title>>", { reviewCondition: "name = 'Ada'" });
  const { request, document } = await producer.produce();
  await page.goto(`${server.url}/processes/${document.id}`);
  await page.getByText("Es wird zur Prüfung angehalten, weil name = 'Ada' zutrifft.").waitFor();
  expect(await shown()).toContain("Der Tag <<title>> (Haupttext, Absatz 1) findet keinen Wert für „title“.");

  await page.goto(`${server.url}/processes/${request.id}`);
  await page.getByText(`Angelegt: Dokument ${document.id}.`).waitFor();
  await page.getByRole("main").getByText("Konfiguration", { exact: true }).click();
  await page.getByRole("listitem").getByText("Vorlage", { exact: true }).waitFor();

  const { id } = await producer.configure("standard_values", "phone", { value: "110" });
  const change = { entityType: "standard_value", operation: "update", id, summary: "New", fields: { value: "112" } };
  const { approvalUrl } = await producer.assistant.call("propose_configuration_change", change);
  await producer.configure("standard_values", "phone", { value: "115" });
  await page.goto(approvalUrl);
  await page.getByText("phone wurde inzwischen geändert.").waitFor();
});
