import * as z from "zod";
import type { TrialOutputs, TrialSource, TrialView } from "../../../contracts/app/change-sets.ts";
import type { Sides } from "../../../contracts/app/item-reviews.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import type { PageDiff } from "../../../contracts/page-diff.ts";
import { say } from "../../../contracts/said.ts";
import { canReach, checkAccess, checkReach } from "../../../kernel/access.ts";
import { isJsonObject } from "../../../kernel/json.ts";
import { refusalOf } from "../../../kernel/refusal.ts";
import type { Call } from "../../../kernel/services.ts";
import { readingContent } from "../../configuration/index.ts";
import { readingProcesses } from "../../processes/index.ts";
import { loadProposal } from "../../proposals/index.ts";
import { findWorkFile, readWorkFile } from "../work-files.ts";
import { keptChecks, type SetCheck, setChecks, type TrialResult, trialFolder, trialResults } from "./records.ts";

export type TrialSide = keyof Sides<unknown>;

export const outputsFile = (index: number): string => `${trialFolder(index)}/outputs`;
export const diffFile = (index: number, document: number): string => `${trialFolder(index)}/${document}-diff`;
export const pdfFile = (index: number, document: number, side: TrialSide): string =>
  `${trialFolder(index)}/${document}-${side}`;

/** For JSON that a check has written itself, and that ends with it. */
export function parseOwn<Value>(bytes: Uint8Array): Value {
  return z.custom<Value>(isJsonObject).parse(JSON.parse(Buffer.from(bytes).toString()));
}

async function findKept(call: Call, id: string): Promise<SetCheck | undefined> {
  const kept = await call.store.get(keptChecks, { ...call.actor, id });
  if (!kept || (await refusalOf(loadProposal(call, kept.proposalId)))) return undefined;
  return call.store.get(setChecks, kept);
}

/** A connection finds only its own. A browser session finds all of its user's, since it reviews proposals. */
export async function loadCheck(call: Call, id: string): Promise<SetCheck> {
  const { store, actor } = call;
  checkAccess(call, readingContent);
  const check = (await store.get(setChecks, { userId: actor.userId, id })) ?? (await findKept(call, id));
  if (!check || check.isDropped || (actor.connection && actor.connection.id !== check.holder.id)) {
    throw new ImprimaturError("NOT_FOUND", say("noCheck", { id }), say("startNewOne"));
  }
  checkReach(call, { subTenant: check.subTenant, subTenantDefault: false }, "read", "this check");
  return check;
}

function viewTrial(result: TrialResult): TrialView | undefined {
  const { checkId, used, shows, hasLeftover, expiresAt, outcome, ...shown } = result;
  return outcome === "idle" ? undefined : { ...shown, outcome };
}

export async function loadTrial(call: Call, check: SetCheck, index: number): Promise<TrialView> {
  const result = await call.store.get(trialResults, { checkId: check.id, index });
  const trial = result && viewTrial(result);
  if (!trial) throw new ImprimaturError("NOT_FOUND", say("noTrial", { index }), say("takeFromDetails"));
  if (trial.source === "replay") checkAccess(call, readingProcesses);
  checkReach(call, { subTenant: trial.subTenant, subTenantDefault: false }, "read", "this trial");
  return trial;
}

export async function* listTrials(call: Call, check: SetCheck, source: TrialSource): AsyncIterable<TrialView> {
  if (source === "replay") checkAccess(call, readingProcesses);
  for await (const result of call.store.list(trialResults, { checkId: check.id })) {
    const trial = result.source === source ? viewTrial(result) : undefined;
    if (trial && canReach(call.actor, { subTenant: trial.subTenant, subTenantDefault: false }, "read")) yield trial;
  }
}

export async function readOutputs(call: Call, check: SetCheck, { index, hasPages }: TrialView): Promise<TrialOutputs> {
  return hasPages ? parseOwn(await readWorkFile(call, check, outputsFile(index))) : { documents: [], mail: null };
}

export async function readTrialPdf(
  call: Call,
  check: SetCheck,
  trial: TrialView,
  document: number,
  side: TrialSide,
): Promise<Uint8Array> {
  const shown = (await readOutputs(call, check, trial)).documents[document];
  if (shown?.[side].pages.length) return readWorkFile(call, check, pdfFile(trial.index, document, side));
  const nextStep = say("pagesKeptFor");
  throw new ImprimaturError("NOT_FOUND", say("noTrialPages", { index: trial.index }), nextStep);
}

/** A case's diff was needed to choose its marked page. A replayed request's is worked out when someone looks. */
export async function readTrialDiff(
  call: Call,
  check: SetCheck,
  trial: TrialView,
  document: number,
): Promise<PageDiff> {
  const kept = trial.hasPages ? await findWorkFile(call, check, diffFile(trial.index, document)) : undefined;
  if (kept) return parseOwn(kept);
  const read = (side: TrialSide): Promise<Uint8Array> => readTrialPdf(call, check, trial, document, side);
  return call.documents.diffPages({ before: await read("before"), after: await read("after") });
}
