import pMap from "p-map";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { callLimits, changeSetLimits, processLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { jsonBytes, parseJson } from "../../../kernel/json.ts";
import type { BusinessServices, Call, Services } from "../../../kernel/services.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { defineTask } from "../../../kernel/task.ts";
import { loadHolder } from "../../artifacts/index.ts";
import { findVersion, listEntities, listVersions, testData, type Version } from "../../configuration/index.ts";
import { reachOf, readingProcesses, stretchesOf } from "../../processes/index.ts";
import { itemName } from "../item-names.ts";
import { findWorkFile, putWorkFile, readWorkFile, removeWorkFiles, withContentsOf } from "../work-files.ts";
import { findOldTexts } from "./find-old-texts.ts";
import { listDistinctChanges, listEditedWords, listWordsEditedLater, type PlannedChange } from "./list-edits.ts";
import { parseOwn } from "./load-check.ts";
import { listReached, mentionKey, type Reached } from "./reach.ts";
import {
  checkedItemsSchema,
  type ItemInCheck,
  isUnfinished,
  itemsFrom,
  planMessage,
  type SetCheck,
  setChecks,
  trialMessage,
  trialResults,
} from "./records.ts";
import type { ReplayRequest } from "./replay-input.ts";
import { itemsFile } from "./start-check.ts";

export interface PlannedCase extends Omit<Reached, "version"> {
  /** The time of the scheduled version that it shows. It is null for a case of the present configuration. */
  from: number | null;
  /** A case that the template was approved with, or the index of the new template whose sample it takes. */
  data: { testDataId: number; mapped: boolean } | { sampleOf: number } | null;
}

/** A check's trials are its cases, followed by its replayed requests. */
export interface CheckPlan {
  cases: PlannedCase[];
  processIds: number[];
  /** The stored test data that a case without data of its own may take. */
  testData: { id: number; name: string }[];
  /** The templates and mails, each with a brand, whose pages are certain to be needed. */
  expected: string[];
  changes: PlannedChange[];
  /** For each item, the fixed words that its change takes out or puts in. */
  editedWords: string[][];
  /** The same for its scheduled versions. */
  editedLater: string[][];
  /** The items that still hold a replaced text. */
  leftovers: string[];
}

export const checkPlanFile = "plan";

export const expectationOf = (subject: { type: string; identifier: string }, brand: string): string =>
  JSON.stringify([mentionKey(subject), brand]);

export async function readCheckedItems(services: Services, check: SetCheck): Promise<ItemInCheck[]> {
  return checkedItemsSchema.parse(parseJson(await readWorkFile(services, check, itemsFile), "The checked items"));
}

/** The stored cases with which the template was last approved. Each takes its test data as that is now. */
async function listApproved(
  call: Call,
  template: Version,
  stored: CheckPlan["testData"],
): Promise<PlannedCase["data"][]> {
  let left: number = callLimits.defaultPageSize;
  for await (const { approval } of listVersions(call, template, left)) {
    if (--left < 0) break;
    if (!approval?.cases) continue;
    const found = new Map<number, boolean>();
    for (const { testDataId, mapped } of approval.cases) {
      const name =
        testDataId === null ? undefined : (await findVersion(call, template.tenantId, testDataId))?.identifier;
      const present = stored.find((one) => one.name === name);
      if (present) found.set(present.id, mapped);
    }
    return [...found].map(([testDataId, mapped]) => ({ testDataId, mapped }));
  }
  return [];
}

type ReachedFrom = Reached & Pick<PlannedCase, "from">;

/** What each rewritten scheduled version reaches, in the configuration of its own time. */
async function listReachedLater(call: Call, check: SetCheck, items: readonly ItemInCheck[]): Promise<ReachedFrom[]> {
  const timesOf = ({ later }: ItemInCheck): number[] => later.flatMap((one) => (one.isRewritten ? one.from : []));
  const reached: ReachedFrom[] = [];
  for (const from of new Set(items.flatMap(timesOf).sort((a, b) => a - b))) {
    const all = itemsFrom(items, from);
    const changing = all.filter((item) => timesOf(item).includes(from));
    for (const one of await listReached(call, { ...check, at: from }, { all, changing }))
      reached.push({ ...one, from });
  }
  return reached;
}

async function listCases(
  call: Call,
  reached: readonly ReachedFrom[],
  items: readonly ItemInCheck[],
  stored: CheckPlan["testData"],
): Promise<PlannedCase[]> {
  const approved = new Map<Version, PlannedCase["data"][]>();
  const cases: PlannedCase[] = [];
  for (const { version, ...subject } of reached) {
    const sampleOf = items.findIndex(({ item, sample }) => sample && itemName(item) === itemName(version));
    const own = sampleOf >= 0 ? [{ sampleOf }] : (approved.get(version) ?? (await listApproved(call, version, stored)));
    approved.set(version, own);
    cases.push(...(own.length > 0 ? own : [null]).map((data) => ({ ...subject, data })));
  }
  const certain = cases.filter(({ isProbe }) => !isProbe);
  if (certain.length <= changeSetLimits.cases) return [...certain, ...cases.filter(({ isProbe }) => isProbe)];
  const message = say("manyCases", { count: certain.length, cases: changeSetLimits.cases });
  throw new ImprimaturError("LIMIT_EXCEEDED", message, say("divideThem"));
}

/** A document or mail that matches stands for the request that made it. */
async function selectRequests(call: Call, { limit, ...search }: ReplayRequest): Promise<number[]> {
  checkAccess(call, readingProcesses);
  const ids = new Set<number>();
  let read = 0;
  for await (const { load } of stretchesOf(
    call,
    { reach: reachOf(call.actor), ...search },
    Math.min(limit, processLimits.retentionBatch),
  )) {
    for (const { id, type, parentId, anonymized } of await load()) {
      if (!anonymized && ids.size < limit) ids.add(type === "rendering_request" ? id : (parentId ?? id));
    }
    if (ids.size === limit || ++read === changeSetLimits.stretches) break;
  }
  return [...ids];
}

async function makePlan(services: BusinessServices, check: SetCheck): Promise<CheckPlan> {
  const actor = await loadHolder(services, check);
  const call = withContentsOf({ ...services, actor }, { ...check, id: check.contentsOf });
  const items = await readCheckedItems(call, check);
  const reached = await listReached(call, check, { all: items, changing: items });
  const reachedAtAll = [
    ...reached.map((one) => ({ ...one, from: null })),
    ...(await listReachedLater(call, check, items)),
  ];
  const listed = await listEntities(call, testData, { page: 1, limit: Number.MAX_SAFE_INTEGER });
  const stored = listed.items.filter(({ active }) => active).map(({ id, name = "" }) => ({ id, name }));
  return {
    cases: check.withCases ? await listCases(call, reachedAtAll, items, stored) : [],
    processIds: check.replay ? await selectRequests(call, check.replay) : [],
    testData: stored,
    expected: reached.flatMap((one) =>
      one.isProbe ? [] : expectationOf(one, one.brands.after ?? one.brands.before ?? ""),
    ),
    changes: check.withCases ? await listDistinctChanges(call, items) : [],
    leftovers: check.withCases ? await findOldTexts(call, items) : [],
    editedWords: await pMap(items, (item) => listEditedWords(call, item), { concurrency: 2 }),
    editedLater: await pMap(items, (item) => listWordsEditedLater(call, item), { concurrency: 2 }),
  };
}

/** Sends the trials that have no result yet. A second message for one does no harm. */
async function sendTrials({ store, queue }: Services, { tenantId, userId, id, total }: SetCheck): Promise<void> {
  const waiting = new Set(Array.from({ length: total ?? 0 }, (_, index) => index));
  for await (const { index } of store.list(trialResults, { checkId: id })) waiting.delete(index);
  await trialMessage.send(
    queue,
    [...waiting].map((index) => ({ tenantId, userId, id, index, group: id })),
  );
}

async function planOnce(services: BusinessServices, check: SetCheck): Promise<Pick<SetCheck, "total" | "error">> {
  try {
    // Trials may be running on a plan that an earlier delivery has written.
    const written = await findWorkFile(services, check, checkPlanFile);
    const plan: CheckPlan = written ? parseOwn(written) : await makePlan(services, check);
    if (!written) await putWorkFile(services, check, checkPlanFile, jsonBytes(plan));
    return { total: plan.cases.length + plan.processIds.length, error: null };
  } catch (error) {
    if (!(error instanceof ImprimaturError)) throw error;
    return { total: 0, error: error.saidInFull };
  }
}

export const planCheckTask = defineTask(planMessage, async (services: BusinessServices, ref) => {
  const check = await services.store.get(setChecks, ref);
  if (!check || !isUnfinished(check)) return;
  if (check.total !== null) return sendTrials(services, check);
  const planned = await planOnce(services, check);
  const started = await services.store.transact(async (transaction) => {
    const current = await transaction.get(setChecks, ref);
    if (current?.total !== null || current.isDropped) return undefined;
    transaction.put(setChecks, { ...current, ...planned, progressAt: transaction.now });
    return { ...current, ...planned };
  });
  if (started) await sendTrials(services, started);
});

const sendAgain = ({ queue }: Services, { tenantId, userId, id }: SetCheck): Promise<void> =>
  planMessage.send(queue, [{ tenantId, userId, id }]);

export const checkSweeper = defineSweeper(setChecks, {
  async due(services, check) {
    await sendAgain(services, check);
    await services.store.transact(async (transaction) => {
      const current = await transaction.get(setChecks, check);
      if (current) transaction.put(setChecks, { ...current, resends: current.resends + 1 });
    });
  },
  ended: removeWorkFiles,
});
