import fs, { mkdtemp, readFile, rm, utimes } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUp } from "../../../../shared/adapters/local/backup.ts";
import { openDatabase } from "../../../../shared/adapters/local/database.ts";
import { loadDeploymentKey } from "../../../../shared/adapters/local/deployment-key.ts";
import { createFileBlobs } from "../../../../shared/adapters/local/file-blobs.ts";

test("a file that the server replaces during a backup is copied again", async () => {
  const folder = await mkdtemp(join(tmpdir(), "backup-test-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [data, copy] = [join(folder, "data"), join(folder, "copy")];
  openDatabase(data).close();
  await loadDeploymentKey(data);
  const blobs = createFileBlobs(join(data, "permanent"));
  await blobs.put("a/b", Buffer.from("torn"));
  await utimes(join(data, "permanent/a/b"), 0, 0);
  const { copyFile } = fs;
  const spy = vi.spyOn(fs, "copyFile").mockImplementationOnce(async (from, to) => {
    await copyFile(from, to);
    await blobs.put("a/b", Buffer.from("whole"));
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });

  expect(await backUp(data, copy)).toEqual({ files: 1 });
  expect(await readFile(join(copy, "permanent/a/b"), "utf8")).toBe("whole");
});
