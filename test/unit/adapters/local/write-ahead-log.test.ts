import fs, { mkdtempSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { databaseFile, openDatabase } from "../../../../shared/adapters/local/database.ts";
import { createSqliteTable } from "../../../../shared/adapters/local/sqlite-table.ts";
import { openWriteAheadLog } from "../../../../shared/adapters/local/write-ahead-log.ts";
import { collect } from "../../../../shared/kernel/store/store.ts";
import { DiskFull } from "../../../../shared/ports/disk.ts";

/** `asked` has the flushes that the disk has been asked for. Each is ended by calling it. */
function openTable() {
  const folder = mkdtempSync(join(tmpdir(), "imprimatur-log-"));
  const database = openDatabase(folder);
  const log = openWriteAheadLog(join(folder, databaseFile));
  const asked = [];
  const spy = vi.spyOn(fs, "fdatasync").mockImplementation((_file, done) => asked.push(done));
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
    log.close();
    database.close();
    rmSync(folder, { recursive: true });
  });
  const table = createSqliteTable(database, log);
  const put = (pk) =>
    table.transact([{ action: "put", row: { pk, sk: "s", etag: "e", format: 1, data: "{}" }, expect: null }]);
  return { table, put, asked };
}

const haveEnded = (promises) =>
  Promise.all(promises.map((one) => Promise.race([one.then(() => true), setImmediate(false)])));

it("lets nobody learn of a write before it is on the disk, and keeps no other reader waiting", async () => {
  const { table, put, asked } = openTable();
  const work = [
    put("a"),
    table.get({ pk: "a", sk: "s" }),
    collect(table.query({ pk: "a", batchSize: 10 })),
    table.get({ pk: "b", sk: "s" }),
  ];
  expect(await haveEnded(work)).toEqual([false, false, false, true]);
  asked[0]();
  expect(await Promise.all(work)).toMatchObject([true, { pk: "a" }, [{ pk: "a" }], undefined]);
});

it("flushes once more for all that was committed during a flush, also if that one fails", async () => {
  const { put, asked } = openTable();
  const first = put("a");
  await setImmediate();
  const later = [put("b"), put("c")];
  asked[0](Object.assign(new Error("The disk is full."), { code: "ENOSPC" }));
  await expect(first).rejects.toBeInstanceOf(DiskFull);
  expect(await haveEnded(later)).toEqual([false, false]);
  asked[1]();
  expect([await Promise.all(later), asked.length]).toEqual([[true, true], 2]);
});
