import * as z from "zod";
import type { BatchChoices } from "../../../contracts/app/batches.ts";
import { guarded, numberInPath, type Routes } from "../../../kernel/http/app-routes.ts";
import { pngResponse } from "../../../kernel/http/byte-responses.ts";
import { parseJson } from "../../../kernel/json.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import {
  brands,
  type ConfigurationType,
  defaultBrand,
  emailTemplates,
  resolveAll,
  templates,
} from "../../configuration/index.ts";
import { filePartInput, fileResponse, loadProcess, readingProcesses } from "../../processes/index.ts";
import type { Submitter } from "../requests.ts";
import { addFile } from "./add-file.ts";
import { asBatch, type Batch } from "./batch.ts";
import { cancelBatch } from "./change-batch.ts";
import { awaitSamples, createBatchDraft, draftInput, viewBatchDraft } from "./drafts/create-draft.ts";
import { loadDraft, readDraftPart } from "./drafts/records.ts";
import { startDraft } from "./drafts/start-draft.ts";
import { openBatchFile } from "./files.ts";
import { listRows, rowsQuery, viewBatch } from "./views.ts";

const named = async (call: BrowserCall, { id }: { id: string }): Promise<Batch> =>
  asBatch(await loadProcess(call, numberInPath(id), "batch"));

const submitterOf = ({ actor }: BrowserCall): Submitter => ({ ...actor, name: actor.email });

/** A template of any brand will do, as it does for a request. */
async function choicesOf(call: BrowserCall, type: ConfigurationType): Promise<BatchChoices["documents"]> {
  const shared = { tenantId: call.actor.tenantId, subTenant: call.actor.subTenant, brandIdentifier: defaultBrand };
  const all = await collect(resolveAll(call, shared, brands));
  const found = await Promise.all(
    all.map(({ identifier }) => collect(resolveAll(call, { ...shared, brandIdentifier: identifier }, type))),
  );
  const choices = new Map(found.flat().map(({ identifier, description }) => [identifier, { identifier, description }]));
  return [...choices.values()].sort((a, b) => a.identifier.localeCompare(b.identifier));
}

export const batchRoutes = guarded(readingProcesses, {
  "GET /batch-templates": async ({ call }) => ({
    documents: await choicesOf(call, templates),
    emails: await choicesOf(call, emailTemplates),
  }),
  "POST /batch-drafts": async ({ call, query, http }) =>
    viewBatchDraft(call, await createBatchDraft(call, query(draftInput), new Uint8Array(await http.req.arrayBuffer()))),
  "GET /batch-drafts/:id": async ({ call, params }) => viewBatchDraft(call, await awaitSamples(call, params.id)),
  "GET /batch-drafts/:id/samples/:index/pages/:page": async ({ call, params }) => {
    const pdf = await readDraftPart(call, await loadDraft(call, params.id), `sample-${numberInPath(params.index, 2)}`);
    return pngResponse((await call.documents.drawPage({ pdf, page: numberInPath(params.page, 9) })).png);
  },
  "GET /batch-drafts/:id/samples/:index/mail": async ({ call, params }) => {
    const body = await readDraftPart(call, await loadDraft(call, params.id), `mail-${numberInPath(params.index, 2)}`);
    return z.object({ html: z.string(), text: z.string() }).parse(parseJson(body, "The mail"));
  },
  "POST /batch-drafts/:id/start": async ({ call, params }) => ({ id: await startDraft(call, params.id) }),
  "GET /batches/:id": async ({ call, params }) => viewBatch(call, await named(call, params)),
  "GET /batches/:id/rows": async ({ call, params, query }) =>
    listRows(call, await named(call, params), query(rowsQuery)),
  "GET /batches/:id/files/:number": async ({ call, params, query }) =>
    fileResponse(
      await openBatchFile(call, await named(call, params), numberInPath(params.number, 9)),
      query(filePartInput),
    ),
  "POST /batches/:id/files": async ({ call, params, body }) => {
    const wanted = await body(z.strictObject({ replaces: z.int().optional() }));
    return viewBatch(call, await addFile(call, submitterOf(call), await named(call, params), wanted));
  },
  "POST /batches/:id/cancel": async ({ call, params }) =>
    viewBatch(call, await cancelBatch(call, submitterOf(call), await named(call, params))),
} satisfies Routes);
