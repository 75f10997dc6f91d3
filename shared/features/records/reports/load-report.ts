import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import type { Page } from "../../../contracts/paging.ts";
import type { ReportKind, ReportSummary, ReportView } from "../../../contracts/reports.ts";
import { say } from "../../../contracts/said.ts";
import { checkAccess, checkReach, type Feature, isAllowed, type Requirement } from "../../../kernel/access.ts";
import { type Paging, takePage } from "../../../kernel/paging.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { isWithin, reachOf } from "../../processes/index.ts";
import { readReportJson } from "./content.ts";
import { breakdownsSchema, summariseFigures } from "./figures.ts";
import { type Report, reports } from "./records.ts";

export const readingReports: Feature = { feature: "reports", scopes: ["mcp:reports-archive"], role: "viewer" };

export const reportIdInput = z.string().min(1).max(100);

export function requirementOf({ hasSubTenants }: Report): Requirement {
  return { ...readingReports, module: hasSubTenants ? "sub_tenants" : undefined };
}

/** An id begins with its report's kind. */
export async function loadReport(call: Call, id: string, kind?: ReportKind): Promise<Report> {
  checkAccess(call, readingReports);
  const ref = { tenantId: call.actor.tenantId, kind: kind ?? (id.startsWith("monthly") ? "monthly" : "rendering"), id };
  const report = await call.store.get(reports, ref);
  if (!report) {
    throw new ImprimaturError("NOT_FOUND", say("noReport", { kind: ref.kind, id }), say("listReports"));
  }
  checkAccess(call, requirementOf(report));
  checkReach(call, { subTenant: report.subTenant, subTenantDefault: false }, "read", `the report ${id}`);
  return report;
}

/** Newest first. A sub-tenant's monthly report is listed for its users only, as the tenant's says the same. */
export function listReports(call: Call, kind: ReportKind, paging: Paging): Promise<Page<Report>> {
  checkAccess(call, readingReports);
  const { actor, store } = call;
  async function* visible(): AsyncIterable<Report> {
    for await (const report of store.list(reports, { ...actor, kind }, { descending: true })) {
      const isListed = kind === "monthly" ? report.subTenant === actor.subTenant : isWithin(reachOf(actor), report);
      if (isListed && isAllowed(call, requirementOf(report))) yield report;
    }
  }
  return takePage(visible(), paging);
}

export function summaryOf({
  id,
  kind,
  from,
  to,
  subTenant,
  status,
  problem,
  createdAt,
  content,
}: Report): ReportSummary {
  return {
    id,
    kind,
    from,
    to,
    subTenant,
    status,
    problem,
    createdAt: isoTime(createdAt),
    totals: content?.totals ?? null,
    file: content?.file ?? null,
  };
}

export async function viewReport(call: Call, report: Report): Promise<ReportView> {
  const stored =
    report.content && breakdownsSchema.parse(await readReportJson(call, report, report.content.breakdowns));
  return { ...summaryOf(report), ...(stored ?? summariseFigures([]).breakdowns) };
}
