import assert from "node:assert/strict";
import { cpus } from "node:os";
import pMap from "p-map";
import { buildInvoiceTemplate } from "../../functions/cli/demo/invoice-template.ts";
import { createDocumentWorkers } from "../../shared/adapters/workers/index.ts";
import { readPageText } from "../../shared/pdf/index.ts";
import { renderingLanes } from "../../shared/runtime/machine.ts";
import { awaitCheck, beginSet } from "../support/company.ts";
import { createTestEngines } from "../support/converter.ts";
import { type Demo, setInvoiceEngine } from "./demo-server.ts";
import { checkComparison, closeEdit, compareDraft, newEditAndDraft } from "./drafts.ts";
import { numberedInvoice } from "./invoices.ts";
import { count, median, type Result, timed, within } from "./measure.ts";
import { businessSystem, residentMb } from "./production.ts";

const requests = Number(process.env.IMPRIMATUR_BENCH_REQUESTS ?? 500);

function coreTimes() {
  const times = cpus().map((core) => core.times);
  const sum = (values: number[]) => values.reduce((total, value) => total + value);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap(Object.values)) };
}

/** The renderings that a replay needs, in warm worker processes like the server's and with nothing around them. */
async function startRenderer() {
  const lanes = renderingLanes();
  const [documents, converter] = [createDocumentWorkers({ size: lanes }), createTestEngines(lanes)];
  const template = await buildInvoiceTemplate();
  async function renderOne(number: number) {
    const job = { template, data: JSON.stringify(numberedInvoice(number)), forConversion: true, title: "invoice" };
    const filled = await documents.fill({ ...job, now: "2026-01-30T12:00:00Z", timeZone: "UTC" });
    assert.ok("docx" in filled);
    return (await converter.convert(filled.docx, { format: "pdf", engine: "auto" })).bytes;
  }
  async function render(length: number) {
    const numbers = Array.from({ length }, (_, number) => number);
    const { output, ms } = await timed(() => pMap(numbers, renderOne, { concurrency: 2 * lanes }));
    assert.match(await readPageText(output[length - 1], 1), new RegExp(`B-${length - 1}\\b`));
    return ms;
  }
  // The server's workers have rendered every request once by the time of the replay.
  await render(requests);
  return { render, close: () => Promise.all([documents.close(), converter.close()]) };
}

export async function replay(demo: Demo): Promise<Result[]> {
  const { assistant } = demo;
  const erp = await businessSystem(demo);
  await erp.check(await erp.post(requests));
  async function rewordInvoice() {
    const set = await beginSet(assistant);
    const { editId, draftArtifactId } = await newEditAndDraft(assistant);
    await set.update({ drafts: [{ editId, draftArtifactId }] });
    const start = (replay?: object) => assistant.call("check_change_set", set.request({ replay }));
    const check = (replay?: object) => timed(() => start(replay).then(() => awaitCheck(assistant, set.changeSetId)));
    return { ...set, start, check };
  }
  const all = { filters: { template: "invoice" }, limit: requests };

  /** A check also renders the set's test cases, which are no part of its replay. */
  async function timeReplay(set) {
    await set.check();
    const cases = await set.check();
    const { output, ms } = await set.check(all);
    assert.equal(output.replay.asIntended, requests, JSON.stringify(output));
    return ms - cases.ms;
  }

  async function otherWork() {
    const [invoices, comparisons] = [[], []];
    for (let round = 0; round < 5; round++) {
      const { output: pdfs, ms: invoicesMs } = await timed(() =>
        pMap([0, 1, 2, 3, 4], (number) => erp.fetchPdf(numberedInvoice(number)), { concurrency: 1 }),
      );
      for (const [number, { bytes }] of pdfs.entries())
        assert.match(await readPageText(bytes, 1), new RegExp(`B-${number}\\b`));
      invoices.push(invoicesMs);
      const draft = await newEditAndDraft(assistant);
      const { output, ms } = await timed(() => compareDraft(assistant, draft));
      await checkComparison(assistant, output);
      await closeEdit(assistant, output);
      comparisons.push(ms);
    }
    return { invoices: median(invoices), comparison: median(comparisons) };
  }

  const renderer = await startRenderer();
  const before = await renderer.render(requests);
  const onRecord = await timeReplay(await rewordInvoice());

  // With a new version in force, the pages that production made say nothing about the present side.
  await setInvoiceEngine(demo, "native");
  const set = await rewordInvoice();
  const memory: number[] = [];
  const sampler = setInterval(async () => memory.push(await residentMb(demo.pid)), 250);
  const atStart = coreTimes();
  const ms = await timeReplay(set);
  const atEnd = coreTimes();
  clearInterval(sampler);
  const alone = before + (await renderer.render(requests).finally(renderer.close));

  const idle = await otherWork();
  await set.start(all);
  const behind = await otherWork();
  assert.equal((await set.get()).status, "running", "The replay was done before the other work.");

  const busy = 1 - (atEnd.idle - atStart.idle) / (atEnd.all - atStart.all);
  const quarter = (index: number) =>
    median(memory.slice((memory.length * index) / 4, (memory.length * (index + 1)) / 4));
  const [early, late] = [quarter(1), quarter(3)];
  return [
    within(`A replay of ${count(requests)} invoices`, onRecord, ["filling and converting each twice", alone], 1.2),
    within("The same, if the template has changed since", ms, ["filling and converting each twice", alone], 1.2),
    {
      job: "The cores during that replay",
      ours: `${Math.round(100 * busy)} % busy`,
      beside: "",
      figure: "",
      target: { text: "90 %", met: busy >= 0.9 },
    },
    {
      job: "All processes' memory in that replay's last quarter",
      ours: `${Math.round(late)} MB`,
      beside: `its second quarter: ${Math.round(early)} MB`,
      figure: `${(late / early).toFixed(2)}× as much`,
      target: { text: "within 1.1×", met: late / early <= 1.1 },
    },
    within("Five invoices during a replay", behind.invoices, ["an idle server", idle.invoices], 3),
    within("A first comparison during a replay", behind.comparison, ["an idle server", idle.comparison], 3),
  ];
}
