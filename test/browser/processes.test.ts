import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { beforeEach, expect, test } from "vitest";
import { paragraphTexts } from "../support/docx.ts";
import { useBrowser } from "../support/pages.ts";
import { loopbackAllowed, startMailbox, startModel, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { byMail, newProducer, type Producer, textOf } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox, model] = await Promise.all([startReceiver(), startMailbox(), startModel()]);
const server = useServer({ settings: { ...loopbackAllowed, model: model.settings } });
const browser = useBrowser();
let producer: Producer;

beforeEach(async () => {
  receiver.answer = () => 200;
  mailbox.answerRecipient = () => 250;
  producer = await newProducer(server, { receiver, mailbox });
});

const open = async (path: string) => browser.open(server.url + path, await producer.session());
const click = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const listed = (page: Page) => expect.poll(() => page.getByRole("rowheader").allTextContents(), { timeout: 20_000 });

/** A document whose delivery was refused, or with `drop` got no answer. The receiver works again afterwards. */
async function blocked(externalId: string, answer: 422 | "drop" = 422) {
  receiver.answer = () => answer;
  const { document } = await producer.produce({ externalId });
  receiver.answer = () => 200;
  server.clock.advance(1);
  return document;
}

test("an operator goes from the dashboard to the blocked documents, and retries the selected ones only", async () => {
  const [first, second] = [await blocked("A&1"), await blocked("B-2")];
  await producer.produce({ externalId: "fine" });
  const page = await open("/dashboard");
  await page.getByRole("link", { name: "2 documents Webhook failed" }).click();
  await listed(page).toEqual([`Document ${second.id}`, `Document ${first.id}`]);

  await page.getByLabel("External ID").fill(" A&1 ");
  await click(page, "Show");
  await page.reload();
  await listed(page).toEqual([`Document ${first.id}`]);
  await page.goBack();
  await listed(page).toHaveLength(2);
  expect(await page.getByLabel("External ID").inputValue()).toBe("");

  await page.getByLabel(`Select ${first.id}`).check();
  await click(page, "Retry (1)");
  await click(page, "Continue");
  await see(page, "Documents or emails may be delivered");
  expect(producer.calls()).toHaveLength(3);
  await click(page, "Retry now");
  await see(page, "Successful: 1");
  expect(producer.calls().slice(3)).toMatchObject([{ externalId: "A&1" }]);
});

test("an action on all that match leaves out unknown outcomes, and takes only what was confirmed", async () => {
  await blocked("older");
  await blocked("unclear", "drop");
  await blocked("newer");
  const page = await open("/dashboard");
  await page.route("**/api/app/processes?*", (route) =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/limit=\d+/, "limit=1"),
    }),
  );
  await page.getByRole("link", { name: "3 documents" }).click();
  await page.getByLabel("Select all shown").check();
  await click(page, "Select all that match");
  await click(page, "Retry");
  await click(page, "Continue");
  await see(page, "2 documents");
  await blocked("too late");
  await click(page, "Retry now (2)");
  await see(page, "Successful: 2");
  expect(
    producer
      .calls()
      .slice(4)
      .map(({ externalId }) => externalId)
      .sort(),
  ).toEqual(["newer", "older"]);
});

test("a delivery that is being retried shows its cause, and goes out at once on request", async () => {
  receiver.answer = () => 503;
  const made = [await producer.produce(), await producer.produce(), await producer.produce()];
  const page = await open("/integration/webhooks");
  await see(page, /^Down since/);
  await page.goto(`${server.url}/processes/${made[2].document.id}`);
  await see(page, "The webhook answered HTTP 503.");
  await see(page, /for up to 3 days\. Next attempt/);
  receiver.answer = () => 200;
  await click(page, "Retry now");
  await see(page, "Successful: 1");
  expect(producer.calls()).toHaveLength(4);
});

test("the period of a list is in the tenant's zone, and an address with nonsense still shows the list", async () => {
  const { document } = await producer.produce();
  const day = new Date(server.clock.now()).toLocaleDateString("sv", { timeZone: "Europe/Berlin" });
  const page = await open(`/processes?from=${day}&to=${day}&state=open&type=letter&blocked=maybe`);
  await listed(page).toEqual([`Document ${document.id}`]);
  await page.goto(`${server.url}/processes?from=2020-02-31&to=2020-03-01`);
  await see(page, "Nothing matches these filters.");
});

test("a process shows its failure, an analysis, its calls and exact data, and downloads its document", async () => {
  receiver.answer = ({ path }) => (path === "/customer" ? { body: { tier: "gold" } } : 422);
  await producer.integrations.workflow("letter", {
    before: [{ kind: "http", name: "customer", method: "GET", url: `${receiver.url}/customer` }],
  });
  const body =
    '{"template":"letter","format":"docx","webhook":"erp","data":{"name":"<b>Ada</b>","sum":12345678901234567890.10}}';
  const { request, document } = await producer.settled((await producer.api("POST", "/api/renderings", body)).body.id);
  const page = await open(`/processes/${document.id}`);
  await see(page, /HTTP 422/);

  model.answer = () => "Cause: No such account.\n\nNext step: Create it.";
  await click(page, "Analyse with AI");
  await see(page, "No such account.");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /^Download/ }).click(),
  ]);
  expect(paragraphTexts(await readFile(await download.path()))).toEqual(["Dear <b>Ada</b>"]);
  await click(page, "Data");
  await see(page, /"name": "<b>Ada<\/b>",\s+"sum": 12345678901234567890\.10/);

  await page.getByRole("link", { name: `Request ${request.id}` }).click();
  await page.getByText("Request and response").click();
  expect(await page.getByRole("figure", { name: "Response" }).textContent()).toContain("gold");
});

test("an e-mail is shown without its scripts, its origin, or any call to another server", async () => {
  const outside = `${receiver.url}/from-the-mail`;
  const body = `<p>Hello <<name>></p><script>document.body.append("ran")</script><img src="${outside}"><img src="/api/app/session">
    <link rel="stylesheet" href="${outside}"><p style="background: url(${outside})"><a href="${outside}">Pay</a></p>`;
  await producer.configure("email_templates", "tracked", { to: "<<email>>", subject: "For <<name>>", body });
  const { email } = await producer.produce({ ...byMail, template: "tracked" });
  const page = await open("/processes");
  const answered: string[] = [];
  page.on("response", (response) => response.frame() !== page.mainFrame() && answered.push(response.url()));
  await page.goto(`${server.url}/processes/${email.id}`);
  const frame = page.locator("iframe").contentFrame();
  await frame.getByText("Pay").click();
  expect(await frame.locator("body").innerText()).toMatch(/^Hello Ada\s+Pay$/);
  expect(await frame.locator("body").evaluate(() => origin)).toBe("null");
  expect([answered, receiver.requests.filter(({ path }) => path === "/from-the-mail")]).toEqual([[], []]);
});

test("a correction is refused as broken JSON, simulated until it passes, and applied without typing it again", async () => {
  await producer.configure("data_validators", "long", {
    condition: "length(name) > 3",
    errorMessage: "<<name>> is short",
    templates: ["letter"],
  });
  await producer.template("letter", "Dear <<name>>, <<sum>>");
  const { request } = await producer.produce({ externalId: "A-1" });
  const page = await open(`/processes/${request.id}`);
  await see(page, "Ada is short");
  await click(page, "Simulate");
  const data = page.getByLabel("Data", { exact: true });
  await data.fill('{"name": "Grace",');
  await click(page, "Continue");
  await see(page, "Data: this is not valid JSON.");

  await data.fill('{"name": "Bo"}');
  await click(page, "Continue");
  await click(page, "Simulate now");
  await see(page, "Bo is short");
  await page.reload();
  await click(page, "Change the input");
  expect(await data.inputValue()).toBe('{"name": "Bo"}');

  await data.fill('{"name": "Grace", "sum": 12345678901234567890}');
  await click(page, "Continue");
  await see(page, "Nothing is delivered.");
  expect(await page.getByRole("figure", { name: "Parameters" }).textContent()).not.toMatch(/externalId|webhook/);
  await click(page, "Simulate now");
  await click(page, "Apply as a correction");
  await click(page, "Continue");
  expect(producer.calls()).toEqual([]);
  await click(page, "Correct now");
  await page.getByRole("heading", { name: "Job: Correct" }).waitFor();
  await see(page, "Successful: 1");
  expect(producer.calls()).toMatchObject([{ externalId: "A-1" }]);
  expect(await textOf(producer.calls()[0])).toBe("Dear Grace, 12345678901234567890");
});

test("a rejected e-mail is reprocessed with the data of its request", async () => {
  mailbox.answerRecipient = (address) => (address.startsWith("ada@") ? 550 : 250);
  const { email } = await producer.produce(byMail);
  const page = await open(`/processes/${email.id}`);
  await click(page, "Reprocess");
  const data = page.getByLabel("Data", { exact: true });
  await data.fill((await data.inputValue()).replace("ada@", "grace@"));
  await click(page, "Continue");
  await click(page, "Reprocess now");
  await see(page, "Successful: 1");
  expect(producer.mails()).toMatchObject([{ to: [{ address: "grace@example.org" }] }]);
});

test("a held document is released after one confirmation, which a lost answer does not let be repeated", async () => {
  await producer.template("letter", "Dear <<name>>", { reviewCondition: "name = 'Ada'" });
  const { request, document } = await producer.produce();
  const page = await open(`/processes/${document.id}`);
  await page.route("**/process-actions", (route) => route.fetch().then(() => route.abort()));
  await click(page, "Release");
  await see(page, "Nothing is rendered again.");
  await click(page, "Release now");
  await see(page, "It is not known whether the action has started");
  expect(await page.getByRole("button", { name: "Release now" }).isDisabled()).toBe(true);
  await expect.poll(async () => (await producer.settled(request.id)).document.state).toBe("done");
});

test("the review of a proposal marks a delivery of unknown outcome, and its outcome leads to the job", async () => {
  const [refused, unclear] = [await blocked("refused"), await blocked("unclear", "drop")];
  const ids = [refused.id, unclear.id];
  const { approvalUrl } = await producer.propose({
    processType: "document",
    action: "retry",
    ids,
    reason: "The ERP is back",
  });
  const page = await open(new URL(approvalUrl).pathname);
  await page.getByRole("heading", { name: "Retry: 2 documents" }).waitFor();
  await see(page, "One delivery may already have arrived");
  await see(page, "The ERP is back");
  const marked = page.locator(".action-group", { hasText: "Outcome unknown" });
  expect(await marked.getByRole("link").allTextContents()).toEqual([`Document ${unclear.id}`]);
  await page.getByRole("link", { name: `Document ${refused.id}` }).waitFor();

  await click(page, "Approve");
  await page.getByRole("link", { name: "Open the job" }).click();
  await page.getByRole("heading", { name: "Job: Retry" }).waitFor();
  await see(page, "Successful: 2");
  expect(producer.calls()).toHaveLength(4);
});

test("a viewer gets the compact lists, and neither messages, links, actions nor forms", async () => {
  const document = await blocked("A-1");
  const viewer = await newColleague(server, producer.admin, ["viewer"]);
  const page = await browser.open(`${server.url}/processes`, await viewer.signIn());
  await listed(page).toEqual([`Document ${document.id}`]);
  const table = page.getByRole("table");
  expect(await table.textContent()).toContain("Webhook failed");
  expect(await table.textContent()).not.toContain("HTTP 422");
  expect([await table.locator("a, input").count(), await page.getByRole("link", { name: "Forms" }).count()]).toEqual([
    0, 0,
  ]);
  await page.goto(`${server.url}/processes/${document.id}`);
  await see(page, "Your roles do not allow this.");
});

test("an admin erases the processes of one external id after confirming it", async () => {
  const [gone, kept] = [await blocked("A-1"), await blocked("A-10")];
  const page = await open("/admin/erasure");
  await page.getByLabel("External ID").fill("A-1");
  await click(page, "Erase…");
  await click(page, "Cancel");
  await click(page, "Erase…");
  await click(page, "Erase for good");
  await see(page, "2 processes were erased");
  expect(await producer.content(kept, "payload")).toEqual({ name: "Ada" });
  await page.goto(`${server.url}/processes/${gone.id}`);
  await see(page, "This process has been erased");
  expect(await page.getByRole("main").getByRole("button").count()).toBe(0);
});

test("an operator finds a customer's mail in the one search box, and sends it to another address", async () => {
  await producer.template("letter", "Dear <<name>>", { searchFields: ["customer"] });
  const produce = (customer: number) => producer.produce({ ...byMail, data: { ...byMail.data, customer } });
  const [{ request, document, email }] = [await produce(4711), await produce(4712)];
  const page = await open("/dashboard");
  await page.getByLabel("Find what was sent").fill("4711");
  await page.keyboard.press("Enter");
  await listed(page).toEqual([`Email ${email.id}`, `Document ${document.id}`, `Request ${request.id}`]);
  await page.getByRole("columnheader", { name: "External ID and search values" }).waitFor();
  await page.getByRole("link", { name: `Email ${email.id}` }).click();
  await page.getByRole("region", { name: "Recipients" }).getByText(/^250 /).waitFor();
  await click(page, "Send again");
  await page.getByLabel("Send to another address instead").fill("new@example.org");
  await click(page, "Continue");
  await see(page, "It goes to new@example.org alone");
  await click(page, "Send again now");
  await expect.poll(() => producer.mails().at(-1).recipients, { timeout: 20_000 }).toEqual(["new@example.org"]);
});
