import type { MailBody } from "../../../../contracts/app/batches.ts";
import { batchLimits, configurationLimits } from "../../../../contracts/limits.ts";
import { jsonBytes } from "../../../../kernel/json.ts";
import type { RenderServices } from "../../../../kernel/services.ts";
import { defineTask } from "../../../../kernel/task.ts";
import { isoTime } from "../../../../kernel/time.ts";
import { loadTenant } from "../../../access/index.ts";
import { keptMessage, shortenMessage } from "../../../processes/index.ts";
import { rehearse, renderDocument } from "../../../rendering/index.ts";
import { lockedInPrintFile } from "../locked-letters.ts";
import { unpackRecord } from "../stored-list.ts";
import {
  type BatchDraft,
  clearDraft,
  drafts,
  putDraftPart,
  readDraftPart,
  type Sample,
  samplesMessage,
} from "./records.ts";

async function renderSample(
  services: RenderServices,
  draft: BatchDraft,
  timeZone: string,
  index: number,
): Promise<Sample> {
  const { tenantId, order, createdAt, hidesSecrets } = draft;
  const { row, label, data, problem, isSheetRow } = await unpackRecord(
    (range) => readDraftPart(services, draft, "list", range),
    index,
  );
  const made: { pages: number; dependencies: Sample["dependencies"] }[] = [];
  const setting = { tenantId, subTenant: order.subTenant, timeZone, at: createdAt, hidesSecrets };
  const { forecast, mail, dependencies } = await rehearse(
    services,
    { setting, order, data, isSheetRow, vars: {}, now: isoTime(createdAt) },
    async (resolver, given) => {
      const rendering = await renderDocument(services, { ...given, format: "pdf", setting: resolver.setting });
      if (rendering.password && draft.options.output === "pdf") throw lockedInPrintFile(order.template);
      const pages = await services.documents.countPages({ pdf: rendering.bytes });
      if (made.push({ ...rendering, pages }) === 1)
        await putDraftPart(services, draft, `sample-${index}`, rendering.bytes);
      return { warnings: rendering.warnings, pageCount: pages };
    },
  );
  if (mail) {
    const body: MailBody = { html: mail.body ?? "", text: mail.text ?? "" };
    await putDraftPart(services, draft, `mail-${index}`, jsonBytes(body));
  }
  const cause = problem ?? forecast.saidCause;
  const kept = cause ? keptMessage(cause, configurationLimits.noteLength) : undefined;
  const line = (text = ""): string => shortenMessage(text, configurationLimits.noteLength);
  return {
    row,
    label,
    forecast: {
      ...forecast,
      outcome: problem ? "block" : forecast.outcome,
      cause: kept?.message ?? null,
      saidCause: kept?.said,
    },
    pages: made[0]?.pages ?? 0,
    mail: mail ? { to: line(mail.to), subject: line(mail.subject) } : null,
    dependencies: [...dependencies, ...made.flatMap((one) => one.dependencies)],
  };
}

/** It changes nothing but the draft, so a message that comes twice costs only the time. */
export const samplesTask = defineTask(samplesMessage, async (services: RenderServices, ref) => {
  const { store } = services;
  const draft = await store.get(drafts, ref);
  if (!draft || draft.samples) return;
  const { timeZone } = await loadTenant(store, draft.tenantId);
  const indexes = Array.from({ length: Math.min(batchLimits.samples, draft.records) }, (_, index) => index);
  const rendered = await Promise.allSettled(indexes.map((index) => renderSample(services, draft, timeZone, index)));
  const isWanted = await store.transact(async (transaction) => {
    const current = await transaction.get(drafts, ref);
    if (current?.batchId !== null) return false;
    const samples = rendered.map((one) => {
      if (one.status === "rejected") throw one.reason;
      return one.value;
    });
    transaction.put(drafts, { ...current, samples });
    return true;
  });
  if (!isWanted) await clearDraft(services, draft);
});
