import { readFile } from "node:fs/promises";
import type { Page, Route } from "playwright-core";
import { expect, test } from "vitest";
import { pdfType } from "../../shared/contracts/files.ts";
import { MiB } from "../../shared/contracts/units.ts";
import { sha256 } from "../support/assistant.ts";
import { reviewEveryPage } from "../support/browser.ts";
import { changedOutside } from "../support/files.ts";
import { useBrowser } from "../support/pages.ts";
import { buildPdf } from "../support/pdf.ts";
import { connectInSession, newTenant } from "../support/people.ts";
import { useServer } from "../support/server.ts";
import { beginEdit, compare, invoiceVersions } from "../support/template-job.ts";

const server = useServer();
const browser = useBrowser();

async function connected() {
  const admin = await newTenant(server);
  const session = await admin.signIn();
  const assistant = await connectInSession(server, session);
  return { admin, session, assistant, url: (await assistant.call("get_mcp_context")).fileTransferUrl };
}

const choose = (page: Page, name: string, buffer: Buffer) =>
  page.getByLabel("Choose a file").setInputFiles({ name, buffer, mimeType: "application/octet-stream" });

async function download(page: Page, name: string) {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: `Download ${name}` }).click(),
  ]);
  expect(saved.suggestedFilename()).toBe(name);
  return readFile(await saved.path());
}

/** Chooses the file, and pauses while the chunk at this offset is under way. */
async function pauseAt(page: Page, offset: number, ...file: [name: string, bytes: Buffer]) {
  const held = new Promise<Route>((resolve) => void page.route(`**/chunks/${offset}`, resolve, { times: 1 }));
  await choose(page, ...file);
  const route = await held;
  await page.getByRole("button", { name: "Pause" }).click();
  await route.continue();
  await page.getByText("Paused").waitFor();
}

function recordOffsets(page: Page) {
  const offsets: number[] = [];
  page.on("request", (request) => request.method() === "PUT" && offsets.push(+request.url().split("/").at(-1) / MiB));
  return offsets;
}

test("the original is changed outside, comes back as 9 MiB across a pause and a reload, and is approved", async () => {
  const { session, assistant } = await connected();
  const { editId, browserUrl, originalSha256 } = await beginEdit(assistant);
  const page = await browser.open(browserUrl, session);
  const original = await download(page, "invoice.docx");
  expect(sha256(original)).toBe(originalSha256);

  const name = "Rechnung März <neu>.docx";
  const changed = changedOutside(original, "14 days", "45 days", 9 * MiB);
  const offsets = recordOffsets(page);
  await pauseAt(page, 2 * MiB, name, changed);
  expect(await page.getByRole("progressbar").getAttribute("value")).toBe(String(3 * MiB));
  await page.reload();
  await page.getByText("3 MiB received. Choose the same file again to continue.").waitFor();
  await pauseAt(page, 5 * MiB, name, changed);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByText(`${name} is uploaded and checked`).waitFor();
  expect(offsets).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);

  const { files } = await assistant.call("get_artifact_status");
  expect(files).toMatchObject([{ fileName: name, ready: true, sha256: sha256(changed) }, { origin: "original" }]);
  const draftArtifactId = files[0].artifactId;
  const { comparisonId, steps } = await compare(assistant, editId, draftArtifactId);
  const overlayId = await assistant.idOf("pdf_overlays", "DIN 5008");
  const preview = { editId, pdfArtifactId: steps[1].pdfArtifactId, page: 1, overlayId };
  expect((await assistant.call("get_template_preview_page", preview)).overlayApplied).toBe(true);
  const proposal = { editId, draftArtifactId, comparisonId, overlayId, summary: "45 days." };
  await page.goto((await assistant.call("propose_template_update", proposal)).approvalUrl);
  expect(await page.getByRole("checkbox", { name: "Overlay: DIN 5008" }).isChecked()).toBe(true);
  await reviewEveryPage(page);
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByText("Approved and saved").waitFor();

  const stored = await assistant.call("open_template_file", { templateId: (await invoiceVersions(assistant))[0].id });
  await page.goto(stored.browserUrl);
  await page.getByRole("listitem").filter({ hasText: stored.artifactId }).waitFor();
  await assistant.call("close_template_edit", { editId });
  await page.reload();
  expect(sha256(await download(page, "invoice.docx"))).toBe(sha256(changed));
});

test("a changed file starts anew, a lost connection pauses, and cancelling frees the quota", async () => {
  const { session, assistant, url } = await connected();
  const page = await browser.open(url, session);
  const offsets = recordOffsets(page);
  await pauseAt(page, 0, "notes.txt", Buffer.alloc(2 * MiB, "a"));
  await page.reload();
  await page.route(`**/chunks/${MiB}`, (route) => route.abort());
  await choose(page, "notes.txt", Buffer.alloc(2 * MiB, "b"));
  await page.getByText("The server could not be reached").waitFor();
  expect(offsets).toEqual([0, 0, 1]);
  expect((await assistant.quota()).usedFiles).toBe(1);
  await page.getByRole("button", { name: "Cancel upload" }).click();
  await page.getByText("No files yet").waitFor();
  expect((await assistant.quota()).usedFiles).toBe(0);
});

test("a file that is refused says why, and the next one is taken", async () => {
  const { session, assistant, url } = await connected();
  const page = await browser.open(url, session);
  const pdf = Buffer.from(await buildPdf(() => {}));
  for (const [name, bytes, reason] of [
    ["empty.json", Buffer.alloc(0), "This file is empty"],
    ["large.txt", Buffer.alloc(10 * MiB + 1, "a"), "larger than 10 MiB"],
    ["letter.odt", pdf, "Files of this type are not taken here"],
    ["letter.docx", pdf, "The file is a PDF, not a Word document"],
  ] as const) {
    await choose(page, name, bytes);
    await page.getByRole("alert").getByText(reason).waitFor();
  }
  await choose(page, "WINDOW.PDF", pdf);
  await page.getByText("WINDOW.PDF is uploaded and checked").waitFor();
  expect((await assistant.quota()).usedFiles).toBe(1);
});

test("a PDF is viewed and discarded, and a damaged download is not saved", async () => {
  const { session, assistant } = await connected();
  const artifactId = await assistant.upload(await buildPdf(() => {}), pdfType, { fileName: "window.pdf" });
  const page = await browser.open((await assistant.call("get_artifact_status", { artifactId })).browserUrl, session);
  await page.getByRole("button", { name: "View window.pdf" }).click();
  await page.getByRole("img", { name: "Page 1 of 1" }).evaluate((image) => image.decode());
  await page.keyboard.press("Escape");

  const saved: unknown[] = [];
  page.on("download", (file) => saved.push(file));
  await page.route("**/chunks/0", async (route) =>
    route.fulfill({ body: (await (await route.fetch()).body()).reverse() }),
  );
  await page.getByRole("button", { name: "Download window.pdf" }).click();
  await page.getByText("its size or checksum is wrong").waitFor();

  await page.getByRole("button", { name: "Discard window.pdf" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Discard" }).click();
  await page.getByText("The file that this link is for has expired or was discarded.").waitFor();
  expect(saved).toEqual([]);
});

test("in another session of the same user, the link says where to open it", async () => {
  const { admin, url } = await connected();
  const page = await browser.open(url, await admin.signIn());
  await page.getByText("Open this link in the browser session in which you allowed the connection.").waitFor();
  expect(await page.getByLabel("Choose a file").count()).toBe(0);
});

test("Files closes once its connection is revoked", async () => {
  const { session, assistant, url } = await connected();
  await assistant.upload(Buffer.from("a"), "text/plain", { fileName: "notes.txt" });
  const page = await browser.open(url, session);
  await page.getByText("notes.txt").waitFor();
  await session.ok("DELETE", `/connections/${/connections\/([^/]+)/.exec(url)[1]}`);
  await choose(page, "more.txt", Buffer.from("b"));
  await page.getByText("This connection has ended").waitFor();
  expect(await page.getByRole("main").innerText()).not.toMatch(/notes\.txt|Choose a file/);
});
