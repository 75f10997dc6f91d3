import type { ProcessView } from "../../../contracts/app/processes.ts";
import { perChannel } from "../../../contracts/channels.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { healthRecords } from "../../integrations/index.ts";
import {
  failureOf,
  findProcesses,
  type Process,
  refusedRecipientsOf,
  summariseProcess,
} from "../../processes/index.ts";
import { countHeldRows, objectOf, viewRowFiles } from "../../production/index.ts";
import { allowedActions } from "../process-actions/actions/index.ts";
import { listRecipients } from "./mail-recipients.ts";

async function relativesOf({ store }: Call, process: Process): Promise<Process[]> {
  const { tenantId, parentId, childIds, successorId, batchRow } = process;
  const parents = await findProcesses(store, tenantId, parentId === null ? [] : [parentId]);
  const siblings = parents.flatMap((parent) => (parent.childIds.includes(process.id) ? parent.childIds : []));
  const ids = [...siblings, ...childIds, successorId, batchRow?.batchId ?? null]
    .filter((id) => id !== null)
    .filter((id) => id !== process.id && id !== parentId);
  return [...parents, ...(await findProcesses(store, tenantId, ids))];
}

/** For a delivery that waits for its destination, this is when the destination is next probed. */
async function nextAttemptOf({ store, clock }: Call, { tenantId, line, notBefore }: Process): Promise<string | null> {
  const health = line && (await store.get(healthRecords, { tenantId, key: line.peer }));
  const time = health && health.pausedUntil > clock.now() ? health.pausedUntil : notBefore;
  return time === null ? null : isoTime(time);
}

export async function viewProcess(call: Call, process: Process): Promise<ProcessView> {
  const { step, gate, format, comment, successorId, file, einvoice } = process;
  const { collector, skipValidation } = process;
  return {
    ...summariseProcess(process),
    heldRows: await countHeldRows(call, process),
    failure: failureOf(process),
    step,
    nextAttemptAt: await nextAttemptOf(call, process),
    refusedRecipients: refusedRecipientsOf(process),
    recipients: await listRecipients(call, process),
    sendTo: process.sendTo,
    searchValues: process.searchValues,
    waitsFor: gate?.step === step ? gate.waitsFor : [],
    format,
    ...perChannel((field) => process[field]),
    comment,
    metadata: objectOf(process.metadata),
    successorId,
    file,
    discardReason: process.discardReason,
    warnings: process.warnings,
    hasPayload: Boolean(process.parts.posted ?? process.parts.data),
    hasMail: process.parts.mail !== undefined && process.state !== "created",
    einvoice: einvoice && { ...einvoice, skipValidation },
    collector: collector && { key: collector.key, records: collector.records, closeAtCount: collector.closeAtCount },
    batchRow: process.batchRow && {
      batchId: process.batchRow.batchId,
      part: process.batchRow.part,
      row: process.batchRow.row,
      files: await viewRowFiles(call, process),
    },
    versions: process.versions.map(({ sha256: _, ...version }) => version),
    related: (await relativesOf(call, process)).map(summariseProcess),
    actions: allowedActions(process),
    canAnalyse: process.failure !== null && call.model !== undefined,
  };
}
