import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { compileTemplate } from "#dist/index.js";
import { invoiceData } from "../../functions/cli/demo/invoice-data.ts";
import { prepareForConversion } from "../../shared/docx/index.ts";
import { countPages, readPageText } from "../../shared/pdf/index.ts";
import { createTestEngines } from "../support/converter.ts";
import { buildDocx, paragraph, run } from "../support/docx.ts";
import { filledInvoice } from "./invoices.ts";
import { itemData, itemTable } from "./item-table.ts";
import { fasterThan, type Result, race, within } from "./measure.ts";

async function filledTable(rows: number) {
  const { docx } = await (await compileTemplate(itemTable)).fill(itemData(rows));
  return prepareForConversion(docx, { now: "2026-01-30T12:00:00Z", timeZone: "UTC" });
}

/** Linux only. It fails if the worker has grown so much that it was replaced. */
function typesetterPeakMb() {
  const read = (pid: number | string, name: string) => readFileSync(`/proc/${pid}/${name}`, "utf8");
  const children = read(process.pid, `task/${process.pid}/children`).match(/\d+/g) ?? [];
  const worker = children.find((pid) => read(pid, "cmdline").includes("typesetter-worker"));
  assert.ok(worker, "The typesetter's worker is gone.");
  return Math.round((Number(/VmHWM:\s*(\d+)/.exec(read(worker, "status"))?.[1]) * 1024) / 1e6);
}

/** From a filled Word file to its PDF, each in a warm worker process. */
export async function typesetting(): Promise<Result[]> {
  const converter = createTestEngines();
  const toPdf = (docx: Uint8Array, engine: "native" | "libreoffice", lastWords: RegExp) => ({
    run: () => converter.convert(docx, { format: "pdf", engine }),
    check: async ({ bytes }) => assert.match(await readPageText(bytes, await countPages(bytes)), lastWords),
  });
  const both = (docx: Uint8Array, lastWords: RegExp) => ({
    ours: toPdf(docx, "native", lastWords),
    theirs: toPdf(docx, "libreoffice", lastWords),
  });
  try {
    const floor = toPdf(buildDocx(paragraph(run("Word"))), "native", /Word/);
    const invoice = await race(
      { ...both(await filledInvoice(invoiceData.short), /Kind regards/), floor },
      { rounds: 61 },
    );
    const table = await race(both(await filledTable(3000), /End of statement/), { rounds: 3 });
    const ours = toPdf(await filledTable(30_000), "native", /End of statement/);
    const longest = await race({ ours }, { rounds: 3, warmUps: 0 });
    const peak = typesetterPeakMb();
    return [
      fasterThan("The demo's invoice to PDF", invoice.ours, ["warm LibreOffice", invoice.theirs], 5),
      within("The demo's invoice to PDF", invoice.ours, ["the floor, a page of one word", invoice.floor]),
      fasterThan("3,000 table rows to PDF", table.ours, ["warm LibreOffice", table.theirs], 15),
      within("30,000 table rows to PDF", longest.ours, ["3,000 rows", table.ours], 12),
      {
        job: "30,000 table rows to PDF",
        ours: `${peak} MB`,
        beside: "",
        figure: "the worker's peak",
        target: { text: "under 1 GB", met: peak < 1000 },
      },
    ];
  } finally {
    await converter.close();
  }
}
