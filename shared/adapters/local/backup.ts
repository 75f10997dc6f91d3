import { existsSync, readFileSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { ImprimaturError } from "../../contracts/errors.ts";
import { DiskFull } from "../../ports/disk.ts";
import { databaseFile, openDatabase } from "./database.ts";
import { keyFile } from "./deployment-key.ts";
import { namingFullDisk } from "./disk.ts";
import { draftEnding, flushFile, listFiles } from "./file-blobs.ts";

const momentFile = "backup.time";

/** When the folder's records were copied from another folder, or 0 if they never were. */
export function momentOfBackup(dataDir: string): number {
  const path = join(dataDir, momentFile);
  return existsSync(path) ? Date.parse(readFileSync(path, "utf8")) : 0;
}

function checkPlaces(dataDir: string, target: string): void {
  if (!existsSync(join(dataDir, databaseFile))) {
    throw new ImprimaturError("NOT_FOUND", `${dataDir} is not a data folder.`, "Name the server's with --data.");
  }
  if (existsSync(target)) throw new ImprimaturError("CONFLICT", `${target} exists already.`, "Name a new folder.");
  if (resolve(target).startsWith(resolve(dataDir) + sep)) {
    throw new ImprimaturError("INVALID_INPUT", `${target} lies inside the data folder.`, "Name a folder outside it.");
  }
}

/** Adds to `copied`, which says when each file that has been copied was written. One that was replaced since is copied anew. */
async function copyBlobs(dataDir: string, target: string, copied: Map<string, number>): Promise<void> {
  for await (const name of listFiles(dataDir)) {
    if (name.endsWith(draftEnding)) continue;
    try {
      const { mtimeMs } = await stat(join(dataDir, name));
      if (copied.get(name) === mtimeMs) continue;
      await mkdir(dirname(join(target, name)), { recursive: true });
      await copyFile(join(dataDir, name), join(target, name));
      await flushFile(join(target, name));
      copied.set(name, mtimeMs);
    } catch (error) {
      // The server may have deleted it since it was listed.
      if (existsSync(join(dataDir, name))) throw error;
    }
  }
}

/**
 * Copies a data folder while its server runs. The copy appears whole or not at all.
 *
 * A file is stored before the record that names it, and deleted after that record has let go of it. So the files are
 * copied before the database's snapshot, which saves those that are deleted later, and again after it, which adds the
 * new and the replaced ones.
 */
export async function backUp(dataDir: string, target: string): Promise<{ files: number }> {
  checkPlaces(dataDir, target);
  await mkdir(dirname(resolve(target)), { recursive: true });
  // Only its owner can open it, as with the data folder.
  const draft = await mkdtemp(`${resolve(target)}${draftEnding}-`);
  const database = openDatabase(dataDir);
  try {
    const copied = new Map<string, number>();
    await copyBlobs(dataDir, draft, copied);
    database.prepare("VACUUM INTO ?").run(join(draft, databaseFile));
    await writeFile(join(draft, momentFile), new Date().toISOString());
    await copyBlobs(dataDir, draft, copied);
    await copyFile(join(dataDir, keyFile), join(draft, keyFile));
    await Promise.all([databaseFile, keyFile, momentFile].map((name) => flushFile(join(draft, name))));
    await rename(draft, target);
    return { files: copied.size };
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!(namingFullDisk(error) instanceof DiskFull)) throw error;
    throw new ImprimaturError("DISK_FULL", `The disk has no room for ${target}.`, "Name a folder on another disk.");
  } finally {
    database.close();
  }
}
