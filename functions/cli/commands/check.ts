import { basename } from "node:path";
import { Command } from "commander";
import type { Syntax } from "../../../shared/contracts/documents.ts";
import type { InvoiceTotals } from "../../../shared/contracts/einvoice.ts";
import { ImprimaturError } from "../../../shared/contracts/errors.ts";
import { type Finding, findingInEnglish } from "../../../shared/contracts/findings.ts";
import type { DataCase, FieldSchema, TemplateAnalysis } from "../../../shared/contracts/template-analysis.ts";
import { readDataFile } from "./data-file.ts";
import { readInputFile, syntaxOption } from "./template-files.ts";

export function checkCommand(): Command {
  return new Command("check")
    .description("List the fields that a template reads, and what is wrong with it. Exits with 1 on an error.")
    .argument("<template>", "a .docx file with tags")
    .argument("[data]", "a JSON file to try it with")
    .addOption(syntaxOption())
    .option("--json", "print {syntax, fields, findings, resources} as JSON")
    .action(check);
}

async function check(
  path: string,
  dataPath: string | undefined,
  options: { syntax?: Syntax; json?: boolean },
): Promise<void> {
  const { analyseTemplate } = await import("../../../shared/template/index.ts");
  const cases: DataCase[] = dataPath ? [{ name: basename(dataPath), data: (await readDataFile(dataPath)).json }] : [];
  const bytes = await readInputFile(path);
  const { invoice, findings = [] } = cases[0] ? await tryInvoice(bytes, options.syntax, cases[0].data) : {};
  const analysis = await analyseTemplate(bytes, { syntax: options.syntax, cases, invoice });
  analysis.findings.unshift(...findings);
  console.log(
    options.json
      ? JSON.stringify({ ...analysis, findings: analysis.findings.map(findingInEnglish) }, null, 2)
      : describe(analysis),
  );
  if (analysis.findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
}

async function tryInvoice(
  bytes: Uint8Array,
  syntax: Syntax | undefined,
  data: string,
): Promise<{ invoice?: InvoiceTotals | undefined; findings?: Finding[] }> {
  const { compileTemplate } = await import("../../../shared/template/index.ts");
  const { invoiceTotalsFor } = await import("./invoice-totals.ts");
  // What keeps the template from compiling, the analysis reports.
  const template = await compileTemplate(bytes, { syntax }).catch(() => undefined);
  try {
    return { invoice: template && (await invoiceTotalsFor(template.program, data)) };
  } catch (error) {
    if (!(error instanceof ImprimaturError)) throw error;
    return { findings: [{ severity: "error", code: error.code, message: error.message, place: "$invoice" }] };
  }
}

function describe({ syntax, fields, findings }: TemplateAnalysis): string {
  const paths = pathsOf(fields, "");
  const lines = findings.map(
    ({ severity, code, message, place }) =>
      `${severity} ${code}: ${message}${message.includes(place) ? "" : ` (${place})`}`,
  );
  const summary = `The template is in ${syntax} notation and reads ${paths.length > 0 ? "these fields:" : "no fields."}`;
  return [...(syntax ? [summary, ...paths, ""] : []), ...(lines.length > 0 ? lines : ["No findings."])].join("\n");
}

function pathsOf({ type, description, properties, items }: FieldSchema, path: string): string[] {
  if (items) return pathsOf(items, `${path}[]`);
  if (properties)
    return Object.entries(properties).flatMap(([name, field]) => pathsOf(field, path ? `${path}.${name}` : name));
  const note = description ?? (typeof type === "string" && type);
  return [`  ${path}${note ? `: ${note}` : ""}`];
}
