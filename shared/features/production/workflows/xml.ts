import type { EinvoiceResult } from "../../../contracts/einvoice.ts";
import { describeViolation } from "../../../contracts/einvoice.ts";
import { joined, say, worded } from "../../../contracts/said.ts";
import { putFile, readProcessPart } from "../../processes/index.ts";
import { einvoiceFileName, makeEinvoice } from "../../rendering/index.ts";
import type { ProductionStep, StepCall } from "../engine/workflow.ts";
import { archiveStep } from "./archive-step.ts";
import { fileDeliveries, warningNotes } from "./delivering.ts";

function createEinvoice(
  { documents, process }: StepCall,
  data: string,
  skipValidation: boolean,
): Promise<EinvoiceResult> {
  if (!process.einvoice) throw new Error(`Process ${process.id} is no e-invoice.`);
  return makeEinvoice(documents, process.einvoice, data, skipValidation);
}

const generate: ProductionStep = {
  name: "generate",
  category: "xml",
  reaches: "generated",
  runsAhead: true,
  async run(call) {
    const { process } = call;
    const data = await readProcessPart(call, process, "data");
    const result = await createEinvoice(call, data, true);
    if (!result.ok) return { problem: { message: joined(result.violations.map(describeViolation), "\n") } };
    const fileName = einvoiceFileName(data, `${process.template}-${process.id}`);
    const file = await putFile(call, process, {
      fileName,
      mimeType: "application/xml",
      pages: null,
      bytes: result.xml,
    });
    return { changes: { file }, notes: [{ message: say("logGenerated", { file: fileName }) }] };
  },
};

const validate: ProductionStep = {
  name: "validate",
  category: "xml",
  reaches: "validated",
  opensGates: true,
  sharesCommit: true,
  async run(call) {
    const { process } = call;
    const result = await createEinvoice(call, await readProcessPart(call, process, "data"), false);
    if (result.ok) return { notes: [{ message: say("logMeetsRules", { profile: process.einvoice?.profile ?? "" }) }] };
    const broken = result.violations.map(describeViolation);
    if (!process.skipValidation) return { problem: { message: joined(broken, "\n") } };
    return { notes: warningNotes(broken.map((rule) => worded(say("letThrough", { rule })))) };
  },
};

export const xmlSteps = [generate, validate, ...fileDeliveries, archiveStep("xml", "xml")];
