import pMap from "p-map";
import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { artifactLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { fingerprint, jsonBytes } from "../../../kernel/json.ts";
import type { Kept } from "../../../kernel/proposal-behaviour.ts";
import type { Call } from "../../../kernel/services.ts";
import { startOf } from "../../configuration/index.ts";
import { checkStillPossible, deadlinesOf } from "../../configuration-changes/index.ts";
import { readEvidenceJson } from "../../proposals/index.ts";
import { findMovedOn } from "../checks/find-moved-on.ts";
import { keptChecks, replayTraces, type SetCheck, setChecks, trialResults } from "../checks/records.ts";
import { loadSet } from "../sets/load-set.ts";
import { requireProof, type SetPayload } from "./prepare.ts";

const proofSchema = z.object({ at: z.number(), upToId: z.int(), used: z.array(z.string()) });

/** The trace stays too, so that erasing a replayed request still finds its pages. */
function keepTrial({ store }: Call, check: SetCheck, index: number, until: number): Promise<void> {
  return store.transact(async (transaction) => {
    const result = await transaction.get(trialResults, { checkId: check.id, index });
    if (!result) return;
    transaction.put(trialResults, { ...result, expiresAt: until });
    const id = result.processId;
    const trace =
      id !== null && (await transaction.get(replayTraces, { tenantId: check.tenantId, id, checkId: check.id }));
    if (trace) transaction.put(replayTraces, { ...trace, endsAt: until + artifactLimits.rememberedMs });
  });
}

/** Makes the check, and those of its trials that the review shows, last as long as the proposal. */
export async function keepSet(
  call: Call,
  { changeSetId, changes, review }: SetPayload,
  { id, until }: { id: string; until: number },
): Promise<Kept> {
  const { check, findings } = await requireProof(call, await loadSet(call, changeSetId));
  const shown = new Set([
    ...review.distinctChanges.flatMap(({ shownIn }) => shownIn?.trial ?? []),
    ...review.outliers.flatMap(({ trials }) => trials),
  ]);
  await call.store.transact(async (transaction) => {
    const [current] = await Promise.all([transaction.get(setChecks, check), transaction.get(keptChecks, check)]);
    transaction.put(setChecks, { ...(current ?? check), expiresAt: until });
    transaction.put(keptChecks, { ...check, proposalId: id, endsAt: until });
  });
  await pMap(shown, (index) => keepTrial(call, check, index, until), { concurrency: 16 });
  return {
    deadlines: changes.flatMap(deadlinesOf),
    evidence: { proof: jsonBytes({ at: check.at, upToId: check.upToId, used: findings.used }) },
  };
}

export async function fingerprintKeptSet(call: Call, { changes, review }: SetPayload, id: string): Promise<string> {
  startOf(call, review.activeFrom === null ? null : Date.parse(review.activeFrom));
  await Promise.all(changes.map((change) => checkStillPossible(call, change)));
  const proof = proofSchema.parse(await readEvidenceJson(call, id, "proof"));
  const moved = await findMovedOn(
    call,
    proof,
    changes.map(({ item }) => item),
    proof.used,
  );
  if (!moved) return fingerprint(proof);
  throw new ImprimaturError(
    "CONFLICT",
    `${moved} has changed since the check.`,
    "Check the changes again, and propose them again.",
  ).shownAs(say("pagesOutdated"));
}
