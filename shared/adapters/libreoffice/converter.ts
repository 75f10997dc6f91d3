import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { workerLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes, SECOND } from "../../contracts/units.ts";
import type { Converter, Engine, Fallback } from "../../ports/converter.ts";
import { libraryPathOf } from "../programs/index.ts";
import { WorkerPool } from "../workers/index.ts";
import type { ConversionJobs, ConversionSettings } from "./conversion-jobs.ts";
import { conversionFailed } from "./failure.ts";
import { configurationIn, fontConfiguration } from "./font-configuration.ts";
import {
  defaultSearchPath,
  findLibreOffice,
  type LibreOfficeLocation,
  notInstalled,
  programFolder,
} from "./installation.ts";

export interface LibreOfficeOptions extends LibreOfficeLocation {
  /** The operator's own fonts. It need not exist. */
  fontsDir?: string | undefined;
  /** How many documents are converted at once, each by a LibreOffice of its own. */
  concurrency?: number | undefined;
  /** By default LibreOfficeKit is used wherever it loads. */
  route?: "kit" | "per-file" | undefined;
  deadlineMs?: number | undefined;
  memoryBytes?: number | undefined;
  /** Told whenever `soffice` stood in for the kit. */
  onFallback?: ((fallback: Fallback) => Promise<void> | void) | undefined;
}

/** Touches nothing until it is used. It finds LibreOffice but never fetches it: `ensureLibreOffice` does. */
export function createLibreOfficeConverter(options: LibreOfficeOptions): Converter {
  const { cacheDir, fontsDir, route, onFallback, searchPath = defaultSearchPath, concurrency = 2 } = options;
  const { deadlineMs = workerLimits.conversionMs, memoryBytes = workerLimits.conversionMemoryBytes } = options;
  const failures = {
    deadline: say("converterSlow", { seconds: deadlineMs / SECOND }),
    memory: say("converterMemory", { size: formatBytes(memoryBytes) }),
    crash: say("converterCrashedTwice"),
  };
  const pool = new WorkerPool<ConversionJobs, ConversionSettings>({
    size: concurrency,
    deadlineMs,
    memoryBytes,
    explain: (reason) => conversionFailed(failures[reason]),
    describeWorker(folder) {
      const installation = findLibreOffice(options);
      if (!installation) throw notInstalled();
      const { root } = installation;
      const fontsFile = configurationIn(folder);
      writeFileSync(fontsFile, fontConfiguration(installation, cacheDir, fontsDir));
      return {
        program: createRequire(import.meta.url).resolve("#dist/libreoffice-worker.js"),
        settings: { installation, route, folder, fontsDir },
        environment: {
          // A fetched tree comes last: only fontconfig's tools are wanted from it.
          PATH: [searchPath, ...(root ? [defaultSearchPath, join(root, "usr/bin")] : [])].join(delimiter),
          ...(root && { LD_LIBRARY_PATH: `${join(root, programFolder)}:${libraryPathOf(root)}` }),
          ...(process.platform === "linux" && { SAL_USE_VCLPLUGIN: "svp", LC_ALL: "C.UTF-8" }),
          FONTCONFIG_FILE: fontsFile,
          TZ: "UTC",
        },
      };
    },
  });

  let identity: Promise<Engine> | undefined;
  function identify(): Promise<Engine> {
    identity ??= pool.run("identify", undefined).catch((error) => {
      identity = undefined;
      throw error;
    });
    return identity;
  }

  return {
    async convert(docx, request) {
      const { bytes, warnings, fallback } = await pool.run("convert", { docx, ...request });
      if (fallback) await onFallback?.(fallback);
      return { bytes, warnings, engine: await identify() };
    },
    engines: async () => [await identify()],
    async warm() {
      const fallback = (await pool.warm("rehearse", undefined)).find((one) => one.fallback)?.fallback;
      if (fallback) await onFallback?.(fallback);
    },
    close: () => pool.close(),
  };
}
