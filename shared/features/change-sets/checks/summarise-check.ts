import {
  type CheckSummary,
  type OutlierGroup,
  outlierKinds,
  type TrialCounts,
} from "../../../contracts/app/change-sets.ts";
import { changeSetLimits } from "../../../contracts/limits.ts";
import { jsonBytes } from "../../../kernel/json.ts";
import type { Services } from "../../../kernel/services.ts";
import { findWorkFile, putWorkFile } from "../work-files.ts";
import { parseOwn } from "./load-check.ts";
import { type CheckPlan, checkPlanFile } from "./plan-check.ts";
import { isUnfinished, type SetCheck, type TrialResult, trialResults } from "./records.ts";

export interface CheckFindings {
  summary: CheckSummary;
  /** The type and identifier of all that the trials rest on. */
  used: string[];
}

const summaryFile = "summary";

const noCounts = (): TrialCounts => ({ total: 0, unchanged: 0, asIntended: 0, outliers: 0, skipped: 0 });

function addToGroups(groups: Map<string, Omit<OutlierGroup, "caseId">>, result: TrialResult): void {
  const { source, template, brandIdentifier, activeFrom, index } = result;
  for (const kind of new Set(result.findings.map((finding) => finding.kind))) {
    const key = JSON.stringify([kind, source, template, brandIdentifier, result.subTenant, activeFrom]);
    const { count = 0, trials = [] } = groups.get(key) ?? {};
    const examples = [...trials, index].slice(0, changeSetLimits.groupExamples);
    groups.set(key, { kind, source, template, brandIdentifier, activeFrom, count: count + 1, trials: examples });
  }
}

/** Reads the results as a stream, so that its memory does not grow with a replay. */
async function gather({ store }: Services, check: SetCheck, plan: CheckPlan): Promise<CheckFindings> {
  const counts = { cases: noCounts(), replay: noCounts() };
  const groups = new Map<string, Omit<OutlierGroup, "caseId">>();
  const best = new Map<number, { trial: number; score: number; pages: number[] }>();
  const [used, leftovers] = [new Set<string>(), new Set(plan.leftovers)];
  for await (const result of store.list(trialResults, { checkId: check.id }, { batchSize: 500 })) {
    if (result.outcome === "idle") continue;
    counts[result.source].total++;
    counts[result.source][result.outcome]++;
    addToGroups(groups, result);
    for (const name of result.used) used.add(name);
    if (result.hasLeftover) leftovers.add(result.template);
    for (const { change, score, pages } of result.shows) {
      if (score > (best.get(change)?.score ?? -1)) best.set(change, { trial: result.index, score, pages });
    }
  }
  const rank = ({ kind }: Pick<OutlierGroup, "kind">): number => outlierKinds.indexOf(kind);
  const summary: CheckSummary = {
    distinctChanges: plan.changes.map(({ edits, editCount, items }, index) => {
      const shown = best.get(index);
      const shownIn = shown ? { trial: shown.trial, pages: shown.pages } : null;
      return { caseId: `change-${index + 1}`, edits, editCount, items, shownIn };
    }),
    outliers: [...groups.values()]
      .sort((a, b) => rank(a) - rank(b) || b.count - a.count)
      .map((group, index) => ({ caseId: `outlier-${index + 1}`, ...group })),
    cases: counts.cases,
    replay: check.replay && counts.replay,
    leftovers: [...leftovers],
  };
  return { summary, used: [...used] };
}

/** It is worked out when it is first asked for. A check that is still running, or was never planned, has none. */
export async function summariseCheck(services: Services, check: SetCheck): Promise<CheckFindings | undefined> {
  if (isUnfinished(check)) return undefined;
  const kept = await findWorkFile(services, check, summaryFile);
  if (kept) return parseOwn(kept);
  const plan = await findWorkFile(services, check, checkPlanFile);
  if (!plan) return undefined;
  const findings = await gather(services, check, parseOwn(plan));
  await putWorkFile(services, check, summaryFile, jsonBytes(findings));
  return findings;
}
