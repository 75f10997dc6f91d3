import { setImmediate } from "node:timers/promises";
import * as z from "zod";
import type { Unread } from "../../contracts/einvoice.ts";
import { processLimits } from "../../contracts/limits.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
import { jsonText } from "../../kernel/json.ts";
import { refusalOf } from "../../kernel/refusal.ts";
import type { BusinessServices, Services } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { defineSweeper } from "../../kernel/store/sweep.ts";
import type { Converter } from "../../ports/converter.ts";
import { loadTenant } from "../access/index.ts";
import type { Sender } from "../integrations/index.ts";
import {
  blankProcess,
  deleteProcessContent,
  type Order,
  type Process,
  type ProcessRef,
  type ProcessWriter,
  processes,
  putProcessContent,
  saveProcess,
  storeFromDesk,
  takeProcessId,
  withDesk,
} from "../processes/index.ts";
import { giveHeadStart, takeHeadStart } from "./engine/awaited.ts";
import { wake } from "./engine/messages.ts";
import { isRepeat, oncePerKey } from "./idempotency.ts";
import { checkOrder, invoiceIn, orderOf, type renderingInput } from "./order.ts";

export interface Submitter extends Sender {
  /** For the log, such as "the API key ERP". */
  name: Said;
  idempotencyKey?: string | undefined;
}

/** Written before a request's data, so that the sweep finds the data of one that a crash left unsaved. */
const stagings = defineRecord({
  name: "staged-request",
  nature: "business",
  schema: z.object({ tenantId: z.string(), id: z.int(), endsAt: z.number() }),
  partition: ["tenantId", "id"],
  sort: [],
  endsAt: ({ endsAt }) => endsAt,
});

export const stagingSweeper = defineSweeper(stagings, { ended: discardUnlessSaved });

function noteStaging({ store }: BusinessServices, { tenantId, id }: ProcessRef): Promise<void> {
  return store.transact(async (transaction) =>
    transaction.put(stagings, { tenantId, id, endsAt: transaction.now + processLimits.stagingMs }),
  );
}

/** Gives the id of a new process, under which content can be stored before the process is saved. */
export async function beginStaging(services: BusinessServices, { tenantId }: Order): Promise<number> {
  const id = await takeProcessId(services);
  await noteStaging(services, { tenantId, id });
  return id;
}

export function saveStaged(ledger: ProcessWriter, staged: Process, messages: readonly Said[]): Promise<Process> {
  ledger.transaction.remove(stagings, staged);
  return saveProcess(
    ledger,
    undefined,
    staged,
    messages.map((message) => ({ step: "accept", message })),
  );
}

/** Stores the data, and gives a request that is yet to be saved. An `id` must be one that its maker has on record. */
export async function stageRequest(
  services: BusinessServices,
  order: Order,
  data: string,
  id?: number,
): Promise<Process> {
  const request = blankProcess(
    "rendering_request",
    id ?? (await beginStaging(services, order)),
    order,
    services.clock.now(),
  );
  // Most requests make one process. With its id on record from the start, all their steps commit together.
  const childIds = [await takeProcessId(services)];
  return { ...request, step: "map", childIds, parts: { posted: await putProcessContent(services, request, data) } };
}

export async function discardUnlessSaved(services: BusinessServices, staged: ProcessRef | undefined): Promise<void> {
  if (staged && !(await services.store.get(processes, staged))) await deleteProcessContent(services, staged);
}

/** What is stored is accepted: if the queue fails, the sweep sends it. */
export function wakeAccepted(services: Services, process: Process): Promise<void> {
  return wake(services, [process]).catch((error: unknown) =>
    services.log.error({ err: error, processId: process.id }, "An accepted process could not be queued"),
  );
}

/** The log outlives the data, so it names no value. */
function describeReading([first, ...others]: Unread[]): Said[] {
  if (!first) return [];
  const text = first.path.slice(0, 300);
  const paths = others.length > 0 ? say("andMore", { text, count: others.length }) : text;
  return [sentences(say("unreadTerms", { paths }), say("listedAsUnread"))];
}

/** A caller who waits for the work. */
export interface Waiting {
  until: number;
  /** The converter of this same program, if it has one. */
  converter: Converter | undefined;
}

/** Gives the request's id once it is durable. */
export async function submitRequest(
  given: BusinessServices,
  submitter: Submitter,
  input: z.output<typeof renderingInput>,
  waiting?: Waiting,
): Promise<number> {
  const services = withDesk(given);
  const { store } = services;
  const { idempotencyKey: key } = submitter;
  const order = orderOf(submitter, input);
  // A refusal waits, because a repeat gets its first answer although its template may have gone since.
  const [tenant, refusal] = await Promise.all([
    loadTenant(store, order.tenantId),
    refusalOf(checkOrder(services, order)),
  ]);
  const { data, unread } =
    typeof input.data === "string"
      ? await services.documents.readEinvoice({ file: invoiceIn(input.data) })
      : { data: jsonText(input.data), unread: [] };
  const made = refusal ? undefined : await stageRequest(services, order, data, await takeProcessId(services));
  const staged = made && { ...made, awaitedUntil: waiting?.until ?? null };
  if (staged && waiting?.converter && !(await isRepeat(store, submitter, key))) {
    giveHeadStart({ ...services, converter: waiting.converter, tenant, process: staged });
    // The writes below then wait for the disk while a worker process is busy, and not before it is.
    await setImmediate();
  }

  let id: number | undefined;
  try {
    if (staged) await noteStaging(services, staged);
    await storeFromDesk(services);
    id = await store.transact((transaction) =>
      oncePerKey(transaction, submitter, { key, input }, async () => {
        if (!staged) throw refusal;
        const notes = [say("logAccepted", { name: submitter.name }), ...describeReading(unread)];
        return (await saveStaged({ transaction, tenant }, staged, notes)).id;
      }),
    );
    return id;
  } finally {
    if (staged && id === staged.id) await wakeAccepted(services, staged);
    else if (staged) {
      takeHeadStart(services, staged);
      await discardUnlessSaved(services, staged);
    }
  }
}
