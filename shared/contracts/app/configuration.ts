import type { Language } from "../access.ts";
import type { PageSize, Warning } from "../documents.ts";
import type { ErrorBody } from "../errors.ts";
import type { MimeType } from "../files.ts";
import type { Forecast } from "../forecast.ts";
import type { Seen } from "../seen-state.ts";

export type Label = Record<Language, string>;

/**
 * What a field holds, where its schema does not say. `line`, `text` and `html` have tags. `settings` has tags and is
 * checked with the rest of its item. `value` is text or any JSON.
 */
export type Notation = "line" | "text" | "html" | "condition" | "jsonata" | "settings" | "json" | "value" | "color";

export interface FormField {
  name: string;
  label: Label;
  help?: Label | undefined;
  required: boolean;
  /** What people read for each of `options`. */
  choices?: Record<string, Label> | undefined;
  /** What it reads as in a version that was stored before the field existed. */
  earlier?: boolean | string | undefined;
  control:
    | Notation
    | "plain"
    | "number"
    | "switch"
    | "choice"
    | "reference"
    | "references"
    | "list"
    | "group"
    | "formFields";
  /** The values that a field of the kind `choice` offers. */
  options?: string[] | undefined;
  /** The type whose items a `reference` names. */
  refersTo?: string | undefined;
  /** The fields inside a field of the kind `group`. */
  fields?: FormField[] | undefined;
}

export interface FormFile {
  slot: string;
  /** The field that takes the id of an upload. */
  input: string;
  label: Label;
  accept: MimeType[];
  required: boolean;
  removedBy?: string | undefined;
}

export const typeGroups = ["documents", "email", "data", "organisation"] as const;

export interface TypeView {
  name: string;
  label: { one: Label; many: Label };
  group: (typeof typeGroups)[number];
  identity: "identifier" | "name";
  branded: boolean;
  tenantWide: boolean;
  deletable: boolean;
  fields: FormField[];
  files: FormFile[];
}

export const versionStates = ["in_force", "scheduled", "superseded", "cancelled"] as const;
export type VersionState = (typeof versionStates)[number];

/** What becomes of a scheduled version that changes the same field as a new one. */
export const scheduledChoices = ["keep", "cancel"] as const;
export type ScheduledChoice = (typeof scheduledChoices)[number];

export const scheduledOutcomes = ["carried", "kept", "replaced", "cancelled", "revived"] as const;

export interface ScheduledVersion {
  id: number;
  version: number;
  activeFrom: string;
  createdBy: string | null;
}

/** What a change does to a scheduled version of its item. Fields and files go by their names. */
export interface ScheduledEffect extends ScheduledVersion {
  outcome: (typeof scheduledOutcomes)[number];
  /** The fields in which it takes over the change. */
  carried: string[];
  /** The fields that both change. Each has its own value from its own time on. */
  conflicts: string[];
}

export interface FileFacts {
  fileName: string;
  mimeType: string;
  size: number;
  sha256: string;
}

/** A version, stored or proposed. Its fields, as JSON, and its files are content that is read by hash. */
export interface DraftView {
  identifier: string;
  brandIdentifier: string;
  subTenant: string | null;
  subTenantDefault: boolean;
  description: string;
  comment: string;
  active: boolean;
  /** Null means from when it is saved. */
  activeFrom: string | null;
  fieldsSha256: string;
  files: Record<string, FileFacts>;
}

export interface VersionView extends DraftView, Seen {
  id: number;
  version: number;
  state: VersionState;
  activeFrom: string;
  createdAt: string;
  createdBy: string | null;
  /** `secondBy` is the address of the second approver, where there was one. */
  approval: { proposalId: string; summary: string; secondBy?: string | undefined } | null;
  cancelledBy: string | null;
  /** The version that took over, if this one was scheduled and then corrected or moved. */
  replacedBy: { id: number; version: number } | null;
  /** The item's version in force or, while there is none, the first to come. */
  currentId: number | null;
  /** The item's other scheduled versions. */
  scheduled: ScheduledVersion[];
  mayChange: boolean;
  /** The item is hidden from the browser's lists and pickers. It works as before. */
  isRetired: boolean;
  /** What is allowed but likely to surprise. Lists leave it out. */
  notices?: Label[];
}

/** The answer to a write. */
export interface SavedVersion {
  id: number;
  notices: Label[];
}

export interface TestRenderingView {
  renderId: string;
  status: "rendering" | "completed" | "failed";
  pages: PageSize[];
  warnings: Warning[];
  errors: ErrorBody[];
  /** This is null until the rendering has completed. */
  production: Forecast | null;
}

export interface AffectedTemplate {
  id: number;
  identifier: string;
  subTenant: string | null;
  /** The brands in which it uses the item. */
  brands: string[];
}

/** The change itself is shown as an `ItemChange`. */
export interface ConfigurationReview {
  kind: "configuration_change" | "configuration_version";
  action: "create" | "update" | "restore" | "cancel";
  type: TypeView;
  /** The version that is changed, restored or cancelled. */
  version: number | null;
  /** For `cancel`: the scheduled version, and the one that is in force in its place. */
  before: DraftView | null;
  after: DraftView | null;
  scheduled: ScheduledEffect[];
  impact: AffectedTemplate[];
  notices: Label[];
  /** The test rendering that shows a new template. */
  renderId: string | null;
}

export const configurationPaths = {
  addTemplate: "/add-template",
  list: (type: string): string => `/configuration/${type}`,
  version: (type: string, id: number | string): string => `/configuration/${type}/${id}`,
} as const;

/** What a form saves. Large fields come as an uploaded file instead. */
export interface VersionEdit extends Partial<Seen> {
  fields?: Record<string, unknown>;
  fieldsArtifactId?: string;
  scheduled?: ScheduledChoice;
}
