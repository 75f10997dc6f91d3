import assert from "node:assert/strict";
import { invoiceData } from "../../functions/cli/demo/invoice-data.ts";
import { readPageText } from "../../shared/pdf/index.ts";
import { createTestEngines } from "../support/converter.ts";
import { type Demo, setInvoiceEngine } from "./demo-server.ts";
import { filledInvoice } from "./invoices.ts";
import { type Result, race, within } from "./measure.ts";
import { businessSystem } from "./production.ts";

export async function oneCall(demo: Demo): Promise<Result[]> {
  const { fetchPdf } = await businessSystem(demo);
  const converter = createTestEngines();
  let number = 0;
  const check = async (pdf) => assert.match(await readPageText(pdf, 1), new RegExp(`B-${number}\\b`));

  async function measure(job: string, engine: "native" | "libreoffice", invoice: object, rounds: number) {
    await setInvoiceEngine(demo, engine);
    const prepare = () => ({ ...invoice, invoiceNumber: `B-${++number}` });
    const bare = async (data: object) =>
      (await converter.convert(await filledInvoice(data), { format: "pdf", engine })).bytes;
    const medians = await race(
      { call: { prepare, run: fetchPdf, check }, bare: { prepare, run: bare, check } },
      { rounds, warmUps: rounds },
    );
    return within(job, medians.call, ["filling and converting alone", medians.bare], 1.5);
  }
  const { short, long } = invoiceData;
  try {
    return [
      await measure("One page in one call, from the typesetter", "native", short, 61),
      await measure("Three pages in one call, from the typesetter", "native", long, 41),
      await measure("One page in one call, from LibreOffice", "libreoffice", short, 21),
    ];
  } finally {
    await converter.close();
  }
}
