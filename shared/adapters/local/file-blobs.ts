import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fstatSync,
  fsync,
  mkdirSync,
  openSync,
  read,
  renameSync,
  writeFile,
  writeFileSync,
} from "node:fs";
import { opendir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { KiB } from "../../contracts/units.ts";
import { type Blobs, blobAreas } from "../../ports/blobs.ts";
import { checkBlobKey } from "../storage-rules.ts";
import { namingFullDisk } from "./disk.ts";

/** A file is written under this ending, and renamed when it is whole. */
export const draftEnding = ".part";

const readAt = promisify(read);
const flush = promisify(fsync);

/** Copying less into the system's cache is quicker than waking a thread for it. */
const handedOverAbove = 256 * KiB;

/** Only what waits for the disk goes to another thread. Handing over the rest, such as opening, costs more than doing it. */
async function withFile<Result>(path: string, flags: string, work: (file: number) => Promise<Result>): Promise<Result> {
  const file = openSync(path, flags);
  return work(file).finally(() => closeSync(file));
}

/** Resolves once a file that is there would survive a power cut. */
export function flushFile(path: string): Promise<void> {
  return withFile(path, "r+", flush);
}

/** A rename survives a power cut only once its folder is flushed. Windows can neither do that nor needs to. */
async function renameDurably(draft: string, path: string): Promise<void> {
  renameSync(draft, path);
  if (process.platform !== "win32") await withFile(dirname(path), "r", flush);
}

export function createFileBlobs(root: string): Blobs {
  const pathOf = (key: string): string => join(root, checkBlobKey(key));

  return {
    async put(key, bytes, { precedesRecord = false } = {}) {
      const path = pathOf(key);
      const draft = `${path}.${randomUUID()}${draftEnding}`;
      try {
        mkdirSync(dirname(path), { recursive: true });
        await withFile(draft, "w", async (file) => {
          if (bytes.length <= handedOverAbove) writeFileSync(file, bytes);
          else await promisify(writeFile)(file, bytes);
          // A file that is there may be on record already, so only a flushed one replaces it.
          if (precedesRecord && !existsSync(path)) await Promise.all([renameDurably(draft, path), flush(file)]);
          else await flush(file).then(() => renameDurably(draft, path));
        });
      } catch (error) {
        await rm(draft, { force: true });
        throw namingFullDisk(error);
      }
    },

    get: async (key, range) =>
      withFile(pathOf(key), "r", async (file) => {
        const { start, end } = range ?? { start: 0, end: fstatSync(file).size };
        const { buffer, bytesRead } = await readAt(file, Buffer.alloc(end - start), 0, end - start, start);
        return buffer.subarray(0, bytesRead);
      }).catch(unlessGone),

    remove: async (key) => rm(pathOf(key), { force: true }),

    removeFolder: async (folder) => rm(pathOf(folder), { recursive: true, force: true, maxRetries: 3 }),
  };
}

/** A file or folder may be deleted or renamed at any moment by the server. */
function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** The paths, from `dataDir`, of the files in all areas, drafts included. */
export async function* listFiles(dataDir: string, folders: readonly string[] = blobAreas): AsyncIterable<string> {
  for (const folder of folders) {
    for await (const entry of (await opendir(join(dataDir, folder)).catch(unlessGone)) ?? []) {
      if (entry.isDirectory()) yield* listFiles(dataDir, [join(folder, entry.name)]);
      else yield join(folder, entry.name);
    }
  }
}

/** Removes the half-written files that processes left behind before `startedAt`. It looks at every file's name. */
export async function removeDrafts(dataDir: string, startedAt: number, hasTime: () => boolean): Promise<void> {
  for await (const name of listFiles(dataDir)) {
    if (!hasTime()) return;
    if (!name.endsWith(draftEnding)) continue;
    const found = await stat(join(dataDir, name)).catch(unlessGone);
    if (found && found.mtimeMs < startedAt) await rm(join(dataDir, name), { force: true });
  }
}
