import pLimit from "p-limit";
import { type LocalAdapters, messagesPerCore } from "../../../shared/adapters/local/index.ts";
import { processLimits, sweepIntervalMs } from "../../../shared/contracts/limits.ts";
import { callsPerTenant } from "../../../shared/features/production/index.ts";
import type { BusinessServices } from "../../../shared/kernel/services.ts";
import { resumeWork, sweepShards } from "../../../shared/kernel/store/sweep.ts";
import { runTask } from "../../../shared/kernel/task.ts";
import type { Converter } from "../../../shared/ports/converter.ts";
import type { Message } from "../../../shared/ports/queue.ts";
import { dueShards } from "../../../shared/ports/table.ts";
import type { Runtime } from "../../../shared/runtime/assemble.ts";

type Stop = () => Promise<void>;

/** The lanes that are kept free for previews, and for a tenant's steps that call nobody. */
const spareLanes = 2;
/** Workers mostly wait for other systems, so there are lanes for this many tenants that each use all of theirs. */
const busyTenants = 4;

/** Goes on with what the data folder's last server was doing, without waiting for its time limits to pass. */
export function takeOver({ business, table }: Runtime, queue: LocalAdapters["queue"]): Promise<void> {
  queue.reclaim();
  return resumeWork(business, table, business.clock.now() + processLimits.resendAfterMs);
}

/** More messages are in hand than can be converted at once. They wait in a line of their own, which a preview passes. */
function inLine(converter: Converter, lanes: number, giveWay?: () => Promise<void>): Converter {
  const limit = pLimit(lanes);
  return {
    ...converter,
    convert: (...job) =>
      limit(async () => {
        await giveWay?.();
        return converter.convert(...job);
      }),
  };
}

/** For conversions that a request begins itself. */
export function goingFirst(converter: Converter, queue: LocalAdapters["queue"]): Converter {
  return { ...converter, convert: (...job) => queue.goFirst(() => converter.convert(...job)) };
}

/** Interactive work goes first, and has lanes of its own that bulk work never takes. Background work gives way to all. */
export function consumeQueues(
  { business }: Runtime,
  queue: LocalAdapters["queue"],
  converter: Converter,
  lanes = spareLanes,
): Stop {
  const { renderTasks, workerTasks } = business.catalogue;
  const handleWith =
    (given: Converter) =>
    (message: Message): Promise<void> =>
      runTask({ ...business, converter: given }, renderTasks, message);
  const rendering = { concurrency: messagesPerCore * lanes, cores: lanes };
  // A tenant whose calls all hang still has lanes for its other steps.
  const perTenant = callsPerTenant(business.settings) + spareLanes;
  const stops = [
    queue.consume({ queues: ["interactive"], concurrency: spareLanes, handle: handleWith(converter) }),
    queue.consume({ ...rendering, queues: ["interactive", "bulk"], handle: handleWith(inLine(converter, lanes)) }),
    queue.consume({
      ...rendering,
      queues: ["background"],
      handle: handleWith(inLine(converter, lanes, queue.giveWay)),
    }),
    queue.consume({
      queues: ["worker"],
      concurrency: busyTenants * perTenant,
      perGroup: perTenant,
      cores: lanes,
      handle: (message) => runTask(business, workerTasks, message),
    }),
  ];
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}

/** Runs `work` at once and then at every sweep's time, never twice at once. */
function everySweep({ log }: BusinessServices, work: (hasTime: () => boolean) => Promise<unknown>): Stop {
  let stopped = false;
  let running: Promise<unknown> | undefined;
  const run = (): void => {
    running ??= work(() => !stopped)
      .catch((error: unknown) => log.error({ err: error }, "The sweep failed"))
      .finally(() => {
        running = undefined;
      });
  };
  const timer = setInterval(run, sweepIntervalMs);
  run();
  return async () => {
    stopped = true;
    clearInterval(timer);
    await running;
  };
}

/** One database gains nothing from many sweepers, so there are two, and housekeeping never holds up recovery. */
export function scheduleSweeps({ business, table }: Runtime): Stop {
  const stops = [
    everySweep(business, (hasTime) => sweepShards(business, table, { shards: dueShards.recovery, hasTime })),
    everySweep(business, async (hasTime) => {
      await sweepShards(business, table, { shards: dueShards.housekeeping, hasTime });
      if (hasTime()) await business.disk?.scrub("daily");
    }),
  ];
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}
