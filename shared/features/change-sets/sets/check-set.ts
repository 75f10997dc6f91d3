import * as z from "zod";
import type { CheckStatus } from "../../../contracts/app/change-sets.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { jsonText } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import type { Transaction } from "../../../kernel/store/store.ts";
import { within } from "../../../kernel/within.ts";
import { loadVersion, readFields, testData } from "../../configuration/index.ts";
import { readShared } from "../../configuration-changes/index.ts";
import { findMovedOn } from "../checks/find-moved-on.ts";
import { loadCheck } from "../checks/load-check.ts";
import { type ItemInCheck, progressOfCheck, type SetCheck } from "../checks/records.ts";
import type { ReplayRequest } from "../checks/replay-input.ts";
import { dropCheck, startCheck } from "../checks/start-check.ts";
import { type CheckFindings, summariseCheck } from "../checks/summarise-check.ts";
import { checkUnapplied, loadOwnSet, type OpenSet } from "./load-set.ts";
import { checkEntriesCurrent, findStaleEntries, refreshStep } from "./rebase.ts";
import { changeSets, type SetEntry } from "./records.ts";
import { followingEffects } from "./work-out.ts";

export const queuedOutput = z.object({ changeSetId: z.string(), status: z.literal("queued") });
type Queued = z.infer<typeof queuedOutput>;

/** The data that a new template was given with. */
async function readSample(call: Call, { wish }: SetEntry): Promise<ItemInCheck["sample"]> {
  const given = readShared(wish.fields);
  if (given.testData) return { data: jsonText(given.testData), mapped: given.mapped ?? false };
  if (given.testDataId === undefined) return null;
  const stored = await readFields(call, testData, (await loadVersion(call, testData, given.testDataId)).version);
  return { data: jsonText(stored.data), mapped: given.mapped ?? stored.mapped };
}

async function checkedItemOf(call: Call, entry: SetEntry): Promise<ItemInCheck> {
  const { wish, change } = entry;
  const { item, before, after } = change;
  const replacedIn = (ids: readonly (number | null)[]): ItemInCheck["replaced"] =>
    wish.replacements
      .filter(({ versionId }) => ids.includes(versionId))
      .filter(
        ({ versionId, path: [part = ""] }) =>
          versionId !== wish.versionId || !(part in wish.fields || part in wish.files),
      )
      .map(({ path: [part = ""], text, newText }) => ({ part, before: text, after: newText }));
  const following = followingEffects(change);
  const lastPlanned = following.findLast(({ outcome }) => outcome !== "revived")?.version ?? before;
  return {
    item,
    before,
    after,
    replaced: replacedIn([wish.versionId]),
    later: following.map(({ version, outcome, successor }, index) => ({
      from: version.activeFrom,
      isRewritten: successor !== null,
      before: outcome === "revived" ? lastPlanned : version,
      after: successor ?? version,
      replaced: replacedIn([wish.versionId, ...following.slice(0, index + 1).map((one) => one.version.id)]),
    })),
    sample: await readSample(call, entry),
  };
}

/** Starts a check of the set as it is, in place of any earlier one. */
export async function checkSet(
  call: Call,
  set: OpenSet,
  replay: ReplayRequest | undefined,
  finish: (transaction: Transaction, queued: Queued) => Promise<Queued>,
): Promise<Queued> {
  const { id, entries, entriesSha256, expiresAt } = set;
  checkUnapplied(set);
  if (entriesSha256 === null)
    throw new ImprimaturError("CONFLICT", "The change set is empty.", "Fill it with update_change_set.");
  await checkEntriesCurrent(call, entries);
  const items = await Promise.all(entries.map((entry) => checkedItemOf(call, entry)));
  const order = { subject: id, items, contents: { of: id }, withCases: true, replay, expiresAt };
  const { queued, earlier } = await startCheck(call, order, async (transaction, check) => {
    const current = await loadOwnSet(within(call, transaction), id);
    transaction.put(changeSets, { ...current, check: { id: check.id, entriesSha256 } });
    return { queued: await finish(transaction, { changeSetId: id, status: "queued" }), earlier: current.check };
  });
  if (earlier) await dropCheck(call, earlier.id);
  return queued;
}

export interface Assessment {
  status: CheckStatus | "unchecked";
  /** Why it is stale, with what to do about it. */
  staleReason?: string;
  staleItems: string[];
  check?: SetCheck;
  /** Of a check that has ended. */
  findings?: CheckFindings | undefined;
}

const checkAgain = "Call check_change_set again.";

/** Says whether the set's latest check still proves it. It renders nothing. */
export async function assessSet(call: Call, set: OpenSet): Promise<Assessment> {
  const stale = set.appliedProposalId ? [] : await findStaleEntries(call, set.entries);
  const staleItems = stale.map(({ name }) => name);
  const check = set.check && (await loadCheck(call, set.check.id));
  const findings = check ? await summariseCheck(call, check) : undefined;
  const known = { staleItems, findings, ...(check && { check }) };
  if (stale[0])
    return { ...known, status: "stale", staleReason: `${stale[0].name}: ${stale[0].reason} ${refreshStep}` };
  if (!check) return { ...known, status: "unchecked" };
  if (set.check?.entriesSha256 !== set.entriesSha256) {
    return { ...known, status: "stale", staleReason: `The set was updated after its check. ${checkAgain}` };
  }
  const items = set.entries.map(({ change }) => change.item);
  const moved = findings && !set.appliedProposalId && (await findMovedOn(call, check, items, findings.used));
  if (moved) return { ...known, status: "stale", staleReason: `${moved} has changed since the check. ${checkAgain}` };
  return { ...known, status: progressOfCheck(check, call.clock.now()) };
}
