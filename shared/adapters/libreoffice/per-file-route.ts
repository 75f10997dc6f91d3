import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { say } from "../../contracts/said.ts";
import { MiB } from "../../contracts/units.ts";
import type { Route } from "./export-filters.ts";
import { conversionFailed } from "./failure.ts";

export async function runSoffice(
  soffice: string,
  profileUrl: string,
  command: string[],
  environment: Record<string, string> = {},
): Promise<string> {
  const flags = [`-env:UserInstallation=${profileUrl}`, "--headless", "--norestore", "--nolockcheck"];
  const { stdout } = await promisify(execFile)(soffice, [...flags, ...command], {
    maxBuffer: 16 * MiB,
    // biome-ignore lint/style/noProcessEnv: it is the one that the pool made for this worker, and holds no setting
    env: { ...process.env, ...environment },
  });
  return stdout;
}

/** Starts `soffice` for each file. It joins this worker's process group, and so ends with it. */
export function openPerFileRoute(soffice: string, profileUrl: string, environment?: Record<string, string>): Route {
  const attempt: Route = async (source, target, { extension, name, options }) => {
    const filter = [extension, name, options].filter(Boolean).join(":");
    await runSoffice(
      soffice,
      profileUrl,
      ["--convert-to", filter, "--outdir", dirname(target), source],
      environment,
    ).catch((error: unknown) => {
      throw conversionFailed(say("converterCrashed"), error);
    });
    // It exits with 0 even when it could not load the file.
    if (!existsSync(target)) throw conversionFailed(say("converterCannotOpen"));
  };
  // A `soffice` that was killed from outside cannot be told from one that the document killed, except by a second try.
  return (source, target, filter) =>
    attempt(source, target, filter).catch(async () => {
      await rm(target, { force: true });
      await attempt(source, target, filter);
    });
}
