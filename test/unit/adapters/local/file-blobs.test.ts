import fs, { existsSync, fstatSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";

/** The flushes that the disk has been asked for. Each is ended by calling it. */
const asked = new Map();

// The adapter takes `fsync` as it is loaded, so these tests load a copy of their own.
const { fsync } = fs;
fs.fsync = (file, done) => asked.set(fstatSync(file).isDirectory() ? "folder" : "file", done);
syncBuiltinESMExports();
const { createFileBlobs } = await import("../../../../shared/adapters/local/file-blobs.ts?flushes-held");
fs.fsync = fsync;
syncBuiltinESMExports();

function startPut(options, earlier) {
  const folder = mkdtempSync(join(tmpdir(), "blobs-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "a/b");
  mkdirSync(join(folder, "a"));
  if (earlier) writeFileSync(path, earlier);
  asked.clear();
  const put = createFileBlobs(folder).put("a/b", Buffer.from("new"), options);
  const look = async () => ({
    hasEnded: await Promise.race([put.then(() => true), setImmediate(false)]),
    flushing: [...asked.keys()].sort(),
    content: existsSync(path) ? readFileSync(path, "utf8") : undefined,
  });
  function endFlush(which) {
    asked.get(which)(null);
    asked.delete(which);
    return look();
  }
  return { put, look, endFlush };
}

test.each([
  ["a new file", {}, undefined],
  ["a file that replaces another, even before its record,", { precedesRecord: true }, "old"],
])("%s gets its name only once it is on the disk", async (_, options, earlier) => {
  const { look, endFlush } = startPut(options, earlier);
  expect(await look()).toEqual({ hasEnded: false, flushing: ["file"], content: earlier });
  expect(await endFlush("file")).toEqual({ hasEnded: false, flushing: ["folder"], content: "new" });
  expect(await endFlush("folder")).toEqual({ hasEnded: true, flushing: [], content: "new" });
});

test.each([
  ["file", "folder"],
  ["folder", "file"],
])("a new file before its record waits for both flushes at once: the %s's, and the %s's", async (first, second) => {
  const { look, endFlush } = startPut({ precedesRecord: true });
  expect(await look()).toEqual({ hasEnded: false, flushing: ["file", "folder"], content: "new" });
  expect(await endFlush(first)).toMatchObject({ hasEnded: false });
  expect(await endFlush(second)).toMatchObject({ hasEnded: true });
});

test("a file that has its name is not stored if its flush fails", async () => {
  const { put, endFlush } = startPut({ precedesRecord: true });
  await endFlush("folder");
  const failure = new Error("input/output error");
  asked.get("file")(failure);
  await expect(put).rejects.toBe(failure);
});
