import { EventEmitter, once } from "node:events";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { MINUTE, SECOND } from "../../contracts/units.ts";
import type { Clock } from "../../ports/clock.ts";
import type { Log } from "../../ports/log.ts";
import type { Metrics } from "../../ports/metrics.ts";
import {
  type Message,
  maxDeliveries,
  messageSchema,
  type Queue,
  type QueueName,
  redeliverySeconds,
} from "../../ports/queue.ts";
import { checkDelay } from "../storage-rules.ts";
import { messageGroup, type Sqlite } from "./database.ts";
import { createGroupShares, type GroupShares, gapMs, type InHand } from "./group-shares.ts";
import { createPrecedence } from "./precedence.ts";

export interface Consumer {
  /** In order of priority: a later queue is served only while the earlier ones are empty. */
  queues: QueueName[];
  concurrency: number;
  /** How many of the lanes the messages of one group may fill. */
  perGroup?: number;
  /** The cores that its messages may keep busy, shared among the groups that are present. */
  cores?: number;
  handle: (message: Message) => Promise<void>;
}

export interface LocalQueue extends Queue {
  /** Gives a function that stops taking messages and waits for those in hand. */
  consume(consumer: Consumer): () => Promise<void>;
  /** For background work that has begun: resolves when it is its turn again. */
  giveWay(): Promise<void>;
  /** Has background work stand back for work that someone waits for, although that is in no message. */
  goFirst<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Delivers again, at once, what earlier consumers took and did not finish. They must all be gone. */
  reclaim(): void;
}

const headSchema = z.object({ id: z.int(), group: z.string(), visibleAt: z.number() }).optional();
const takenSchema = z.object({ id: z.int(), body: z.string(), deliveries: z.int() });
type Taken = z.infer<typeof takenSchema> & { queue: QueueName; group: string };

/** A message whose consumer died is delivered again after this long. */
const visibilityMs = 5 * MINUTE;
/** Finds delayed messages, and those that another process sent. */
const pollMs = SECOND;

/**
 * Nothing here waits for the disk. If a power cut undoes the taking or removal of a message, it only comes again. If it
 * undoes the sending, that is as a crash just before it, after which the message's record has it sent anew.
 */
export function createSqliteQueue(database: Sqlite, clock: Clock, log: Log, metrics: Metrics): LocalQueue {
  const insert = database.prepare("INSERT INTO messages (queue, body, visibleAt) VALUES (?, ?, ?)");
  const nextHead = database.prepare(`
    SELECT id, ${messageGroup} AS "group", visibleAt FROM messages WHERE queue = ? AND ${messageGroup} > ?
    ORDER BY ${messageGroup}, visibleAt, id LIMIT 1`);
  const hide = database.prepare(
    "UPDATE messages SET visibleAt = ?, deliveries = deliveries + 1 WHERE id = ? RETURNING id, body, deliveries",
  );
  const remove = database.prepare("DELETE FROM messages WHERE id = ?");
  const postpone = database.prepare("UPDATE messages SET visibleAt = ? WHERE id = ?");
  const setAside = database.prepare("UPDATE messages SET queue = queue || '-dead' WHERE id = ?");
  // Background work gives way as a whole, so it takes no share from the rest.
  const [usualShares, backgroundShares] = [createGroupShares(), createGroupShares()];
  const sharesOf = (queue: QueueName): GroupShares => (queue === "background" ? backgroundShares : usualShares);
  const precedence = createPrecedence();
  const sent = new EventEmitter().setMaxListeners(0);

  const insertAll = database.transaction((queue: QueueName, messages: Message[], visibleAt: number) => {
    for (const message of messages) insert.run(queue, JSON.stringify(message), visibleAt);
  });

  /** The first message of each group after this one, at the cost of one look-up a group. */
  function* headsAfter(queue: QueueName, group: string): Iterable<NonNullable<z.infer<typeof headSchema>>> {
    const after = (earlier: string): z.infer<typeof headSchema> => headSchema.parse(nextHead.get(queue, earlier));
    for (let head = after(group); head; head = after(head.group)) yield head;
  }

  /** The groups take turns, so a message waits for one of each other group, however many those have. */
  const lastServed = new Map<QueueName, string>();
  function take(queues: QueueName[], hasRoom: (queue: QueueName, group: string) => boolean): Taken | undefined {
    for (const queue of queues) {
      for (const start of new Set([lastServed.get(queue) ?? "", ""])) {
        for (const { id, group, visibleAt } of headsAfter(queue, start)) {
          if (visibleAt > clock.now() || !hasRoom(queue, group)) continue;
          lastServed.set(queue, group);
          const [hidden] = hide.all(clock.now() + visibilityMs, id);
          return { ...takenSchema.parse(hidden), queue, group };
        }
      }
    }
    return undefined;
  }

  async function deliver({ id, body, deliveries, queue }: Taken, handle: Consumer["handle"]): Promise<void> {
    if (deliveries > maxDeliveries) {
      setAside.run(id);
      return log.error({ queue, messageId: id }, "A message was set aside as a dead letter");
    }
    try {
      await handle(messageSchema.parse(JSON.parse(body)));
      remove.run(id);
    } catch (error) {
      log.error({ err: error, queue, messageId: id, deliveries }, "A message failed");
      metrics.measure("message_failures", queue, 1);
      postpone.run(clock.now() + redeliverySeconds(deliveries) * SECOND, id);
    }
  }

  return {
    async send(queue, messages, { delaySeconds = 0 } = {}) {
      const visibleAt = clock.now() + checkDelay(delaySeconds) * SECOND;
      insertAll.immediate(queue, messages, visibleAt);
      sent.emit(queue);
    },

    async giveWay() {
      while (!precedence.allows("background")) await sleep(gapMs);
    },

    async goFirst(work) {
      const noteEnd = precedence.begin("interactive");
      return work().finally(noteEnd);
    },

    reclaim() {
      database.exec("UPDATE messages SET visibleAt = 0 WHERE deliveries > 0");
    },

    consume({ queues, concurrency, perGroup = concurrency, cores, handle }) {
      let stopped = false;
      const inHand = new Map<InHand, Promise<void>>();
      const events = new EventEmitter();
      const wake = (): void => void events.emit("wake");
      const lookAgain = setTimeout(wake, gapMs).unref();
      function hasRoom(queue: QueueName, group: string): boolean {
        const all = [...inHand.keys()];
        if (all.filter((one) => one.group === group).length >= perGroup) return false;
        const hasTime = cores === undefined || (sharesOf(queue).hasTime(group, all, cores) && precedence.allows(queue));
        if (!hasTime) lookAgain.refresh();
        return hasTime;
      }
      const report = (error: unknown): void => log.error({ err: error }, "The queue could not be read");

      async function startNext(): Promise<boolean> {
        const taken = inHand.size < concurrency ? take(queues, hasRoom) : undefined;
        if (!taken) return false;
        const begun = { group: taken.group, begunAt: sharesOf(taken.queue).begin(taken.group) };
        const noteEnd = precedence.begin(taken.queue);
        const end = (): void => {
          inHand.delete(begun);
          noteEnd();
          wake();
        };
        inHand.set(begun, deliver(taken, handle).catch(report).finally(end));
        return true;
      }

      async function dispatch(): Promise<void> {
        while (!stopped) {
          const woken = once(events, "wake");
          // SQLite answers at once, so without this pause a backlog would keep requests from being served.
          while (!stopped && (await startNext().catch(report))) await setImmediate();
          await woken;
          // Whoever sent a message may have a caller to answer first.
          await setImmediate();
        }
      }

      for (const queue of queues) sent.on(queue, wake);
      const poll = setInterval(wake, pollMs);
      const dispatching = dispatch();
      return async () => {
        stopped = true;
        for (const queue of queues) sent.off(queue, wake);
        clearInterval(poll);
        wake();
        await Promise.all([dispatching, ...inHand.values()]);
      };
    },
  };
}
