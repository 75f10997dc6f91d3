import { setImmediate } from "node:timers/promises";
import type * as z from "zod";
import type { Unread } from "../../contracts/einvoice.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
import { jsonText } from "../../kernel/json.ts";
import { refusalOf } from "../../kernel/refusal.ts";
import type { BusinessServices } from "../../kernel/services.ts";
import type { Converter } from "../../ports/converter.ts";
import { loadTenant } from "../access/index.ts";
import { storeFromDesk, takeProcessId, withDesk } from "../processes/index.ts";
import { giveHeadStart, takeHeadStart } from "./engine/awaited.ts";
import { isRepeat, oncePerKey } from "./idempotency.ts";
import { checkOrder, invoiceIn, orderOf, type renderingInput } from "./order.ts";
import { discardUnlessSaved, noteStaging, type Submitter, saveStaged, stageRequest, wakeAccepted } from "./requests.ts";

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
