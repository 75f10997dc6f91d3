import { carriesFiles, channelFields, optionOfChannel, perChannel } from "../../../../contracts/channels.ts";
import { ImprimaturError } from "../../../../contracts/errors.ts";
import { say, sentences } from "../../../../contracts/said.ts";
import { jsonText } from "../../../../kernel/json.ts";
import type { Services } from "../../../../kernel/services.ts";
import type { Reader } from "../../../../kernel/store/store.ts";
import {
  erased,
  findProcesses,
  isWithdrawn,
  type Note,
  type Order,
  orderSchema,
  type Process,
  type ProcessWriter,
  putProcessContent,
  readPayload,
  saveProcess,
} from "../../../processes/index.ts";
import {
  archiveIfPartlyDelivered,
  checkOrder,
  readVars,
  simulateRequest,
  stageRequest,
} from "../../../production/index.ts";
import { type Action, destinationsAfter, type Options } from "../action.ts";
import { whileMoving } from "./obstacles.ts";
import { checkAtRest, isOwedToArchive, offspringOf, withdrawn } from "./relatives.ts";

/**
 * An e-mail is made anew from its request, so that the mappings see the data as it was posted. The documents of that
 * request have gone their own way, so they get no second delivery.
 */
async function requestOf({ store }: Services, process: Process): Promise<Process> {
  if (process.type === "rendering_request" || process.parentId === null) return process;
  const [request] = await findProcesses(store, process.tenantId, [process.parentId]);
  if (!request || request.anonymized) throw erased({ ...process, id: process.parentId });
  const destinations = perChannel((field) => (carriesFiles(field) ? null : request[field]));
  if (process.parts.data === request.parts.data) return { ...request, ...destinations, mailOnly: true };
  throw new ImprimaturError("CONFLICT", say("einvoiceCorrected", { id: process.id }), say("resendInstead"));
}

function overridden(request: Process, options: Options): Order {
  const choose = <Value>(given: Value | undefined, inherited: Value): Value =>
    given === undefined ? inherited : given;
  const destinations = destinationsAfter(request, options);
  const goesByMailAlone = channelFields.every((field) => carriesFiles(field) === (destinations[field] === null));
  return {
    ...orderSchema.parse(request),
    template: choose(options.templateIdentifier, request.template),
    format: choose(options.format, request.format),
    externalId: choose(options.externalId, request.externalId),
    ...destinations,
    mailOnly: request.mailOnly && goesByMailAlone,
    comment: choose(options.comment, request.comment),
    metadata: options.metadata ? jsonText(options.metadata) : request.metadata,
  };
}

async function dataOf(services: Services, request: Process, { renderData }: Options): Promise<string> {
  return renderData ? jsonText(renderData) : readPayload(services, request);
}

/** A process and, if it is a request, all that came of it and has no successor yet. */
async function findSuperseded(reader: Reader, process: Process): Promise<Process[]> {
  const all = [process, ...(await offspringOf(reader, process))];
  return all.filter((one) => one.successorId === null && !one.anonymized && !isWithdrawn(one));
}

function endsBySuccessor(old: Process): boolean {
  return old.type === "rendering_request" || (old.step !== null && !isOwedToArchive(old));
}

/** What has finished keeps its state, as the record of what went out. None of it can be set going again. */
async function supersede(ledger: ProcessWriter, process: Process, successorId: number, note: Note): Promise<void> {
  const superseded = await findSuperseded(ledger.transaction, process);
  await checkAtRest(ledger.transaction, superseded);
  const notes = [{ ...note, message: sentences(note.message, say("logReplaced", { successorId })) }];
  for (const old of superseded) {
    await saveProcess(
      ledger,
      old,
      { ...(endsBySuccessor(old) ? withdrawn(old, "replaced") : old), successorId },
      notes,
    );
  }
}

/** Those who took a mail that others refused, for the first edition of the mail that takes its place. */
function reachedBy({ type, recipients, edition }: Process): Process["recipients"] {
  if (type !== "email" || recipients?.edition !== edition) return null;
  return { ...recipients, edition: 1, refused: [] };
}

export const correctRequest: Action = {
  types: ["rendering_request"],
  single: true,
  options: [
    "renderData",
    "metadata",
    "templateIdentifier",
    "format",
    "externalId",
    ...channelFields.map(optionOfChannel),
    "comment",
  ],
  mayRecompute: () => true,
  mayDeliver: true,
  obstacle: whileMoving,
  endsAlong: async (reader, process) => (await findSuperseded(reader, process)).filter(endsBySuccessor),
  async check(services, process, options) {
    await checkOrder(services, overridden(await requestOf(services, process), options));
  },
  async prepare(services, { tenant, process, options, errand, note }) {
    const request = await requestOf(services, process);
    const order = overridden(request, options);
    await checkOrder(services, order);
    for (const old of await findSuperseded(services.store, process)) {
      await archiveIfPartlyDelivered({ ...services, tenant, process: old });
    }
    const staged = await stageRequest(services, order, await dataOf(services, request, options));
    // An attachment must bear the date of the document that has gone out.
    const { acceptedAt } = order.mailOnly ? request : staged;
    const newRequest = {
      ...staged,
      parentId: process.id,
      acceptedAt,
      firstAcceptedAt: process.firstAcceptedAt,
      recipients: order.template === process.template ? reachedBy(process) : null,
      errand,
    };
    return {
      newRequest,
      async commit(ledger, current) {
        await supersede(ledger, current, newRequest.id, note);
        return [await saveProcess(ledger, undefined, newRequest, [note])];
      },
    };
  },
};

export const reprocess: Action = {
  ...correctRequest,
  types: ["email"],
  single: undefined,
  implies: () => ({ state: "rejected" }),
  obstacle: ({ state }) => state !== "rejected" && say("notRejected"),
};

export const simulate: Action = {
  ...correctRequest,
  mayDeliver: false,
  endsAlong: undefined,
  async prepare(services, { tenant, process, options }) {
    const [data, vars] = await Promise.all([dataOf(services, process, options), readVars(services, process)]);
    const request = { order: overridden(process, options), timeZone: tenant.timeZone, data, vars };
    return {
      simulation: await putProcessContent(services, process, jsonText(await simulateRequest(services, request))),
    };
  },
};
