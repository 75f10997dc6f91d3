import * as z from "zod";
import type { FinishedDay, StuckLine } from "../../contracts/app/dashboard.ts";
import { addDays, dayOf, daysOf } from "../../contracts/calendar.ts";
import { processLimits } from "../../contracts/limits.ts";
import { failureCategories, processTypes } from "../../contracts/processes.ts";
import { DAY } from "../../contracts/units.ts";
import { defineRecord, type Nature } from "../../kernel/store/record-type.ts";
import { collect, type Reader, type Transaction } from "../../kernel/store/store.ts";
import { isWithin, type Reach } from "./load-process.ts";
import type { Process } from "./records.ts";

/** The period of what is stuck now. Every other period is a day. */
const present = "present";

/** Sharded by process, so that steps at the same moment seldom write the same row. */
const tallies = defineRecord({
  name: "process-tally",
  nature: "business",
  schema: z.object({
    tenantId: z.string(),
    period: z.string(),
    subTenant: z.string().nullable(),
    shard: z.int(),
    counts: z.record(z.string(), z.int()),
    /** When the oldest process that a day counts was created. */
    earliest: z.number().optional(),
  }),
  partition: ["tenantId", "period"],
  sort: ["subTenant", "shard"],
  endsAt: ({ period }) => (period === present ? null : Date.parse(period) + (processLimits.dashboardDays + 2) * DAY),
});

/** Such a count never falls, so it shows that a process has got stuck even if another was freed at the same time. */
const arrivalsOf = (name: string): string => `${name} arrivals`;

function stuckAs({ type, step, blocked, failure }: Process): string | undefined {
  if (step === null || failure === null) return undefined;
  return `${type} ${failure.category}${blocked ? "" : " retrying"}`;
}

/** The moment at which reports count it too. An action that sets it going again does not make it a second process. */
export function hasFirstFinished(before: Process | undefined, after: Process): boolean {
  return after.countedAt.finished !== undefined && before?.countedAt.finished === undefined;
}

export async function retally(
  transaction: Transaction<Nature>,
  timeZone: string,
  before: Process | undefined,
  after: Process,
): Promise<void> {
  async function add(period: string, name: string, amount: number): Promise<void> {
    const { tenantId, subTenant, id } = after;
    const key = { tenantId, subTenant, period, shard: id % processLimits.counterShards };
    const { counts = {}, earliest = after.createdAt } = (await transaction.get(tallies, key)) ?? {};
    transaction.put(tallies, {
      ...key,
      counts: { ...counts, [name]: (counts[name] ?? 0) + amount },
      earliest: Math.min(earliest, after.createdAt),
    });
  }

  const [was, is] = [before && stuckAs(before), stuckAs(after)];
  if (was && was !== is) await add(present, was, -1);
  if (is && was !== is) for (const name of [is, arrivalsOf(is)]) await add(present, name, 1);

  const today = (): string => dayOf(transaction.now, timeZone);
  if (hasFirstFinished(before, after) && after.type !== "rendering_request")
    await add(today(), `${after.type} done`, 1);

  // A rejected mail that is sent again or discarded leaves this figure, as it leaves the list.
  const rejectedAt = before?.state === "rejected" ? before.finishedAt : null;
  const isRejected = after.state === "rejected";
  if (isRejected && before?.state !== "rejected") await add(today(), "email rejected", 1);
  if (!isRejected && rejectedAt !== null) await add(dayOf(rejectedAt, timeZone), "email rejected", -1);
}

interface Tally {
  count: (name: string) => number;
  earliest: number[];
}

async function readTally(store: Reader, reach: Reach, period: string): Promise<Tally> {
  const startingWith = reach.subTenant === null ? [] : [reach.subTenant];
  const all = await collect(store.list(tallies, { ...reach, period }, { startingWith }));
  const rows = all.filter((row) => isWithin(reach, row));
  return {
    // A day can be short of a process that it must give back, if the tenant's time zone has changed since.
    count: (name) =>
      Math.max(
        rows.reduce((sum, { counts }) => sum + (counts[name] ?? 0), 0),
        0,
      ),
    earliest: rows.flatMap(({ earliest }) => earliest ?? []),
  };
}

export function readFinishedDays(store: Reader, reach: Reach, now: number, timeZone: string): Promise<FinishedDay[]> {
  const to = dayOf(now, timeZone);
  return Promise.all(
    daysOf({ from: addDays(to, 1 - processLimits.dashboardDays), to }).map(async (day) => {
      const { count, earliest } = await readTally(store, reach, day);
      return {
        day,
        createdFrom: earliest.length > 0 ? dayOf(Math.min(...earliest), timeZone) : day,
        documents: count("document done"),
        emails: count("email done"),
        einvoices: count("xml done"),
        rejectedEmails: count("email rejected"),
      };
    }),
  );
}

export interface StuckTally extends StuckLine {
  /** How often a process has got stuck in this way, ever. */
  arrivals: number;
}

/** The processes that are blocked now, and those whose delivery is being tried again. Each list has the largest first. */
export async function readStuck(store: Reader, reach: Reach): Promise<Record<"blocked" | "retrying", StuckTally[]>> {
  const { count } = await readTally(store, reach, present);
  const linesOf = (suffix: string): StuckTally[] =>
    processTypes
      .flatMap((processType) =>
        failureCategories.map((failureCategory) => {
          const name = `${processType} ${failureCategory}${suffix}`;
          return { processType, failureCategory, count: count(name), arrivals: count(arrivalsOf(name)) };
        }),
      )
      .filter((line) => line.count > 0)
      .sort((a, b) => b.count - a.count);
  return { blocked: linesOf(""), retrying: linesOf(" retrying") };
}
