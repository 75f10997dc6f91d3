import { bundleKinds } from "./bundles.ts";
import { inEnglish, type Said, say } from "./said.ts";

/** With `single`, each document or mail goes to its destinations by itself. */
export const batchOutputs = ["single", ...bundleKinds] as const;
export type BatchOutput = (typeof batchOutputs)[number];

/**
 * The statuses of a row that has been started and is not done. A `held` row waits for a person, and a `dropped` one was
 * discarded or erased.
 */
export const undoneStatuses = ["running", "retrying", "held", "dropped"] as const;
export const rowStatuses = [...undoneStatuses, "done"] as const;
export type RowStatus = (typeof rowStatuses)[number];

export type BatchProgress = Record<RowStatus | "records" | "waiting", number>;

/** Each part of a list counts its rows by itself. `part` is null where there is only one. */
export interface RowPlace {
  part: number | null;
  row: number;
}

export const describeRow = (place: RowPlace): string => inEnglish(rowInWords(place));

export const rowInWords = ({ part, row }: RowPlace): Said =>
  part === null ? say("row", { number: row }) : say("rowOfPart", { name: part, number: row });

/** A print file or ZIP that has a row's letter. */
export interface RowFileView {
  fileName: string;
  /**
   * A `ready` file has no destination, and is downloaded. A `withdrawn` one ended before it went out. With `unknown`, an
   * attempt may have arrived, only one of two destinations has the file, or it may have been downloaded before it ended.
   */
  state: "waiting" | "delivered" | "unknown" | "ready" | "withdrawn";
  /** The letter has been corrected or made again since. */
  isOutdated: boolean;
}
