import type { BatchOutput, BatchProgress, RowPlace, RowStatus } from "../batches.ts";
import type { ChannelField } from "../channels.ts";
import type { OutputFormat } from "../documents.ts";
import type { Forecast } from "../forecast.ts";
import type { ListOutline, ListReadingOptions } from "../lists.ts";
import type { Said } from "../said.ts";
import type { Failure, ProcessSummary } from "./processes.ts";

export interface BatchFileView {
  number: number;
  fileName: string;
  mimeType: string;
  size: number;
  sha256: string;
  pages: number | null;
  /** How many rows it has documents of. */
  rows: number;
  /** A sentence that names the rows that neither this file nor an earlier one has. */
  lacks: string | null;
  lackingRows: number;
  /** One of its documents was erased, and so the file was too. */
  erased: boolean;
  /** The batch was discarded while this file waited for a destination. */
  discarded: boolean;
  /** How many of its documents have been corrected or made again since. */
  outdatedDocuments: number;
  /** A later file takes its place. */
  replaced: boolean;
  /** It is erased or outdated, and another can be made in its place now. */
  canBeReplaced: boolean;
}

export interface BatchView extends ProcessSummary {
  failure: Failure | null;
  output: BatchOutput;
  duplex: boolean;
  parts: number;
  /** The last batch before it that had the same list and template. */
  earlierRun: { batchId: number; startedAt: string } | null;
  progress: BatchProgress;
  files: BatchFileView[];
  /** Rows have been finished since the last file was made. */
  hasNewDocuments: boolean;
  /** False for single deliveries, and once it is erased, discarded or at its limit. */
  makesFiles: boolean;
}

export interface BatchRowView extends RowPlace {
  label: string;
  status: RowStatus;
  requestId: number;
  /** The process that a person must look at, or else the row's first document. */
  processId: number | null;
  failure: Failure | null;
}

/** What a batch does with its list. */
export interface BatchSettings extends Partial<Record<ChannelField, string | null>> {
  template: string;
  output: BatchOutput;
  duplex?: boolean;
  format?: OutputFormat;
  externalId?: string | null;
  externalIdField?: string | undefined;
}

export type DraftQuery = BatchSettings & ListReadingOptions;

/** Each is empty if the mail has none. */
export interface MailBody {
  html: string;
  text: string;
}

/** One of the first rows, as production would make it. */
export interface BatchSample {
  row: number;
  label: string;
  forecast: Pick<Forecast, "outcome" | "cause" | "saidCause" | "brandIdentifier">;
  /** Of its first document. */
  pages: number;
  mail: { to: string; subject: string } | null;
}

/** A list that has been read for a template, and that nothing has been made of yet. */
export interface BatchDraftView extends ListOutline {
  id: string;
  records: number;
  /** All that is read on a request's way, with the template's own fields first. */
  fields: string[];
  /** The first of the rows that will be held, since their cells cannot be trusted. */
  problems: { row: number; label: string; problem: Said }[];
  problemCount: number;
  /** The last batch that had the same list and template. */
  earlierRun: { batchId: number; startedBy: Said; startedAt: string } | null;
  /** Null while they are being rendered. */
  samples: BatchSample[] | null;
}

export interface BatchReview {
  kind: "batch";
  draftId: string;
  settings: BatchSettings;
  records: number;
}

/** The templates that a run can be started for. */
export type BatchChoices = Record<"documents" | "emails", { identifier: string; description: string }[]>;
