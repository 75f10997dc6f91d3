import { DAY } from "../../../contracts/units.ts";
import type { Services } from "../../../kernel/services.ts";
import type { Tenant } from "../../access/index.ts";
import { findProcesses, type Process } from "../../processes/index.ts";
import { isBatch, progressOfBatch, readLanes } from "../batches/batch.ts";
import { isWaiting } from "../batches/files.ts";
import { makesNoMoreFiles } from "../batches/pack-again.ts";
import { findRowFiles } from "../batches/row-files.ts";

/** A held document is corrected through its request, and a mail that waits needs its attachments. */
async function isNeededByUnfinished({ store }: Services, process: Process): Promise<boolean> {
  const { tenantId, type, childIds, awaitedBy } = process;
  const needing = await findProcesses(store, tenantId, type === "rendering_request" ? childIds : awaitedBy);
  return needing.some(({ step }) => step !== null);
}

/** A batch lists its held rows, and makes the file that is their way out. */
async function isNeededByRows({ store }: Services, process: Process): Promise<boolean> {
  if (!isBatch(process)) return false;
  const { held, retrying, running } = progressOfBatch(process, await readLanes(store, process));
  return held + retrying + running > 0;
}

/** A row has not gone out before its file has. Erasing it would erase that file too. */
async function isNeededForFile(services: Services, tenant: Tenant, process: Process): Promise<boolean> {
  const found = await findRowFiles(services, process);
  if (!found) return false;
  const { batch, row, files } = found;
  const letter = row.files.find(({ isDocument }) => isDocument);
  if (!letter || ![row.requestId, ...row.files.map(({ id }) => id)].includes(process.id)) return false;
  const file = files.find(({ replaced, editions }) => !replaced && editions.get(letter.id) === letter.edition);
  if (!file) return !makesNoMoreFiles(batch);
  return isWaiting(batch, file) || file.madeAt + tenant.processRetentionDays * DAY > services.clock.now();
}

/** Whether a finished process outlives its retention period, because something has yet to go out that needs it. */
export async function isKeptLonger(services: Services, tenant: Tenant, process: Process): Promise<boolean> {
  return (
    (await isNeededByUnfinished(services, process)) ||
    (await isNeededByRows(services, process)) ||
    isNeededForFile(services, tenant, process)
  );
}
