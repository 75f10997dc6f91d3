import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { authenticateApiKey, resolveWorkflow } from "../../shared/features/integrations/index.ts";
import { useBrowser } from "../support/pages.ts";
import {
  loopbackAllowed,
  startMailbox,
  startMcpServer,
  startReceiver,
  startSftpServer,
} from "../support/peers/index.ts";
import { newColleague, newTenant } from "../support/people.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox, crm] = [
  await startReceiver(),
  await startMailbox(),
  await startMcpServer({ token: "crm-secret" }),
];
const sshd = await startSftpServer();
const server = useServer({ settings: loopbackAllowed });
const browser = useBrowser();

async function openAs(role, path: string, options = {}) {
  const person = await newColleague(server, await newTenant(server), [role]);
  return { person, page: await browser.open(`${server.url}/integration/${path}`, await person.signIn(), options) };
}

const press = (within, name: string) => within.getByRole("button", { name, exact: true }).click();
const field = (within, label: string) => within.getByLabel(label, { exact: true });
const shown = (page: Page, name: string) => page.getByRole("figure", { name }).locator("code").innerText();

test("an integrator sets up a webhook, a mail server and an API key, and sees each secret once", async () => {
  const { page, person } = await openAs("integrator", "webhooks");
  await page.getByText("No webhooks yet").waitFor();
  await press(page, "Add webhook");
  await field(page, "Identifier").fill("my erp");
  await field(page, "Address").fill(receiver.url);
  await field(page, "Authorization").selectOption("Bearer token");
  await field(page, "Token").fill("hook-secret");
  await press(page, "Save");
  await page.getByRole("alert").getByText("Identifier: Use letters and digits").waitFor();
  await field(page, "Identifier").fill("erp");
  await page.keyboard.press("Enter");
  expect(await shown(page, "Signing secret")).toMatch(/^whsec_/);
  await press(page, "Done");
  await press(page, "Edit: erp");
  expect(await field(page, "Token").inputValue()).toBe("");
  await press(page, "Save");
  await press(page, "Send a test");
  await page.getByText("It arrived.").waitFor();
  expect(receiver.requests.at(-1).headers.authorization).toBe("Bearer hook-secret");

  await page.getByRole("link", { name: "Mail servers" }).click();
  await press(page, "Add mail server");
  await field(page, "Identifier").fill("smtp");
  await field(page, "Host").fill("127.0.0.1");
  await field(page, "Port").fill(String(mailbox.port));
  await field(page, "Encryption").selectOption("None");
  await field(page, "Sender").fill("Billing <billing@example.com>");
  await press(page, "Save");
  await press(page, "Send me a test mail");
  await page.getByText("It arrived.").waitFor();
  expect(mailbox.mails.at(-1).recipients).toEqual([person.email]);

  await page.getByRole("link", { name: "API keys" }).click();
  await press(page, "Create API key");
  await field(page, "Name").fill("ERP");
  await press(page, "Create");
  const key = await shown(page, "API key");
  expect(await authenticateApiKey(server.services, key)).toMatchObject({ tenantId: person.tenantId });
  await press(page, "Done");
  await press(page, "Revoke: ERP");
  await press(page, "Revoke");
  await page.getByText("No API keys yet").waitFor();
  expect(await authenticateApiKey(server.services, key)).toBeUndefined();
});

test("an integrator learns an SFTP server's fingerprint from its test, pins it, and keeps the stored key", async () => {
  const { settings, names } = sshd.newFolder();
  const { page } = await openAs("integrator", "sftp-servers");
  await press(page, "Add SFTP server");
  const typed = {
    Identifier: "print",
    Host: settings.host,
    Port: settings.port,
    "User name": settings.username,
    Folder: settings.folder,
  };
  for (const [label, value] of Object.entries(typed)) await field(page, label).fill(String(value));
  await field(page, "Sign-in").selectOption("With a private key");
  await field(page, "Private key").fill(sshd.keys.locked.privateKey);
  await press(page, "Save");
  await page.getByRole("alert").getByText("needs a passphrase, which is missing or wrong").waitFor();
  await field(page, "Passphrase").fill("open sesame");
  await press(page, "Save");
  await page.getByText("Nothing is sent until a host key is set").waitFor();
  await press(page, "Test the upload");
  const [fingerprint] = (await page.getByText("The server shows SHA256:").innerText()).match(/SHA256:[^,]+/);
  expect(sshd.hostKeys.ed25519.listing).toContain(fingerprint);
  await press(page, "Edit: print");
  await field(page, "Host key").fill(fingerprint);
  await press(page, "Save");
  await press(page, "Test the upload");
  await page.getByText("It arrived.").waitFor();
  expect(names()).toEqual([]);
});

test("an integrator registers an MCP server, and builds, tests and saves a template's steps", async () => {
  const { page, person } = await openAs("integrator", "mcp-servers");
  await press(page, "Add MCP server");
  await field(page, "Identifier").fill("crm");
  await field(page, "URI").fill(crm.settings.uri);
  await field(page, "Endpoint").fill("/mcp");
  await field(page, "Authorization").selectOption("Bearer token");
  await field(page, "Token").fill("crm-secret");
  await press(page, "Save");
  await press(page, "Reload");
  await page.getByRole("checkbox", { name: "customer_lookup" }).check();
  await page.getByText("Tools: 1 of 2 enabled").waitFor();

  await page.getByRole("link", { name: "Workflow steps" }).click();
  await page.getByRole("link", { name: "Edit steps: invoice", exact: true }).click();
  const before = page.getByRole("region", { name: "Before rendering" });
  await press(before, "Add step");
  await field(before, "Name").fill("customer");
  await field(before, "Server").selectOption("crm");
  await field(before, "Tool").selectOption("customer_lookup");
  await press(page, "Test: customer");
  await field(page, "Data, as JSON").fill('{"customerId": "unknown"}');
  await press(page, "Run test");
  await page.getByText("The tool itself reports an error.").waitFor();
  await field(page, "Data, as JSON").fill('{"customerId": "C-7"}');
  await press(page, "Run test");
  await page.getByText("The step worked").waitFor();
  expect(await shown(page, "Request")).toContain('{"customerId":"C-7"}');
  expect(await shown(page, "Response")).toContain("Ada Lovelace");
  await press(page, "Close");

  const after = page.getByRole("region", { name: "After rendering" });
  await press(after, "Add step");
  await field(after, "Name").fill("shout");
  await field(after, "Kind").selectOption("Function");
  await field(after, "Expression").fill("$uppercase($vars.customer.name)");
  await press(page, "Test: shout");
  await press(page, "Run test");
  expect(await shown(page, "$vars.shout")).toBe('"ADA LOVELACE"');
  const vars = page.getByRole("dialog").getByRole("textbox").last();
  await vars.fill('{ "customer": { "name": "Grace" } }');
  await press(page, "Close");
  await press(page, "Test: shout");
  expect(await vars.inputValue()).toContain("Grace");
  await press(page, "Close");
  await press(page, "Save");
  await page.getByText("Saved.").waitFor();
  await field(before, "On failure").selectOption("Continue with a default");
  await press(page, "Save");
  await page.getByText("Saved.").waitFor();
  await expect
    .poll(() => resolveWorkflow(server.services.store, { ...person, subTenant: null }, "invoice"))
    .toMatchObject({
      revision: 2,
      before: [{ tool: "customer_lookup", onFailure: "continue" }],
      after: [{ name: "shout" }],
    });
});

test("others are not offered these pages, and are told why in their language", async () => {
  const { page } = await openAs("operator", "webhooks", { locale: "de-DE" });
  await page.getByText("Ihre Rollen erlauben das nicht.").waitFor();
  expect(await page.getByRole("link", { name: "Mailserver" }).count()).toBe(0);
});
