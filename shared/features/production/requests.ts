import * as z from "zod";
import { processLimits } from "../../contracts/limits.ts";
import type { Said } from "../../contracts/said.ts";
import type { BusinessServices, Services } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { defineSweeper } from "../../kernel/store/sweep.ts";
import type { Sender } from "../integrations/index.ts";
import {
  blankProcess,
  deleteProcessContent,
  type Note,
  type Order,
  type Process,
  type ProcessRef,
  type ProcessWriter,
  processes,
  putProcessContent,
  saveProcess,
  takeProcessId,
} from "../processes/index.ts";
import { wake } from "./engine/messages.ts";

export interface Submitter extends Sender {
  /** For the log, such as "the API key ERP". */
  name: Said;
  idempotencyKey?: string | undefined;
}

/** A process that is yet to be saved. Steps that ran ahead may have stored content under its `childIds` too. */
type Staged = ProcessRef & { childIds?: number[] };

/** Written before a request's data, so that the sweep finds the data of one that a crash left unsaved. */
const stagings = defineRecord({
  name: "staged-request",
  nature: "business",
  schema: z.object({ tenantId: z.string(), id: z.int(), childIds: z.array(z.int()).default([]), endsAt: z.number() }),
  partition: ["tenantId", "id"],
  sort: [],
  endsAt: ({ endsAt }) => endsAt,
});

export const stagingSweeper = defineSweeper(stagings, { ended: discardUnlessSaved });

export function noteStaging({ store }: BusinessServices, { tenantId, id, childIds = [] }: Staged): Promise<void> {
  return store.transact(async (transaction) =>
    transaction.put(stagings, { tenantId, id, childIds, endsAt: transaction.now + processLimits.stagingMs }),
  );
}

/** Gives the id of a new process, under which content can be stored before the process is saved. */
export async function beginStaging(services: BusinessServices, { tenantId }: Order): Promise<number> {
  const id = await takeProcessId(services);
  await noteStaging(services, { tenantId, id });
  return id;
}

/** For the transaction that saves a staged process. Gives the first entries of its log. */
export function endStaging({ transaction }: ProcessWriter, staged: Process, messages: readonly Said[]): Note[] {
  transaction.remove(stagings, staged);
  return messages.map((message) => ({ step: "accept", message }));
}

export function saveStaged(ledger: ProcessWriter, staged: Process, messages: readonly Said[]): Promise<Process> {
  return saveProcess(ledger, undefined, staged, endStaging(ledger, staged, messages));
}

/** Stores the data, and gives a request that is yet to be saved. An `id` must be on record before the data is in storage. */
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

export async function discardUnlessSaved(services: BusinessServices, staged: Staged | undefined): Promise<void> {
  if (!staged || (await services.store.get(processes, staged))) return;
  const { tenantId, childIds = [] } = staged;
  await Promise.all([staged.id, ...childIds].map((id) => deleteProcessContent(services, { tenantId, id })));
}

/** What is stored is accepted: if the queue fails, the sweep sends it. */
export function wakeAccepted(services: Services, process: Process, ...made: Process[]): Promise<void> {
  return wake(services, [process, ...made]).catch((error: unknown) =>
    services.log.error({ err: error, processId: process.id }, "An accepted process could not be queued"),
  );
}
