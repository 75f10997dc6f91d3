import { LRUCache } from "lru-cache";
import * as z from "zod";
import { fileChannelFields } from "../../../contracts/channels.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import type { LargeContent } from "../../../contracts/files.ts";
import { batchLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import type { BusinessServices, Services } from "../../../kernel/services.ts";
import { channels } from "../../integrations/index.ts";
import {
  type ContentFolder,
  contentFolder,
  erased,
  type Lane,
  type Process,
  type ProcessRef,
  readProcessContent,
} from "../../processes/index.ts";
import type { Batch } from "./batch.ts";

export type BatchFile = Batch["batch"]["files"][number];

export const segmentSchema = z.object({ hash: z.string(), size: z.int() });
export type Segment = z.infer<typeof segmentSchema>;

/** It names no data, and outlives an erased file, so that a later file does not repeat its documents. */
const manifestSchema = z.object({
  segments: z.array(segmentSchema),
  /** The id and the edition of each. */
  documents: z.array(z.tuple([z.int(), z.int()])),
});
export type Manifest = z.infer<typeof manifestSchema>;

export async function readManifest(services: Services, batch: ProcessRef, file: BatchFile): Promise<Manifest> {
  const bytes = await readProcessContent(services, batch, file.manifest);
  return manifestSchema.parse(JSON.parse(Buffer.from(bytes).toString()));
}

/** The edition of each document in a file, by the hash of its manifest, since the sweep asks for each row and a page polls. */
const contents = new LRUCache<string, Map<number, number>>({
  maxSize: 10 * batchLimits.records,
  sizeCalculation: ({ size }) => size + 1,
});

export async function editionsIn(services: Services, batch: ProcessRef, file: BatchFile): Promise<Map<number, number>> {
  const editions = contents.get(file.manifest) ?? new Map((await readManifest(services, batch, file)).documents);
  contents.set(file.manifest, editions);
  return editions;
}

/** How many of a file's documents have been corrected or made again since they were put into it. */
export async function countOutdated(
  services: Services,
  batch: ProcessRef,
  file: BatchFile,
  lanes: readonly Lane[],
): Promise<number> {
  const outdated = new Set(lanes.flatMap((lane) => lane.outdated.map(String)));
  if (outdated.size === 0) return 0;
  return [...(await editionsIn(services, batch, file))].filter((one) => outdated.has(String(one))).length;
}

export const fileFolder = (services: BusinessServices, batch: ProcessRef, number: number): ContentFolder =>
  contentFolder(services, batch, `file-${number}`);

/** A file is never in one piece. It is its segments, one after another. */
export function joinSegments(folder: ContentFolder, segments: readonly Segment[]): LargeContent {
  const length = segments.reduce((sum, { size }) => sum + size, 0);
  return {
    length,
    async *read(start = 0, end = length) {
      let offset = 0;
      for (const { hash, size } of segments) {
        const range = { start: Math.max(start - offset, 0), end: Math.min(end - offset, size) };
        if (range.start < range.end) yield await folder.read(hash, range);
        offset += size;
      }
    },
  };
}

/** A batch is discarded with the file that it was delivering. Its earlier files are finished, and stay. */
export const isDiscarded = ({ state, edition }: Batch, file: BatchFile): boolean =>
  state === "discarded" && file.number === edition;

export const isWaiting = ({ step, edition }: Batch, file: BatchFile): boolean =>
  step !== null && file.number === edition;

/** Whether the file that is being delivered has reached an earlier destination, or may have reached this one. */
export function mayBeOut(batch: Batch): boolean {
  const [, ...later] = fileChannelFields.filter((field) => batch[field] !== null);
  const step = batch.step ?? batch.failure?.step;
  return Boolean(batch.failure?.outcomeUnknown) || later.some((field) => channels[field].step === step);
}

/** For a process whose failure is about to be cleared. A batch's waiting file keeps the doubt that the failure had. */
export function keepingDoubt({ batch, failure, edition }: Process): Process["batch"] {
  if (!batch || !failure?.outcomeUnknown) return batch;
  const files = batch.files.map((file) => (file.number === edition ? { ...file, mayHaveArrived: true } : file));
  return { ...batch, files };
}

export async function openBatchFile(
  services: BusinessServices,
  batch: Batch,
  number: number,
): Promise<BatchFile & { bytes: LargeContent }> {
  if (batch.anonymized) throw erased(batch);
  const file = batch.batch.files.find((one) => one.number === number);
  if (!file) {
    const problem = say("noBatchFile", { id: batch.id, number });
    throw new ImprimaturError("NOT_FOUND", problem, say("waitForFile"));
  }
  if (isDiscarded(batch, file)) {
    throw new ImprimaturError("CONFLICT", say("batchDiscarded", { id: batch.id }), say("startNewOne"));
  }
  if (file.erased) {
    const problem = say("batchFileErased", { fileName: file.fileName });
    throw new ImprimaturError("RESOURCE_EXPIRED", problem, say("replaceFile"));
  }
  const { segments } = await readManifest(services, batch, file);
  return { ...file, bytes: joinSegments(fileFolder(services, batch, number), segments) };
}
