import type { Language } from "./access.ts";
import type { Said } from "./said.ts";

export const reportKinds = ["monthly", "rendering"] as const;
export type ReportKind = (typeof reportKinds)[number];

export const reportStatuses = ["queued", "ready", "failed"] as const;
export type ReportStatus = (typeof reportStatuses)[number];

export const figureNames = ["documents", "emails", "einvoices", "pages", "failures"] as const;
export type Figures = Record<(typeof figureNames)[number], number>;

const breakdownNames = ["byTemplate", "byBrand", "bySubTenant"] as const;
export type BreakdownName = (typeof breakdownNames)[number];

/** Largest first. In `bySubTenant`, a `name` of null is the main tenant. */
export type Breakdowns = Record<BreakdownName, (Figures & { name: string | null })[]>;

/** Days in the tenant's zone. Both belong to the period. */
export interface Period {
  from: string;
  to: string;
}

export interface ReportSummary extends Period {
  id: string;
  kind: ReportKind;
  /** Null for a report on the whole tenant. */
  subTenant: string | null;
  status: ReportStatus;
  /** Why it failed. */
  problem: Said | null;
  createdAt: string;
  totals: Figures | null;
  /** The PDF or the CSV. */
  file: { fileName: string; size: number; sha256: string } | null;
}

/** The breakdowns are empty until it is ready. */
export type ReportView = ReportSummary & Breakdowns;

/** The share and the times are null in a month without a delivery. */
export interface ServiceLevel {
  month: string;
  delivered: number;
  withinTarget: number;
  /** From 0 to 1. */
  share: number | null;
  medianSeconds: number | null;
  p95Seconds: number | null;
  failures: number;
  /** Each delivery is held against the target of its time, so a month in which it changed has several. */
  targetSeconds: number[];
}

/** Everything that a monthly report's PDF shows. */
export interface MonthlySheet extends Breakdowns {
  tenantName: string;
  subTenant: string | null;
  language: Language;
  timeZone: string;
  createdAt: string;
  totals: Figures;
  /** Each day of the month. */
  days: { day: string; finished: number; failures: number }[];
  serviceLevel: ServiceLevel;
}

/** A breakdown by sub-tenant that holds only the report's owner would just repeat the totals. */
export function breakdownsToShow(report: Breakdowns & { subTenant: string | null }): BreakdownName[] {
  return breakdownNames.filter((name) =>
    report[name].some((row) => name !== "bySubTenant" || row.name !== report.subTenant),
  );
}
