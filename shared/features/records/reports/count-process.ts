import { LRUCache } from "lru-cache";
import { addMonths, dayOf, instantOf, monthOf } from "../../../contracts/calendar.ts";
import { processLimits, reportLimits } from "../../../contracts/limits.ts";
import type { ProcessType } from "../../../contracts/processes.ts";
import type { Figures } from "../../../contracts/reports.ts";
import { SECOND } from "../../../contracts/units.ts";
import { defaultBrand } from "../../configuration/index.ts";
import type { Process, ProcessWriter } from "../../processes/index.ts";
import { addFigures, noFigures } from "./figures.ts";
import { type CountedOutcome, type MonthShard, monthShards, outcomes, volumes } from "./records.ts";
import { classOf } from "./service-level.ts";

const figureOfType: Partial<Record<ProcessType, keyof Figures>> = {
  document: "documents",
  email: "emails",
  xml: "einvoices",
};

export function figuresOf({ result, processType, pages }: CountedOutcome): Figures {
  const name = result === "failed" ? "failures" : figureOfType[processType];
  return { ...noFigures, ...(name && { [name]: 1 }), pages: pages ?? 0 };
}

/** Every finished process asks for this, and working it out takes longer than counting the process. */
const monthEnds = new LRUCache<string, number>({ max: 100 });

export function reportableAt({ month, changedAt }: Pick<MonthShard, "month" | "changedAt">, timeZone: string): number {
  const key = `${month} ${timeZone}`;
  const end = monthEnds.get(key) ?? instantOf(`${addMonths(month, 1)}-01T00:00`, timeZone);
  monthEnds.set(key, end);
  return Math.max(end, changedAt) + reportLimits.settleMs;
}

function raise(counts: Record<string, number>, name: string | number): void {
  counts[name] = (counts[name] ?? 0) + 1;
}

function outcomeOf(
  { transaction: { now }, tenant }: ProcessWriter,
  process: Process,
  result: CountedOutcome["result"],
): CountedOutcome {
  const { tenantId, subTenant, template, externalId } = process;
  const isFinished = result === "finished";
  return {
    tenantId,
    subTenant,
    template,
    externalId,
    result,
    at: now,
    day: dayOf(now, tenant.timeZone),
    processId: process.id,
    processType: process.type,
    brand: process.brandIdentifier ?? defaultBrand,
    pages: isFinished ? (process.file?.pages ?? null) : null,
    // What goes to no destination is delivered by being ready for download.
    durationMs: isFinished ? Math.max((process.deliveredAt ?? now) - process.firstAcceptedAt, 0) : null,
    failureCategory: process.failure?.category ?? null,
  };
}

/** Call it once for a process and result, in the transaction that records that it has been counted. */
export async function countProcess(
  ledger: ProcessWriter,
  process: Process,
  result: CountedOutcome["result"],
): Promise<void> {
  // A request or collector that finishes only hands its work on.
  if (result === "finished" && !figureOfType[process.type]) return;
  const { transaction, tenant } = ledger;
  const outcome = outcomeOf(ledger, process, result);
  const { day, durationMs, at: changedAt } = outcome;
  const key = { ...outcome, month: monthOf(day), shard: process.id % processLimits.counterShards };
  const [volume, stored] = await Promise.all([transaction.get(volumes, key), transaction.get(monthShards, key)]);

  const shard: MonthShard = {
    ...(stored ?? { ...key, finished: {}, failures: {}, durations: {}, withinTarget: 0, targetSeconds: [] }),
    changedAt,
    dueAt: reportableAt({ ...key, changedAt }, tenant.timeZone),
  };
  raise(result === "finished" ? shard.finished : shard.failures, day);
  if (durationMs !== null) {
    raise(shard.durations, classOf(durationMs));
    if (durationMs <= tenant.slaTargetSeconds * SECOND) shard.withinTarget++;
    shard.targetSeconds = [...new Set([...shard.targetSeconds, tenant.slaTargetSeconds])];
  }
  transaction.put(outcomes, outcome);
  transaction.put(volumes, { ...key, figures: addFigures(volume?.figures ?? noFigures, figuresOf(outcome)) });
  transaction.put(monthShards, shard);
}
