import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { configuring } from "../support/configuration.ts";
import { useBrowser } from "../support/pages.ts";
import { newColleague, newTenant } from "../support/people.ts";
import { useServer } from "../support/server.ts";

const server = useServer();
const browser = useBrowser();

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("an edit under the rule reaches a colleague, who rejects it with a comment and approves the next", async () => {
  const { person, session, save } = await configuring(await newTenant(server));
  const id = await save("standard_values", { identifier: "phone", value: "110" });
  const colleague = await newColleague(server, person, ["admin"]);
  const reviewing = await colleague.signIn();

  const page = await browser.open(`${server.url}/admin/approval`, session);
  await page.getByRole("checkbox", { name: /^Documents/ }).check();
  await press(page, "Save");
  await page.getByText("The rule was saved.").waitFor();

  async function edit(value: string): Promise<void> {
    await page.goto(`${server.url}/configuration/standard_values/${id}/edit`);
    await page.getByRole("textbox", { name: "Value" }).fill(value);
    await press(page, "Save");
    await page.getByText("Nothing is saved yet").waitFor();
  }
  await edit("911");
  const other = await browser.open(server.url, reviewing, { locale: "de-DE" });
  const openFromInbox = () => other.getByRole("region", { name: "Für Ihre zweite Freigabe" }).getByRole("link").click();
  await openFromInbox();
  await press(other, "Ablehnen");
  await other.getByLabel("Kommentar").fill("That is the wrong country.");
  await other.getByRole("dialog").getByRole("button", { name: "Ablehnen" }).click();
  await other.getByText(`${colleague.email} hat diesen Vorschlag abgelehnt`).waitFor();
  await page.reload();
  await page.getByText("That is the wrong country.").waitFor();

  await edit("112");
  await other.goto(`${server.url}/configuration/standard_values/${id}`);
  await other.getByText("Eine Änderung wartet auf die zweite Freigabe").waitFor();
  await other.getByRole("link", { name: "Änderung öffnen" }).click();
  await press(other, "Freigeben");
  await other.getByText("Freigegeben und gespeichert").waitFor();
  await page.goto(`${server.url}/configuration/standard_values/${id}`);
  expect(await page.getByText(/^Approved by .* and /).textContent()).toContain(
    `${person.email} and ${colleague.email}`,
  );
});

test("a deletion shows its buttons in a laptop's window, and names the change that it would make stale", async () => {
  const { person, session, save } = await configuring(await newTenant(server));
  const path = `/configuration/standard_values/${await save("standard_values", { identifier: "phone", value: "110" })}`;
  const reviewing = await (await newColleague(server, person, ["admin"])).signIn();
  await session.ok("PUT", "/approval-rule", { kinds: ["documents"] });
  await session.ok("PUT", path, { fields: { value: "112" } });
  const { proposalId } = await session.ok("DELETE", path);

  const viewport = { width: 1280, height: 680 };
  const page = await browser.open(`${server.url}/proposals/${proposalId}`, reviewing, { viewport });
  await page.getByText(`phone – ${person.email}`).waitFor();
  const button = await page.getByRole("button", { name: "Approve", exact: true }).boundingBox();
  expect(button && button.y + button.height).toBeLessThanOrEqual(viewport.height);
});
