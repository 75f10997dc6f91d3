import { asSentence, say, sentences } from "../../../contracts/said.ts";
import type { BusinessServices, Services } from "../../../kernel/services.ts";
import { defineTask } from "../../../kernel/task.ts";
import { isoTime } from "../../../kernel/time.ts";
import {
  callNextMessage,
  type DestinationPlace,
  destinationKeyOf,
  type Health,
  healthRecords,
} from "../../integrations/index.ts";
import { headsOfLines, type Process, type ProcessWriter, saveProcess } from "../../processes/index.ts";
import { applyOutcome } from "./apply-outcome.ts";
import { type CallSlot, freeSlots, heldSlots, takeSlot } from "./call-slots.ts";
import { isOutOfTime } from "./fail-step.ts";
import { advanceMessage } from "./messages.ts";
import type { Problem, ProductionStep } from "./workflow.ts";

/** The other system that a step calls. All workflow steps of one template count as one, and have no health. */
export interface Peer {
  key: string;
  destination?: DestinationPlace;
}

export async function peerOf({ store }: Services, process: Process, { channel }: ProductionStep): Promise<Peer> {
  const { tenantId, subTenant, template } = process;
  if (!channel) return { key: `steps/${template}` };
  const identifier = process[channel.field] ?? "";
  const found = (await channel.find(store, process, identifier)) ?? { identifier, subTenant };
  const destination = { ...found, tenantId, kind: channel.kind };
  return { key: destinationKeyOf(destination), destination };
}

const isPaused = (health: Health | undefined, now: number): health is Health =>
  health !== undefined && (health.isGone || now < health.pausedUntil);

/** A person's action is a reason to try at once, unless the destination has failed again while the process waited. */
const isInsisted = ({ errand, line }: Process, { failedAt }: Health): boolean =>
  errand !== null && (line === null || line.since >= failedAt);

function problemOf(health: Health, { channel }: ProductionStep): Problem {
  const { key, identifier, status, downSince, pausedUntil } = health;
  const named = say("theDestination", { singular: channel?.singular ?? "destination", name: identifier });
  if (health.isGone) {
    const why = status === 410 ? say("answeredGone") : say("refusedSignIn");
    return { message: sentences(asSentence(sentences(named, why)), say("testThenRetry")) };
  }
  const last = status === null ? say("gaveNoAnswer") : say("answeredStatus", { status });
  const message =
    downSince === null
      ? say("askedForPause", { named, last, at: isoTime(pausedUntil) })
      : sentences(say("downSince", { named, at: isoTime(downSince) }), say("itLast", { last }));
  return { kind: "undelivered", message, waitsFor: key, isUntried: true };
}

/** Gives a slot for the process's call. Without one, the process waits in line, and `moved` has it if that changed it. */
export async function admitCall(
  { store, settings }: Services,
  ledger: ProcessWriter,
  { process, step, peer }: { process: Process; step: ProductionStep; peer: Peer },
): Promise<{ slot: CallSlot } | { moved: Process[] }> {
  const { transaction } = ledger;
  const { tenantId, line, failure } = process;
  const [health, held] = await Promise.all([
    peer.destination && store.get(healthRecords, { tenantId, key: peer.key }),
    heldSlots(transaction, tenantId),
  ]);
  const isInLine = line?.peer === peer.key;
  if (isPaused(health, transaction.now) && !isInsisted(process, health)) {
    const isKnown = isInLine && failure && !health.isGone && !isOutOfTime(process, transaction.now);
    return { moved: isKnown ? [] : await applyOutcome(ledger, process, { problem: problemOf(health, step) }) };
  }
  const slot = await takeSlot(transaction, process, peer.key, freeSlots(settings, held, peer.key, health));
  if (slot) return { slot };
  if (isInLine) return { moved: [] };
  const waiting = { ...process, notBefore: null, line: { peer: peer.key, since: transaction.now } };
  return { moved: [await saveProcess(ledger, process, waiting)] };
}

/**
 * Wakes as many from the head of each of a tenant's lines as may call now. It follows every call and every change to
 * a line, so a backlog drains as fast as its destination answers, and no faster.
 */
export async function callNext({ store, queue, settings }: Services, tenantId: string): Promise<void> {
  const next = await store.transact(async (transaction) => {
    const chosen: { tenantId: string; id: number }[] = [];
    for await (const head of headsOfLines(store, tenantId, settings.callsPerDestination)) {
      const peer = head[0]?.peer ?? "";
      const [health, held] = await Promise.all([
        store.get(healthRecords, { tenantId, key: peer }),
        heldSlots(transaction, tenantId),
      ]);
      const waiting = head.filter(({ id }) => !held.some(({ processId }) => processId === id));
      // During a pause they are woken one after another, only to learn why they wait.
      const going = isPaused(health, transaction.now)
        ? waiting.filter(({ rank }) => rank === 0 || health.isGone).slice(0, 1)
        : waiting.slice(0, freeSlots(settings, held, peer, health).length);
      chosen.push(...going.map(({ id }) => ({ tenantId, id })));
    }
    return chosen;
  });
  if (next.length > 0) await advanceMessage.send(queue, next);
}

export const callNextTask = defineTask(callNextMessage, (services: BusinessServices, { tenantId }) =>
  callNext(services, tenantId),
);
