import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { Services } from "../../../kernel/services.ts";
import { type Order, processes } from "../../processes/index.ts";
import { type Batch, hasDestination, isBatch } from "./batch.ts";
import { makesNoMoreFiles } from "./pack-again.ts";

/** The batch that an order is a row of, if that batch puts its rows into a print file or a ZIP. */
export async function findBundlingBatch({ store }: Services, order: Order): Promise<Batch | undefined> {
  const { tenantId, batchRow } = order;
  const batch = batchRow ? await store.get(processes, { tenantId, id: batchRow.batchId }) : undefined;
  return isBatch(batch) && batch.batch.output !== "single" ? batch : undefined;
}

/** An action must not lead a row out of its batch's print file or ZIP, nor send it by a second way. */
export async function checkRow(services: Services, order: Order): Promise<void> {
  const batch = await findBundlingBatch(services, order);
  // A row that no file will take has no way out but its own.
  if (!batch || makesNoMoreFiles(batch)) return;
  const problem = hasDestination(order)
    ? say("rowGoesInFile", { id: batch.id })
    : batch.batch.output === "pdf" && order.format !== "pdf" && say("rowIsNoPdf");
  if (problem) throw new ImprimaturError("INVALID_INPUT", problem, say("sendRowApart"));
}

/** Whether it is a row that no file will take, and that has no destination of its own. */
export async function goesNowhere(services: Services, order: Order): Promise<boolean> {
  const batch = hasDestination(order) ? undefined : await findBundlingBatch(services, order);
  return batch !== undefined && makesNoMoreFiles(batch);
}
