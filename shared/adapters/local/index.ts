import { join } from "node:path";
import type { BlobArea, Blobs } from "../../ports/blobs.ts";
import type { Clock } from "../../ports/clock.ts";
import type { Disk } from "../../ports/disk.ts";
import type { Log } from "../../ports/log.ts";
import { type Metrics, noMetrics } from "../../ports/metrics.ts";
import type { Table } from "../../ports/table.ts";
import { databaseFile, openDatabase } from "./database.ts";
import { loadDeploymentKey } from "./deployment-key.ts";
import { openDisk } from "./disk.ts";
import { createFileBlobs } from "./file-blobs.ts";
import { measureQueues } from "./measure-queues.ts";
import { createSqliteQueue, type LocalQueue } from "./sqlite-queue.ts";
import { createSqliteTable } from "./sqlite-table.ts";
import { openWriteAheadLog } from "./write-ahead-log.ts";

export { backUp, momentOfBackup } from "./backup.ts";
export { removeDrafts } from "./file-blobs.ts";
export { lockDataFolder } from "./folder-lock.ts";
export { messagesPerCore } from "./group-shares.ts";
export { lastServerAddress, noteServerAddress } from "./server-address.ts";

export interface LocalAdapters {
  table: Table;
  blobs: (area: BlobArea) => Blobs;
  queue: LocalQueue;
  deploymentKey: string;
  disk: Disk;
  measureQueues: (metrics: Metrics) => void;
  close: () => void;
}

/** Everything that a deployment stores, in one folder. */
export async function openLocalAdapters(
  dataDir: string,
  clock: Clock,
  log: Log,
  metrics: Metrics = noMetrics,
): Promise<LocalAdapters> {
  const database = openDatabase(dataDir);
  const writeAheadLog = openWriteAheadLog(join(dataDir, databaseFile));
  return {
    table: createSqliteTable(database, writeAheadLog),
    blobs: (area) => createFileBlobs(join(dataDir, area)),
    queue: createSqliteQueue(database, clock, log, metrics),
    deploymentKey: await loadDeploymentKey(dataDir),
    disk: openDisk(dataDir, database, clock),
    measureQueues: (into) => measureQueues(database, clock.now(), into),
    close() {
      database.close();
      writeAheadLog.close();
    },
  };
}
