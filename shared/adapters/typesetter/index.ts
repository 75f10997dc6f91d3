import { createRequire } from "node:module";
import { typesetterRefusal } from "../../contracts/engines.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { workerLimits } from "../../contracts/limits.ts";
import { type Said, say } from "../../contracts/said.ts";
import { formatBytes, SECOND } from "../../contracts/units.ts";
import type { Conversion, ConversionOptions, Converter, Engine } from "../../ports/converter.ts";
import { WorkerPool } from "../workers/index.ts";
import type { TypesetterJobs, TypesetterSettings } from "./typesetter-jobs.ts";

export interface TypesetterOptions {
  /** The operator's own fonts. It need not exist. */
  fontsDir?: string | undefined;
  concurrency?: number | undefined;
  /** Told of a fault of the typesetter's own, after which the other converter takes the document. */
  onDefect?: ((error: unknown) => void) | undefined;
}

const limits = {
  deadline: say("typesetterSlow", { seconds: workerLimits.conversionMs / SECOND }),
  memory: say("converterMemory", { size: formatBytes(workerLimits.conversionMemoryBytes) }),
};

/** Puts the typesetter in front of another converter, which gets whatever the typesetter is not asked for or declines. */
export function withTypesetter(
  other: Converter,
  { fontsDir, concurrency = 2, onDefect }: TypesetterOptions,
): Converter {
  const pool = new WorkerPool<TypesetterJobs, TypesetterSettings>({
    size: concurrency,
    deadlineMs: workerLimits.conversionMs,
    memoryBytes: workerLimits.conversionMemoryBytes,
    describeWorker: () => ({
      program: createRequire(import.meta.url).resolve("#dist/typesetter-worker.js"),
      settings: { fontsDir },
    }),
    explain: (reason) =>
      reason === "crash"
        ? new Error("The typesetter crashed twice.")
        : new ImprimaturError(
            "RENDER_FAILED",
            say("typesetterProblem", { problem: limits[reason] }),
            say("useLessData"),
          ),
  });

  let isClosed = false;
  let identity: Promise<Engine> | undefined;
  function identify(): Promise<Engine> {
    identity ??= pool.run("identify", undefined).catch((error) => {
      identity = undefined;
      throw error;
    });
    return identity;
  }

  async function attempt(docx: Uint8Array, { pdfA, fonts, engine }: ConversionOptions): Promise<Conversion | Said[]> {
    try {
      const result = await pool.run("typeset", { docx, pdfA, fonts });
      if ("obstacles" in result) return result.obstacles;
      const { pdf: bytes, ...facts } = result;
      return { bytes, ...facts, engine: await identify() };
    } catch (error) {
      // A file that is damaged or past a limit would be so for any engine.
      if (error instanceof ImprimaturError || engine === "native") throw error;
      // A stop cuts off a rendering that ran ahead, which is no fault and no reason to fetch the other engine.
      if (isClosed) throw error;
      onDefect?.(error);
      return [say("failureObstacle")];
    }
  }

  return {
    async convert(docx, options) {
      const { format, engine = "libreoffice" } = options;
      if (format !== "pdf" || engine === "libreoffice") return other.convert(docx, options);
      const made = await attempt(docx, options);
      if (!Array.isArray(made)) return made;
      if (engine === "native") throw typesetterRefusal(made);
      return { ...(await other.convert(docx, options)), obstacles: made };
    },
    async engines(name) {
      const own = await identify();
      return name === own.name ? [own] : [own, ...(await other.engines(name))];
    },
    warm: async () => void (await Promise.all([pool.warm("identify", undefined), other.warm()])),
    async close() {
      isClosed = true;
      await Promise.all([pool.close(), other.close()]);
    },
  };
}
