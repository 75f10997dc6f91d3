import type { Language } from "../access.ts";
import type { Warning } from "../documents.ts";
import type { Finding } from "../findings.ts";
import type { Forecast } from "../forecast.ts";
import type { SuggestedCase } from "../template-analysis.ts";
import type { Label, VersionEdit } from "./configuration.ts";
import type { TriedMail, Verdict } from "./item-reviews.ts";

/** The data with which something is tried. */
export interface TrialData {
  /** JSON text, so that numbers keep their digits. */
  data: string;
  /** The data is written for the template, and skips the mappings. */
  mapped: boolean;
  /** The template that the request named from which the data was taken. Conditions read it as `$template`. */
  requestedAs?: string | undefined;
}

export interface TemplateSamples {
  /** The data that the workbench opens with: the stored test data that fits best, or else the first generated case. */
  usual: TrialData & { testDataId: number | null };
  /** These are made from the template's tags. */
  generated: SuggestedCase[];
}

/** An item that another one names. Without an id, there is no such item in force. */
export interface UsedItem {
  type: string;
  identifier: string;
  id: number | null;
}

/** A paragraph of a Word file, known by the position at which it starts in the file's whole text. */
export interface WordedParagraph {
  start: number;
  text: string;
}

export interface TemplateCheck {
  findings: Finding[];
}

/** What a form would save. With `id`, it is a change to that version. */
export interface UnsavedItem extends Pick<VersionEdit, "fields"> {
  id?: number | undefined;
  sample: TrialData;
}

export interface TriedMailItem extends TriedMail {
  kind: "mail";
  warnings: Warning[];
  /** The mail servers through which the user can send it to their own address. */
  mailServers: string[];
}

export interface TriedDataItem {
  kind: "data";
  /** The template that the request named. */
  template: string | null;
  verdict: Verdict;
  /** The data after all mappings, as JSON text. It is null if one of them fails. */
  output: string | null;
  production: Forecast;
}

export type ItemTrial = { notices: Label[] } & (TriedMailItem | TriedDataItem | { kind: "pages"; renderId: string });

/** How an unsaved item of each type is tried. */
export const trialKinds: Readonly<Record<string, ItemTrial["kind"]>> = {
  templates: "pages",
  template_components: "pages",
  charts: "pages",
  qr_codes: "pages",
  images: "pages",
  email_templates: "mail",
  standard_email_templates: "mail",
  data_mappings: "data",
  data_validators: "data",
};

export const starterNames = ["invoice", "reminder", "letter"] as const;

export interface StarterChoice {
  name: (typeof starterNames)[number];
  language: Language;
}

/** A Word file among the session's files, and JSON text that fills it. */
export interface StarterFile {
  artifactId: string;
  data: string;
}
