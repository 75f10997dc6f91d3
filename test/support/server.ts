import { afterAll, beforeAll } from "vitest";
import { consumeQueues } from "../../functions/cli/serve/background.ts";
import { listen } from "../../functions/cli/serve/listen.ts";
import { createRouter } from "../../functions/cli/serve/router.ts";
import { createDocumentWorkers } from "../../shared/adapters/workers/index.ts";
import type { Settings } from "../../shared/kernel/services.ts";
import { sweepShards } from "../../shared/kernel/store/sweep.ts";
import type { Converter } from "../../shared/ports/converter.ts";
import { dueShards } from "../../shared/ports/table.ts";
import { assemble, type Parts } from "../../shared/runtime/assemble.ts";
import { readSettings } from "../../shared/runtime/settings.ts";
import { createTestEngines } from "./converter.ts";
import { openTestStorage } from "./storage.ts";

export interface ServerOptions {
  settings?: Partial<Settings>;
  dataDir?: string;
  startsAt?: number;
  /** Wraps real parts, to count their calls or make them fail. */
  wrap?: (parts: Parts) => Partial<Parts>;
  wrapConverter?: (converter: Converter) => Converter;
}

// They hold no tenant's state and are slow to start, so all servers of this process share them. They end with it.
const documents = createDocumentWorkers({ size: 1 });
const engines = createTestEngines();

/** The whole service in this process, on real parts. Its clock stands still until it is advanced. */
export async function startServer({ settings, dataDir, startsAt, wrap, wrapConverter }: ServerOptions = {}) {
  let now = startsAt ?? Date.now();
  const clock = {
    now: () => now,
    advance(ms: number) {
      now += ms;
    },
  };
  const logged: { level: string; fields: object; message: string }[] = [];
  const record = (level: string) => (fields: object, message: string) => void logged.push({ level, fields, message });
  const log = { info: record("info"), warn: record("warn"), error: record("error") };

  const storage = await openTestStorage(clock, log, dataDir);
  const converter = wrapConverter?.(engines) ?? engines;
  const parts = { ...storage, settings: { ...readSettings({}), ...settings }, clock, log, documents };
  const runtime = assemble({ ...parts, ...wrap?.(parts) });
  const listener = await listen(createRouter(runtime, converter), 0);
  let stopWorkers = consumeQueues(runtime, storage.queue, converter);

  return {
    url: listener.url,
    clock,
    logged,
    storage,
    runtime,
    converter,
    services: runtime.business,
    sweep: () => sweepShards(runtime.business, runtime.table, { shards: Object.values(dueShards).flat() }),
    /** Runs `work` while no queued message is taken. */
    async withoutWorkers<Result>(work: () => Promise<Result>) {
      await stopWorkers();
      try {
        return await work();
      } finally {
        stopWorkers = consumeQueues(runtime, storage.queue, converter);
      }
    },
    async close() {
      await listener.close();
      await stopWorkers();
      await storage.close();
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** One server for all tests of a file. They keep apart by each making a tenant. */
export function useServer(options?: ServerOptions): TestServer {
  const server = {} as TestServer;
  beforeAll(async () => void Object.assign(server, await startServer(options)));
  afterAll(() => server.close());
  return server;
}
