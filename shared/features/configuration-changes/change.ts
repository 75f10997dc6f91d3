import * as z from "zod";
import type { ProposalResult } from "../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { fingerprint } from "../../kernel/json.ts";
import type { Call } from "../../kernel/services.ts";
import type { Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import {
  addFitted,
  addSuccessors,
  auditItem,
  type Contents,
  cancelVersion,
  checkMayChange,
  checkReferences,
  checkScheduled,
  checkStillScheduled,
  effectSchema,
  findItem,
  revisionsOf,
  startOf,
  typeNamed,
  type Version,
  versionDraftSchema,
  versionSchema,
} from "../configuration/index.ts";
import { findReplaced } from "./impact.ts";

/** A change to one item, checked and ready to be stored: by a person at once, or once a proposal is approved. */
export const changeSchema = z.object({
  action: z.enum(["create", "update", "restore", "cancel"]),
  /** The version that the caller named. */
  named: versionSchema.nullable(),
  before: versionSchema.nullable(),
  /** The new version. For `cancel`, the one that is in force in place of `before`. */
  after: versionDraftSchema.nullable(),
  /** What is stored or, for `cancel`, called off. */
  item: versionDraftSchema,
  /** The item's revision when the change was worked out. */
  revision: z.int().nullable(),
  /** What it does to the item's scheduled versions. */
  effects: z.array(effectSchema).default([]),
  references: z.array(z.object({ field: z.string(), type: z.string(), identifier: z.string() })),
});
export type Change = z.infer<typeof changeSchema>;

export interface PreparedChange {
  change: Change;
  /** The content of `after`, and the fields of the versions that it is carried into. */
  contents: Contents;
}

/** Refuses a change that can no longer be made. Gives a hash of the other items that it names or overrides. */
export async function checkStillPossible(call: Call, change: Change): Promise<string> {
  const { action, named, item: ref, references } = change;
  checkMayChange(call, typeNamed(ref.type), ref);
  const item = await findItem(call, ref);
  if ((item?.revision ?? null) !== change.revision) {
    throw new ImprimaturError(
      "CONFLICT",
      `The history of ${ref.identifier} has changed in the meantime.`,
      "Look at its present version, and make the change again.",
    ).shownAs(say("itemChanged", { name: ref.identifier }));
  }
  if (action === "cancel" && named) checkScheduled(named, item, call.clock.now());
  else startOf(call, ref.activeFrom);
  checkStillScheduled(change.effects, item, call.clock.now());
  await checkReferences(call, references);
  // A new override is reviewed against what it replaces, and would hide a later change to that.
  const replaced = change.before ? null : await findReplaced(call, ref);
  return fingerprint([...(await revisionsOf(call, references)), ...(replaced ? [replaced.id] : [])]);
}

/** From each of these times on, `checkStillPossible` refuses the change. */
export function deadlinesOf({ item, effects }: Change): (number | null)[] {
  return [item.activeFrom, ...effects.map(({ version }) => version.activeFrom)];
}

export async function applyChange(
  transaction: Transaction<Nature>,
  { actor }: Call,
  { action, named, item, effects }: Change,
  approval: Version["approval"],
): Promise<ProposalResult & { entityId: number }> {
  if (action === "cancel" && named) {
    await cancelVersion(transaction, named, actor, approval);
    auditItem(transaction, actor, action, named);
    await addSuccessors(transaction, actor, effects, approval);
    return { entityId: named.id, version: named.version };
  }
  const { id, version } = await addFitted(transaction, actor, { version: item, effects }, approval);
  auditItem(transaction, actor, action, { ...item, version });
  return { entityId: id, version };
}
