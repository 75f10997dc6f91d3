import { ImprimaturError } from "../../contracts/errors.ts";
import { configurationLimits } from "../../contracts/limits.ts";
import { inField, say } from "../../contracts/said.ts";
import type { Call } from "../../kernel/services.ts";
import { isoTime } from "../../kernel/time.ts";
import { wrongField } from "./check-version.ts";
import { changedParts } from "./merge-versions.ts";
import { type Item, type Version, versions } from "./records.ts";
import { currentVersion, seenHistory, stateOf } from "./timeline.ts";

/** When a version is to take effect, or null for at once. A time in the past is more likely a slip than a wish. */
export function startOf({ actor, clock }: Call, activeFrom: number | null | undefined): number | null {
  if (activeFrom === null || activeFrom === undefined) return null;
  if (activeFrom > clock.now()) return activeFrom;
  if (activeFrom > clock.now() - configurationLimits.presentMs) return null;
  const { timeZone } = actor.tenant;
  // Swedish writes dates as ISO 8601 does.
  const local = new Date(activeFrom).toLocaleString("sv", { timeZone });
  throw wrongField(
    "activeFrom",
    `${local} (${timeZone}) lies in the past`,
    "Give a time that is still to come, or leave it out for at once.",
  ).shownAs(inField("activeFrom", say("inThePast")));
}

function namedVersion({ version, id, createdBy, createdAt }: Version): string {
  return `version ${version} (id ${id}, saved by ${createdBy ?? "the system"} at ${isoTime(createdAt)})`;
}

/** A change may build only on a version that is in force or to come, or it would undo later ones unseen. */
export async function checkBuildsOn(call: Call, base: Version, item: Item): Promise<void> {
  const now = call.clock.now();
  const current = currentVersion(item, now);
  if (!current || ["in_force", "scheduled"].includes(stateOf(base, item, now))) return;
  const present = item.timeline.find(({ id }) => id === base.replacedBy?.id) ?? current;
  const parts = await changedParts(call, base, present);
  const standing = current.activeFrom > now ? "The first to come" : "In force";
  const facts = [
    `Version ${base.version} of ${base.identifier} is no longer current.`,
    present !== current && `It was replaced by ${namedVersion(present)}.`,
    `${standing} is ${namedVersion(current)}.`,
    parts.length > 0 && `Version ${present.version} differs in ${parts.join(", ")}.`,
  ];
  throw new ImprimaturError(
    "CONFLICT",
    facts.filter(Boolean).join(" "),
    `Make the change to the id ${present.id}. To go back to version ${base.version}, restore it.`,
  ).shownAs(say("itemSaved", { name: base.identifier, version: present.version }));
}

/** Refuses an action from a screen that showed the item's history as it no longer is. */
export async function checkSeen(call: Call, item: Item, basedOn: string | undefined): Promise<void> {
  if (basedOn === undefined || basedOn === seenHistory(item, call.clock.now())) return;
  const newest = await call.store.get(versions, { ...item, version: item.lastVersion });
  throw new ImprimaturError(
    "CONFLICT",
    `The history of ${item.identifier} has changed since you read it.${newest ? ` The newest is ${namedVersion(newest)}.` : ""}`,
    "Nothing was saved. Look at the history, and try again.",
  ).shownAs(say("itemChanged", { name: item.identifier }));
}
