import { basename, resolve } from "node:path";
import { Presets, SingleBar } from "cli-progress";
import type { Warning } from "../../../shared/contracts/documents.ts";
import { ImprimaturError } from "../../../shared/contracts/errors.ts";
import { safeFileName, withoutPathSigns } from "../../../shared/contracts/file-names.ts";
import {
  describeRows,
  type List,
  type ListRecord,
  skipReasons,
  withInvoiceTerms,
} from "../../../shared/contracts/lists.ts";
import { inEnglish } from "../../../shared/contracts/said.ts";
import { absentFields, describeFaults, isFault } from "../../../shared/contracts/warnings.ts";
import { unwatched } from "../../../shared/kernel/promises.ts";
import { readList } from "../../../shared/lists/index.ts";
import { type CompiledText, compileText, listFields, parseData } from "../../../shared/template/index.ts";
import type { DocumentMaker } from "./document-maker.ts";
import { invoiceTermsFor } from "./invoice-totals.ts";
import { type ListOutput, openBundle, singleFiles } from "./list-outputs.ts";
import { outputOfList, type RenderOptions } from "./render-options.ts";
import { readInputFile } from "./template-files.ts";

interface Run {
  maker: DocumentMaker;
  list: List;
  options: RenderOptions;
  /** The name of each row's file, if each has one. */
  naming: CompiledText | undefined;
  /** Who has each path: an input, or an earlier row. */
  owners: Map<string, string>;
}

type Outcome = { record: ListRecord } & (
  | { held: string }
  | { fileName: string; bytes: Uint8Array; warnings: Warning[] }
);

const skipped = { title: "above the header", header: "a repeated header", total: "a total" };

/** Windows and macOS have one file for names that differ only in case. */
const keyOf = (path: string): string => resolve(path).normalize().toLowerCase();

/** A value is a part of one name, and never leads to another folder. */
const asPartOfName = (value: string): string =>
  withoutPathSigns(value)
    .trim()
    .replace(/^\.|\.$/g, "_");

/** Every row has every column, so a field that one lacks will be lacking in the next. */
function checkColumns({ columns }: List, warnings: readonly Warning[]): void {
  const absent = absentFields(warnings).filter(
    (path) => !path.includes("[") && !columns.some(({ field }) => field === path),
  );
  if (absent.length === 0 || columns.length === 0) return;
  const unread = columns.filter(({ isRead }) => !isRead).map(({ header }) => JSON.stringify(header));
  const spare = unread.length > 0 ? ` No tag reads ${unread.slice(0, 20).join(", ")}.` : "";
  throw new ImprimaturError(
    "INVALID_INPUT",
    `The list has no column for ${absent.join(", ")}.${spare}`,
    `Rename a column, pass --column "Header=${absent[0]}", or pass --lenient to leave the place empty.`,
  );
}

async function nameOf(
  { naming, maker, list }: Run,
  record: ListRecord,
): Promise<{ text: string; warnings: Warning[] }> {
  if (naming) return naming.fill(parseData(record.data), maker.fillOptions);
  const number = String(record.row).padStart(String(list.records.at(-1)?.row).length, "0");
  return { text: safeFileName(`${number} ${record.label}`, number, "pdf"), warnings: [] };
}

async function makeRow(run: Run, record: ListRecord): Promise<Outcome> {
  const { maker, list, options } = run;
  const faultsIn = (warnings: Warning[]): string => (options.lenient ? "" : inEnglish(describeFaults(warnings)));
  if (record.problem && !options.lenient) return { record, held: inEnglish(record.problem) };
  const refused = (error: unknown): { held: string } => {
    if (error instanceof ImprimaturError) return { held: `${error.message} ${error.nextStep}` };
    throw error;
  };
  const both = await Promise.all([maker.fill(record.data), nameOf(run, record)]).catch(refused);
  if ("held" in both) return { record, ...both };
  const [filled, name] = both;
  const early = [...filled.warnings, ...name.warnings];
  if (!options.lenient) checkColumns(list, early);
  if (faultsIn(early)) return { record, held: faultsIn(early) };
  const made = await maker.finish(filled.docx, options.pdfA).catch(refused);
  if ("held" in made) return { record, ...made };
  if (faultsIn(made.warnings)) return { record, held: faultsIn(made.warnings) };
  return { record, fileName: name.text, bytes: made.bytes, warnings: [...early, ...made.warnings] };
}

/** Why the row cannot have a file of this name. */
function takeName({ owners }: Run, fileName: string, row: number): string | undefined {
  if (basename(fileName).startsWith(".")) return `Its file would be ${fileName}, which has no name.`;
  if (Buffer.byteLength(basename(fileName)) > 240) return "The name of its file would be too long.";
  const owner = owners.get(keyOf(fileName));
  if (owner) return `Its file would be ${fileName}, which is ${owner}.`;
  owners.set(keyOf(fileName), `that of row ${row}`);
  return undefined;
}

/** In the order of the rows, with only a few documents in memory. */
async function* makeRows(run: Run): AsyncIterable<Outcome> {
  const ahead: Promise<Outcome>[] = [];
  try {
    for (const record of run.list.records) {
      const making = makeRow(run, record);
      // Its failure is thrown when its turn comes.
      unwatched(making);
      if (ahead.push(making) > run.maker.concurrency) yield* ahead.splice(0, 1);
    }
    yield* ahead;
  } finally {
    await Promise.allSettled(ahead);
  }
}

/** Gives the rows that have no document. */
async function writeRows(run: Run, output: ListOutput): Promise<number[]> {
  const bar = new SingleBar(
    { format: "{bar} {value} of {total}, {eta_formatted} left", clearOnComplete: true, linewrap: true, etaBuffer: 50 },
    Presets.rect,
  );
  const say = (line: string): void => console.error(process.stderr.isTTY ? `\r\x1b[K${line}` : line);
  const held: number[] = [];
  const noted = new Set<string>();
  bar.start(run.list.records.length, 0);
  try {
    for await (const outcome of makeRows(run)) {
      const { row, label, problem } = outcome.record;
      const named = `row ${row}${label && ` (${label})`}`;
      const hold = "held" in outcome ? outcome.held : takeName(run, outcome.fileName, row);
      if (hold || "held" in outcome) {
        held.push(row);
        say(`held ${named}: ${hold}`);
      } else {
        if (problem) say(`warning in ${named}: ${inEnglish(problem)}`);
        for (const warning of outcome.warnings) {
          if (isFault(warning) || !noted.has(warning.message))
            say(`warning ${warning.code} in ${named}: ${warning.message}`);
          noted.add(warning.message);
        }
        await output.add({ row: `row ${row}`, label, fileName: outcome.fileName, bytes: outcome.bytes });
      }
      bar.increment();
    }
  } finally {
    bar.stop();
  }
  return held;
}

/** A row with a fault is left out and named, while the others go on. */
export async function renderList(
  maker: DocumentMaker,
  { path, inputs }: { path: string; inputs: string[] },
  options: RenderOptions,
): Promise<void> {
  const kind = outputOfList(options);
  const naming =
    kind === "single" ? compileText(options.output, { target: asPartOfName, name: "the output's name" }) : undefined;
  const tagged = listFields(naming ? [maker.program, naming.program] : [maker.program]).fields;
  const fields = withInvoiceTerms(tagged, await invoiceTermsFor(maker.program));
  // A workbook does not say how its cells look, so they look as the letter's own numbers do.
  const listLocale = options.listLocale ?? (/\.xls[xm]$/i.test(path) ? options.locale : undefined);
  const list = await readList(await readInputFile(path), fields, { ...options, listLocale, columns: options.column });
  for (const reason of skipReasons) {
    const rows = list.skippedRows.filter((one) => one.reason === reason).map(({ row }) => row);
    if (rows.length > 0) console.error(`skipped row ${describeRows(rows)}: ${skipped[reason]}`);
  }
  for (const { header, isRead, emptyCells } of list.columns) {
    if (isRead && emptyCells === list.records.length)
      console.error(`warning: the column ${JSON.stringify(header)} is empty`);
  }

  const owners = new Map(inputs.map((input) => [keyOf(input), "an input"]));
  const output = kind === "single" ? singleFiles : await openBundle(kind, options);
  const interrupt = (signal: NodeJS.Signals): void => {
    output.clear();
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    const held = await writeRows({ maker, list, options, naming, owners }, output);
    const rows = `${held.length === 1 ? "row" : "rows"} ${describeRows(held)}`;
    await output.end(held.length > 0 ? `Incomplete: this file lacks ${rows}.` : undefined);
    const written = list.records.length - held.length;
    const summary = `${written} of ${list.records.length} documents written to ${options.output}.`;
    if (held.length === 0) return console.error(summary);
    const nextStep = "Correct the list, or pass --lenient to write them as they are.";
    throw new ImprimaturError("RENDER_FAILED", `${summary} Held: ${rows}.`, nextStep);
  } finally {
    output.clear();
  }
}
