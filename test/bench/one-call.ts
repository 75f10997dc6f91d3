import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { invoiceData } from "../../functions/cli/demo/invoice-data.ts";
import { readPageText } from "../../shared/pdf/index.ts";
import { createTestEngines } from "../support/converter.ts";
import { apiOf } from "../support/production.ts";
import { type Demo, setInvoiceEngine } from "./demo-server.ts";
import { filledInvoice } from "./invoices.ts";
import { type Result, race, within } from "./measure.ts";
import { businessSystem } from "./production.ts";

export async function oneCall(demo: Demo): Promise<Result[]> {
  const { fetchPdf, awaitDocument } = await businessSystem(demo);
  const converter = createTestEngines();
  const bareServer = fork("test/bench/programs/render-server.ts");
  const [port] = await once(bareServer, "message");
  const bareApi = apiOf(`http://127.0.0.1:${port}`, "none");
  let number = 0;
  const check = async (pdf) => assert.match(await readPageText(pdf, 1), new RegExp(`B-${number}\\b`));
  // The service archives after it has answered, which must not slow the contender whose turn is next.
  const checkCall = ({ bytes, id }) => check(bytes).then(() => awaitDocument(id));

  async function measure(job: string, engine: "native" | "libreoffice", invoice: object, rounds: number) {
    await setInvoiceEngine(demo, engine);
    const prepare = () => ({ ...invoice, invoiceNumber: `B-${++number}` });
    const beside = (run: (data: object) => Promise<Uint8Array>) =>
      race(
        { call: { prepare, run: fetchPdf, check: checkCall }, bare: { prepare, run, check } },
        { rounds, warmUps: rounds },
      );
    const served = async (data: object) => (await bareApi("POST", `/${engine}`, data)).bytes;
    const direct = async (data: object) =>
      (await converter.convert(await filledInvoice(data), { format: "pdf", engine })).bytes;

    // LibreOffice writes the time into each file.
    const sample = prepare();
    if (engine === "native") assert.deepEqual(await served(sample), (await fetchPdf(sample)).bytes);
    const [overHttp, inProgram] = [await beside(served), await beside(direct)];
    return [
      within(job, overHttp.call, ["the bare rendering over HTTP", overHttp.bare], 1.5),
      within(job, inProgram.call, ["the same within the caller's program", inProgram.bare]),
    ];
  }
  const { short, long } = invoiceData;
  try {
    return [
      ...(await measure("One page in one call, from the typesetter", "native", short, 201)),
      ...(await measure("Three pages in one call, from the typesetter", "native", long, 101)),
      ...(await measure("One page in one call, from LibreOffice", "libreoffice", short, 21)),
    ];
  } finally {
    bareServer.disconnect();
    await converter.close();
  }
}
