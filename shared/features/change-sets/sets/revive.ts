import { ImprimaturError } from "../../../contracts/errors.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import {
  carryInto,
  loadVersion,
  readFields,
  referencesOf,
  typeNamed,
  versionDraftSchema,
  versionInForce,
} from "../../configuration/index.ts";
import { type Change, type PreparedChange, readContents } from "../../configuration-changes/index.ts";
import type { Wish } from "./records.ts";

/** The last time at which the item takes a scheduled version, once the change is made. */
function endOfSchedule({ action, item, effects }: Change): number {
  const staying = effects.filter(({ outcome }) => outcome === "kept" || outcome === "carried");
  return Math.max(
    action === "cancel" ? 0 : (item.activeFrom ?? 0),
    ...staying.map(({ version }) => version.activeFrom),
  );
}

/**
 * Adds the cancelled versions that an undo schedules again. Every version is whole, so each takes in what others have
 * changed since. One stays cancelled if a version has been planned without it for its time or later.
 */
export async function withRevived(
  call: Call,
  wish: Wish,
  { change, contents }: PreparedChange,
  activeFrom: number | undefined,
): Promise<PreparedChange> {
  const type = typeNamed(wish.item.type);
  const [effects, references, all] = [[...change.effects], [...change.references], { ...contents }];
  for (const { versionId, insteadId } of wish.revived) {
    const { version, item } = await loadVersion(call, type, versionId, "change");
    if (version.activeFrom <= (activeFrom ?? call.clock.now())) {
      throw new ImprimaturError(
        "CONFLICT",
        `The undo would revive version ${version.version} for ${isoTime(version.activeFrom)}, which is before it takes effect itself.`,
        "Pass undo again, and propose it without a later activeFrom.",
      );
    }
    if (version.activeFrom <= endOfSchedule(change)) continue;
    const { version: instead } = await loadVersion(call, type, insteadId, "change");
    const present = versionInForce(item.timeline, version.activeFrom) ?? instead;
    const changed = { draft: present, contents: await readContents(call, present) };
    const carried = await carryInto(call, [version], instead, changed);
    const successor = carried.effects[0]?.successor ?? versionDraftSchema.parse(version);
    effects.push({ version, outcome: "revived", successor, carried: [], conflicts: [] });
    references.push(...referencesOf(type, version, await readFields(call, type, version)));
    Object.assign(all, carried.contents);
  }
  return { change: { ...change, effects, references }, contents: all };
}
