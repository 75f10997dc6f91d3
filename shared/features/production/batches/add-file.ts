import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { type ProcessWriter, processes } from "../../processes/index.ts";
import { isBegun } from "../engine/claim-step.ts";
import { oncePerKey } from "../idempotency.ts";
import { type Submitter, wakeAccepted } from "../requests.ts";
import { type Batch, readLanes } from "./batch.ts";
import { changeBatch } from "./change-batch.ts";
import { type BatchFile, countOutdated } from "./files.ts";
import { hasNewDocuments, needsReplacing, obstacleToPacking, packAgain } from "./pack-again.ts";

/** A further file has the documents that no earlier one has. It may also take the place of one file, or of all. */
interface FileWanted {
  all?: boolean | undefined;
  replaces?: number | undefined;
}

/** Only a file that needs it is replaced, so that a repeat or a click on a stale screen prints nothing twice. */
async function chooseReplaced(
  services: BusinessServices,
  { transaction }: ProcessWriter,
  batch: Batch,
  { all, replaces }: FileWanted,
): Promise<BatchFile[]> {
  const lanes = await readLanes(transaction, batch);
  const chosen = batch.batch.files.filter(({ number, replaced }) => !replaced && (all || number === replaces));
  const outdated = await Promise.all(chosen.map((file) => countOutdated(services, batch, file, lanes)));
  const unfit = chosen.filter((file, index) => needsReplacing(batch, lanes, file, outdated[index] ?? 0));
  const isNeeded = all || (replaces === undefined ? hasNewDocuments(batch, lanes) : unfit.length > 0);
  const obstacle =
    obstacleToPacking(batch, unfit) ||
    (!isNeeded && (replaces === undefined ? say("batchPacked") : say("noFileToReplace", { number: replaces }))) ||
    // A call that is being made cannot be called back.
    ((await isBegun(transaction, batch)) && say("stillUnderWay"));
  if (!obstacle) return chosen;
  throw new ImprimaturError("CONFLICT", say("batchProblem", { id: batch.id, obstacle }), say("lookAgain"));
}

export async function addFile(
  services: BusinessServices,
  submitter: Submitter,
  found: Batch,
  wanted: FileWanted,
): Promise<Batch> {
  const repeatable = { key: submitter.idempotencyKey, input: { file: found.id, ...wanted } };
  const batch = await changeBatch(services, found, async (ledger, before) => {
    await oncePerKey(ledger.transaction, submitter, repeatable, async () => {
      const replaced = await chooseReplaced(services, ledger, before, wanted);
      return (await packAgain(ledger, before, say("logAskedFor", { name: submitter.name }), replaced)).id;
    });
    return (await ledger.transaction.get(processes, before)) ?? before;
  });
  await wakeAccepted(services, batch);
  return batch;
}
