import * as z from "zod";
import type { SearchValue } from "../../contracts/app/processes.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { processLimits } from "../../contracts/limits.ts";
import { fingerprint } from "../../kernel/json.ts";
import type { BusinessServices, Services } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { defineSweeper } from "../../kernel/store/sweep.ts";
import { defineMessage, defineTask } from "../../kernel/task.ts";
import { within } from "../../kernel/within.ts";
import {
  currentVersion,
  defaultBrand,
  emailTemplates,
  type Item,
  itemRefSchema,
  listItems,
  readFields,
  readSearchPaths,
  resolveVersion,
  scheduledVersions,
  searchFieldReminders,
  templates,
  typesWithSearchFields,
  type Version,
} from "../configuration/index.ts";
import {
  addressesIn,
  addSearchValues,
  asRecipients,
  findProcesses,
  type Process,
  type ProcessRef,
  processes,
  readProcessPart,
  startOfWalk,
  walkOn,
  walkPlaceSchema,
} from "../processes/index.ts";
import { renewArchivedTerms } from "../records/index.ts";
import { readMail } from "./workflows/email.ts";
import { readSearchFields } from "./workflows/search-values.ts";

/**
 * A walk over a tenant's processes, which indexes them by `searchFields` that were declared after they ran. The first
 * walk also indexes those of release 0.1.0, which had no index. It is `work`, since an assistant's search may ask for it.
 */
const walks = defineRecord({
  name: "index-walk",
  nature: "work",
  schema: z.object({
    tenantId: z.string(),
    /** The fingerprint of the search fields that it is for. */
    fields: z.string(),
    /** Null once it has ended. */
    place: walkPlaceSchema.nullable(),
    dueAt: z.number(),
  }),
  partition: ["tenantId"],
  sort: [],
  dueAt: ({ place, dueAt }) => place && dueAt,
});

const walkMessage = defineMessage("index_earlier", "worker", z.object({ tenantId: z.string() }));

async function listSearchFields(
  services: Services,
  items: readonly Item[],
): Promise<{ version: Version; path: string }[]> {
  const versions = items.flatMap((item) => currentVersion(item, services.clock.now()) ?? []);
  const declared = versions.map(async (version) =>
    (await readSearchPaths(services, version)).map((path) => ({ version, path })),
  );
  return (await Promise.all(declared)).flat();
}

/** Whether any request is older than a version that declares a field, or is from release 0.1.0, which noted no `upToId`. */
async function hasEarlierRequests({ store }: Services, tenantId: string, versions: Version[]): Promise<boolean> {
  const [first] = (await walkOn(store, tenantId, startOfWalk)).found;
  const oldest = first && (await store.get(processes, first));
  if (!oldest) return false;
  return oldest.upToId === null || versions.some(({ activeFrom }) => activeFrom >= oldest.resolvedAt);
}

/** Begins a walk if the search fields in force are not those of the last one. Says whether one is under way. */
function planWalk(services: Services, tenantId: string): Promise<boolean> {
  return services.store.transact(async (transaction) => {
    const { now } = transaction;
    const [walk, reminder, ...lists] = await Promise.all([
      transaction.get(walks, { tenantId }),
      transaction.get(searchFieldReminders, { tenantId }),
      ...typesWithSearchFields.map((type) => listItems(within(services, transaction), tenantId, type)),
    ]);
    const items = lists.flat();
    const scheduled = items.flatMap((item) => scheduledVersions(item, now).slice(0, 1));
    const dueAt = scheduled.reduce((first, { activeFrom }) => Math.min(first, activeFrom), Infinity);
    if (scheduled.length > 0) transaction.put(searchFieldReminders, { tenantId, dueAt });
    else if (reminder) transaction.remove(searchFieldReminders, reminder);

    const declared = await listSearchFields(services, items);
    const fields = fingerprint(declared.map(({ version, path }) => [itemRefSchema.parse(version), path]));
    if (walk?.fields === fields) return walk.place !== null;
    const versions = declared.map(({ version }) => version);
    const place = (await hasEarlierRequests(services, tenantId, versions)) ? startOfWalk : null;
    transaction.put(walks, { tenantId, fields, place, dueAt: now });
    return place !== null;
  });
}

/**
 * Whether earlier processes have yet to be indexed by the present search fields. If so, the sweep will see to it. The
 * templates are read only once after one was saved, and once for a tenant of release 0.1.0, which has no walk.
 */
export async function planIndexing(services: Services, tenantId: string): Promise<boolean> {
  const { store, clock } = services;
  const reminder = await store.get(searchFieldReminders, { tenantId });
  const walk = reminder && reminder.dueAt <= clock.now() ? undefined : await store.get(walks, { tenantId });
  return walk ? walk.place !== null : planWalk(services, tenantId);
}

function goOn({ queue }: Services, { tenantId }: { tenantId: string }): Promise<void> {
  return walkMessage.send(queue, [{ tenantId }]);
}

/** As `planIndexing`, but it does not wait for the sweep. */
export async function startIndexing(services: BusinessServices, tenantId: string): Promise<boolean> {
  if (!(await planIndexing(services, tenantId))) return false;
  const walk = await services.store.get(walks, { tenantId });
  if (walk && walk.dueAt <= services.clock.now()) await goOn(services, walk);
  return true;
}

/** The templates that would make the process today. */
async function templatesOf(services: Services, process: Process): Promise<Version[]> {
  const { tenantId, subTenant, brandIdentifier, type, emailServer, template } = process;
  const setting = { tenantId, subTenant, brandIdentifier: brandIdentifier ?? defaultBrand };
  const isMail = type === "email" || (type === "rendering_request" && emailServer !== null);
  const email = isMail ? await resolveVersion(services, setting, emailTemplates, template) : undefined;
  const attached = (email && (await readFields(services, emailTemplates, email)).templates) ?? [];
  const documents = (isMail ? attached : [template]).map((one) => resolveVersion(services, setting, templates, one));
  return [...(await Promise.all(documents)), email].filter((version) => version !== undefined);
}

async function addressesOf(services: Services, process: Process): Promise<SearchValue[]> {
  if (!process.parts.mail) return [];
  const { to, cc, bcc } = await readMail(services, process);
  return asRecipients(addressesIn(to, cc, bcc));
}

/** What the process would have been given by its own steps, and handed down by its request. */
async function valuesOf(services: Services, process: Process): Promise<SearchValue[]> {
  const { tenantId, type, parts, parentId, childIds } = process;
  if (!parts.data) return [];
  const isRequest = type === "rendering_request";
  const related = await findProcesses(services.store, tenantId, isRequest ? childIds : parentId ? [parentId] : []);
  const [versions, data] = await Promise.all([
    templatesOf(services, process),
    readProcessPart(services, process, "data"),
  ]);
  const addresses = await Promise.all((isRequest ? related : [process]).map((one) => addressesOf(services, one)));
  return [
    ...(isRequest ? [] : related.flatMap(({ searchValues }) => searchValues)),
    ...(await readSearchFields(services, versions, data)),
    ...addresses.flat(),
  ];
}

async function indexProcess(services: BusinessServices, ref: ProcessRef): Promise<void> {
  const process = await services.store.get(processes, ref);
  if (!process || process.anonymized) return;
  const values = await valuesOf(services, process).catch((error: unknown) => {
    // It has been erased meanwhile.
    if (error instanceof ImprimaturError && error.code === "RESOURCE_EXPIRED") return [];
    throw error;
  });
  await services.store.transact((transaction) => addSearchValues(transaction, ref, values));
  await renewArchivedTerms(services, ref);
}

/** Deals with one stretch of processes, and queues the next. */
export const indexingTask = defineTask(walkMessage, async (services: BusinessServices, { tenantId }) => {
  const { store } = services;
  const walk = await store.get(walks, { tenantId });
  if (!walk?.place) return;
  const { found, next = null } = await walkOn(store, tenantId, walk.place);
  // One after another, since each may have megabytes of data.
  for (const ref of found) await indexProcess(services, ref);
  const goesOn = await store.transact(async (transaction) => {
    if (fingerprint(await transaction.get(walks, walk)) !== fingerprint(walk)) return false;
    transaction.put(walks, { ...walk, place: next, dueAt: transaction.now + processLimits.resendAfterMs });
    return next !== null;
  });
  if (goesOn) await goOn(services, walk);
});

export const indexingSweeper = defineSweeper(walks, { due: goOn, resume: goOn });

export const searchFieldSweeper = defineSweeper(searchFieldReminders, {
  async due(services, { tenantId }) {
    await startIndexing(services, tenantId);
  },
});
