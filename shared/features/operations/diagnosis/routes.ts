import * as z from "zod";
import { channelFields, perChannel } from "../../../contracts/channels.ts";
import { jsonType } from "../../../contracts/files.ts";
import { checkAccess, isAllowed } from "../../../kernel/access.ts";
import { numberInPath, type Routes } from "../../../kernel/http/app-routes.ts";
import { pngResponse } from "../../../kernel/http/byte-responses.ts";
import { paging } from "../../../kernel/paging.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { type BareDestination, channels } from "../../integrations/index.ts";
import {
  briefly,
  eraseByExternalId,
  externalIdInput,
  failureOf,
  filePartInput,
  fileResponse,
  filterShape,
  listingProcesses,
  loadProcess,
  type Process,
  processTypeInput,
  reachOf,
  readingProcesses,
  readLog,
  readLoggedCall,
  readPayload,
  readProcessFile,
  readUnlocked,
  searchProcesses,
  summariseProcess,
} from "../../processes/index.ts";
import { countHeldRows, readMail, startIndexing } from "../../production/index.ts";
import { readDashboard } from "../alerts/dashboard.ts";
import { viewAbsentFields } from "./absent-fields.ts";
import { analyseFailure } from "./analyse-failure.ts";
import { viewProcess } from "./view-process.ts";

const searchQuery = z.object({ processType: processTypeInput.optional(), ...filterShape, ...paging });
const erasureInput = z.strictObject({ externalId: externalIdInput });

function named(call: BrowserCall, params: { id: string }): Promise<Process> {
  const id = numberInPath(params.id);
  checkAccess(call, readingProcesses);
  return loadProcess(call, id);
}

export const processRoutes = {
  "GET /processes": async ({ call, query }) => {
    checkAccess(call, listingProcesses);
    const { processType, page, limit, ...filters } = query(searchQuery);
    // A hit would tell what a request's data holds.
    if (filters.search) checkAccess(call, readingProcesses);
    const isIndexing = filters.search !== undefined && (await startIndexing(call, call.actor.tenantId));
    const found = await searchProcesses(call, { reach: reachOf(call.actor), processType, filters }, { page, limit });
    const items = found.items.map(async (process) => ({
      ...summariseProcess(process),
      heldRows: await countHeldRows(call, process),
      ...(isAllowed(call, readingProcesses) && {
        failure: briefly(failureOf(process)),
        searchValues: process.searchValues,
      }),
    }));
    return { ...found, items: await Promise.all(items), isIndexing };
  },
  "POST /process-erasures": async ({ call, body }) => eraseByExternalId(call, (await body(erasureInput)).externalId),
  "GET /processes/dashboard": async ({ call }) => {
    const dashboard = await readDashboard(call);
    // No list of tenants exists, so the processes of release 0.1.0 are first indexed here. After that it reads two rows.
    await startIndexing(call, call.actor.tenantId);
    return dashboard;
  },
  "GET /processes/destinations": async ({ call }) => {
    checkAccess(call, readingProcesses);
    const namesOf = (all: BareDestination[]): string[] => [...new Set(all.map(({ identifier }) => identifier))];
    const lists = await Promise.all(channelFields.map((field) => channels[field].list(call)));
    return perChannel((field) => namesOf(lists[channelFields.indexOf(field)] ?? []));
  },
  "GET /processes/:id": async ({ call, params }) => viewProcess(call, await named(call, params)),
  "POST /processes/:id/analysis": async ({ call, params }) => analyseFailure(call, await named(call, params)),
  "GET /processes/:id/absent-fields": async ({ call, params }) => viewAbsentFields(call, await named(call, params)),
  "GET /processes/:id/log": async ({ call, params }) => readLog(call, await named(call, params)),
  "GET /processes/:id/log/:index": async ({ call, params }) =>
    readLoggedCall(call, await named(call, params), numberInPath(params.index, 9)),
  "GET /processes/:id/payload": async ({ call, params }) =>
    new Response(await readPayload(call, await named(call, params)), { headers: { "Content-Type": jsonType } }),
  "GET /processes/:id/file": async ({ call, params, query }) =>
    fileResponse(await readProcessFile(call, await named(call, params)), query(filePartInput)),
  "GET /processes/:id/pages/:page": async ({ call, params }) => {
    const pdf = await readUnlocked(call, await named(call, params));
    return pngResponse((await call.documents.drawPage({ pdf, page: numberInPath(params.page, 9) })).png);
  },
  "GET /processes/:id/mail": async ({ call, params }) => {
    const { to, cc, bcc, subject, body: html, text, attachments } = await readMail(call, await named(call, params));
    const files = attachments.map(({ fileName, size }) => ({ fileName, size }));
    return { to, cc, bcc, subject, html, text, attachments: files };
  },
} satisfies Routes;
