import * as z from "zod";
import type { Failure, ProcessSummary, RefusedRecipient } from "../../contracts/app/processes.ts";
import { processLimits } from "../../contracts/limits.ts";
import { failureCategories, processStates, processTypes } from "../../contracts/processes.ts";
import { saidIn } from "../../contracts/said.ts";
import { isoTime } from "../../kernel/time.ts";
import { isRetrying, type Process } from "./records.ts";
import { failureCategoryOf } from "./search-index.ts";
import { keptMessage } from "./workflow-log.ts";

export const failureOutput = z.object({
  failureCategory: z.enum(failureCategories),
  step: z.string(),
  time: z.string(),
  message: z.string(),
  messageTruncated: z.boolean().optional(),
  outcomeUnknown: z.boolean(),
});

export const summaryOutput = z.object({
  id: z.int(),
  processType: z.enum(processTypes),
  state: z.enum(processStates),
  blocked: z.boolean(),
  retrying: z.boolean(),
  failureCategory: z.enum(failureCategories).nullable(),
  anonymized: z.boolean(),
  template: z.string(),
  brandIdentifier: z.string().nullable(),
  subTenant: z.string().nullable(),
  externalId: z.string().nullable(),
  parentId: z.int().nullable(),
  createdAt: z.string(),
  finishedAt: z.string().nullable(),
});

/** What every role may see: nothing of the payload, and no message that could quote it. */
export function summariseProcess(process: Process): ProcessSummary {
  const { id, type, state, blocked, anonymized, template, brandIdentifier, subTenant, externalId, parentId } = process;
  return {
    id,
    processType: type,
    state,
    blocked,
    retrying: isRetrying(process),
    failureCategory: failureCategoryOf(process) ?? null,
    anonymized,
    template,
    brandIdentifier,
    subTenant,
    externalId,
    parentId,
    createdAt: isoTime(process.createdAt),
    finishedAt: process.finishedAt === null ? null : isoTime(process.finishedAt),
  };
}

export function failureOf({ failure }: Process): Failure | null {
  if (!failure) return null;
  const { category, step, at, message, said, outcomeUnknown } = failure;
  return { failureCategory: category, step, time: isoTime(at), message, said, outcomeUnknown };
}

export function refusedRecipientsOf({ recipients, edition }: Process): RefusedRecipient[] {
  return recipients?.edition === edition ? recipients.refused : [];
}

/** For a list. Redact before this, since a secret that is cut in two is no longer recognised. */
export function briefly(failure: Failure | null): Failure | null {
  if (!failure) return null;
  const { message, said } = keptMessage(saidIn(failure), processLimits.listedMessageLength);
  return { ...failure, message, said, messageTruncated: message !== failure.message };
}
