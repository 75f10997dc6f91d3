import type * as z from "zod";
import type { Role } from "../contracts/access.ts";
import type { ChangeKind } from "../contracts/app/approval-rule.ts";
import type { ProposalKindName, ProposalResult, Review } from "../contracts/app/proposals.ts";
import type { Requirement } from "./access.ts";
import type { Nature } from "./store/record-type.ts";
import type { Transaction } from "./store/store.ts";

/** The values are null while the preview is being rendered. */
export interface ProposalPreview {
  pdfArtifactId: string | null;
  pageCount: number | null;
}

export interface Approval {
  proposalId: string;
  summary: string;
  /** The address of the second approver, where there was one. */
  secondBy?: string | undefined;
}

/** What a change is to a tenant's rule, and the roles that a second approver needs besides the kind's own. */
export interface Stakes {
  kinds: ChangeKind[];
  roles: Role[];
  /** The items of configuration that it changes. */
  items?: readonly { type: string; identifier: string; brandIdentifier: string; subTenant: string | null }[];
}

export interface Kept {
  /** Bytes by names that the kind makes up. `readEvidence` gives them back while the proposal waits. */
  evidence?: Record<string, Uint8Array>;
  /** Further roles that seeing the evidence takes. */
  roles?: Role[];
  /** Times after which the change can no longer be made, such as its own start. The first to come ends the wait. */
  deadlines?: (number | null | undefined)[];
}

/**
 * What the engine needs from a kind. Every `call` is the proposing connection's, with its rights as they are now. Once a
 * proposal is kept for a second approver, it is the first approver's, with neither a connection nor a session.
 */
export interface Behaviour<Payload, Call, BusinessCall> {
  /**
   * A hash of all that the change depends on, or an `ImprimaturError` that says what is gone. Either a new hash or an
   * error makes the proposal stale. Right before the write it reads through the transaction, so what it read is
   * a condition of that write.
   */
  fingerprint: (call: Call, payload: Payload) => Promise<string>;
  stakes: (payload: Payload) => Stakes;
  /** The payload without what is new each time, by which a change that a person makes twice is found to be the same. */
  intent?: (payload: Payload) => unknown;
  /** A kind that rests on temporary work says how it does without that from the first of two approvals on. */
  kept?: {
    /** Saves what the review and the write need of work that may end before `until`. */
    save: (call: Call, payload: Payload, proposal: { id: string; until: number }) => Promise<Kept>;
    /** Reads what was saved in place of the work. It must notice every change of configuration that the other one does. */
    fingerprint: (call: Call, payload: Payload, proposalId: string) => Promise<string>;
  };
  /** Refuses an approval that lacks the reviewer's confirmations. The proposal stays pending. */
  checkConfirmation?: (payload: Payload, confirmation: unknown) => void;
  /** A rendering that the proposal waits for. Until that has its pages, the proposal cannot be approved. */
  preview?: (call: Call, payload: Payload) => Promise<ProposalPreview | undefined>;
  /** Copies files to permanent storage. Until `apply` commits, nothing refers to them. */
  stage?: (call: BusinessCall, payload: Payload, approval: Approval, isKept: boolean) => Promise<void>;
  /** Commits together with the proposal's outcome, so whether it happened can always be read from the proposal. */
  apply: (
    transaction: Transaction<Nature>,
    call: Call,
    payload: Payload,
    approval: Approval,
  ) => Promise<ProposalResult>;
  /** Queues what follows from an applied change. It may never run, so `apply` must leave that work due for the sweep. */
  start?: (call: BusinessCall, payload: Payload) => Promise<void>;
  review: (payload: Payload) => { review: Review; comparisonFingerprint?: string; caseIds?: string[] };
}

export interface KindFacts {
  name: ProposalKindName;
  /** The rights needed to file a proposal, which must still hold when it is approved. */
  requires: Requirement;
  /** The rights needed to read a proposal over MCP. */
  readRequires: Requirement;
}

/**
 * A kind as the engine sees it, with payloads as they come from storage. The types of the calls are parameters, because
 * the services that make up a call list the kinds.
 */
export interface StoredKind<Call, BusinessCall> extends KindFacts, Required<Behaviour<unknown, Call, BusinessCall>> {
  payload: z.ZodType;
}
