import * as z from "zod";
import { say } from "../../contracts/said.ts";
import type { Seen } from "../../contracts/seen-state.ts";
import type { Call } from "../../kernel/services.ts";
import { instantInput } from "../../kernel/time.ts";
import {
  type ConfigurationType,
  type Contents,
  carryInto,
  checkMayChange,
  checkReferences,
  checkScheduled,
  checkSeen,
  currentVersion,
  fitIntoSchedule,
  hashesOf,
  loadVersion,
  readFields,
  readStored,
  referencesOf,
  scheduledInput,
  scheduledVersions,
  startOf,
  type VersionDraft,
  versionDraftSchema,
  versionInForce,
  wrongField,
} from "../configuration/index.ts";
import type { PreparedChange } from "./change.ts";

export const versionActionInput = z.strictObject({
  action: z.enum(["restore", "cancel"]),
  activeFrom: instantInput.optional().describe("For restore: ISO time with a zone. By default at once."),
  scheduled: scheduledInput,
});

export async function readContents(call: Call, version: VersionDraft): Promise<Contents> {
  const read = hashesOf(version).map(async (sha256) => [sha256, await readStored(call, version, sha256)]);
  return Object.fromEntries(await Promise.all(read));
}

/** Works out a restore, which adds a copy of the version, or the cancelling of a scheduled one. Nothing is stored. */
export async function prepareVersionAction(
  call: Call,
  type: ConfigurationType,
  id: number,
  { action, activeFrom, scheduled, basedOn }: z.output<typeof versionActionInput> & Partial<Seen>,
): Promise<PreparedChange> {
  const now = call.clock.now();
  const { version: named, item } = await loadVersion(call, type, id, "change");
  checkMayChange(call, type, named);
  await checkSeen(call, item, basedOn);
  const facts = { action, named, revision: item.revision };

  if (action === "cancel") {
    if (activeFrom !== undefined) throw wrongField("activeFrom", say("onlyForRestore"), say("leaveItOut"));
    if (scheduled !== undefined) throw wrongField("scheduled", say("onlyForRestore"), say("leaveItOut"));
    checkScheduled(named, item, now);
    const others = item.timeline.filter((version) => version.id !== id);
    const after = versionInForce(others, named.activeFrom) ?? null;
    const contents = after ? await readContents(call, after) : {};
    // Later versions were built on this one. What they have from it must not go live with them.
    const later = scheduledVersions(item, named.activeFrom);
    const undone = after && (await carryInto(call, later, named, { draft: after, contents }));
    return {
      change: { ...facts, before: named, after, item: named, effects: undone?.effects ?? [], references: [] },
      contents: { ...contents, ...undone?.contents },
    };
  }

  const start = startOf(call, activeFrom);
  const references = referencesOf(type, named, await readFields(call, type, named));
  await checkReferences(call, references);
  const { draft, contents, effects } = await fitIntoSchedule(call, {
    draft: versionDraftSchema.parse({ ...named, activeFrom: start }),
    contents: await readContents(call, named),
    item,
    base: versionInForce(item.timeline, start ?? now) ?? null,
    replacesBase: false,
    choice: scheduled,
  });
  const before = currentVersion(item, start ?? now) ?? null;
  return { change: { ...facts, before, after: draft, item: draft, effects, references }, contents };
}
