import { ImprimaturError } from "../../../contracts/errors.ts";
import { isJsonObject } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import {
  changedParts,
  currentVersion,
  findVersion,
  inOrderOfEffect,
  itemRefSchema,
  listVersions,
  loadItem,
  readParts,
  stateOf,
  storedFileSchema,
  typeNamed,
  type Version,
  type VersionDraft,
} from "../../configuration/index.ts";
import type { Change } from "../../configuration-changes/index.ts";
import { loadProposal, readProposalPayload } from "../../proposals/index.ts";
import { setPayloadSchema } from "../proposal/prepare.ts";
import { findLatest } from "./rebase.ts";
import type { GivenParts, Wish } from "./records.ts";
import { followingEffects } from "./work-out.ts";

export function blankWish(
  item: VersionDraft | Wish["item"],
  versionId: number | null,
  action: Wish["action"] = "edit",
): Wish {
  return {
    item: itemRefSchema.parse(item),
    action,
    versionId,
    fields: {},
    files: {},
    replacements: [],
    later: [],
    revived: [],
  };
}

/** The first version that the proposal added. Later ones are scheduled versions into which it was carried. */
async function findApplied(
  call: Call,
  item: VersionDraft,
  proposalId: string,
  since: number,
): Promise<Version | undefined> {
  let applied: Version | undefined;
  for await (const version of listVersions(call, item, 10)) {
    if (version.createdAt < since) break;
    if (version.approval?.proposalId === proposalId) applied = version;
  }
  return applied;
}

async function earlierParts(call: Call, earlier: Version, parts: readonly string[]): Promise<GivenParts> {
  const values = await readParts(call, { draft: earlier, contents: {} });
  const given: GivenParts = { fields: {}, files: {} };
  for (const part of parts) {
    const value = values[part] ?? null;
    if (part in typeNamed(earlier.type).files)
      given.files[part] = isJsonObject(value) ? storedFileSchema.parse(value) : null;
    else given.fields[part] = value;
  }
  return given;
}

/** A version as the set found it and as it left it. */
interface Rewritten {
  was: Version;
  is: Version;
  hasBegun: boolean;
}

/** The scheduled versions that followed the change, without those that have been called off since. */
async function listFollowing(call: Call, change: Change, before: Version): Promise<Rewritten[]> {
  const following: Rewritten[] = [];
  let was = before;
  for (const { version, outcome, successor } of followingEffects(change)) {
    // In the place of a revived version, the one before it would have gone on.
    if (outcome !== "revived") was = version;
    const id = successor && (await findVersion(call, version.tenantId, version.id))?.replacedBy?.id;
    const is = id ? await findVersion(call, version.tenantId, id) : version;
    const latest = is && (await findLatest(call, is.tenantId, is.id));
    if (is && latest && !latest.cancellation)
      following.push({ was, is, hasBegun: latest.activeFrom <= call.clock.now() });
  }
  return following;
}

/**
 * Sets back only what the proposal changed, so that later changes to other fields stay. Each scheduled version gets its
 * own earlier values, which carrying the reverse into it would not give.
 */
async function reverse(call: Call, applied: Version, change: Change): Promise<Wish | undefined> {
  const { before } = change;
  const isToCome = stateOf(applied, await loadItem(call, applied, "change"), call.clock.now()) === "scheduled";
  if (!before)
    return isToCome
      ? blankWish(applied, applied.id, "cancel")
      : { ...blankWish(applied, applied.id), fields: { active: false } };

  const now = call.clock.now();
  const following = await listFollowing(call, change, before);
  const cancelled = inOrderOfEffect(
    change.effects.flatMap(({ outcome, version }) => (outcome === "cancelled" ? version : [])),
  );
  const revived = cancelled
    .filter(({ activeFrom }) => activeFrom > now)
    .map(({ id }) => ({ versionId: id, insteadId: applied.id }));
  // A cancelled version whose time has come would be in force by now.
  const missed = cancelled.findLast(({ activeFrom }) => activeFrom <= now);
  const { was, is } = following.findLast(({ hasBegun }) => hasBegun) ?? { was: missed ?? before, is: applied };
  const parts = await changedParts(call, was, is);
  const later: Wish["later"] = [];
  for (const one of following.filter(({ hasBegun }) => !hasBegun)) {
    const own = await changedParts(call, one.was, one.is);
    if (parts.length + own.length > 0)
      later.push({ versionId: one.is.id, ...(await earlierParts(call, one.was, [...parts, ...own])) });
  }
  if (isToCome && before.activeFrom !== applied.activeFrom)
    return { ...blankWish(applied, applied.id, "cancel"), later, revived };
  if (parts.length + later.length + revived.length === 0) return undefined;
  return { ...blankWish(is, is.id), ...(await earlierParts(call, was, parts)), later, revived };
}

/** Takes back the cancelling of a version: its changes are made again, for its own time unless that has passed. */
async function makeAgain(call: Call, cancelled: Version, instead: VersionDraft | null): Promise<Wish> {
  const now = call.clock.now();
  const timing = cancelled.activeFrom > now ? { activeFrom: isoTime(cancelled.activeFrom) } : undefined;
  const present = currentVersion(await loadItem(call, cancelled, "change"), now);
  if (!present || !instead) return { ...blankWish(cancelled, cancelled.id, "restore"), fields: { ...timing } };
  const { fields, files } = await earlierParts(call, cancelled, await changedParts(call, instead, cancelled));
  return { ...blankWish(present, present.id), fields: { ...fields, ...timing }, files };
}

/** The reverse of an applied proposal. An item that it created is switched off, and what is still to come is cancelled. */
export async function readUndoing(call: Call, proposalId: string): Promise<Wish[]> {
  const { state, kind, createdAt } = await loadProposal(call, proposalId);
  if (kind !== "change_set" || state !== "applied") {
    throw new ImprimaturError(
      "CONFLICT",
      `undo: the proposal ${proposalId} is no change set that has been applied.`,
      "Name the pendingChangeId of one, or pass earlier versions under restores.",
    );
  }
  const wishes: Wish[] = [];
  const { changes } = await readProposalPayload(call, proposalId, [{ name: kind, payload: setPayloadSchema }]);
  for (const change of changes) {
    if (change.action === "cancel" && change.named) {
      wishes.push(await makeAgain(call, change.named, change.after));
      continue;
    }
    const applied = await findApplied(call, change.item, proposalId, createdAt);
    const wish = applied && (await reverse(call, applied, change));
    if (wish) wishes.push(wish);
  }
  return wishes;
}
