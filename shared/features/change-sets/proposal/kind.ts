import pMap from "p-map";
import type { Feature } from "../../../kernel/access.ts";
import { fingerprint } from "../../../kernel/json.ts";
import { defineProposalKind } from "../../../kernel/proposal-kind.ts";
import { audit } from "../../audit/index.ts";
import { hashesOf, stageAllContents, stakesOfItems, startOf } from "../../configuration/index.ts";
import { applyChange } from "../../configuration-changes/index.ts";
import { checkConfirmed, readFrozenFiles } from "../../proposals/index.ts";
import { changingSets, loadSet } from "../sets/load-set.ts";
import { changeSets } from "../sets/records.ts";
import { fingerprintKeptSet, keepSet } from "./kept-set.ts";
import {
  draftsOfChange,
  prepareSetProposal,
  requireProof,
  type SetPayload,
  type SetProposalInput,
  setPayloadSchema,
} from "./prepare.ts";

export const proposingSets: Feature = {
  ...changingSets,
  feature: "change_set_proposals",
  scopes: [...changingSets.scopes, "mcp:write"],
};

function caseIdsOf({ review }: SetPayload): string[] {
  return [...review.distinctChanges, ...review.outliers].map(({ caseId }) => caseId);
}

export const changeSetKind = defineProposalKind<SetProposalInput, SetPayload>({
  name: "change_set",
  requires: proposingSets,
  readRequires: changingSets,
  payload: setPayloadSchema,
  prepare: prepareSetProposal,
  async fingerprint(call, { changeSetId, review }) {
    const set = await loadSet(call, changeSetId);
    const { check } = await requireProof(call, set);
    startOf(call, review.activeFrom === null ? null : Date.parse(review.activeFrom));
    return fingerprint([set.entriesSha256, check.id]);
  },
  stakes({ changes, review }) {
    const stakes = stakesOfItems(changes.map(({ item }) => item));
    // Replayed requests are customers' data.
    const hasReplay = review.outliers.some(({ source }) => source === "replay");
    return hasReplay ? { ...stakes, roles: [...stakes.roles, "operator"] } : stakes;
  },
  kept: { save: keepSet, fingerprint: fingerprintKeptSet },
  checkConfirmation: (payload, confirmation) =>
    checkConfirmed(confirmation, { comparisonFingerprint: fingerprint(payload), confirmedCaseIds: caseIdsOf(payload) }),
  async stage(call, { changes }, { proposalId }) {
    const staged = await pMap(
      changes,
      async (change) => {
        const stored = change.named ? hashesOf(change.named) : [];
        const added = draftsOfChange(change)
          .flatMap(hashesOf)
          .filter((sha256) => !stored.includes(sha256));
        return { item: change.item, contents: await readFrozenFiles(call, proposalId, added) };
      },
      { concurrency: 16 },
    );
    await stageAllContents(call, staged);
  },
  /** Two hundred items are 800 rows. `withBatches` is what lets one transaction write so many. */
  async apply(transaction, call, { changeSetId, changes, review }, approval) {
    for (const change of changes) await applyChange(transaction, call, change, approval);
    const set = await transaction.get(changeSets, { userId: call.actor.userId, id: changeSetId });
    // While a second approver was awaited, the set may have been given changes that this proposal lacks.
    if (set?.check?.id === review.checkId && set.check.entriesSha256 === set.entriesSha256) {
      transaction.put(changeSets, { ...set, appliedProposalId: approval.proposalId });
    }
    audit(transaction, call.actor, { action: "apply_change_set", target: `${set?.title}: ${changes.length} items` });
    return { entityId: changeSetId, items: changes.length };
  },
  review: (payload) => ({
    review: payload.review,
    comparisonFingerprint: fingerprint(payload),
    caseIds: caseIdsOf(payload),
  }),
});
