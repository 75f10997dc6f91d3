import { batchLimits } from "../../../contracts/limits.ts";
import { type Said, say, sentences } from "../../../contracts/said.ts";
import {
  isRetrying,
  type Lane,
  type Process,
  type ProcessWriter,
  saveProcess,
  untroubled,
} from "../../processes/index.ts";
import { type Batch, countFinishes, hasDestination, progressOfBatch, stepNames } from "./batch.ts";
import { type BatchFile, isWaiting, mayBeOut } from "./files.ts";

export function hasNewDocuments({ batch, state }: Batch, lanes: readonly Lane[]): boolean {
  return batch.output !== "single" && state === "done" && countFinishes(lanes) > batch.packedFinishes;
}

export function makesNoMoreFiles({ batch, state, anonymized }: Batch): boolean {
  const isFull = state === "done" && batch.files.length >= batchLimits.files;
  return batch.output === "single" || anonymized || state === "discarded" || isFull;
}

/** Once a file has gone out, only its corrected documents follow. Of one that is downloaded, that is never known. */
export function needsReplacing(
  batch: Batch,
  lanes: readonly Lane[],
  file: BatchFile,
  outdatedDocuments: number,
): boolean {
  const isThrough = batch.state === "done" || file.number < batch.edition;
  // With no document left, the new file would be empty.
  if (isThrough && progressOfBatch(batch, lanes).done === 0) return false;
  const hasGoneOut = isThrough && hasDestination(batch);
  return !file.replaced && (file.erased || (outdatedDocuments > 0 && !hasGoneOut));
}

/**
 * Why no further file can be made now, as the end of a sentence about the batch. `unfit` are the files that need
 * replacing and that it would replace.
 */
export function obstacleToPacking(process: Batch, unfit: readonly BatchFile[] = []): Said | false {
  const { batch, state, blocked, anonymized, edition } = process;
  if (batch.output === "single") return say("makesNoFile");
  if (anonymized || state === "discarded") return say(anonymized ? "wasErased" : "wasDiscarded");
  // Such a file is never delivered, so the batch would wait for ever.
  const isStuck = (blocked || isRetrying(process)) && unfit.some(({ number }) => number === edition);
  if (isStuck) return false;
  if (batch.files.length >= batchLimits.files) return say("mostFiles", { files: batchLimits.files });
  return state !== "done" && say("batchUnfinished");
}

function asReplaced(batch: Batch, file: BatchFile): BatchFile {
  const withdrawn = isWaiting(batch, file);
  return { ...file, replaced: true, withdrawn, mayHaveArrived: file.mayHaveArrived || (withdrawn && mayBeOut(batch)) };
}

/** The file has the documents that no earlier one has, apart from those that it replaces. It is delivered as a new edition. */
export function packAgain(
  ledger: ProcessWriter,
  before: Batch,
  reason: Said,
  replaced: readonly BatchFile[] = [],
): Promise<Process> {
  const files = before.batch.files.map((file) => (replaced.includes(file) ? asReplaced(before, file) : file));
  const batch = { ...before.batch, packing: null, files };
  const again = { ...before, ...untroubled, batch, edition: before.edition + 1, step: stepNames.pack };
  const names = replaced.map(({ fileName }) => fileName).join(", ");
  const message = sentences(reason, names ? say("logFileInstead", { names }) : say("logFileOfNew"));
  return saveProcess(ledger, before, { ...again, state: "running" }, [{ step: stepNames.pack, message }]);
}
