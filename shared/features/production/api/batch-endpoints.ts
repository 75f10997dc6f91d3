import * as z from "zod";
import { batchOutputs, rowStatuses } from "../../../contracts/batches.ts";
import { batchLimits } from "../../../contracts/limits.ts";
import { skipReasons } from "../../../contracts/lists.ts";
import { pageOutput } from "../../../kernel/paging.ts";
import { failureOutput, filePartInput, fileResponse, processIdInput, summaryOutput } from "../../processes/index.ts";
import { addFile } from "../batches/add-file.ts";
import { asBatch, type Batch } from "../batches/batch.ts";
import { listOptionsShape } from "../batches/batch-input.ts";
import { cancelBatch, putBatchPart, startBatch } from "../batches/change-batch.ts";
import { openBatchFile } from "../batches/files.ts";
import { type Accepted, type BatchSource, batchInput, recordsInput, submitBatch } from "../batches/submit-batch.ts";
import { listRows, rowsQuery, viewBatch } from "../batches/views.ts";
import { type ApiCall, defineEndpoint, nothing, type Uploaded } from "./endpoint.ts";
import { loadOwn } from "./load-own.ts";

const batchesPath = "/api/batches";
const count = z.int();

const batchOutput = summaryOutput.extend({
  failure: failureOutput.nullable(),
  output: z.enum(batchOutputs),
  duplex: z.boolean(),
  parts: count,
  earlierRun: z
    .object({ batchId: count, startedAt: z.string() })
    .nullable()
    .describe("The last batch before it that had the same list and template. Until it starts, its parts so far count."),
  progress: z.record(z.enum(["records", "waiting", ...rowStatuses]), count).describe("How many rows have each status."),
  files: z.array(
    z.object({
      number: count,
      fileName: z.string(),
      mimeType: z.string(),
      size: count,
      sha256: z.string(),
      pages: count.nullable(),
      rows: count,
      lacks: z.string().nullable().describe("Names the rows that neither this file nor an earlier one has."),
      lackingRows: count,
      erased: z.boolean(),
      discarded: z.boolean().describe("The batch was discarded while this file waited for a destination."),
      outdatedDocuments: count.describe("How many of its documents have been corrected or made again since."),
      replaced: z.boolean().describe("A later file takes its place."),
      canBeReplaced: z.boolean(),
      url: z.string(),
    }),
  ),
  hasNewDocuments: z.boolean().describe("Rows have been finished since the last file was made."),
  makesFiles: z.boolean().describe("False for single deliveries, and once it is erased, discarded or at its limit."),
});

const acceptedOutput = batchOutput.extend({
  list: z
    .object({
      columns: z.array(
        z.object({ header: z.string(), field: z.string().nullable(), isRead: z.boolean(), emptyCells: count }),
      ),
      missingFields: z.array(z.string()),
      skippedRows: z.array(z.object({ row: count, reason: z.enum(skipReasons) })),
    })
    .nullable()
    .describe("How a CSV or XLSX file was understood."),
});

const rowOutput = z.object({
  part: count.nullable(),
  row: count.describe("As a spreadsheet numbers it. JSON records count from 1 in each part."),
  label: z.string(),
  status: z.enum(rowStatuses),
  requestId: count,
  processId: count.nullable().describe("The process that is not done, or else the row's document."),
  failure: failureOutput.nullable(),
});

async function view(call: ApiCall, batch: Batch): Promise<z.infer<typeof batchOutput>> {
  const { files, ...rest } = await viewBatch(call, batch);
  const folder = `${call.origin}${batchesPath}/${batch.id}/files`;
  return { ...rest, files: files.map((file) => ({ ...file, url: `${folder}/${file.number}` })) };
}

async function accepted(call: ApiCall, accepting: Promise<Accepted>): Promise<z.infer<typeof acceptedOutput>> {
  const { batch, list } = await accepting;
  return { ...(await view(call, batch)), list };
}

const load = async (call: ApiCall, id: number): Promise<Batch> => asBatch(await loadOwn(call, id, "batch", ["batch"]));

const listOptions = z.strictObject(listOptionsShape);

function sourceOf({ bytes, charset, query }: Uploaded<z.output<typeof listOptions>>): BatchSource {
  const { columns, sheet, encoding = charset, listLocale } = query;
  return { bytes, options: { columns, sheet, encoding, listLocale } };
}

const byId = z.object({ id: processIdInput });
const partNumber = z.int().min(1).max(batchLimits.parts);

export const batchEndpoints = [
  defineEndpoint({
    name: "createBatch",
    method: "post",
    path: batchesPath,
    status: 201,
    idempotent: true,
    summary:
      "Accepts records as JSON, or a CSV or XLSX file with the other fields in the query. Each becomes a request.",
    parameters: nothing,
    body: batchInput.extend({ records: recordsInput.optional() }),
    upload: batchInput.extend(listOptionsShape),
    output: acceptedOutput,
    run: ({ body: { records, ...input } }, call) =>
      accepted(call, submitBatch(call, call.submitter, input, records && { records })),
    receive: ({ file }, call) => accepted(call, submitBatch(call, call.submitter, file.query, sourceOf(file))),
  }),
  defineEndpoint({
    name: "putBatchPart",
    method: "put",
    path: `${batchesPath}/{id}/parts/{part}`,
    status: 200,
    summary: "Stores one part of a batch that was made with start: false. Each file has its own header row.",
    parameters: byId.extend({ part: partNumber }),
    body: z.strictObject({ records: recordsInput }),
    upload: listOptions,
    output: acceptedOutput,
    run: async ({ parameters: { id, part }, body }, call) =>
      accepted(call, putBatchPart(call, await load(call, id), part, body)),
    receive: async ({ parameters: { id, part }, file }, call) =>
      accepted(call, putBatchPart(call, await load(call, id), part, sourceOf(file))),
  }),
  defineEndpoint({
    name: "startBatch",
    method: "post",
    path: `${batchesPath}/{id}/start`,
    status: 200,
    summary: "Starts a batch, if it has exactly the parts from 1 to this number.",
    parameters: byId,
    body: z.strictObject({ parts: partNumber }),
    output: batchOutput,
    run: async ({ parameters: { id }, body }, call) =>
      view(call, await startBatch(call, call.submitter, await load(call, id), body.parts)),
  }),
  defineEndpoint({
    name: "getBatch",
    method: "get",
    path: `${batchesPath}/{id}`,
    status: 200,
    summary: "Gives a batch's state, its progress and its files.",
    parameters: byId,
    body: nothing,
    output: batchOutput,
    run: async ({ parameters: { id } }, call) => view(call, await load(call, id)),
  }),
  defineEndpoint({
    name: "listBatchRows",
    method: "get",
    path: `${batchesPath}/{id}/rows`,
    status: 200,
    summary: "Lists the rows that have been started, in the order of the list, each with its request and its failure.",
    parameters: byId.extend(rowsQuery.shape),
    body: nothing,
    output: pageOutput(rowOutput),
    run: async ({ parameters: { id, ...query } }, call) => listRows(call, await load(call, id), query),
  }),
  defineEndpoint({
    name: "downloadBatchFile",
    method: "get",
    path: `${batchesPath}/{id}/files/{number}`,
    status: 200,
    summary: "Downloads a print file or a ZIP. It takes offset and length, or a Range header.",
    parameters: byId.extend({ number: z.int().min(1), ...filePartInput.shape }),
    body: nothing,
    run: async ({ parameters: { id, number, ...part } }, call) =>
      fileResponse(await openBatchFile(call, await load(call, id), number), part, call.header("Range")),
  }),
  defineEndpoint({
    name: "addBatchFile",
    method: "post",
    path: `${batchesPath}/{id}/files`,
    status: 201,
    idempotent: true,
    summary: "Makes and delivers a further file, of the documents that no earlier one has.",
    parameters: byId,
    body: z
      .strictObject({
        all: z.boolean().default(false).describe("Also of those that an earlier file has."),
        replaces: z.int().optional().describe("Also of those of this file, which must have canBeReplaced."),
      })
      .refine(({ all, replaces }) => !all || replaces === undefined, "all and replaces exclude each other"),
    output: batchOutput,
    run: async ({ parameters: { id }, body }, call) =>
      view(call, await addFile(call, call.submitter, await load(call, id), body)),
  }),
  defineEndpoint({
    name: "cancelBatch",
    method: "post",
    path: `${batchesPath}/{id}/cancel`,
    status: 200,
    summary: "Starts no further row and makes no file. The rows that are under way go on.",
    parameters: byId,
    body: nothing,
    output: batchOutput,
    run: async ({ parameters: { id } }, call) =>
      view(call, await cancelBatch(call, call.submitter, await load(call, id))),
  }),
];
