import { buffer } from "node:stream/consumers";
import { batchLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { HOUR } from "../../../contracts/units.ts";
import type { FileParcel } from "../../integrations/index.ts";
import type { Process } from "../../processes/index.ts";
import {
  asBatch,
  type Batch,
  countRecords,
  isBusy,
  nextIndex,
  progressOfBatch,
  readLanes,
  stepNames,
} from "../batches/batch.ts";
import { countOutdated, openBatchFile } from "../batches/files.ts";
import { packBatch } from "../batches/pack.ts";
import { listFolder } from "../batches/stored-list.ts";
import { laneMessage } from "../engine/messages.ts";
import type { Problem, ProductionStep, StepCall } from "../engine/workflow.ts";
import { objectOf } from "../planning/setting.ts";
import { deliveriesOf, deliveryIdOf } from "./delivering.ts";

/** Starting a batch passes this step, so it runs only at the deadline. */
const collect: ProductionStep = {
  name: stepNames.collect,
  category: "validation",
  run: async () => ({
    problem: {
      message: sentences(say("batchNotStarted", { number: batchLimits.openMs / HOUR }), say("startOrDiscard")),
    },
  }),
};

/** The lanes move by themselves. This sets them going, and again after a while in case a message was lost. */
const run: ProductionStep = {
  name: stepNames.run,
  category: "validation",
  async run(call) {
    const batch = asBatch(call.process);
    const { tenantId, id } = batch;
    const lanes = await readLanes(call.store, batch);
    const { records, waiting, running, done } = progressOfBatch(batch, lanes);
    if (waiting + running > 0) {
      const idle = lanes.filter((lane) => !isBusy(lane) && nextIndex(lane) < countRecords(batch));
      if (idle.length > 0)
        await laneMessage.send(
          call.queue,
          idle.map(({ lane }) => ({ tenantId, id, lane })),
        );
      return { againInMs: batchLimits.checkMs };
    }
    await listFolder(call, batch).clear();
    return {
      notes: [
        { level: done < records ? "warning" : "info", message: say("logRowsDone", { number: done, all: records }) },
      ],
    };
  },
};

const hasNewFile = ({ batch, edition }: Process): boolean => batch?.files.at(-1)?.number === edition;

/** The fault lies with the file, so it is not put down to the destination. */
async function findUnfit(call: StepCall, batch: Batch): Promise<Problem | undefined> {
  const file = batch.batch.files.at(-1);
  if (!file || (!file.erased && (await countOutdated(call, batch, file, await readLanes(call.store, batch))) === 0))
    return undefined;
  const outdated = batch.state === "delivered" ? "batchFilePartlyDelivered" : "batchFileOutdated";
  const cause = say(file.erased ? "batchFileErased" : outdated, { fileName: file.fileName });
  const message = sentences(cause, file.mayHaveArrived && say("fileMayHaveArrived"), say("replaceFile"));
  return { category: "render", kind: file.mayHaveArrived ? "unknown" : undefined, message };
}

async function parcelOf(call: StepCall): Promise<FileParcel | { problem: Problem }> {
  const batch = asBatch(call.process);
  const problem = await findUnfit(call, batch);
  if (problem) return { problem };
  const { bytes, ...file } = await openBatchFile(call, batch, batch.edition);
  return {
    deliveryId: deliveryIdOf(batch),
    fields: {
      type: batch.type,
      processId: batch.id,
      template: batch.template,
      subTenant: batch.subTenant,
      externalId: batch.externalId,
      metadata: objectOf(batch.metadata),
      fileNumber: file.number,
      replacedFiles: batch.batch.files.filter(({ replaced }) => replaced).map(({ number }) => number),
      rows: file.rows,
      lacks: file.lacks,
    },
    document: { ...file, bytes: file.size > batchLimits.postedBytes ? bytes : await buffer(bytes.read()) },
  };
}

export const batchSteps: ProductionStep[] = [
  collect,
  run,
  {
    name: stepNames.pack,
    category: "render",
    reaches: "packed",
    applies: ({ batch }) => batch?.output !== "single",
    run: packBatch,
  },
  ...deliveriesOf(hasNewFile, parcelOf),
];
