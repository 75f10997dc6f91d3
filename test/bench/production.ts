import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import pMap from "p-map";
import { pdfType } from "../../shared/contracts/files.ts";
import { readPageText } from "../../shared/pdf/index.ts";
import { createTestEngines } from "../support/converter.ts";
import { apiOf } from "../support/production.ts";
import type { Demo } from "./demo-server.ts";
import { checkComparison, closeEdit, compareDraft, newEditAndDraft } from "./drafts.ts";
import { filledInvoice, numberedInvoice } from "./invoices.ts";
import { count, fasterThan, median, type Result, timed, within } from "./measure.ts";

const invoices = 500;
const connections = 4;
const numbers = (length: number) => Array.from({ length }, (_, index) => index);

/** Of a process and all below it. Linux only. */
export async function residentMb(pid: number | string): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  const children = await readFile(`/proc/${pid}/task/${pid}/children`, "utf8").catch(() => "");
  const below = await Promise.all((children.match(/\d+/g) ?? []).map(residentMb));
  return below.reduce((sum, mb) => sum + mb, (Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0) * 1024) / 1e6);
}

export async function businessSystem({ url, session }: Demo) {
  const api = apiOf(url, (await session.post("/integrations/api-keys", { name: "Benchmark" })).key);
  async function awaitDocument(id: number) {
    for (;;) {
      const [document] = (await api("GET", `/api/rendering-requests/${id}`)).body.processes;
      assert.ok(!document?.blocked, JSON.stringify(document));
      if (document?.state === "done") return document.id;
      await sleep(100);
    }
  }
  return {
    awaitDocument,
    async fetchPdf(data: object) {
      const headers = { Prefer: "wait=25", Accept: pdfType };
      const answer = await api("POST", "/api/renderings", { template: "invoice", data }, headers);
      return { bytes: answer.bytes, id: Number(answer.headers.get("Imprimatur-Request-Id")) };
    },
    /** One connection alone would measure how long a post takes, and leave the server idle in between. */
    post: (length: number): Promise<number[]> =>
      pMap(
        numbers(length),
        async (number) =>
          (await api("POST", "/api/renderings", { template: "invoice", data: numberedInvoice(number) })).body.id,
        { concurrency: connections },
      ),
    async check(ids: number[]) {
      for (const [number, id] of ids.entries()) {
        const { bytes } = await api("GET", `/api/documents/${await awaitDocument(id)}`);
        assert.match(await readPageText(bytes, 1), new RegExp(`B-${number}\\b`));
      }
    },
  };
}

export async function throughput(demo: Demo): Promise<Result[]> {
  const erp = await businessSystem(demo);
  const converter = createTestEngines(2);
  const filled = await Promise.all(
    numbers(invoices / 2)
      .map(numberedInvoice)
      .map(filledInvoice),
  );
  async function convertAlone(documents: Uint8Array[]) {
    const { output, ms } = await timed(() =>
      Promise.all(documents.map((docx) => converter.convert(docx, { format: "pdf", engine: "auto" }))),
    );
    for (const [number, { bytes }] of output.entries())
      assert.match(await readPageText(bytes, 1), new RegExp(`B-${number}\\b`));
    return ms;
  }
  await convertAlone(filled.slice(0, 10));
  await erp.check(await erp.post(10));

  // Half before and half after, in place of interleaving.
  const before = await convertAlone(filled);
  const memory: number[] = [];
  const sampler = setInterval(async () => memory.push(await residentMb(demo.pid)), 1000);
  const { output: ids, ms } = await timed(async () => {
    const posted = await erp.post(invoices);
    // They end nearly in order, and the check below covers the rest.
    for (const id of posted.slice(-10).reverse()) await erp.awaitDocument(id);
    return posted;
  });
  clearInterval(sampler);
  const alone = before + (await convertAlone(filled));
  await converter.close();
  await erp.check(ids);

  const job = `${invoices} invoices through the renderings API`;
  const rate = (total: number) => `${((invoices * 1000) / total).toFixed(1)} a second`;
  const quarter = (index: number) =>
    median(memory.slice((memory.length * index) / 4, (memory.length * (index + 1)) / 4));
  const [early, late] = [quarter(1), quarter(3)];
  return [
    {
      job,
      ours: rate(ms),
      beside: `the warm converter alone: ${rate(alone)}`,
      figure: `${Math.round((100 * alone) / ms)} %`,
    },
    {
      job: `All processes' memory in the last quarter of ${invoices} invoices`,
      ours: `${Math.round(late)} MB`,
      beside: `its second quarter: ${Math.round(early)} MB`,
      figure: `${(late / early).toFixed(2)}× as much`,
      target: { text: "within 1.1×", met: late / early <= 1.1 },
    },
  ];
}

/** The same server, with the invoice template switched from one engine to the other. */
export async function engines(demo: Demo): Promise<Result[]> {
  const erp = await businessSystem(demo);
  async function produceWith(engine: string, length: number) {
    const { items } = await demo.session.get("/configuration/templates?search=invoice");
    const { id } = items.find(({ identifier }) => identifier === "invoice");
    await demo.session.ok("PUT", `/configuration/templates/${id}`, { fields: { engine } });
    const { output: ids, ms } = await timed(async () => {
      const posted = await erp.post(length);
      for (const each of posted.slice(-10).reverse()) await erp.awaitDocument(each);
      return posted;
    });
    await erp.check(ids);
    return ms;
  }
  await produceWith("libreoffice", 50);
  await produceWith("auto", 2 * invoices);
  // Half before and half after, so that neither engine has the warmer server.
  const before = await produceWith("native", invoices / 2);
  const theirs = await produceWith("libreoffice", invoices);
  const ours = before + (await produceWith("auto", invoices / 2));
  return [fasterThan(`${invoices} invoices through the renderings API`, ours, ["with LibreOffice", theirs], 3)];
}

export async function underLoad(demo: Demo): Promise<Result[]> {
  const { assistant } = demo;
  const erp = await businessSystem(demo);
  async function compareSome(rounds: number) {
    const times = [];
    for (const _ of numbers(rounds)) {
      const draft = await newEditAndDraft(assistant);
      const { output, ms } = await timed(() => compareDraft(assistant, draft));
      await checkComparison(assistant, output);
      await closeEdit(assistant, output);
      times.push(ms);
    }
    return times;
  }
  const before = (await compareSome(5)).slice(1);
  // Most are made while the rest are still being posted.
  const ids = await erp.post(2 * invoices);
  const loaded = await compareSome(9);
  const { ms: restMs } = await timed(() => erp.awaitDocument(ids.at(-1)));
  assert.ok(restMs > 1000, "The invoices were done before the comparisons.");
  await erp.check(ids);
  const idle = [...before, ...(await compareSome(5))];
  return [
    within(
      `A first comparison behind ${count(ids.length)} invoices`,
      median(loaded),
      ["an idle server", median(idle)],
      3,
    ),
  ];
}
