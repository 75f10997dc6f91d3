import { expect, it } from "vitest";
import { KiB } from "../../shared/contracts/units.ts";
import { recordName } from "../../shared/kernel/store/record-type.ts";
import type { Table } from "../../shared/ports/table.ts";
import { loopbackAllowed, startReceiver } from "../support/peers/index.ts";
import { eventually, newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const committed: { record: string; units: number; indexUnits: number }[][] = [];

const calls = { tableReads: 0, filesStored: 0, filesRead: 0, messages: 0 };

const sizeOf = (row: object | undefined) => (row ? Buffer.byteLength(Object.entries(row).flat().join("")) : 0);

function counted(name: keyof typeof calls, call) {
  return (...input) => {
    calls[name]++;
    return call(...input);
  };
}

/**
 * Counts as DynamoDB bills: in a transaction, two units for each KiB of every row that is written, deleted or checked,
 * by the larger of its two sizes, and one for each row that enters or leaves the index of due times.
 */
function metered(table: Table): Table {
  return {
    ...table,
    get: counted("tableReads", table.get),
    query: counted("tableReads", table.query),
    async transact(writes) {
      const costs = await Promise.all(
        writes.map(async (write) => {
          const key = write.action === "put" ? write.row : write.key;
          const before = await table.get(key);
          const after = { put: write.row, check: before, delete: undefined }[write.action];
          const times = [before?.dueAt, after?.dueAt].filter((time) => time !== undefined);
          return {
            record: recordName(key),
            units: 2 * Math.ceil(Math.max(sizeOf(before), sizeOf(after), 1) / KiB),
            indexUnits: write.action === "check" ? 0 : times.length,
          };
        }),
      );
      const isCommitted = await table.transact(writes);
      if (isCommitted) committed.push(costs);
      return isCommitted;
    },
  };
}

const receiver = await startReceiver();
const server = useServer({
  settings: loopbackAllowed,
  wrap: ({ table, blobs, queue }) => ({
    table: metered(table),
    blobs: (area) => ({
      ...blobs(area),
      put: counted("filesStored", blobs(area).put),
      get: counted("filesRead", blobs(area).get),
    }),
    queue: { ...queue, send: counted("messages", queue.send) },
  }),
});

it("delivers and archives an invoice in the transactions, write units and calls that the manual gives", async () => {
  const producer = await newProducer(server, { receiver });
  // The first request also reserves a block of ids, and notes the use of its key.
  await producer.produce();
  await server.withoutWorkers(async () => committed.splice(0));
  Object.assign(calls, { tableReads: 0, filesStored: 0, filesRead: 0, messages: 0 });

  const id = await producer.post({ externalId: "2026-0142" });
  // Asking for its state would count too.
  await eventually(() => expect(committed.flat().map(({ record }) => record)).toContain("report-outcome"));
  const made = await server.withoutWorkers(async () => ({ ...calls }));
  expect(made).toMatchObject({ filesStored: 4, filesRead: 4, messages: 3 });
  expect(made.tableReads).toBeLessThanOrEqual(50);
  expect((await producer.settled(id)).document.state).toBe("done");
  const rows = committed.flat();
  const sum = (field: string) => rows.reduce((total, row) => total + row[field], 0);
  expect(committed).toHaveLength(7);
  expect(sum("units")).toBeLessThanOrEqual(82);
  expect(sum("indexUnits")).toBeLessThanOrEqual(16);
});
