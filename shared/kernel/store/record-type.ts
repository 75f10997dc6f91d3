import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Key, Row } from "../../ports/table.ts";

/**
 * `business` records are the tenant's data and who may reach it. `work` records are temporary work, proposals and
 * logs. A tool's store writes only `work`: its type says so, and `restrictToWork` sees to it.
 */
export type Nature = "work" | "business";

type KeyPart = string | number | null;
type KeyField<Value> = { [Field in keyof Value]-?: Value[Field] extends KeyPart ? Field : never }[keyof Value];

interface RecordDeclaration<Value, Partition extends keyof Value, Sort extends keyof Value, N extends Nature> {
  /** Starts the partition key, so each type has partitions of its own. */
  name: string;
  nature: N;
  schema: z.ZodType<Value>;
  partition: readonly Partition[];
  sort: readonly Sort[];
  /** Fields that have these values are not stored, which keeps a row that is often written small. Never change one. */
  usual?: NoInfer<Partial<Value>>;
  /** `upgrades[n]` turns format `n + 1` into the next. Stored rows are upgraded as they are read. */
  upgrades?: readonly ((stored: unknown) => unknown)[];
  /**
   * The key of a record that changes whenever one of these does. A transaction that reads them is conditional on that
   * one record in their place, so it may read any number of them, and list them too.
   */
  guard?: (partition: NoInfer<Pick<Value, Partition>>) => Key;
  /** When the sweep must look at the record. */
  dueAt?: (value: Value) => number | null;
  /** True when no work waits for that look, as with an expiry. The sweep then takes it after those that recover work. */
  isHousekeeping?: (value: Value) => boolean;
  /** From then on the record reads as absent, and the sweep deletes it. */
  endsAt?: (value: Value) => number | null;
}

export interface RecordType<Value, Ref, Partition, N extends Nature = Nature> {
  name: string;
  nature: N;
  key: (ref: Ref) => Key;
  partitionKey: (partition: Partition) => string;
  guard: ((partition: Partition) => Key) | undefined;
  guardOf: (ref: Ref) => Key | undefined;
  encode: (value: Value) => Omit<Row, "etag">;
  decode: (row: Row) => Value;
}

/** Sorts below every printable character, so that a key sorts part by part. */
const separator = "\u001f";

/** Numbers are padded so that they sort as numbers. */
export function joinKey(parts: readonly unknown[]): string {
  const text = (part: unknown): string =>
    typeof part === "number" ? String(part).padStart(16, "0") : String(part ?? "");
  return parts.map((part) => text(part) + separator).join("");
}

export function recordName(key: Key): string {
  return key.pk.slice(0, key.pk.indexOf(separator));
}

const naturesByName = new Map<string, Nature>();

/** The nature of the record type that was declared for this key. */
export function natureAt(key: Key): Nature | undefined {
  return naturesByName.get(recordName(key));
}

export function defineRecord<
  Value,
  Partition extends KeyField<Value>,
  N extends Nature,
  Sort extends KeyField<Value> = never,
>(
  declaration: RecordDeclaration<Value, Partition, Sort, N>,
): RecordType<Value, Pick<Value, Partition | Sort>, Pick<Value, Partition>, N> {
  const { name, nature, schema, partition, sort, upgrades = [], usual } = declaration;
  // Two types of one name would share their keys, and one of them could be `work`.
  if (naturesByName.has(name)) throw new Error(`Two record types are named ${name}.`);
  naturesByName.set(name, nature);
  const format = upgrades.length + 1;
  const usualValues = Object.entries(usual ?? {});
  const partitionKey = (ref: Pick<Value, Partition>): string =>
    joinKey([name, ...partition.map((field) => ref[field])]);
  const key = (ref: Pick<Value, Partition | Sort>): Key => ({
    pk: partitionKey(ref),
    // DynamoDB has no empty keys.
    sk: joinKey(sort.map((field) => ref[field])) || separator,
  });

  // Compiling waits for the first use, since a cold start needs few of the types.
  let compiled: z.ZodType<Value> | undefined;
  function parse(value: unknown): Value {
    compiled ??= z.compile(schema);
    return compiled.parse(value);
  }

  /** JSON leaves out a field that is undefined. */
  function withoutUsual(parsed: Value): Value {
    const fields = Object(parsed);
    for (const [field, value] of usualValues) if (isDeepStrictEqual(fields[field], value)) fields[field] = undefined;
    return parsed;
  }

  return {
    name,
    nature,
    key,
    partitionKey,
    guard: declaration.guard,
    guardOf: (ref) => declaration.guard?.(ref),
    encode(value) {
      const endsAt = declaration.endsAt?.(value) ?? undefined;
      const times = [declaration.dueAt?.(value), endsAt].filter((time) => typeof time === "number");
      const dueAt = times.length > 0 ? Math.min(...times) : undefined;
      const isRecovery = dueAt !== undefined && dueAt !== endsAt && !declaration.isHousekeeping?.(value);
      // Parsing on the way in means that nothing is stored that could not be read back.
      return {
        ...key(value),
        format,
        data: JSON.stringify(withoutUsual(parse(value))),
        dueAt,
        endsAt,
        ...(isRecovery && { recovery: true }),
      };
    },
    decode(row) {
      if (row.format > format) throw new Error(`A ${name} record has format ${row.format}, from a later release.`);
      // With a spread, each result would have a hidden class of its own, and reading a record would take five times as long.
      const stored: unknown = Object.assign({}, usual, JSON.parse(row.data));
      return parse(upgrades.slice(row.format - 1).reduce((value, upgrade) => upgrade(value), stored));
    },
  };
}
