import { batchLimits } from "../../../contracts/limits.ts";
import { type Said, say, sentences } from "../../../contracts/said.ts";
import { type Lane, type Process, type ProcessWriter, saveProcess, untroubled } from "../../processes/index.ts";
import { type Batch, countFinishes, stepNames } from "./batch.ts";

export function hasNewDocuments({ batch, state }: Batch, lanes: readonly Lane[]): boolean {
  return batch.output !== "single" && state === "done" && countFinishes(lanes) > batch.packedFinishes;
}

/** Why no further file can be made now, as the end of a sentence about the batch. */
export function obstacleToPacking({ batch, state, blocked, anonymized }: Batch, all: boolean): Said | false {
  if (batch.output === "single") return say("makesNoFile");
  if (anonymized || state === "discarded") return say(anonymized ? "wasErased" : "wasDiscarded");
  if (batch.files.length >= batchLimits.files) return say("mostFiles", { files: batchLimits.files });
  // A file that was erased before it could be delivered can only be made anew.
  const isLost = all && blocked && batch.files.at(-1)?.erased;
  return state !== "done" && !isLost && say("batchUnfinished");
}

/** The file has the documents that no earlier one has, or with `all` every one. It is delivered as a new edition. */
export function packAgain(ledger: ProcessWriter, before: Batch, all: boolean, reason: Said): Promise<Process> {
  const batch = { ...before.batch, packing: null, packsAll: all };
  const again = { ...before, ...untroubled, batch, edition: before.edition + 1, step: stepNames.pack };
  const message = sentences(reason, say(all ? "logFileOfAll" : "logFileOfNew"));
  return saveProcess(ledger, before, { ...again, state: "running" }, [{ step: stepNames.pack, message }]);
}
