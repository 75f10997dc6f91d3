import * as z from "zod";
import type { BatchFileView, BatchRowView, BatchView } from "../../../contracts/app/batches.ts";
import { describeRow, type RowStatus, rowStatuses } from "../../../contracts/batches.ts";
import { processLimits } from "../../../contracts/limits.ts";
import type { Page } from "../../../contracts/paging.ts";
import { paging, takePage } from "../../../kernel/paging.ts";
import type { Services } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import {
  batchRows,
  failureOf,
  findProcesses,
  type Lane,
  laneOf,
  type Process,
  statusOfRow,
  summariseProcess,
} from "../../processes/index.ts";
import { type Batch, countRecords, isBatch, nextIndex, progressOfBatch, readLanes } from "./batch.ts";
import { type BatchFile, countOutdated, isDiscarded } from "./files.ts";
import { hasNewDocuments, makesNoMoreFiles, needsReplacing, obstacleToPacking } from "./pack-again.ts";

export const rowsQuery = z.object({ status: z.enum(rowStatuses).optional(), ...paging });

async function viewFile(services: Services, batch: Batch, file: BatchFile, lanes: Lane[]): Promise<BatchFileView> {
  const { manifest: _, madeAt: _at, withdrawn: _withdrawn, mayHaveArrived: _doubt, ...facts } = file;
  const outdatedDocuments = await countOutdated(services, batch, file, lanes);
  const canBeReplaced = needsReplacing(batch, lanes, file, outdatedDocuments) && !obstacleToPacking(batch, [file]);
  return { ...facts, discarded: isDiscarded(batch, file), outdatedDocuments, canBeReplaced };
}

export async function viewBatch(services: Services, process: Batch): Promise<BatchView> {
  const { output, duplex, parts, earlierRun, files } = process.batch;
  const lanes = await readLanes(services.store, process);
  return {
    ...summariseProcess(process),
    failure: failureOf(process),
    output,
    duplex,
    parts: parts.length,
    earlierRun: earlierRun && { ...earlierRun, startedAt: isoTime(earlierRun.startedAt) },
    progress: progressOfBatch(process, lanes),
    files: await Promise.all(files.map((file) => viewFile(services, process, file, lanes))),
    hasNewDocuments: hasNewDocuments(process, lanes),
    makesFiles: !makesNoMoreFiles(process),
  };
}

/** A batch is done once it has been through its list, although rows may still wait for a person. */
export async function countHeldRows({ store }: Services, process: Process): Promise<number | undefined> {
  return isBatch(process) ? progressOfBatch(process, await readLanes(store, process)).held : undefined;
}

/** The lanes know every row's status, so only the rows of one page are read. */
function* indexesWith(batch: Batch, lanes: readonly Lane[], wanted: RowStatus | undefined): Iterable<number> {
  const statuses = new Map(
    lanes.flatMap(({ undone }) =>
      Object.entries(undone).flatMap(([status, indexes]) => indexes.map((index) => [index, status])),
    ),
  );
  const records = batch.anonymized ? 0 : countRecords(batch);
  for (let index = 0; index < records; index++) {
    const lane = lanes[laneOf(index)];
    if (lane && index < nextIndex(lane) && (!wanted || wanted === (statuses.get(index) ?? "done"))) yield index;
  }
}

async function viewRow({ store }: Services, { tenantId, id: batchId }: Batch, index: number): Promise<BatchRowView[]> {
  const found = await store.get(batchRows, { tenantId, batchId, index });
  if (!found) return [];
  const { part, row, requestId, undone, files } = found;
  const status = statusOfRow(found);
  const processId = (status === "done" ? files.find(({ isDocument }) => isDocument)?.id : undone[status]?.[0]) ?? null;
  const [process] = await findProcesses(store, tenantId, [processId ?? requestId]);
  const failure = process && status !== "done" ? failureOf(process) : null;
  return [{ part, row, label: process?.batchRow?.label ?? "", status, requestId, processId, failure }];
}

/** The rows that have been started, in the order of the list. */
export async function listRows(
  services: Services,
  batch: Batch,
  { status, ...position }: z.output<typeof rowsQuery>,
): Promise<Page<BatchRowView>> {
  const { items, pagination } = await takePage(
    indexesWith(batch, await readLanes(services.store, batch), status),
    position,
  );
  return { items: (await Promise.all(items.map((index) => viewRow(services, batch, index)))).flat(), pagination };
}

/** For an assistant: the counts, and the first rows that wait for a person. It quotes no data. */
export async function outlineBatch(
  services: Services,
  process: Process,
): Promise<
  { progress: BatchView["progress"]; files: string[]; held: { row: string; processId: number | null }[] } | undefined
> {
  if (!isBatch(process)) return undefined;
  const [{ progress, files }, { items }] = await Promise.all([
    viewBatch(services, process),
    listRows(services, process, { status: "held", page: 1, limit: processLimits.itemsPerResult }),
  ]);
  const held = items.map((one) => ({ row: describeRow(one), processId: one.processId }));
  return { progress, files: files.map(({ fileName, lacks }) => `${fileName} ${lacks ?? ""}`.trim()), held };
}
