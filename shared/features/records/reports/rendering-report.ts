import * as z from "zod";
import { addDays, dayOf, daysOf } from "../../../contracts/calendar.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inputRule } from "../../../contracts/input-rules.ts";
import { reportLimits } from "../../../contracts/limits.ts";
import type { Period } from "../../../contracts/reports.ts";
import { inField, say, sentences } from "../../../contracts/said.ts";
import { checkAccess, checkReach } from "../../../kernel/access.ts";
import { newId } from "../../../kernel/ids.ts";
import { countAttempt } from "../../../kernel/rate-limit.ts";
import { claim, releaseClaim } from "../../../kernel/run-once.ts";
import type { BrowserCall, BusinessServices } from "../../../kernel/services.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { defineMessage, defineTask } from "../../../kernel/task.ts";
import { reachOf } from "../../processes/index.ts";
import { putReportContent, reportFolderOf } from "./content.ts";
import { figuresOf } from "./count-process.ts";
import { summariseFigures } from "./figures.ts";
import { readingReports } from "./load-report.ts";
import { type CountedOutcome, outcomes, type Report, reports } from "./records.ts";
import { listRenderings, rowsOfOutcomes } from "./renderings.ts";
import { rowsWithin } from "./rows-within.ts";

const { renderingDays, makingMs, makingAttempts } = reportLimits;

const message = defineMessage("make_rendering_report", "worker", z.object({ tenantId: z.string(), id: z.string() }));

export const periodInput = z
  .strictObject({ from: z.iso.date(), to: z.iso.date() })
  .refine(({ from, to }) => from <= to, { path: ["to"], error: inputRule("endBeforeFrom") });

/** A period that reaches into the future ends today. */
export async function startRenderingReport(call: BrowserCall, { from, to }: Period): Promise<Report> {
  const { actor, store, clock, queue } = call;
  const { tenantId, subTenant, subTenants: hasSubTenants } = reachOf(actor);
  checkAccess(call, readingReports);
  checkReach(call, { subTenant, subTenantDefault: false }, "read", "reports");
  const today = dayOf(clock.now(), actor.tenant.timeZone);
  const earliest = addDays(today, -renderingDays);
  if (from < earliest || from > today) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("from", say("renderingsOnRecord", { first: earliest, last: today })),
      sentences(say("chooseThoseDays"), say("seeMonthly")),
    );
  }
  await countAttempt(store, { name: "rendering reports", ...reportLimits.starts }, actor.userId);
  const report = await store.transact(async (transaction) => {
    const { now } = transaction;
    const queued: Report = {
      tenantId,
      kind: "rendering",
      id: newId("rendering", now),
      subTenant,
      hasSubTenants,
      from,
      to: to < today ? to : today,
      createdAt: now,
      dueAt: now + makingMs,
      status: "queued",
      problem: null,
      content: null,
    };
    transaction.put(reports, queued);
    return queued;
  });
  await message.send(queue, [{ tenantId, id: report.id }]);
  return report;
}

async function make(services: BusinessServices, report: Report): Promise<Partial<Report>> {
  const { tenantId, subTenant, from, to } = report;
  const reach = { tenantId, subTenant, subTenants: report.hasSubTenants };
  const { renderings } = reportLimits;
  const all: CountedOutcome[] = [];
  for (const day of daysOf(report)) {
    for await (const outcome of rowsWithin(services.store, reach, outcomes, { tenantId, day })) {
      if (all.push(outcome) <= renderings) continue;
      return { status: "failed", problem: say("reportFull", { renderings, day }) };
    }
  }
  all.sort((a, b) => a.at - b.at);
  const content = await putReportContent(services, report, {
    ...summariseFigures(all.map((outcome) => ({ ...outcome, figures: figuresOf(outcome) }))),
    ...listRenderings(rowsOfOutcomes(all)),
    fileName: `renderings-${from}-to-${to}.csv`,
  });
  return { status: "ready", content, hasSubTenants: all.some((outcome) => outcome.subTenant !== null) };
}

export const renderingReportTask = defineTask(message, async (services: BusinessServices, { tenantId, id }) => {
  const { store } = services;
  const ref = { tenantId, kind: "rendering", id } as const;
  const claimed = await store.transact(async (transaction) => {
    const report = await transaction.get(reports, ref);
    if (report?.status !== "queued") return undefined;
    const attempt = await claim(transaction, {
      scope: "rendering-report",
      key: id,
      input: tenantId,
      timeoutMs: makingMs,
      afterTimeout: "rerun",
      endsAt: report.createdAt + reportLimits.renderingReportMs,
    });
    return attempt.state === "yours" ? { report, ticket: attempt.ticket } : undefined;
  });
  if (!claimed) return;
  const { report, ticket } = claimed;
  const gaveUp = { status: "failed", problem: say("reportInterrupted", { makingAttempts }) } as const;
  const changes = ticket.fence > makingAttempts ? gaveUp : await make(services, report);
  await store.transact(async (transaction) => {
    const [current, isHeld] = await Promise.all([transaction.get(reports, ref), releaseClaim(transaction, ticket)]);
    if (current && isHeld) transaction.put(reports, { ...current, ...changes, dueAt: null });
  });
});

/** Sends a rendering report that stalled again, and clears one that has ended. */
export const reportSweeper = defineSweeper(reports, {
  async due({ store, queue }, found) {
    await message.send(queue, [{ tenantId: found.tenantId, id: found.id }]);
    await store.transact(async (transaction) => {
      const report = await transaction.get(reports, found);
      if (report?.status === "queued") transaction.put(reports, { ...report, dueAt: transaction.now + makingMs });
    });
  },
  ended: ({ permanent }, report) => permanent.removeFolder(reportFolderOf(report)),
});
