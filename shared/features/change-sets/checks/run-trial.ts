import type { TrialFinding } from "../../../contracts/app/change-sets.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { causeOf } from "../../../contracts/forecast.ts";
import { artifactLimits, changeSetLimits } from "../../../contracts/limits.ts";
import { cutTo, type Said, saidIn, say, sentences } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { jsonText, parseJson } from "../../../kernel/json.ts";
import { shorten } from "../../../kernel/paging.ts";
import { fieldsWithoutSecrets, withoutSecrets } from "../../../kernel/redaction.ts";
import type { RenderServices } from "../../../kernel/services.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { defineTask } from "../../../kernel/task.ts";
import { isoTime } from "../../../kernel/time.ts";
import { defaultBrand, readingContent } from "../../configuration/index.ts";
import { loadProcess, type Process, processes, readingProcesses, readRecordedRequest } from "../../processes/index.ts";
import { putWorkFile, removeWorkFiles } from "../work-files.ts";
import { chooseCaseData, isMailCase, requestOfCase } from "./case-data.ts";
import {
  compareSides,
  documentNames,
  firstFindings,
  isSameDocument,
  type Runs,
  type SideComparison,
  textOfPictures,
} from "./compare-sides.ts";
import { diffCase, findLostText, gatherOutputs, rateCase } from "./keep-outputs.ts";
import type { PlannedCase } from "./plan-check.ts";
import { movedTo, type PreparedCheck, prepareCheck } from "./prepared-check.ts";
import {
  isUnfinished,
  replayTraces,
  type SetCheck,
  setChecks,
  type TrialResult,
  trialFolder,
  trialMessage,
  trialResults,
} from "./records.ts";
import { type Making, runSide, type TrialRequest, textOfDocument, textOfMail, touchedBy, usedBy } from "./run-side.ts";

interface Tried {
  result: Partial<TrialResult>;
  files?: Map<string, Uint8Array>;
  /** Why the trial leaves the changes unproved. */
  error?: Said | undefined;
}

/** Converts only what a change is known to reach, and the rest once its filled Word file turns out to differ. */
async function runBoth(prepared: PreparedCheck, request: TrialRequest, making: Making): Promise<Runs> {
  const [before, after] = await Promise.all([
    runSide(prepared, request, "before", making),
    runSide(prepared, request, "after", making),
  ]);
  const runs = { before, after };
  const lacksPages = documentNames(runs).some((name) => {
    const sides = [runs.before?.documents.get(name), runs.after?.documents.get(name)];
    const unconverted = sides.filter((one) => one && one.pageCount === undefined).length;
    return unconverted === 1 || (unconverted === 2 && !isSameDocument(sides[0], sides[1]));
  });
  return lacksPages && making !== "all" ? runBoth(prepared, request, "all") : runs;
}

const outcomeOf = (findings: readonly TrialFinding[], differs: boolean): TrialResult["outcome"] =>
  findings.length > 0 ? "outliers" : differs ? "asIntended" : "unchanged";

async function tryCase(present: PreparedCheck, planned: PlannedCase, index: number): Promise<Tried> {
  const { identifier: template, subTenant, brands, isProbe, from } = planned;
  const prepared = from === null ? present : movedTo(present, from);
  const data = await chooseCaseData(prepared, planned);
  const making = isMailCase(planned) ? "none" : isProbe ? "filled" : "all";
  const runs = await runBoth(prepared, requestOfCase(prepared, planned, data), making);
  const { before, after } = runs;
  const compared = await compareSides(prepared, runs);
  const touched = touchedBy(prepared, [before, after]);
  const facts = {
    template,
    subTenant,
    name: data.name,
    activeFrom: from === null ? null : isoTime(from),
    brandIdentifier: brands.after ?? brands.before ?? defaultBrand,
  };
  if (isProbe && !compared.differs && compared.findings.length === 0) return { result: { ...facts, outcome: "idle" } };

  const [was, is] = [before, after].map((run) => run?.mail ?? run?.documents.get(template));
  const diff = await diffCase(prepared, runs);
  const isSameFile = isSameDocument(before?.documents.get(template), after?.documents.get(template));
  const findings = [...compared.findings, ...(diff && isSameFile ? findLostText(diff) : [])];
  if (after && !was && !is)
    findings.push({
      kind: "unchecked",
      before: before?.forecast.cause ?? null,
      after: after.forecast.cause,
      said: causeOf(after.forecast),
    });
  const document = after?.documents.get(template);
  const text = compared.printed || (document ? textOfDocument(document) : after ? textOfMail(after) : "");
  const printed = after ? `${text}\n${textOfPictures(after, "code")}` : text;
  const differs = compared.differs || Boolean(diff?.changedPages.length);
  return {
    result: {
      ...facts,
      outcome: outcomeOf(findings, differs),
      findings: firstFindings(findings),
      used: usedBy([before, after]),
      shows: rateCase(prepared, { touched, diff, printed, differs, isLater: from !== null }),
      hasLeftover: prepared.oldTexts !== undefined && printed.search(prepared.oldTexts) >= 0,
    },
    files: await gatherOutputs(prepared, index, runs, diff),
    error:
      after && !is && (was || !before)
        ? sentences(
            facts.activeFrom
              ? say("cannotBeMadeFrom", { template, at: facts.activeFrom })
              : say("cannotBeMade", { template }),
            after.forecast.saidCause,
          )
        : undefined,
  };
}

async function tryRequest(prepared: PreparedCheck, processId: number, index: number): Promise<Tried> {
  const { call, check } = prepared;
  checkAccess(call, readingProcesses);
  const process = await loadProcess(call, processId);
  const facts = {
    processId,
    template: process.template,
    subTenant: process.subTenant,
    brandIdentifier: process.brandIdentifier ?? defaultBrand,
  };
  const recorded = await readRecordedRequest(call, process).catch((error: unknown) => {
    if (error instanceof ImprimaturError && ["RESOURCE_EXPIRED", "NOT_FOUND"].includes(error.code)) return undefined;
    throw error;
  });
  if (!recorded) return { result: { ...facts, outcome: "skipped" } };

  const data = jsonText(withoutSecrets(parseJson(recorded.data, "The payload")));
  const vars = fieldsWithoutSecrets(recorded.vars);
  const request = {
    ...recorded,
    data,
    vars,
    order: process,
    subTenant: process.subTenant,
    now: isoTime(process.acceptedAt),
  };
  async function compare(made: readonly Process[]): Promise<SideComparison & { runs: Runs }> {
    const runs = await runBoth(prepared, { ...request, made }, "expected");
    return { ...(await compareSides(prepared, runs)), runs };
  }
  const first = await compare(recorded.made);
  // An outlier is judged and shown by pages that are made now. No other job is done a second time for that.
  const { runs, findings, differs } = first.findings.length > 0 ? await compare([]) : first;
  const isTouched = touchedBy(prepared, [runs.before, runs.after]).length > 0;
  const result = {
    ...facts,
    outcome: outcomeOf(findings, differs),
    findings: firstFindings(findings),
    used: isTouched ? usedBy([runs.before, runs.after]) : [],
  };
  const keepsPages = findings.length > 0 && check.bytes < changeSetLimits.pageBytes;
  return keepsPages ? { result, files: await gatherOutputs(prepared, index, runs) } : { result };
}

async function runTrial(services: RenderServices, check: SetCheck, index: number): Promise<Tried> {
  try {
    const prepared = await prepareCheck(services, check);
    checkAccess(prepared.call, readingContent);
    const { cases, processIds } = prepared.plan;
    const planned = cases[index];
    if (!planned) {
      const tried = await tryRequest(prepared, processIds[index - cases.length] ?? 0, index);
      return { ...tried, result: { ...tried.result, source: "replay" } };
    }
    if (check.bytes < changeSetLimits.pageBytes) return await tryCase(prepared, planned, index);
    const message = say("largeCheck", { size: formatBytes(changeSetLimits.pageBytes) });
    throw new ImprimaturError("LIMIT_EXCEEDED", message, say("divideChanges"));
  } catch (error) {
    if (!(error instanceof ImprimaturError)) throw error;
    return { result: { outcome: "idle" }, error: error.saidInFull };
  }
}

const blankResult = {
  source: "cases",
  template: "",
  brandIdentifier: defaultBrand,
  subTenant: null,
  name: "",
  activeFrom: null,
  processId: null,
  outcome: "skipped",
  findings: [],
  hasPages: false,
  used: [],
  shows: [],
  hasLeftover: false,
} satisfies Partial<TrialResult>;

async function isErased(reader: Reader, { tenantId }: SetCheck, id: number | null): Promise<boolean> {
  return id !== null && (await reader.get(processes, { tenantId, id }))?.anonymized !== false;
}

/** What quotes a request is traced before it is stored, and is not kept if the request has been erased meanwhile. */
async function storeTrial(services: RenderServices, check: SetCheck, index: number, tried: Tried): Promise<void> {
  const { store } = services;
  const { files = new Map<string, Uint8Array>(), error } = tried;
  const { id: checkId, expiresAt } = check;
  const result: TrialResult = { ...blankResult, ...tried.result, checkId, index, expiresAt, hasPages: files.size > 0 };
  const quoted = result.findings.length > 0 ? result.processId : null;
  if (quoted !== null) {
    const trace = { ...check, id: quoted, checkId, index, endsAt: expiresAt + artifactLimits.rememberedMs };
    await store.transact(async (transaction) => {
      if (!(await transaction.get(replayTraces, trace))) transaction.put(replayTraces, trace);
    });
  }
  await Promise.all([...files].map(([name, bytes]) => putWorkFile(services, check, name, bytes)));
  const bytes = [...files.values()].reduce((sum, { length }) => sum + length, 0);

  const keepsFiles = await store.transact(async (transaction) => {
    const [current, earlier] = await Promise.all([
      transaction.get(setChecks, check),
      transaction.get(trialResults, result),
    ]);
    const isGone = await isErased(transaction, check, quoted);
    if (!current || current.isDropped) return false;
    if (earlier) return !isGone;
    transaction.put(trialResults, isGone ? { ...result, outcome: "skipped", findings: [], hasPages: false } : result);
    transaction.put(setChecks, {
      ...current,
      done: current.done + 1,
      failed: current.failed + Number(error !== undefined),
      error: current.error ?? (error ? saidIn(cutTo(4 * changeSetLimits.findingLength, error, shorten)) : null),
      bytes: current.bytes + bytes,
      progressAt: transaction.now,
      resends: 0,
    });
    return !isGone;
  });
  if (!keepsFiles && files.size > 0) await removeWorkFiles(services, check, trialFolder(index));
}

export const trialTask = defineTask(trialMessage, async (services: RenderServices, { index, ...ref }) => {
  const { store } = services;
  const [check, earlier] = await Promise.all([
    store.get(setChecks, ref),
    store.get(trialResults, { checkId: ref.id, index }),
  ]);
  if (check && isUnfinished(check) && !earlier)
    await storeTrial(services, check, index, await runTrial(services, check, index));
});
