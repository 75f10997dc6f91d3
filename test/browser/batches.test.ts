import { readFile } from "node:fs/promises";
import { writeXlsx } from "hucre/xlsx";
import { expect, test } from "vitest";
import { pagePaths } from "../../shared/contracts/app/pages.ts";
import { xlsxType } from "../../shared/contracts/files.ts";
import { readPageTexts } from "../../shared/pdf/index.ts";
import { ended, named, rowsOf } from "../support/batches.ts";
import { useBrowser } from "../support/pages.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
const server = useServer({ settings: loopbackAllowed });
const browser = useBrowser();

test("a clerk matches a column, sees the first letter, starts the run and downloads its print file", async () => {
  const producer = await newProducer(server, { receiver });
  const clerk = await newColleague(server, producer.admin, ["operator"]);
  const page = await browser.open(`${server.url}/batches/new`, await clerk.signIn());
  await page.getByRole("combobox", { name: "Template" }).selectOption("documents:letter");
  const buffer = Buffer.from("Nr;Kunde\n1;Zoë\n2;#NV\n3;Bob\n", "latin1");
  await page.getByLabel("Choose a list").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer });
  await page.getByText("is not UTF-8 text").waitFor();
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await page.getByText("1 field has no column").waitFor();
  await page.getByLabel("Field for Kunde").selectOption("name");
  await page.getByText("1 row will be held").waitFor();

  await page.reload();
  await page.getByText("The file list.csv was not kept. Choose it again.").waitFor();
  await page.getByLabel("Choose a list").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer });
  expect(await page.getByLabel("Field for Kunde").inputValue()).toBe("name");
  expect(await page.getByLabel("Encoding").inputValue()).toBe("windows-1252");
  await page.getByRole("img", { name: "Page 1 of 1" }).evaluate((image: HTMLImageElement) => image.decode());

  await page.getByRole("button", { name: "Make 3 documents" }).click();
  await page.getByText("Lacks 1 row").waitFor();
  await page.getByRole("link", { name: "Row 3" }).waitFor();
  await page.getByText("Done but for 1 held row").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /^Download/ }).click(),
  ]);
  expect(await readPageTexts(await readFile(await download.path()))).toEqual(["Dear Zoë", "Dear Bob"]);

  await page.goto(`${server.url}/batches/new`);
  const again = Buffer.from("Nr,name\n3,Bob\n2,#NV\n1,Zoë\n");
  await page.getByLabel("Choose a list").setInputFiles({ name: "sorted.csv", mimeType: "text/csv", buffer: again });
  await page.getByText(`${(await clerk.credentials()).email} started it on`).waitFor();
});

test("a clerk sends a mail for each row of a workbook", async () => {
  const producer = await newProducer(server, { receiver, mailbox });
  const page = await browser.open(`${server.url}/batches/new`, await producer.session());
  await page.getByRole("combobox", { name: "Template" }).selectOption("emails:letter-mail");
  const rows = [["March"], [], ["NAME", "E-Mail"], ["Zoë", "zoe@example.org"], ["Bob", "bob@example.org"]];
  const buffer = Buffer.from(await writeXlsx({ sheets: [{ name: "List", rows }] }));
  await page.getByLabel("Choose a list").setInputFiles({ name: "list.xlsx", mimeType: xlsxType, buffer });
  await page.getByText("For Zoë").waitFor();
  await page.getByTitle("Content of the email").contentFrame().getByText("Hello Zoë").waitFor();
  await page.getByRole("button", { name: "Send 2 emails" }).click();
  await page.getByText("Done: 2").waitFor();
  const sent = producer.mails().map(({ recipients, attachments }) => `${recipients} ${attachments.length}`);
  expect(sent.sort()).toEqual(["bob@example.org 1", "zoe@example.org 1"]);
});

test("a batch whose failing delivery is discarded no longer says that it is tried again", async () => {
  const producer = await newProducer(server, { receiver });
  receiver.answer = ({ path }) => (path === "/printer" ? 503 : 200);
  await producer.integrations.webhook("printer", { url: `${receiver.url}/printer` });
  const batch = { template: "letter", output: "pdf", webhook: "printer", records: [{ name: "Ada" }] };
  const { id } = (await producer.api("POST", "/api/batches", batch)).body;
  const page = await browser.open(`${server.url}/batches/${id}`, await producer.session());
  const notice = page.getByText("Its delivery failed, and is tried again.");
  await notice.waitFor();
  await producer.act("discard", { processType: "batch", id }, { reason: "Printed in the office" });
  await page.reload();
  await page.getByText("Discarded").first().waitFor();
  expect(await notice.count()).toBe(0);
});

test("a clerk sees that a file has a letter that was corrected since, and has it made anew", async () => {
  const producer = await newProducer(server, { receiver });
  const batch = { template: "letter", output: "pdf", records: named("Ada", "Bob") };
  const { id } = (await producer.api("POST", "/api/batches", batch)).body;
  await ended(producer, id);
  const [{ requestId }] = await rowsOf(producer, id);
  const options = { renderData: { name: "Eve" } };
  await producer.act("correct_request", { processType: "rendering_request", id: requestId }, { options });
  await ended(producer, id, { files: [{}, {}] });
  const page = await browser.open(`${server.url}/batches/${id}`, await producer.session());
  const files = page.getByRole("list", { name: "Files" }).getByRole("listitem");
  await files.first().getByText("1 outdated document").waitFor();
  await page.getByRole("button", { name: "Make the file anew" }).click();
  await files.nth(2).waitFor();
  expect(await files.first().textContent()).toContain("Replaced");
  expect(await page.getByRole("button", { name: "Make the file anew" }).count()).toBe(0);
  await page.getByRole("link", { name: "Row 2" }).click();
  await page.getByText(`letter-${id}-3.pdf · Ready for download`).waitFor();
});

test("a clerk is told that the held row of a discarded batch would go nowhere", async () => {
  const producer = await newProducer(server, { receiver });
  receiver.answer = () => 400;
  const batch = { template: "letter", output: "pdf", webhook: "erp", records: [...named("Ada"), {}] };
  const { id } = (await producer.api("POST", "/api/batches", batch)).body;
  await ended(producer, id, { state: "packed", blocked: true }).finally(() => {
    receiver.answer = () => 200;
  });
  await producer.act("discard", { processType: "batch", id }, { reason: "The shop has closed" });
  const page = await browser.open(`${server.url}/batches/${id}`, await producer.session());
  await page.getByRole("list", { name: "Files" }).getByText("Discarded").waitFor();
  await page.getByText("This batch makes no more files.").waitFor();
  await page.getByRole("link", { name: "Row 2" }).click();
  await page.getByText("None has this document").waitFor();
  await page.getByRole("button", { name: /^Release/ }).click();
  await page.getByRole("dialog").getByText("One document would go nowhere").waitFor();
});

test("a person approves a proposed run, and stops it", async () => {
  const { assistant, session } = await newProducer(server, { receiver });
  const listArtifactId = await assistant.upload(Buffer.from("name\nAda\nBob\n"), "text/csv");
  const input = { template: "letter", listArtifactId, output: "pdf", summary: "March" };
  const { pendingChangeId } = await assistant.call("propose_batch", input);
  const page = await browser.open(`${server.url}${pagePaths.proposal(pendingChangeId)}`, await session());
  await page.getByRole("img", { name: "Page 1 of 1" }).waitFor();
  await server.withoutWorkers(async () => {
    await page.getByRole("button", { name: /^Approve/ }).click();
    await page.getByRole("link", { name: "Open the batch" }).click();
    await page.getByRole("button", { name: "Stop the batch" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Stop the batch" }).click();
    await page.getByText("Discarded").waitFor();
  });
  await page.getByText("0 of 2 rows").waitFor();

  await page.goto((await assistant.call("propose_batch", input)).approvalUrl);
  await page.getByText("This list was already run with this template").waitFor();
});
