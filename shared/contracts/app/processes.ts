import type { RowFileView, RowPlace } from "../batches.ts";
import type { ChannelField, ChannelOption } from "../channels.ts";
import type { OutputFormat, Warning } from "../documents.ts";
import type { Page } from "../paging.ts";
import type {
  FailureCategory,
  JobItemStatus,
  JobStatus,
  ProcessAction,
  ProcessState,
  ProcessType,
  RecipientState,
  ResolutionMode,
} from "../processes.ts";
import type { Said } from "../said.ts";

/** Times are ISO with a zone. `template` and `externalId` must match whole. */
export interface ProcessFilters {
  /** A recipient's address, an external id, or a value of the metadata or of a search field. It needs `operator`. */
  search?: string | undefined;
  state?: ProcessState | undefined;
  blocked?: boolean | undefined;
  failureCategory?: FailureCategory | undefined;
  template?: string | undefined;
  externalId?: string | undefined;
  createdFrom?: string | undefined;
  createdBefore?: string | undefined;
  finishedFrom?: string | undefined;
  finishedBefore?: string | undefined;
}

export interface Failure {
  failureCategory: FailureCategory;
  step: string;
  time: string;
  /** In English. In a list it is cut short, and only an operator gets it. */
  message: string;
  said?: Said | undefined;
  messageTruncated?: boolean | undefined;
  /** The other system may have got the call. Trying again can deliver twice. */
  outcomeUnknown: boolean;
}

/** Every role may list these, newest first. A page can be short or empty although another follows. */
export interface FoundProcesses extends Page<ProcessSummary> {
  /** Earlier processes are still being indexed, so a search for a text may miss some. */
  isIndexing: boolean;
}

export interface ProcessSummary {
  id: number;
  processType: ProcessType;
  state: ProcessState;
  blocked: boolean;
  /** Its delivery has failed, and is tried again without anyone's help. */
  retrying: boolean;
  failureCategory: FailureCategory | null;
  /** Of a batch. */
  heldRows?: number | undefined;
  /** Its payload, files and log were erased. */
  anonymized: boolean;
  template: string;
  /** Null until the request has chosen one. */
  brandIdentifier: string | null;
  subTenant: string | null;
  externalId: string | null;
  /** The request that made it, or the collector or process that made a request. */
  parentId: number | null;
  createdAt: string;
  finishedAt: string | null;
  /** Why it is blocked or being retried, or why an e-mail was rejected. */
  failure?: Failure | null | undefined;
  /** Only an operator gets these. */
  searchValues?: SearchValue[] | undefined;
}

/** `name` is one of a template's `searchFields`, or `recipient`. */
export interface SearchValue {
  name: string;
  value: string;
}

/** What has become of a mail for one of its addresses. `answer` is the mail server's. */
export interface MailRecipient {
  address: string;
  state: RecipientState;
  answer: string | null;
}

/** An address for which the mail server has not taken a mail. One that it has only put off is tried again. */
export interface RefusedRecipient {
  address: string;
  answer: string;
  isTemporary: boolean;
}

export interface ResolvedVersion {
  type: string;
  identifier: string;
  /** Null for what was looked for in vain, and for facts such as the converter. */
  id: number | null;
  version: number | null;
}

/** This and all below need the role `operator`. An anonymized process has no log, payload, file or mail. */
export interface ProcessView extends ProcessSummary, Record<ChannelField, string | null> {
  failure: Failure | null;
  /** What it does next; null once it is finished. */
  step: string | null;
  /** When a failed step is tried again, or a collector closes. */
  nextAttemptAt: string | null;
  refusedRecipients: RefusedRecipient[];
  /** Empty unless it is a mail. */
  recipients: MailRecipient[];
  /** The addresses that a `resend` has put in place of the mail's own. */
  sendTo: string | null;
  searchValues: SearchValue[];
  /** The processes that it waits for. */
  waitsFor: number[];
  format: OutputFormat;
  comment: string | null;
  metadata: Record<string, unknown>;
  /** The request that took its place, after `correct_request` or `reprocess`. */
  successorId: number | null;
  discardReason: string | null;
  /** The warnings from the last time that the document was rendered or the mail composed. */
  warnings: Warning[];
  hasPayload: boolean;
  hasMail: boolean;
  /** `pages` is null unless it is a PDF. */
  file: { fileName: string; mimeType: string; size: number; sha256: string; pages: number | null } | null;
  einvoice: { profile: string; format: string; skipValidation: boolean } | null;
  collector: { key: string; records: number; closeAtCount: number } | null;
  /** `files` is null for single deliveries, and after an erasure. */
  batchRow: (RowPlace & { batchId: number; files: RowFileView[] | null }) | null;
  versions: ResolvedVersion[];
  /** Its parent, its parent's other processes, those that it made, and its batch. */
  related: ProcessSummary[];
  /** The actions that the process allows now. */
  actions: ProcessAction[];
  /** It has a failure, and the deployment has a language model. */
  canAnalyse: boolean;
}

/** These explain a process that is held because its data lacks a printed field. */
export interface AbsentFields {
  /** The version of its template that is in force. */
  template: { type: string; id: number; optionalFields: string[] };
  /** It and the others that this template holds for one of the same fields, with the fields that each lacks. */
  held: { id: number; fields: string[] }[];
  /** More may be held than one action takes. */
  moreRemain: boolean;
}

/** A language model's explanation of a failure. */
export interface Analysis {
  cause: string;
  nextStep: string;
}

export interface LogEntry {
  index: number;
  time: string;
  step: string;
  level: "info" | "warning" | "error";
  message: string;
  said?: Said | undefined;
  hasCall: boolean;
}

/** `html` came from a tenant, so it belongs in a sandboxed frame. */
export interface MailPreview {
  to: string;
  cc: string;
  bcc: string;
  subject: string;
  html: string;
  text: string;
  attachments: { fileName: string; size: number }[];
}

/**
 * What is left out is inherited; null or "" clears an optional text. `correct_request`, `simulate_request` and
 * `reprocess` take all but `payload` and `to`, `reassign` a template or where files go, `correct_xml` only `payload`, and
 * `resend` only `to`.
 */
export interface ActionOptions extends Partial<Record<ChannelOption, string | null | undefined>> {
  renderData?: RenderData | undefined;
  metadata?: Record<string, unknown> | undefined;
  templateIdentifier?: string | undefined;
  format?: OutputFormat | undefined;
  externalId?: string | null | undefined;
  comment?: string | null | undefined;
  payload?: Record<string, unknown> | undefined;
  to?: string | null | undefined;
}

/** It has either `ids` or `filters`. */
export interface ActionRequest {
  processType: ProcessType;
  action: ProcessAction;
  ids?: number[] | undefined;
  filters?: ProcessFilters | undefined;
  /** With `filters`: also take deliveries of unknown outcome. */
  includeUnknownOutcomes?: boolean | undefined;
  reason?: string | undefined;
  resolutionMode?: ResolutionMode | undefined;
  options?: ActionOptions | undefined;
}

/** Also the `review` of a proposal of the kind `process_action`, whose `result.entityId` is the job's id. */
export interface ProcessActionReview {
  kind: "process_action";
  processType: ProcessType;
  action: ProcessAction;
  reason: string | null;
  resolutionMode: ResolutionMode;
  filters: ProcessFilters | null;
  /** More processes match the filters than one action takes. */
  moreRemain: boolean;
  /** The options as indented JSON text, so that numbers keep their digits; null when there are none. */
  optionsText: string | null;
  /** What `correct_xml` keeps of the process. */
  inherited: { profile: string; skipValidation: boolean } | null;
  /** Whether something may be rendered or worked out again, and whether something may leave for another system. */
  mayRecompute: boolean;
  mayDeliver: boolean;
  /** Where a `resend` sends mails that were written to someone else, by its own option or by that of an earlier one. */
  redirects: { to: string; ids: number[] }[];
  /** How many of the processes have a fault. */
  withFaults: number;
  /** How many are rows of a batch that makes no more files, and would have no destination of their own. */
  inNoFile: number;
  /** The other processes that end for good with them. */
  alsoEnds: Pick<ProcessSummary, "id" | "processType" | "template">[];
  /** Each process as it was when the action was prepared. */
  items: (Pick<
    ProcessSummary,
    "id" | "state" | "blocked" | "retrying" | "failureCategory" | "template" | "externalId"
  > & {
    outcomeUnknown: boolean;
  })[];
}

export interface PreparedAction extends ProcessActionReview {
  /** How often each process has changed so far. Sent along with the start, it has the job skip what changes later. */
  turns: Record<string, number>;
}

export interface JobItem {
  processId: number;
  status: JobItemStatus;
  message: string | null;
  said?: Said | undefined;
  newRequestId: number | null;
}

export interface JobView extends Page<JobItem> {
  jobId: string;
  processType: ProcessType;
  action: ProcessAction;
  status: JobStatus;
  counts: Record<JobItemStatus, number>;
  createdAt: string;
}

/** What a request would get. */
export interface Simulation {
  /** False when the request would be blocked; `failure` then says why. */
  valid: boolean;
  failure: Pick<Failure, "failureCategory" | "message" | "said"> | null;
  mappings: { identifier: string; version: number; applied: boolean }[];
  brandIdentifier: string | null;
  validators: { identifier: string; version: number; passed: boolean; errorMessage: Said | null }[];
  /** The processes that it would make. */
  processes: { processType: ProcessType; template: string }[];
  versions: ResolvedVersion[];
  /** The warnings from filling the documents and the mail. A simulation that release 0.1.0 stored has none. */
  warnings?: Warning[];
  /** The workflow steps that the request would run. */
  stepsNotRun?: string[];
  dataBefore?: unknown;
  dataAfter?: unknown;
}

/** An operator's form starts a request with this. */
export interface RenderingRequest extends Partial<Record<ChannelField, string | undefined>> {
  template: string;
  data: RenderData;
  format?: OutputFormat | undefined;
  externalId?: string | undefined;
  metadata?: Record<string, unknown> | undefined;
  comment?: string | undefined;
  skipValidation?: boolean | undefined;
}

export interface FormSummary {
  identifier: string;
  description: string;
  templateIdentifier: string;
}

export interface RequestFormField {
  /** Where the value goes in the data, such as `customer.name`. */
  name: string;
  label?: string | undefined;
  type?: "text" | "textarea" | "email" | "number" | "date" | "checkbox" | "select" | undefined;
  required?: boolean | undefined;
  options?: string[] | undefined;
}

/** This is the version in force. */
export interface FormView extends FormSummary {
  fields: RequestFormField[];
}

/** The identifiers that a request or an action can name. */
export type Destinations = Record<ChannelField, string[]>;

/** An erasure has to be repeated while `moreRemain`. */
export interface Erasure {
  erased: number;
  moreRemain: boolean;
}

export type RenderData = Record<string, unknown> | unknown[];
