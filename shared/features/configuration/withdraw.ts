import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import type { Actor } from "../../kernel/access.ts";
import { takePage } from "../../kernel/paging.ts";
import type { BusinessCall, Call } from "../../kernel/services.ts";
import type { Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { within } from "../../kernel/within.ts";
import { tableLimits } from "../../ports/table.ts";
import { auditItem } from "./audit-item.ts";
import { itemFolder } from "./content.ts";
import { listVersions } from "./load-version.ts";
import { type Item, type ItemRef, items, revisions, type Version, versionIds, versions } from "./records.ts";
import { raiseRevision } from "./revision.ts";
import { stateOf } from "./timeline.ts";

export function checkScheduled(version: Version, item: Item | undefined, now: number): asserts item {
  if (item && stateOf(version, item, now) === "scheduled") return;
  throw new ImprimaturError(
    "CONFLICT",
    say("notScheduled", { number: version.version, name: version.identifier }),
    say("restoreInstead"),
  );
}

/** A scheduled version stays in the history, and never comes into force. */
export async function cancelVersion(
  transaction: Transaction<Nature>,
  version: Version,
  { email }: Actor,
  approval: Version["approval"],
): Promise<void> {
  const [item, stored] = await Promise.all([transaction.get(items, version), transaction.get(versions, version)]);
  checkScheduled(version, item, transaction.now);
  const timeline = item.timeline.filter(({ id }) => id !== version.id);
  transaction.put(items, { ...item, timeline, revision: await raiseRevision(transaction, item, approval) });
  const cancellation = {
    at: transaction.now,
    by: email,
    proposalId: approval?.proposalId ?? null,
    secondBy: approval?.secondBy,
  };
  transaction.put(versions, { ...(stored ?? version), cancellation });
}

/** The item's own revision stays, since nothing that rests on the item is affected. */
export async function retireItem(
  transaction: Transaction<Nature>,
  actor: Actor,
  version: Version,
  retired: boolean,
  approval: Version["approval"],
): Promise<void> {
  const item = await transaction.get(items, version);
  if (!item || Boolean(item.retired) === retired) return;
  await raiseRevision(transaction, item, approval);
  transaction.put(items, { ...item, retired });
  auditItem(transaction, actor, retired ? "retire" : "reinstate", version);
}

/** Two rows a version, and room for the item, the revision, the audit entry and all that an approval reads. */
const versionsAtOnce = Math.floor((tableLimits.transactionRows - 20) / 2);

/**
 * Deletes versions of an item that has more than one transaction can remove. Gives those that are left once they all
 * fit, and undefined while they do not.
 */
async function deleteSurplus(
  transaction: Transaction<Nature>,
  call: Call,
  ref: Version,
  approval: Version["approval"],
): Promise<Version[] | undefined> {
  const item = await transaction.get(items, ref);
  if (!item) return [];
  const shown = [ref, ...item.timeline.filter(({ id }) => id !== ref.id)];
  async function* earlier(): AsyncIterable<Version> {
    for await (const version of listVersions(within(call, transaction), ref, versionsAtOnce)) {
      if (!shown.some(({ id }) => id === version.id)) yield version;
    }
  }
  const { items: batch } = await takePage(earlier(), { page: 1, limit: versionsAtOnce });
  if (batch.length + shown.length <= versionsAtOnce) return [...batch, ...shown];
  // Scheduled versions come next, from the last.
  const timeline = batch.length > 0 ? item.timeline : item.timeline.slice(0, versionsAtOnce - 1);
  removeVersions(transaction, [...batch, ...item.timeline.slice(timeline.length)]);
  transaction.put(items, { ...item, timeline, revision: await raiseRevision(transaction, ref, approval) });
  return undefined;
}

function removeVersions(transaction: Transaction<Nature>, gone: readonly Version[]): void {
  for (const version of gone) {
    transaction.remove(versions, version);
    transaction.remove(versionIds, version);
  }
}

/** Before an approved deletion, so that its last step can commit together with the proposal's outcome. */
export async function shortenHistory(call: BusinessCall, ref: Version, approval: Version["approval"]): Promise<void> {
  while (!(await call.store.transact((transaction) => deleteSurplus(transaction, call, ref, approval))));
}

/** One step of a deletion. Says whether the item is gone. */
export async function deleteSome(
  transaction: Transaction<Nature>,
  call: Call,
  ref: Version,
  approval: Version["approval"],
): Promise<boolean> {
  const rest = await deleteSurplus(transaction, call, ref, approval);
  if (!rest?.length) return rest !== undefined;
  await raiseRevision(transaction, ref, approval);
  removeVersions(transaction, rest);
  transaction.remove(items, ref);
  auditItem(transaction, call.actor, "delete", ref);
  return true;
}

export async function deleteContents(call: BusinessCall, ref: ItemRef): Promise<void> {
  await call.permanent.removeFolder(itemFolder(ref));
}

/**
 * The item goes last, so a deletion that was cut off can be repeated. `checkUnused` may refuse it, and the deletion
 * begins only if no configuration has changed since that check did.
 */
export async function deleteItem(call: BusinessCall, ref: Version, checkUnused?: () => Promise<void>): Promise<void> {
  let checked = checkUnused && (await call.store.get(revisions, ref))?.revision;
  await checkUnused?.();
  async function step(transaction: Transaction<Nature>): Promise<boolean> {
    if (checked !== undefined && checked !== (await transaction.get(revisions, ref))?.revision) {
      throw new ImprimaturError("CONFLICT", say("configurationChanged"), say("tryAgain"));
    }
    return deleteSome(transaction, call, ref, null);
  }
  while (!(await call.store.transact(step))) checked = undefined;
  await deleteContents(call, ref);
}
