import * as z from "zod";
import { dueShards, type Table, tableLimits, type Write } from "../../ports/table.ts";
import { allDueShards, dueShardOf, enforceLimits, keyOf } from "../storage-rules.ts";
import type { Sqlite } from "./database.ts";
import { namingFullDisk } from "./disk.ts";
import type { WriteAheadLog } from "./write-ahead-log.ts";

const time = z
  .number()
  .nullable()
  .transform((value) => value ?? undefined);
const rowSchema = z
  .object({
    pk: z.string(),
    sk: z.string(),
    etag: z.string(),
    format: z.int(),
    data: z.string(),
    dueAt: time,
    dueShard: z.int(),
    endsAt: time,
  })
  .transform(({ dueShard, ...row }) =>
    dueShards.recovery.includes(dueShard) ? { ...row, recovery: true as const } : row,
  );
const foundSchema = z.compile(rowSchema.optional());
const dueSchema = z.object({ pk: z.string(), sk: z.string(), dueAt: z.number() });
const etagSchema = z.compile(z.object({ etag: z.string() }).optional());

const lastKey = "\u{10ffff}".repeat(tableLimits.sortKeyBytes / 4 + 1);
const dueBatchSize = 100;

export function createSqliteTable(database: Sqlite, log: WriteAheadLog): Table {
  const select = database.prepare("SELECT * FROM records WHERE pk = ? AND sk = ?");
  const selectEtag = database.prepare("SELECT etag FROM records WHERE pk = ? AND sk = ?");
  const range = "SELECT * FROM records WHERE pk = ? AND sk BETWEEN ? AND ? AND sk != ? ORDER BY sk";
  const ascending = database.prepare(`${range} LIMIT ?`);
  const descending = database.prepare(`${range} DESC LIMIT ?`);
  const selectDue = database.prepare(
    `SELECT pk, sk, dueAt FROM records
     WHERE dueAt BETWEEN ? AND ? AND (dueAt, pk, sk) > (?, ?, ?) AND dueShard IN (SELECT value FROM json_each(?))
     ORDER BY dueAt, pk, sk LIMIT ?`,
  );
  const upsert = database.prepare(
    `INSERT INTO records (pk, sk, etag, format, data, dueAt, dueShard, endsAt) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
     ON CONFLICT DO UPDATE SET (etag, format, data, dueAt, dueShard, endsAt) = (?3, ?4, ?5, ?6, ?7, ?8)`,
  );
  const remove = database.prepare("DELETE FROM records WHERE pk = ? AND sk = ?");

  const holds = (write: Write): boolean => {
    const { pk, sk } = keyOf(write);
    return write.expect === undefined || (etagSchema.parse(selectEtag.get(pk, sk))?.etag ?? null) === write.expect;
  };

  const commit = database.transaction((writes: Write[]): boolean => {
    if (!writes.every(holds)) return false;
    for (const write of writes) {
      if (write.action === "delete") remove.run(write.key.pk, write.key.sk);
      if (write.action === "put") {
        const { pk, sk, etag, format, data, dueAt, endsAt } = write.row;
        upsert.run(
          pk,
          sk,
          etag,
          format,
          data,
          dueAt ?? null,
          dueAt === undefined ? 0 : dueShardOf(write.row),
          endsAt ?? null,
        );
      }
    }
    return true;
  });

  /** What is read from a partition is given only once its latest write is on the disk, so nobody acts on one that is then lost. */
  const flushing = new Map<string, Promise<void>>();
  async function flush(partitions: string[]): Promise<void> {
    const flushed = log.flush();
    for (const pk of partitions) flushing.set(pk, flushed);
    await flushed.finally(() => {
      for (const pk of partitions) if (flushing.get(pk) === flushed) flushing.delete(pk);
    });
  }

  return {
    async get({ pk, sk }) {
      const row = foundSchema.parse(select.get(pk, sk));
      await flushing.get(pk);
      return row;
    },

    async *query(query) {
      let { from = "", to = lastKey } = query;
      let last = "";
      for (;;) {
        const rows = (query.descending ? descending : ascending)
          .all(query.pk, from, to, last, query.batchSize)
          .map((row) => rowSchema.parse(row));
        await flushing.get(query.pk);
        yield* rows;
        if (rows.length < query.batchSize) return;
        last = rows.at(-1)?.sk ?? last;
        if (query.descending) to = last;
        else from = last;
      }
    },

    async *due(until, shards = allDueShards) {
      let last = { dueAt: -1, pk: "", sk: "" };
      for (;;) {
        const rows = z
          .array(dueSchema)
          .parse(selectDue.all(last.dueAt, until, last.dueAt, last.pk, last.sk, JSON.stringify(shards), dueBatchSize));
        yield* rows.map(({ pk, sk }) => ({ pk, sk }));
        if (rows.length < dueBatchSize) return;
        last = rows.at(-1) ?? last;
      }
    },

    async transact(writes) {
      enforceLimits(writes);
      try {
        if (!commit.immediate(writes)) return false;
        await flush(writes.flatMap((write) => (write.action === "check" ? [] : keyOf(write).pk)));
        return true;
      } catch (error) {
        throw namingFullDisk(error);
      }
    },
  };
}
