import fs, { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../../../../shared/adapters/local/database.ts";
import { openDisk } from "../../../../shared/adapters/local/disk.ts";
import { createFileBlobs, removeDrafts } from "../../../../shared/adapters/local/file-blobs.ts";
import { createSqliteTable } from "../../../../shared/adapters/local/sqlite-table.ts";
import { createSite } from "../../../../shared/kernel/http/site.ts";
import { DiskFull } from "../../../../shared/ports/disk.ts";

/** From now on the disk fills up in the middle of every file. */
function fillDisk() {
  function writePart(file, bytes) {
    fs.writeSync(file, bytes.subarray(0, 10));
    return Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  }
  const spies = [
    vi.spyOn(fs, "writeFile").mockImplementation((file, bytes, done) => done(writePart(file, bytes))),
    vi.spyOn(fs, "writeFileSync").mockImplementation((file, bytes) => {
      throw writePart(file, bytes);
    }),
  ];
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  });
}

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "disk-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const put = (pk, data) => ({ action: "put", row: { pk, sk: "s", etag: "e", format: 1, data }, expect: undefined });

const noFlush = { flush: async () => {}, close() {} };

test.each([2000, 2_000_000])(
  "a file of %i bytes that finds no room leaves nothing, and the cause is told",
  async (size) => {
    const folder = newFolder();
    fillDisk();
    const site = createSite({ settings: {}, log: { error() {} } });
    site.post("/", () => createFileBlobs(folder).put("a/b", Buffer.alloc(size)));
    const response = await site.request("/", { method: "POST" });
    expect([response.status, await response.json()]).toMatchObject([
      507,
      { code: "DISK_FULL", message: "The disk that holds the data folder is full." },
    ]);
    expect(readdirSync(join(folder, "a"))).toEqual([]);
  },
);

test("a record that finds no room is refused whole, and stored once there is room", async () => {
  const database = openDatabase(newFolder());
  const table = createSqliteTable(database, noFlush);
  const writes = [put("small", "x"), put("large", "x".repeat(300_000))];
  database.exec("PRAGMA max_page_count = 30");
  await expect(table.transact(writes)).rejects.toBeInstanceOf(DiskFull);
  expect(await table.get({ pk: "small", sk: "s" })).toBeUndefined();
  database.exec("PRAGMA max_page_count = 1000");
  expect(await table.transact(writes)).toBe(true);
  database.close();
});

test("drafts from before the start are removed, and files stay", async () => {
  const folder = newFolder();
  await createFileBlobs(join(folder, "permanent")).put("a/b", Buffer.from("whole"));
  writeFileSync(join(folder, "permanent/a/c.1234.part"), "half");
  await removeDrafts(folder, Date.now() - 60_000, () => true);
  expect(readdirSync(join(folder, "permanent/a"))).toHaveLength(2);
  await removeDrafts(folder, Date.now() + 60_000, () => true);
  expect(readdirSync(join(folder, "permanent/a"))).toEqual(["b"]);
});

test("a scrub leaves no trace of a row that was deleted without being overwritten, as an earlier release did", async () => {
  const folder = newFolder();
  const database = openDatabase(folder);
  database.exec("PRAGMA secure_delete = OFF");
  const table = createSqliteTable(database, noFlush);
  await table.transact([put("a", "MARKER".repeat(5000))]);
  await table.transact([{ action: "delete", key: { pk: "a", sk: "s" } }]);
  const holders = () => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes("MARKER"));
  expect(holders()).not.toEqual([]);
  await openDisk(folder, database, Date).scrub("daily");
  expect(holders()).toEqual([]);
  database.close();
});
