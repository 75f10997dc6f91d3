import pMap from "p-map";
import * as z from "zod";
import type { ChangeSetReview } from "../../../contracts/app/change-sets.ts";
import type { Difference } from "../../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inEnglish } from "../../../contracts/said.ts";
import { isJsonObject } from "../../../kernel/json.ts";
import type { Prepared } from "../../../kernel/proposal-kind.ts";
import type { Call } from "../../../kernel/services.ts";
import { instantInput, isoTime } from "../../../kernel/time.ts";
import {
  blaming,
  type Contents,
  contentSha256,
  hashesOf,
  readNotices,
  readStored,
  startOf,
  typeNamed,
  type VersionDraft,
  viewEffect,
} from "../../configuration/index.ts";
import { type Change, changeSchema, type PreparedChange } from "../../configuration-changes/index.ts";
import { summaryInput } from "../../proposals/index.ts";
import { itemName } from "../item-names.ts";
import { type Assessment, assessSet } from "../sets/check-set.ts";
import { changeSetIdInput, checkUnapplied, loadSet, type OpenSet } from "../sets/load-set.ts";
import { withoutOwnReferences } from "../sets/rebase.ts";
import type { SetEntry } from "../sets/records.ts";
import { workOut } from "../sets/work-out.ts";
import { withContentsOf } from "../work-files.ts";

export const setProposalInput = z.strictObject({
  changeSetId: changeSetIdInput,
  summary: summaryInput,
  activeFrom: instantInput.optional().describe("ISO time with a zone. By default on approval."),
});
export type SetProposalInput = z.output<typeof setProposalInput>;

/** All that the reviewer is shown, and all that approval stores. */
export const setPayloadSchema = z.object({
  changeSetId: z.string(),
  changes: z.array(changeSchema),
  review: z.custom<ChangeSetReview>(isJsonObject),
});
export type SetPayload = z.infer<typeof setPayloadSchema>;

/** Gives the set's check if it is completed and still holds, and refuses otherwise. */
export async function requireProof(
  call: Call,
  set: OpenSet,
): Promise<Required<Pick<Assessment, "check">> & { findings: NonNullable<Assessment["findings"]> }> {
  checkUnapplied(set);
  const { status, staleReason, check, findings } = await assessSet(call, set);
  if (status === "completed" && check && findings) return { check, findings };
  const isRunning = status === "queued" || status === "running";
  throw new ImprimaturError(
    "CONFLICT",
    `The change set is ${status}, and only a completed check can be proposed. ${staleReason ?? inEnglish(check?.error ?? "")}`.trim(),
    isRunning
      ? "Wait for it with get_change_set."
      : "See get_change_set, and call check_change_set once the set is right.",
  );
}

/** The versions that a change stores. */
export function draftsOfChange({ action, item, effects }: Change): VersionDraft[] {
  return [...(action === "cancel" ? [] : [item]), ...effects.flatMap(({ successor }) => successor ?? [])];
}

/** The entry's change for a later time. A change to a scheduled version keeps that version's time. */
async function schedule(call: Call, { wish, change }: SetEntry, activeFrom: number | null): Promise<PreparedChange> {
  if (activeFrom === null || change.item.activeFrom !== null) return { change, contents: {} };
  const item = { ...change.item, activeFrom };
  if (change.effects.length === 0) return { change: { ...change, item, after: item }, contents: {} };
  const later = await workOut(call, wish, activeFrom);
  if (contentSha256(later.change.item) === contentSha256(item) && later.change.item.active === item.active)
    return later;
  throw new ImprimaturError(
    "CONFLICT",
    "activeFrom: a scheduled version takes effect before then, so other content would be stored than was checked.",
    "Choose an earlier time, or drop the item and make its change to that scheduled version.",
  );
}

async function freezeContents(call: Call, { change, contents }: PreparedChange): Promise<Contents> {
  const { before, after } = change;
  const frozen: Contents = before ? { [before.fieldsSha256]: await readStored(call, before, before.fieldsSha256) } : {};
  for (const sha256 of [...draftsOfChange(change), ...(after ? [after] : [])].flatMap(hashesOf)) {
    frozen[sha256] ??= contents[sha256] ?? (await readStored(call, change.item, sha256));
  }
  return frozen;
}

function differencesOfSet({ distinctChanges }: ChangeSetReview, changes: readonly Change[]): Difference[] {
  return distinctChanges.flatMap(({ edits, items }) => {
    const [only] = items.length === 1 ? items.flatMap((index) => changes[index] ?? []) : [];
    const where = only ? itemName(only.item) : `${items.length} items`;
    return edits.map(({ kind, place, before, after }) => ({ field: `${where}: ${place ?? kind}`, before, after }));
  });
}

export async function prepareSetProposal(stored: Call, input: SetProposalInput): Promise<Prepared<SetPayload>> {
  const set = await loadSet(stored, input.changeSetId);
  const { check, findings } = await requireProof(stored, set);
  const call = withContentsOf(stored, set);
  const activeFrom = startOf(call, input.activeFrom);
  const files: Contents = {};
  const prepared = await pMap(
    set.entries,
    async (entry) => {
      const { change, contents } = await blaming(entry.name, schedule(call, entry, activeFrom));
      Object.assign(files, await freezeContents(call, { change, contents }));
      return { change, notices: change.after ? await readNotices(call, change.after, files) : [] };
    },
    { concurrency: 16 },
  );
  const changes = withoutOwnReferences(prepared.map(({ change }) => change));
  const review: ChangeSetReview = {
    kind: "change_set",
    checkId: check.id,
    activeFrom: activeFrom === null ? null : isoTime(activeFrom),
    items: prepared.map(({ change: { item, action, effects }, notices }) => ({
      label: typeNamed(item.type).label.one,
      identifier: item.identifier,
      brandIdentifier: typeNamed(item.type).branded ? item.brandIdentifier : null,
      subTenant: item.subTenant,
      action,
      activeFrom: item.activeFrom === null || item.activeFrom === activeFrom ? null : isoTime(item.activeFrom),
      scheduled: effects.map(viewEffect),
      notices,
    })),
    ...findings.summary,
  };
  return {
    subject: set.title,
    payload: { changeSetId: set.id, changes, review },
    binds: [set.id],
    files,
    fields: {
      changeSetId: set.id,
      ...review,
      items: review.items.map(({ label: _, ...item }, index) => ({ name: set.entries[index]?.name, ...item })),
    },
    differences: differencesOfSet(review, changes),
    expiresAt: set.expiresAt,
  };
}
