import type { Forecast } from "../forecast.ts";
import type { Said } from "../said.ts";
import type { AffectedTemplate, DraftView, TypeView } from "./configuration.ts";

/** There is one for each configuration item that a proposal changes, whatever its kind. */
export interface ItemChange {
  index: number;
  type: TypeView;
  /** For a new override, it is the item of another brand or tenant that has been used in its place. */
  before: DraftView | null;
  after: DraftView | null;
  isOverride: boolean;
  /** The slot of a Word file that is added, changed or removed. */
  wordFile: string | null;
  /** How its effect is shown with test data. */
  trial: "pages" | "mail" | "data" | null;
}

export interface Sides<Value> {
  before: Value;
  after: Value;
}

export interface PageTrial {
  impact: AffectedTemplate[];
  /** Each side is the id of a test rendering, or null where there is no document. */
  cases: ({ name: string } & Sides<string | null>)[];
}

export const mailParts = ["fromName", "to", "cc", "bcc", "replyTo", "subject", "body", "text"] as const;

export interface TriedMail {
  /** Null if it cannot be filled. The forecast then says why. */
  parts: Partial<Record<(typeof mailParts)[number], string>> | null;
  production: Forecast;
}

export interface MailTrial extends Sides<TriedMail | null> {
  /** Null for a frame that no e-mail template uses. */
  template: string | null;
}

/** `idle` means that the mapping or validator did not run on this data. */
export interface Verdict {
  outcome: "idle" | "mapped" | "passed" | "refused" | "failed";
  message: Said | null;
}

export interface TriedData extends Sides<Verdict> {
  name: string;
  /** The test data is marked as already mapped. */
  skipsMappings: boolean;
  /** The first values that templates would get differently, as JSON. Null means absent. */
  differences: ({ path: string } & Sides<string | null>)[];
  differenceCount: number;
}

export interface DataTrial {
  /** The template that the requests named. */
  template: string | null;
  cases: TriedData[];
  /** There is more test data than was tried. */
  hasMore: boolean;
}
