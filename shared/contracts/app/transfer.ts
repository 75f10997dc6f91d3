import type { Said } from "../said.ts";
import type { Label, ScheduledChoice, ScheduledVersion, VersionState } from "./configuration.ts";

/** What can be exported, by category. */
export interface ExportChoices {
  categories: {
    category: string;
    label: Label;
    items: ExportChoice[];
    /** More items match than an export takes. */
    hasMore: boolean;
  }[];
}

/** Which item something is. `brandIdentifier` is null for a type without brands. */
export interface TransferredItem {
  identifier: string;
  brandIdentifier: string | null;
  subTenant: string | null;
  /** The version's number in the tenant that it comes from. */
  version: number;
  active: boolean;
  /** The version's state in the tenant that it comes from. */
  state: VersionState;
  /** The time for which it is or was scheduled there, if it is `scheduled` or `cancelled`. */
  activeFrom: string | null;
}

export interface ExportChoice extends TransferredItem {
  id: number;
}

/** `default` leaves each item on or off as the file has it. */
export const activations = ["default", "active", "inactive"] as const;
export type Activation = (typeof activations)[number];

/** `as_exported` gives each version the state that it had. `in_force` puts each in force, so an item's last one stays. */
export const stateChoices = ["as_exported", "in_force"] as const;
export type StateChoice = (typeof stateChoices)[number];

export const importActions = ["create", "overwrite", "skip"] as const;
export type ImportAction = (typeof importActions)[number];

export interface ImportItemView extends TransferredItem {
  category: string;
  /** The item's position within its category, counted from 0. */
  index: number;
  label: Label;
  /** Each field as text. A long one is cut, and says so. */
  content: Record<string, string>;
  files: { fileName: string; mimeType: string; size: number; sha256: string }[];
  /** The version that stands for the item in this tenant now. */
  existing: { id: number; version: number } | null;
  /** What it becomes here. A null `activeFrom` means at once. See `stateAfterImport` for an item's several versions. */
  becomes: { state: VersionState; activeFrom: string | null };
  /** The versions of the item that are scheduled in this tenant. */
  scheduled: ScheduledVersion[];
  actions: ImportAction[];
  /** Why it can only be skipped, in English. */
  problem: string | null;
  saidProblem?: Said | undefined;
  notices: Label[];
}

/** Of the versions of one item that are imported for the same time, only the last takes effect. */
export function stateAfterImport(item: ImportItemView, taken: readonly ImportItemView[]): VersionState {
  const startOf = ({ category, identifier, brandIdentifier, subTenant, becomes }: ImportItemView): string =>
    JSON.stringify([category, identifier, brandIdentifier, subTenant, becomes]);
  const isOvertaken = taken.some((other) => other.index > item.index && startOf(other) === startOf(item));
  return isOvertaken && item.becomes.state !== "cancelled" ? "superseded" : item.becomes.state;
}

/** Without `activeFrom`, what was in force takes effect at once. */
export interface ImportOptions {
  artifactId: string;
  active: Activation;
  states?: StateChoice | undefined;
  activeFrom?: string | undefined;
}

export interface ImportPreview {
  previewSha256: string;
  file: { fileName: string; size: number; sha256: string };
  items: ImportItemView[];
}

export interface ImportRequest extends ImportOptions {
  previewSha256: string;
  selection: { category: string; index: number; action: ImportAction }[];
  scheduled?: ScheduledChoice | undefined;
}

export interface ImportCounts {
  imported: number;
  overwritten: number;
  skipped: number;
}

export interface ImportReview {
  kind: "configuration_import";
  file: ImportPreview["file"];
  /** A null `activeFrom` means from the approval on. */
  activation: { active: Activation; activeFrom: string | null };
  /** What becomes of the versions that are scheduled here for the items that it overwrites. */
  scheduled: ScheduledChoice | null;
  items: (ImportItemView & { action: ImportAction })[];
}
