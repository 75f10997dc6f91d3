import { DAY } from "../../../contracts/units.ts";
import type { Services } from "../../../kernel/services.ts";
import type { Tenant } from "../../access/index.ts";
import { findProcesses, type Process } from "../../processes/index.ts";
import { makesNoMoreFiles, owesFile } from "../batches/pack-again.ts";
import { findRowFile } from "../batches/row-files.ts";

/** A held document is corrected through its request, and a mail that waits needs its attachments. */
async function isNeededByUnfinished({ store }: Services, process: Process): Promise<boolean> {
  const { tenantId, type, childIds, awaitedBy } = process;
  const needing = await findProcesses(store, tenantId, type === "rendering_request" ? childIds : awaitedBy);
  return needing.some(({ step }) => step !== null);
}

/** A row has not gone out before its file has. Erasing it would erase that file too. */
async function isNeededForFile(services: Services, tenant: Tenant, process: Process): Promise<boolean> {
  const found = await findRowFile(services, process);
  if (!found || ![found.row.requestId, ...found.row.files.map(({ id }) => id)].includes(process.id)) return false;
  if (!found.file) return !makesNoMoreFiles(found.batch);
  return found.state === "waiting" || found.file.madeAt + tenant.processRetentionDays * DAY > services.clock.now();
}

/** Whether a finished process outlives its retention period, because something has yet to go out that needs it. */
export async function isKeptLonger(services: Services, tenant: Tenant, process: Process): Promise<boolean> {
  return (
    (await isNeededByUnfinished(services, process)) ||
    (await owesFile(services.store, process)) ||
    isNeededForFile(services, tenant, process)
  );
}
