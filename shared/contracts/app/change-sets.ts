import type { PageSize, Warning } from "../documents.ts";
import type { Forecast } from "../forecast.ts";
import type { ProcessType } from "../processes.ts";
import type { Said } from "../said.ts";
import type { Label, ScheduledEffect } from "./configuration.ts";
import type { Sides, TriedMail } from "./item-reviews.ts";

/** The gravest comes first. `unchecked` could be rendered neither before nor after. */
export const outlierKinds = [
  "amount",
  "code",
  "failed",
  "held",
  "pages",
  "brand",
  "text",
  "picture",
  "released",
  "unchecked",
] as const;
export type OutlierKind = (typeof outlierKinds)[number];

export const trialSources = ["cases", "replay"] as const;
export type TrialSource = (typeof trialSources)[number];

/** `skipped` is a request that was erased. */
export const trialOutcomes = ["unchanged", "asIntended", "outliers", "skipped"] as const;
export type TrialOutcome = (typeof trialOutcomes)[number];
export type TrialCounts = Record<"total" | TrialOutcome, number>;

/** Both sides are null once the request has been erased. */
export interface TrialFinding extends Sides<string | null> {
  kind: OutlierKind;
  /** What a person is told in place of the two sides, where those are no text of the document. */
  said?: Said | undefined;
}

/** One case or real request, taken through the configuration without and with the changes. */
export interface TrialView {
  index: number;
  source: TrialSource;
  template: string;
  brandIdentifier: string;
  subTenant: string | null;
  /** Of a case: its data's name. */
  name: string;
  /** Of a case that shows a scheduled version: that version's time. */
  activeFrom: string | null;
  processId: number | null;
  outcome: TrialOutcome;
  findings: TrialFinding[];
  hasPages: boolean;
}

export interface TriedDocument {
  pages: PageSize[];
  warnings: Warning[];
  production: Forecast | undefined;
}

export interface TrialOutputs {
  documents: ({ name: string } & Sides<TriedDocument>)[];
  mail: Sides<TriedMail["parts"]> | null;
}

/** `scheduled` is an edit that only scheduled versions get. */
export const editKinds = ["text", "field", "file", "layout", "new", "scheduled"] as const;

export interface ShownEdit extends Sides<string | null> {
  kind: (typeof editKinds)[number];
  /** The field, file or part of a Word file. A text that was replaced in many places has none. */
  place: string | null;
}

export interface DistinctChange {
  caseId: string;
  edits: ShownEdit[];
  editCount: number;
  /** Indexes into the set's items. */
  items: number[];
  /** The case that shows it best, with the pages to look at. A mail has none. */
  shownIn: { trial: number; pages: number[] } | null;
}

export interface OutlierGroup {
  caseId: string;
  kind: OutlierKind;
  source: TrialSource;
  template: string;
  brandIdentifier: string;
  activeFrom: string | null;
  count: number;
  /** The first few. */
  trials: number[];
}

/** What a check has found. It quotes no request, so an erasure has nothing to take out of it. */
export interface CheckSummary {
  distinctChanges: DistinctChange[];
  outliers: OutlierGroup[];
  cases: TrialCounts;
  replay: TrialCounts | null;
  /** The items that still hold or print a text which was replaced elsewhere. */
  leftovers: string[];
}

export const checkStatuses = ["queued", "running", "completed", "partial", "failed", "interrupted", "stale"] as const;
export type CheckStatus = (typeof checkStatuses)[number];

export interface CheckView {
  checkId: string;
  status: CheckStatus;
  completedSteps: number;
  totalSteps: number;
  /** Why it is partial or has failed, in English. */
  error: Said | null;
  summary: CheckSummary | null;
}

export interface ReplayOrder {
  processType?: Exclude<ProcessType, "data_collector" | "batch">;
  filters?: { template?: string; createdFrom?: string; createdBefore?: string };
  limit?: number;
}

export interface ChangeSetItem {
  label: Label;
  identifier: string;
  /** This is null for a type without brands. */
  brandIdentifier: string | null;
  subTenant: string | null;
  action: "create" | "update" | "restore" | "cancel";
  /** Set where it has a time of its own, as a change to a scheduled version does. */
  activeFrom: string | null;
  scheduled: ScheduledEffect[];
  notices: Label[];
}

export interface ChangeSetReview extends CheckSummary {
  kind: "change_set";
  checkId: string;
  /** Null means from the approval on. */
  activeFrom: string | null;
  items: ChangeSetItem[];
}
