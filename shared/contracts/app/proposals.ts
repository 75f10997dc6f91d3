import type { DocumentChanges, PageSize, Warning } from "../documents.ts";
import type { Finding } from "../findings.ts";
import type { Forecast } from "../forecast.ts";
import type { Said } from "../said.ts";

import type { ApprovalRuleReview } from "./approval-rule.ts";
import type { BatchReview } from "./batches.ts";
import type { ChangeSetReview } from "./change-sets.ts";
import type { ConfigurationReview, ScheduledEffect } from "./configuration.ts";
import type { ProcessActionReview } from "./processes.ts";
import type { RemovalReview } from "./removal.ts";
import type { ImportReview } from "./transfer.ts";

export const proposalStatuses = [
  "pending",
  "applying",
  "applied",
  "rejected",
  "expired",
  "stale",
  "failed",
  "unknown",
] as const;
export type ProposalStatus = (typeof proposalStatuses)[number];

export const proposalKindNames = [
  "template_update",
  "process_action",
  "configuration_import",
  "configuration_change",
  "configuration_version",
  "batch",
  "change_set",
  "configuration_removal",
  "approval_rule",
] as const;
export type ProposalKindName = (typeof proposalKindNames)[number];

export interface ProposalSummary {
  id: string;
  kind: ProposalKindName;
  status: ProposalStatus;
  /** What it would change, such as a template's identifier. */
  subject: string;
  summary: string;
  /** It is null for a change that a person made in the browser. */
  connectionName: string | null;
  /** Once this is set, a pending proposal waits for a second person. */
  firstApproval: { by: string; at: string } | null;
  createdAt: string;
  expiresAt: string;
  decidedAt: string | null;
}

/** A change to an item that has the first of two approvals, with who gave that and when. */
export interface WaitingChange {
  by: string;
  at: string;
  /** It is null unless the user made the change or can be its second approver. */
  proposalId: string | null;
}

/** The answer, with the status 202, to a change in the browser that now waits for a second approver. */
export interface Proposed {
  proposalId: string;
}

export const isProposed = (answer: object): answer is Proposed => "proposalId" in answer;

/**
 * What the user's approval would do. `only` saves the change, `first` passes it on, and `second` saves what another
 * person has approved. With `given` the user's approval is in, and with `unconfirmed` it would not count.
 */
export type ApprovalTurn = "only" | "first" | "second" | "given" | "unconfirmed";

/** The user's pending proposals that would become stale by signing out, discarding a file or an edit, or approving. */
export interface Endangered {
  proposals: ProposalSummary[];
}

export interface Difference {
  field: string;
  before: unknown;
  after: unknown;
}

export interface ProposalResult {
  entityId: number | string;
  [detail: string]: number | string | boolean | null;
}

export interface ReviewedDocument {
  pages: PageSize[];
  warnings: Warning[];
  /** A proposal that release 0.1.0 stored has none. */
  production?: Forecast | undefined;
}

export interface TemplateReview {
  kind: "template_update";
  template: { id: number; identifier: string; version: number; brandIdentifier: string; subTenant: string | null };
  /** How the new version would be stored. A null `activeFrom` means from the approval on. */
  activation: { active: boolean; activeFrom: string | null };
  scheduled: ScheduledEffect[];
  fixedDate: string;
  draft: { fileName: string; size: number; sha256: string };
  cases: {
    caseId: string;
    name: string;
    brandIdentifier: string;
    original: ReviewedDocument;
    draft: ReviewedDocument;
  }[];
  changes: DocumentChanges;
  /** Brands that use the template but were in no case. */
  untestedBrands: string[];
  /** When set, a page's address also takes `?overlay=true`. */
  overlay: { name: string } | null;
}

/** Findings are worked out when first asked for, so they can take seconds. */
export interface ReviewFindings {
  findings: Finding[];
}

/** What an approval of a template update must say about the pages that the person saw. */
export interface Confirmation {
  comparisonFingerprint: string;
  confirmedCaseIds: string[];
}

export type Review =
  | TemplateReview
  | ProcessActionReview
  | ImportReview
  | ConfigurationReview
  | ChangeSetReview
  | BatchReview
  | RemovalReview
  | ApprovalRuleReview;

/** An approval answers 200 only once the change is applied, and 202 if a second is needed. After any error, read the proposal again. */
export interface ProposalView extends ProposalSummary {
  /** Why it is `stale` or `failed`, in English. A `rejected` one has a reason only if its assistant withdrew it. */
  reason: string | null;
  saidReason?: Said | undefined;
  result: ProposalResult | null;
  turn: ApprovalTurn;
  /** The address of the second person, if one has approved or rejected it. */
  decidedBy: string | null;
  /** What was said on rejecting it. */
  comment: string | null;
  /** Approving a template update sends it back, with every `caseId` as `confirmedCaseIds`. */
  comparisonFingerprint?: string;
  /** Of a change set: each distinct change and each group of outliers. Approval confirms them all. */
  caseIds?: string[];
  review: Review;
  /** Another proposal that waits for this user. */
  nextProposalId: string | null;
}
