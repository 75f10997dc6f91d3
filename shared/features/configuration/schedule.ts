import * as z from "zod";
import { type ScheduledChoice, scheduledChoices, scheduledOutcomes } from "../../contracts/app/configuration.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import type { Actor } from "../../kernel/access.ts";
import type { Services } from "../../kernel/services.ts";
import type { Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { isoTime } from "../../kernel/time.ts";
import { auditItem } from "./audit-item.ts";
import { type Drafted, mergeVersions } from "./merge-versions.ts";
import { type Item, type Version, type VersionDraft, versionDraftSchema, versionSchema } from "./records.ts";
import { addVersion } from "./save-version.ts";
import { scheduledVersions, stateOf } from "./timeline.ts";
import type { Contents } from "./version-input.ts";
import { cancelVersion } from "./withdraw.ts";

export const scheduledInput = z
  .enum(scheduledChoices)
  .optional()
  .describe(
    "If a scheduled version changes the same field or file, ask the user: keep lets it win on its date, cancel calls it off. Other changes carry into it.",
  );

/** What a change does to one scheduled version of its item. */
export const effectSchema = z.object({
  version: versionSchema,
  outcome: z.enum(scheduledOutcomes),
  /** For `carried`, the same version with the change, and for `revived` its copy. Either takes its place. */
  successor: versionDraftSchema.nullable(),
  carried: z.array(z.string()),
  conflicts: z.array(z.string()),
});
export type ScheduleEffect = z.infer<typeof effectSchema>;

interface Fitting extends Drafted {
  item: Item | undefined;
  /** The version that the change was made to. */
  base: Version | null;
  /** Whether the new version takes the place of a base that is scheduled. A restore only follows it. */
  replacesBase: boolean;
  /** The fields that the caller gave. */
  stated?: readonly string[];
  choice: ScheduledChoice | undefined;
}

interface Fitted extends Drafted {
  /** The version that the new one differs from by just the change. */
  before: Version | null;
  /** One for each scheduled version. `contents` has the fields of their successors too. */
  effects: ScheduleEffect[];
}

function effectOn(version: Version, outcome: ScheduleEffect["outcome"], conflicts: string[] = []): ScheduleEffect {
  return { version, outcome, successor: null, carried: [], conflicts };
}

/** Carries a change into versions that take effect after it. Where one has changed a field itself, its value stays. */
export async function carryInto(
  services: Services,
  later: readonly Version[],
  base: VersionDraft | null,
  changed: Drafted,
): Promise<Pick<Fitted, "effects" | "contents">> {
  const effects: ScheduleEffect[] = [];
  const contents: Contents = {};
  for (const version of later) {
    const { merged, ...parts } = await mergeVersions(services, { base, changed, target: version, winner: "target" });
    effects.push({ version, outcome: merged ? "carried" : "kept", successor: merged?.draft ?? null, ...parts });
    const fields = merged?.contents[merged.draft.fieldsSha256];
    if (merged && fields) contents[merged.draft.fieldsSha256] = fields;
  }
  return { effects, contents };
}

function conflictWith({ version, outcome, conflicts }: ScheduleEffect): ImprimaturError {
  const { id, identifier, activeFrom, createdBy } = version;
  const what = `version ${version.version} of ${identifier} (id ${id}, saved by ${createdBy ?? "the system"})`;
  const problem = conflicts.includes("activeFrom")
    ? "this would change the order in which the two take effect"
    : `it changes ${conflicts.join(", ")} too`;
  const keeping = outcome === "replaced" ? "Choose another time" : 'Pass scheduled: "keep" to let it take effect then';
  return new ImprimaturError(
    "CONFLICT",
    `scheduled: ${what} is scheduled for ${isoTime(activeFrom)}, and ${problem}.`,
    `${keeping}, pass scheduled: "cancel" to call it off, or change that version itself.`,
  ).shownAs(say("scheduledClash", { version: version.version, at: isoTime(activeFrom) }));
}

/**
 * Fits a new version in among the scheduled ones, so that none of them undoes it and it undoes none of them. Every
 * version is whole, so it takes in the changes of those that it follows, and its own go into those that follow it.
 */
export async function fitIntoSchedule(services: Services, fitting: Fitting): Promise<Fitted> {
  const { item, base, draft, stated, choice } = fitting;
  const now = services.clock.now();
  const from = draft.activeFrom ?? now;
  const baseFrom = Math.max(base?.activeFrom ?? now, now);
  const scheduled = scheduledVersions(item, now);
  const own = scheduled.filter(({ id }) => fitting.replacesBase && id === base?.id);
  const others = scheduled.filter((version) => !own.includes(version));
  const earlier = others.filter(({ activeFrom }) => activeFrom < from && activeFrom <= baseFrom);
  const later = others.filter(({ activeFrom }) => activeFrom > from && activeFrom >= baseFrom);
  const passed = others.filter((version) => !earlier.includes(version) && !later.includes(version));
  const settled = [...earlier.map((one) => effectOn(one, "kept")), ...own.map((one) => effectOn(one, "replaced"))];
  if (choice === "cancel") {
    const effects = [...settled, ...[...passed, ...later].map((one) => effectOn(one, "cancelled"))];
    return { draft, contents: fitting.contents, before: base, effects };
  }

  const follows = passed.findLast(({ activeFrom }) => activeFrom <= from);
  const origin = fitting.replacesBase ? base : null;
  const { merged, conflicts = [] } = follows
    ? await mergeVersions(services, { base: origin, changed: fitting, stated, target: follows, winner: "changed" })
    : {};
  const changed: Drafted = merged
    ? { ...merged, draft: { ...merged.draft, comment: draft.comment, activeFrom: draft.activeFrom } }
    : { draft, contents: fitting.contents };
  const before = follows ?? base;
  const carrying = await carryInto(services, later, before, changed);
  const passing = passed.map((one) =>
    effectOn(one, one.activeFrom === from ? "replaced" : "kept", [
      ...(own.length > 0 ? ["activeFrom"] : []),
      ...(one === follows ? conflicts : []),
    ]),
  );
  const effects = [...settled, ...passing, ...carrying.effects];
  // Of two versions for the same instant only one can take effect, so `keep` cannot settle that.
  const open = effects.find((one) => one.conflicts.length > 0 && (choice !== "keep" || one.outcome === "replaced"));
  if (open) throw conflictWith(open);
  return { draft: changed.draft, contents: { ...changed.contents, ...carrying.contents }, before, effects };
}

/** A scheduled version comes into force with no write, so the item's revision does not tell. */
export function checkStillScheduled(effects: readonly ScheduleEffect[], item: Item | undefined, now: number): void {
  const begun = effects.find(({ version, outcome }) =>
    outcome === "revived" ? version.activeFrom <= now : !item || stateOf(version, item, now) !== "scheduled",
  )?.version;
  if (!begun) return;
  throw new ImprimaturError(
    "CONFLICT",
    `Version ${begun.version} of ${begun.identifier} has come into force in the meantime.`,
    `Make the change again, to the id ${begun.id}.`,
  ).shownAs(say("cameIntoForce", { name: begun.identifier, version: begun.version }));
}

export async function addSuccessors(
  transaction: Transaction<Nature>,
  actor: Actor,
  effects: readonly ScheduleEffect[],
  approval: Version["approval"],
): Promise<void> {
  for (const { version, successor } of effects) {
    if (!successor) continue;
    const added = await addVersion(transaction, successor, { createdBy: actor.email, approval }, [version]);
    auditItem(transaction, actor, "update", added);
  }
}

/** Stores what `fitIntoSchedule` has worked out, and audits what that does to scheduled versions. */
export async function addFitted(
  transaction: Transaction<Nature>,
  actor: Actor,
  { version, effects }: { version: VersionDraft; effects: readonly ScheduleEffect[] },
  approval: Version["approval"],
): Promise<Version> {
  const those = (outcome: ScheduleEffect["outcome"]): Version[] =>
    effects.filter((effect) => effect.outcome === outcome).map((effect) => effect.version);
  for (const cancelled of those("cancelled")) {
    await cancelVersion(transaction, cancelled, actor, approval);
    auditItem(transaction, actor, "cancel", cancelled);
  }
  const added = await addVersion(transaction, version, { createdBy: actor.email, approval }, those("replaced"));
  await addSuccessors(transaction, actor, effects, approval);
  return added;
}
