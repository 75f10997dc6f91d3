import { say } from "../../../contracts/said.ts";
import { collect } from "../../../kernel/store/store.ts";
import { collectedRecords, deleteCollected, takeProcessId } from "../../processes/index.ts";
import { openBatch, started } from "../batches/batch.ts";
import { storePart } from "../batches/stored-list.ts";
import type { ProductionStep } from "../engine/workflow.ts";
import { stageRequest } from "../requests.ts";

/** It does not run before the collector's deadline, unless a count or a call has moved that to the present. */
export const close: ProductionStep = {
  name: "close",
  category: "mapping",
  reaches: "closed",
  run: async (call) => ({
    changes: { childIds: [await takeProcessId(call)] },
    notes: [{ message: say("logClosed", { number: call.process.collector?.records ?? 0 }) }],
  }),
};

const start: ProductionStep = {
  name: "start",
  category: "mapping",
  async run(call) {
    const { process } = call;
    const records = (await collect(call.store.list(collectedRecords, process))).map(({ data }) => data);
    const [id] = process.childIds;
    if (process.collector?.batch && id !== undefined) {
      const rows = records.map((data, index) => ({ row: index + 1, label: "", data }));
      const part = await storePart(call, { ...process, id }, 1, rows);
      const now = call.clock.now();
      const batch = started(openBatch(id, process, process.collector.batch, [part], now), now);
      return { made: [{ ...batch, parentId: process.id }], notes: [{ message: say("logMadeBatch", { number: id }) }] };
    }
    const data = `{"key":${JSON.stringify(process.collector?.key)},"records":[${records.join(",")}]}`;
    const request = await stageRequest(call, process, data, id);
    return {
      made: [{ ...request, parentId: process.id }],
      notes: [{ message: say("logMadeRequest", { number: request.id }) }],
    };
  },
};

/** The batch's rows are erased one by one, so no second copy of them may stay. */
const forget: ProductionStep = {
  name: "forget",
  category: "mapping",
  applies: ({ collector }) => collector?.batch !== undefined,
  async run(call) {
    await deleteCollected(call, call.process);
    return {};
  },
};

export const collectorSteps = [close, start, forget];
