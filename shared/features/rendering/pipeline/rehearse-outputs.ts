import type { Warning } from "../../../contracts/documents.ts";
import { describeViolation } from "../../../contracts/einvoice.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { readAddressLines } from "../../../contracts/mail-addresses.ts";
import type { FailureCategory } from "../../../contracts/processes.ts";
import { joined, type Said, say, sentences } from "../../../contracts/said.ts";
import { isFault, newWarning } from "../../../contracts/warnings.ts";
import type { Version } from "../../configuration/index.ts";
import { type FilledEmail, fillEmail } from "../fill-email.ts";
import type { RenderRequest } from "../render-document.ts";
import type { Resolver } from "../resolver.ts";
import { nameAttachments } from "./attachments.ts";
import { describeExcess, fillFileName, makeEinvoice } from "./document-checks.ts";
import type { Obstacle } from "./forecast.ts";
import type { GuardInput } from "./guards.ts";
import { findHold } from "./hold.ts";
import type { PlannedDocument, RequestOrder } from "./plan-request.ts";

/** What a rehearsal has met so far. Unlike production it goes on where it can, so that there are pages to look at. */
export class Notes {
  readonly obstacles: Obstacle[] = [];
  readonly warnings: Warning[] = [];
  /** The latest error with which a stage refused. */
  refusal: ImprimaturError | undefined;

  stop(failureCategory: FailureCategory, message: Said | undefined): void {
    if (message) this.obstacles.push({ failureCategory, message });
  }

  /** Undefined if the stage refuses. Production would block the process under `failureCategory` then. */
  async attempt<Result>(failureCategory: FailureCategory, stage: Promise<Result>): Promise<Result | undefined> {
    try {
      return await stage;
    } catch (error) {
      if (!(error instanceof ImprimaturError)) throw error;
      this.refusal = error;
      this.stop(failureCategory, error.said);
      return undefined;
    }
  }
}

/** Fills a document. Only one that converts it too knows its pages. */
export type MakeDocument = (
  resolver: Resolver,
  request: Omit<RenderRequest, "setting">,
) => Promise<{ warnings: Warning[]; pageCount?: number }>;

export interface RehearsalStage {
  resolver: Resolver;
  order: RequestOrder;
  input: GuardInput;
  notes: Notes;
}

async function review(
  { resolver, input, notes }: RehearsalStage,
  version: Version,
  warnings: Warning[],
): Promise<void> {
  notes.warnings.push(...warnings);
  notes.stop("review", await notes.attempt("review", findHold(resolver, version, input, warnings)));
}

export async function rehearseDocument(
  stage: RehearsalStage,
  { template, einvoice }: PlannedDocument,
  make: MakeDocument,
): Promise<void> {
  const { resolver, order, input, notes } = stage;
  if (einvoice) {
    const making = makeEinvoice(resolver.services.documents, einvoice, input.data, order.skipValidation);
    const result = await notes.attempt("xml", making);
    if (result && !result.ok) notes.stop("xml", joined(result.violations.map(describeViolation), "\n"));
  }
  const made = await notes.attempt("render", make(resolver, { ...input, template, format: order.format }));
  if (!made) return;
  const named = await notes.attempt("render", fillFileName(resolver, template, input));
  const excess = describeExcess(template, made.pageCount ?? 0);
  if (excess) notes.warnings.push(newWarning("TOO_MANY_PAGES", sentences(excess, say("wouldBeBlocked"))));
  notes.stop("render", excess);
  await review(stage, template, [...made.warnings, ...(named?.warnings ?? [])]);
}

export async function rehearseMail(stage: RehearsalStage, template: Version): Promise<FilledEmail | undefined> {
  const { resolver, input, notes } = stage;
  const filled = await notes.attempt("email", fillEmail(resolver, template, input));
  if (!filled) return undefined;
  const attachments = (await notes.attempt("email", nameAttachments(resolver, template, input))) ?? [];
  await review(
    stage,
    template,
    [filled, ...attachments].flatMap(({ warnings }) => warnings),
  );
  // A fault may be why an address is missing, and production holds the mail for that before it tries to send it.
  if (!filled.warnings.some(isFault)) await notes.attempt("email", Promise.resolve(filled).then(readAddressLines));
  return filled;
}
