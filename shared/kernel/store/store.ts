import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import type { Clock } from "../../ports/clock.ts";
import { type Metrics, noMetrics } from "../../ports/metrics.ts";
import { type Key, type Row, type Table, tableLimits, type Write } from "../../ports/table.ts";
import { joinKey, type Nature, type RecordType } from "./record-type.ts";

export interface ListOptions {
  /** Only records whose sort fields begin with these values. */
  startingWith?: readonly (string | number | null)[] | undefined;
  /** Goes on behind the record with these sort fields, in the order of the list. That record need not exist. */
  after?: readonly (string | number | null)[] | undefined;
  descending?: boolean | undefined;
  batchSize?: number | undefined;
}

export interface Reader {
  /** What a record means can depend on when it is read, as with a version that is scheduled. */
  clock: Clock;
  get: <Value, Ref>(type: RecordType<Value, Ref, never>, ref: NoInfer<Ref>) => Promise<Value | undefined>;
  list: <Value, Partition>(
    type: RecordType<Value, never, Partition>,
    partition: NoInfer<Partition>,
    options?: ListOptions,
  ) => AsyncIterable<Value>;
}

/**
 * Commits only if every record that `get` saw, or saw missing, is still the same; `list` sets no condition unless
 * the type has a guard, and does not show this transaction's writes. `put` on a record that was not read creates it.
 */
export interface Transaction<in N extends Nature = "work"> extends Reader {
  /** The clock's time when this attempt began. */
  now: number;
  /** Every worker from before this time is known to be gone. It is 0 where that cannot be known, as on AWS. */
  takenOverAt: number;
  put: <Value>(type: RecordType<Value, never, never, N>, value: NoInfer<Value>) => void;
  remove: <Value, Ref>(type: RecordType<Value, Ref, never, N>, ref: NoInfer<Ref>) => void;
  /** Drops the condition on a record that was only read. The caller must then look at it again after the commit. */
  waive: <Value, Ref>(type: RecordType<Value, Ref, never>, ref: NoInfer<Ref>) => void;
  /** Takes effect only if this attempt commits, and writes nothing to the table. */
  measure: Metrics["measure"];
}

export interface Store<in N extends Nature = "work"> extends Reader {
  /** Runs `work` again whenever it loses a race, so it must have no effect outside the transaction. */
  transact: <Result>(work: (transaction: Transaction<N>) => Promise<Result>) => Promise<Result>;
}

const maxAttempts = 60;
const defaultBatchSize = 100;
const lastCharacter = "\u{10ffff}";

export function hasEnded(row: Row, now: number): boolean {
  return row.endsAt !== undefined && row.endsAt <= now;
}

export function createStore(table: Table, clock: Clock, takenOverAt = 0, metrics: Metrics = noMetrics): Store<Nature> {
  // An id that a caller made up may be too long for a key. No such record exists.
  const fetchRow = async (key: Key): Promise<Row | undefined> => (fitsKey(key) ? table.get(key) : undefined);

  const decode = <Value>(type: RecordType<Value, never, never>, row: Row | undefined): Value | undefined =>
    row && !hasEnded(row, clock.now()) ? type.decode(row) : undefined;

  const reader: Reader = {
    clock,
    get: async (type, ref) => decode(type, await fetchRow(type.key(ref))),
    async *list(type, partition, { startingWith = [], after, descending, batchSize = defaultBatchSize } = {}) {
      const pk = type.partitionKey(partition);
      const from = joinKey(startingWith);
      if (!fitsKey({ pk, sk: from + lastCharacter })) return;
      const bounds = from ? { from, to: from + lastCharacter } : {};
      const last = after && joinKey(after);
      const rest = last ? { [descending ? "to" : "from"]: last } : {};
      for await (const row of table.query({ pk, descending, batchSize, ...bounds, ...rest })) {
        if (row.sk !== last && !hasEnded(row, clock.now())) yield type.decode(row);
      }
    },
  };

  function begin(): { transaction: Transaction<Nature>; commit: () => Promise<boolean> } {
    const reads = new Map<string, { key: Key; row: Promise<Row | undefined>; guarded: boolean }>();
    const changes = new Map<string, { key: Key; row: Row | undefined }>();
    const measured: Parameters<Metrics["measure"]>[] = [];
    let etag: string | undefined;
    const idOf = ({ pk, sk }: Key): string => `${pk}\0${sk}`;

    async function readRow(key: Key, guarded: boolean): Promise<Row | undefined> {
      const change = changes.get(idOf(key));
      if (change) return change.row;
      const read = reads.get(idOf(key)) ?? { key, row: fetchRow(key), guarded };
      reads.set(idOf(key), read);
      return read.row;
    }

    const transaction: Transaction<Nature> = {
      async get(type, ref) {
        const guard = type.guardOf(ref);
        if (guard) await readRow(guard, false);
        return decode(type, await readRow(type.key(ref), guard !== undefined));
      },
      async *list(type, partition, options) {
        if (type.guard) await readRow(type.guard(partition), false);
        yield* reader.list(type, partition, options);
      },
      clock,
      now: clock.now(),
      takenOverAt,
      measure: (...measurement) => void measured.push(measurement),
      waive: (type, ref) => void reads.delete(idOf(type.key(ref))),
      put(type, value) {
        etag ??= randomBytes(9).toString("base64url");
        const row = { ...type.encode(value), etag };
        changes.set(idOf(row), { key: { pk: row.pk, sk: row.sk }, row });
      },
      remove(type, ref) {
        const key = type.key(ref);
        changes.set(idOf(key), { key, row: undefined });
      },
    };

    async function commit(): Promise<boolean> {
      if (changes.size === 0) return true;
      const writes: Write[] = [];
      for (const [id, { key, row }] of changes) {
        const read = reads.get(id);
        const expect = (await read?.row)?.etag ?? null;
        if (row) writes.push({ action: "put", row, expect });
        else writes.push(read ? { action: "delete", key, expect } : { action: "delete", key });
      }
      for (const [id, { key, row, guarded }] of reads) {
        if (!changes.has(id) && !guarded && fitsKey(key))
          writes.push({ action: "check", key, expect: (await row)?.etag ?? null });
      }
      if (!(await table.transact(writes))) return false;
      for (const measurement of measured) metrics.measure(...measurement);
      return true;
    }

    return { transaction, commit };
  }

  return {
    ...reader,
    async transact(work) {
      for (let attempt = 1; attempt <= maxAttempts; attempt++) {
        const { transaction, commit } = begin();
        const result = await work(transaction);
        if (await commit()) return result;
        await sleep(Math.random() * Math.min(2 ** attempt, 200));
      }
      throw new ImprimaturError("CONFLICT", say("manyChanges"), say("tryAgain"));
    },
  };
}

function fitsKey({ pk, sk }: Key): boolean {
  return Buffer.byteLength(pk) <= tableLimits.partitionKeyBytes && Buffer.byteLength(sk) <= tableLimits.sortKeyBytes;
}

export async function collect<Value>(values: AsyncIterable<Value>): Promise<Value[]> {
  const all: Value[] = [];
  for await (const value of values) all.push(value);
  return all;
}
