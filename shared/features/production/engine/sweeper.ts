import { DAY, SECOND } from "../../../contracts/units.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { loadTenant } from "../../access/index.ts";
import { anonymize, clearContent, nextDue, processes } from "../../processes/index.ts";
import { stepOf } from "./apply-outcome.ts";
import { isKeptLonger } from "./kept-longer.ts";
import { wake } from "./messages.ts";

/** Sends a step that stalled again, and erases a process whose retention period is over. */
export const processSweeper = defineSweeper(processes, {
  async due(services, found) {
    const { store } = services;
    const tenant = await loadTenant(store, found.tenantId);
    if (found.anonymized) await clearContent(services, found);
    await wake(services, [found]);
    const isKept = found.finishedAt !== null && !found.anonymized && (await isKeptLonger(services, tenant, found));
    const erased = await store.transact(async (transaction) => {
      const process = await transaction.get(processes, found);
      if (process?.turn !== found.turn) return undefined;
      if (process.line) {
        const waitedMs = transaction.now - (process.failingSince?.at ?? process.line.since);
        transaction.measure("oldest_delivery_seconds", stepOf(process).category, waitedMs / SECOND);
      }
      // Worked out anew, since the tenant may have lengthened its retention period.
      const dueAt = process.anonymized ? null : nextDue(process, tenant, transaction.now);
      const isOver = dueAt !== null && dueAt <= transaction.now;
      if (isOver && !isKept) return anonymize({ transaction, tenant }, process);
      transaction.put(processes, { ...process, dueAt: isOver ? transaction.now + DAY : dueAt });
      return undefined;
    });
    if (erased) await clearContent(services, erased);
  },
  resume: (services, process) => wake(services, [process]),
});
