import { createHash } from "node:crypto";
import * as z from "zod";
import { describeRow } from "../../../contracts/batches.ts";
import type { BundleEntry, BundleKind } from "../../../contracts/bundles.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { safeFileName } from "../../../contracts/file-names.ts";
import { pdfType, zipType } from "../../../contracts/files.ts";
import { batchLimits } from "../../../contracts/limits.ts";
import { instead, say, sentences } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import {
  type ContentFolder,
  findProcesses,
  type Process,
  processes,
  putProcessContent,
  readProcessFile,
} from "../../processes/index.ts";
import type { StepCall, StepOutcome } from "../engine/workflow.ts";
import { asBatch, type Batch, countFinishes, readLanes } from "./batch.ts";
import { type BatchFile, fileFolder, joinSegments, type Manifest, segmentSchema } from "./files.ts";
import { describeLacking, filePlanSchema, type Plan, planFile } from "./plan-file.ts";

/** How far a file has got. Every step stores a new one, so a step that is repeated starts from the same. */
const packingSchema = z.object({
  plan: z.string(),
  /** How many of the plan's documents have been dealt with. */
  next: z.int(),
  /** Those that had changed by the time that their turn came. */
  skipped: z.array(z.int()),
  segments: z.array(segmentSchema.extend({ index: z.string() })),
  state: z.string().optional(),
  /** The hash of the one before, which nothing needs once this one is in force. */
  earlier: z.string().optional(),
});
type Packing = z.infer<typeof packingSchema>;

interface Work {
  call: StepCall;
  process: Batch;
  kind: BundleKind;
  folder: ContentFolder;
}

async function readJson<Value>(folder: ContentFolder, hash: string, schema: z.ZodType<Value>): Promise<Value> {
  return schema.parse(JSON.parse(Buffer.from(await folder.read(hash)).toString()));
}

async function goOn({ process, folder }: Work, packing: Packing, more = {}): Promise<StepOutcome> {
  return {
    againInMs: 0,
    changes: { batch: { ...process.batch, ...more, packing: await folder.put(JSON.stringify(packing)) } },
  };
}

async function begin(work: Work): Promise<StepOutcome> {
  const { call, process, folder } = work;
  // Counted before the rows are read, so that a row that ends in between is taken for new and not missed.
  const packedFinishes = countFinishes(await readLanes(call.store, process));
  const plan = await folder.put(JSON.stringify(await planFile(call, process)));
  return goOn(work, { plan, next: 0, skipped: [], segments: [] }, { packedFinishes });
}

function isAsPlanned(document: Process, edition: number, kind: BundleKind): boolean {
  const { state, successorId, file } = document;
  const fits = kind === "zip" ? file !== null : file?.mimeType === pdfType;
  return state === "done" && document.edition === edition && successorId === null && fits;
}

async function entryOf({ call }: Work, document: Process, row: string): Promise<BundleEntry> {
  const fileName = document.file?.fileName ?? "";
  const { bytes } = await readProcessFile(call, document);
  return { row, label: document.batchRow?.label || fileName, fileName, bytes };
}

async function addSegment(work: Work, packing: Packing, { documents }: Plan): Promise<StepOutcome> {
  const { call, process, kind, folder } = work;
  const planned = documents.slice(packing.next, packing.next + batchLimits.segmentDocuments);
  const found = await findProcesses(
    call.store,
    process.tenantId,
    planned.map(({ id }) => id),
  );
  const [taken, skipped]: [Promise<BundleEntry>[], number[]] = [[], []];
  let size = 0;
  for (const { id, edition, ...place } of planned) {
    if (size >= batchLimits.segmentBytes) break;
    const document = found.find((one) => one.id === id);
    if (!document || !isAsPlanned(document, edition, kind)) {
      skipped.push(id);
      continue;
    }
    size += document.file?.size ?? 0;
    taken.push(entryOf(work, document, describeRow(place)));
  }
  const entries = await Promise.all(taken);
  const moved = {
    ...packing,
    next: packing.next + entries.length + skipped.length,
    skipped: [...packing.skipped, ...skipped],
    earlier: process.batch.packing ?? undefined,
  };
  if (entries.length === 0) return goOn(work, moved);

  const { duplex } = process.batch;
  const { body, index, state } = await call.documents.appendToBundle({ kind, state: packing.state, entries, duplex });
  if (joinSegments(folder, packing.segments).length + body.length > batchLimits.fileBytes) {
    const problem = say("largeBatchFile", { size: formatBytes(batchLimits.fileBytes) });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("smallerBatches"));
  }
  const segment = { hash: await folder.put(body), size: body.length, index: await folder.put(index) };
  return goOn(work, { ...moved, state, segments: [...packing.segments, segment] });
}

async function end({ call, process, kind, folder }: Work, packing: Packing, plan: Plan): Promise<StepOutcome> {
  const { state } = packing;
  const batch = { ...process.batch, packing: null };
  if (state === undefined)
    return { changes: { batch }, notes: [{ level: "warning", message: say("logNothingToPack") }] };
  const skipped = new Set(packing.skipped);
  const documents = plan.documents.filter(({ id }) => !skipped.has(id));
  const lacking = [...plan.lacking, ...plan.documents.filter(({ id }) => skipped.has(id))];
  const lacks = describeLacking(lacking);
  const title = [process.template, process.id, ...(process.edition > 1 ? [process.edition] : [])].join("-");
  const indexes = await Promise.all(packing.segments.map(({ index }) => folder.read(index)));
  const { body, pages } = await call.documents.endBundle({ kind, state, indexes, title, lacks: lacks ?? undefined });
  const last = { hash: await folder.put(body), size: body.length };
  const manifest: Manifest = {
    segments: [...packing.segments, last].map(({ hash, size }) => ({ hash, size })),
    documents: documents.map(({ id, edition }) => [id, edition]),
  };
  const content = joinSegments(folder, manifest.segments);
  const hash = createHash("sha256");
  for await (const chunk of content.read()) hash.update(chunk);
  const file: BatchFile = {
    number: process.edition,
    madeAt: call.clock.now(),
    fileName: safeFileName(title, "batch", kind),
    mimeType: kind === "pdf" ? pdfType : zipType,
    size: content.length,
    sha256: hash.digest("hex"),
    pages,
    rows: new Set(documents.map(describeRow)).size,
    lacks,
    lackingRows: new Set(lacking.map(describeRow)).size,
    manifest: await putProcessContent(call, process, JSON.stringify(manifest)),
    replaced: false,
    erased: false,
    withdrawn: false,
    mayHaveArrived: false,
  };
  const incomplete = lacks && instead(lacks, say("logLacksRows", { count: file.lackingRows }));
  const message = sentences(say("logPacked", { fileName: file.fileName, count: documents.length }), incomplete);
  return {
    changes: { batch: { ...batch, files: [...batch.files, file] } },
    notes: [{ level: lacks ? "warning" : "info", message }],
  };
}

async function packSome(work: Work): Promise<StepOutcome> {
  const { process, folder } = work;
  if (process.batch.packing === null) return begin(work);
  const packing = await readJson(folder, process.batch.packing, packingSchema);
  if (packing.earlier) await folder.remove(packing.earlier);
  const plan = await readJson(folder, packing.plan, filePlanSchema);
  return packing.next < plan.documents.length ? addSegment(work, packing, plan) : end(work, packing, plan);
}

/** Adds one segment to the batch's file, so that neither memory nor a step's time grows with the batch. */
export async function packBatch(call: StepCall): Promise<StepOutcome> {
  const process = asBatch(call.process);
  const folder = fileFolder(call, process, process.edition);
  try {
    return await packSome({ call, process, folder, kind: process.batch.output === "zip" ? "zip" : "pdf" });
  } finally {
    // An erasure or a cancellation has cleared the folder meanwhile, perhaps before this step wrote to it.
    const { edition, state, batch } = asBatch(await call.store.get(processes, process));
    const isKept = batch.files.some(({ number, erased }) => number === process.edition && !erased);
    if (!isKept && (edition !== process.edition || state !== "running")) await folder.clear();
  }
}
