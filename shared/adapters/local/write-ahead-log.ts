import { closeSync, fdatasync, openSync } from "node:fs";
import { promisify } from "node:util";

export interface WriteAheadLog {
  /** Resolves once every commit so far would survive a power cut. */
  flush(): Promise<void>;
  close(): void;
}

/**
 * SQLite would flush each commit on the server's one thread, and everything else would wait. This does the same on another
 * thread, and once for all the commits that were made during the flush before.
 */
export function openWriteAheadLog(databasePath: string): WriteAheadLog {
  const file = openSync(`${databasePath}-wal`, "r+");
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return {
    flush() {
      next ??= running.then(() => {
        next = undefined;
        return promisify(fdatasync)(file);
      });
      running = next.catch(() => {});
      return next;
    },
    close: () => void running.then(() => closeSync(file)),
  };
}
