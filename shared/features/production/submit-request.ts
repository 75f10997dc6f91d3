import { setImmediate } from "node:timers/promises";
import type * as z from "zod";
import type { Unread } from "../../contracts/einvoice.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
import { jsonText } from "../../kernel/json.ts";
import { refusalOf } from "../../kernel/refusal.ts";
import type { BusinessServices } from "../../kernel/services.ts";
import type { Converter } from "../../ports/converter.ts";
import { loadTenant } from "../access/index.ts";
import { type ItemsRead, itemsReadSinceChange, newestVersionId } from "../configuration/index.ts";
import { type Process, type ProcessWriter, storeFromDesk, takeProcessId, withDesk } from "../processes/index.ts";
import { type Ran, saveRanAhead } from "./engine/apply-outcome.ts";
import { dropHeadStart, giveHeadStart, type Harvest, harvestHeadStart } from "./engine/head-start.ts";
import { isRepeat, oncePerKey } from "./idempotency.ts";
import { checkOrder, invoiceIn, orderOf, type renderingInput } from "./order.ts";
import {
  discardUnlessSaved,
  endStaging,
  noteStaging,
  type Submitter,
  saveStaged,
  stageRequest,
  wakeAccepted,
} from "./requests.ts";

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

export interface Submitted {
  id: number;
  /** The request and what it has made so far, as they were committed. It is empty for a repeat. */
  saved: Process[];
}

/** Steps that begin with the request share what its check has read, so their snapshot is taken before that check. */
async function takeSnapshot(
  services: BusinessServices,
  tenantId: string,
): Promise<{ upToId: number; itemsRead: ItemsRead }> {
  const upToId = await newestVersionId(services);
  return { upToId, itemsRead: await itemsReadSinceChange(services, tenantId) };
}

/** Gives the request first, and then what it has made, if its steps have run ahead. */
async function saveRequest(
  ledger: ProcessWriter,
  staged: Process,
  notes: Said[],
  [first, ...further]: Ran[] = [],
): Promise<Process[]> {
  if (!first) return [await saveStaged(ledger, staged, notes)];
  return saveRanAhead(ledger, first, further, endStaging(ledger, staged, notes));
}

/** Resolves once the request is durable. */
export async function submitRequest(
  given: BusinessServices,
  submitter: Submitter,
  input: z.output<typeof renderingInput>,
  waiting?: Waiting,
): Promise<Submitted> {
  const services = withDesk(given);
  const { store } = services;
  const { idempotencyKey: key } = submitter;
  const order = orderOf(submitter, input);
  const { upToId = null, itemsRead } = waiting?.converter ? await takeSnapshot(services, order.tenantId) : {};
  // A refusal waits, because a repeat gets its first answer although its template may have gone since.
  const [tenant, refusal] = await Promise.all([
    loadTenant(store, order.tenantId),
    refusalOf(checkOrder(services, { ...order, itemsRead })),
  ]);
  const { data, unread } =
    typeof input.data === "string"
      ? await services.documents.readEinvoice({ file: invoiceIn(input.data) })
      : { data: jsonText(input.data), unread: [] };
  const made = refusal ? undefined : await stageRequest(services, order, data, await takeProcessId(services));
  const staged = made && { ...made, upToId, awaitedUntil: waiting?.until ?? null };
  if (staged && waiting?.converter && !(await isRepeat(store, submitter, key))) {
    giveHeadStart({ ...services, converter: waiting.converter, tenant, process: staged, itemsRead });
    // The writes below then wait for the disk while a worker process is busy, and not before it is.
    await setImmediate();
  }

  let harvest: Harvest | undefined;
  let submitted: Submitted | undefined;
  try {
    if (staged) await noteStaging(services, staged);
    await storeFromDesk(services);
    harvest = staged && (await harvestHeadStart(services, staged));
    submitted = await store.transact(async (transaction) => {
      const saved: Process[] = [];
      const id = await oncePerKey(transaction, submitter, { key, input }, async () => {
        if (!staged) throw refusal;
        const notes = [say("logAccepted", { name: submitter.name }), ...describeReading(unread)];
        saved.push(...(await saveRequest({ transaction, tenant }, staged, notes, harvest?.ran)));
        // The disk has been taking the content while the commit was put together.
        await harvest?.stored;
        return staged.id;
      });
      return { id, saved };
    });
    return submitted;
  } finally {
    const [request, ...others] = submitted?.saved ?? [];
    if (request) await wakeAccepted(services, request, ...others);
    else if (staged) {
      dropHeadStart(services, staged);
      await Promise.allSettled([harvest?.stored]);
      await discardUnlessSaved(services, staged);
    }
  }
}
