import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { ImprimaturError } from "../../contracts/errors.ts";
import { workerLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes, SECOND } from "../../contracts/units.ts";
import type { Documents } from "../../ports/documents.ts";
import { WorkerPool } from "./pool.ts";

export { WorkerPool } from "./pool.ts";
export { createScratchFolder, removeScratchFolder } from "./scratch-folder.ts";
export { serveJobs, tuneForBriefWork } from "./serve-jobs.ts";

export interface DocumentWorkerOptions {
  /** How many jobs run at once. By default one for each core, from two to four. */
  size?: number | undefined;
  deadlineMs?: number | undefined;
  memoryBytes?: number | undefined;
  /** The built worker, where it does not lie in this package's `dist/`. */
  program?: string | undefined;
  /** The operator's own fonts. */
  fontsDir?: string | undefined;
  /** What Node needs in order to start. A worker inherits nothing. */
  environment?: Record<string, string>;
}

export interface DocumentWorkers extends Documents {
  /** Starts the first workers and loads their code, so that the first job does not wait for that. */
  warm(): Promise<void>;
  close(): Promise<void>;
}

type AnyJobs = Record<string, (request: unknown) => Promise<unknown>>;

export function createDocumentWorkers({
  size = Math.min(4, Math.max(2, availableParallelism())),
  deadlineMs = workerLimits.documentMs,
  memoryBytes = workerLimits.documentMemoryBytes,
  program,
  environment,
  fontsDir,
}: DocumentWorkerOptions = {}): DocumentWorkers {
  const pool = new WorkerPool<AnyJobs, Pick<DocumentWorkerOptions, "fontsDir">>({
    size,
    deadlineMs,
    memoryBytes,
    describeWorker: () => ({
      program: program ?? createRequire(import.meta.url).resolve("#dist/document-worker.js"),
      settings: { fontsDir },
      environment,
    }),
    explain(reason, job) {
      if (reason === "crash") return new Error(`The document worker crashed during ${job}.`);
      const limit =
        reason === "memory"
          ? say("ofMemory", { size: formatBytes(memoryBytes) })
          : say("someSeconds", { seconds: deadlineMs / SECOND });
      return new ImprimaturError(
        "LIMIT_EXCEEDED",
        say("tooHeavy", { what: job === "drawPage" ? say("drawingPage") : say("workingOnFile"), limit }),
        say("simplerFile"),
      );
    },
  });

  // Every method of the port is the job of the same name, which the worker's table is type-checked to have.
  // `then` and `toJSON` are left out because the language itself asks for them.
  const jobs = new Proxy(Object.prototype, {
    get: (inherited, name) =>
      typeof name === "symbol" || name in inherited || name === "then" || name === "toJSON"
        ? Reflect.get(inherited, name)
        : (request: unknown) => pool.run(name, request),
  });
  return Object.setPrototypeOf(
    { warm: async () => void (await pool.warm("load", undefined)), close: () => pool.close() },
    jobs,
  );
}
