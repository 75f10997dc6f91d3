import * as z from "zod";
import { batchOutputs } from "../../../../contracts/batches.ts";
import { perChannel } from "../../../../contracts/channels.ts";
import { outputFormats } from "../../../../contracts/documents.ts";
import { batchLimits } from "../../../../contracts/limits.ts";
import { say } from "../../../../contracts/said.ts";
import type { Feature } from "../../../../kernel/access.ts";
import { takeInline } from "../../../../kernel/paging.ts";
import { parseInput } from "../../../../kernel/parse-input.ts";
import { defineProposalKind } from "../../../../kernel/proposal-kind.ts";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import { artifactIdInput, loadReady, readContent, transferringFiles } from "../../../artifacts/index.ts";
import { identifierInput } from "../../../configuration/index.ts";
import { readingProcesses } from "../../../processes/index.ts";
import { filedOutput, fileProposal, summaryInput } from "../../../proposals/index.ts";
import { awaitSamples, createBatchDraft, draftInput, viewBatchDraft } from "./create-draft.ts";
import { type BatchDraft, loadDraft } from "./records.ts";
import { checkDraftCurrent, checkNotRunSince, saveBatchOf, stageDraft, wakeBatchOf } from "./start-draft.ts";

const proposingBatches: Feature = {
  ...readingProcesses,
  feature: "batches",
  scopes: [...readingProcesses.scopes, ...transferringFiles.scopes, "mcp:write"],
};

/** It names no record, since a proposal is kept long after the list has gone. */
const payloadSchema = z.object({
  draftId: z.string(),
  records: z.int(),
  settings: z.object({
    template: z.string(),
    output: z.enum(batchOutputs),
    duplex: z.boolean(),
    format: z.enum(outputFormats),
    externalIdField: z.string().optional(),
    ...perChannel(() => z.string().nullable().default(null)),
  }),
});

export const batchProposal = defineProposalKind<{ draft: BatchDraft; summary: string }, z.infer<typeof payloadSchema>>({
  name: "batch",
  requires: proposingBatches,
  readRequires: readingProcesses,
  payload: payloadSchema,
  async prepare(_, { draft: { id, records, order, options } }) {
    const settings = { ...order, ...options, externalIdField: options.externalIdField ?? undefined };
    const payload = payloadSchema.parse({ draftId: id, records, settings });
    const fields = { ...payload.settings, records };
    const differences = Object.entries(fields).flatMap(([field, after]) =>
      after ? { field, before: null, after } : [],
    );
    return { subject: order.template, payload, binds: [], fields, differences };
  },
  async fingerprint(call, { draftId }) {
    const draft = await loadDraft(call, draftId);
    await checkDraftCurrent(call, draft);
    await checkNotRunSince(call.store, draft);
    return draftId;
  },
  // Like any request, a batch uses the configuration and does not change it.
  stakes: () => ({ kinds: [], roles: [] }),
  stage: (call, { draftId }) => stageDraft(call, draftId),
  apply: async (transaction, call, { draftId, records }, { proposalId }) => ({
    entityId: await saveBatchOf(
      transaction,
      call,
      draftId,
      say("logApproved", { email: call.actor.email, proposalId }),
    ),
    count: records,
  }),
  start: (call, { draftId }) => wakeBatchOf(call, draftId),
  review: (payload) => ({ review: { kind: "batch", ...payload } }),
});

const { output, duplex, columns, encoding, listLocale } = draftInput.shape;

export const proposeBatch = defineTool({
  name: "propose_batch",
  description:
    "Proposes a document or mail for each row of an uploaded list. Check missingFields, samples and earlierRun (a repeat), then give the user approvalUrl. Once approved, result.entityId is a batch for get_process_diagnostics.",
  effect: "propose",
  requires: proposingBatches,
  input: z.strictObject({
    template: identifierInput.describe("With emailServer, an e-mail template."),
    listArtifactId: artifactIdInput.describe("CSV, XLSX or a JSON array."),
    output,
    duplex,
    ...perChannel(() => z.string().optional()),
    externalIdField: z.string().optional().describe("The field, such as a customer number, by which rows are erased."),
    columns,
    sheet: z.string().optional(),
    encoding,
    listLocale,
    summary: summaryInput,
  }),
  output: filedOutput.extend({
    records: z.int(),
    missingFields: z.array(z.string()),
    unreadColumns: z.array(z.string()),
    doubtfulRows: z.int(),
    earlierRun: z.object({ batchId: z.int(), startedAt: z.string() }).nullable(),
    samples: z.array(z.object({ row: z.int(), outcome: z.string(), cause: z.string().nullable() })).nullable(),
  }),
  async run({ listArtifactId, summary, ...input }, call) {
    const list = await loadReady(call, listArtifactId, {
      field: "listArtifactId",
      kinds: ["csv", "text", "xlsx", "json"],
    });
    const { id } = await createBatchDraft(call, parseInput(draftInput, input), await readContent(call, list));
    const draft = await awaitSamples(call, id, batchLimits.sampleSeconds);
    const { filed } = await fileProposal(call, batchProposal, { draft, summary });
    const view = await viewBatchDraft(call, draft);
    return {
      ...filed,
      records: view.records,
      missingFields: takeInline(view.missingFields),
      unreadColumns: takeInline(view.columns.filter(({ isRead }) => !isRead).map(({ header }) => header)),
      doubtfulRows: view.problemCount,
      earlierRun: view.earlierRun && { batchId: view.earlierRun.batchId, startedAt: view.earlierRun.startedAt },
      samples: view.samples?.map(({ row, forecast }) => ({ ...forecast, row })) ?? null,
    };
  },
});
