import { say, sentences } from "../../../../contracts/said.ts";
import type { Reader } from "../../../../kernel/store/store.ts";
import { isRetrying, type Process, saveProcess } from "../../../processes/index.ts";
import { archiveIfPartlyDelivered } from "../../../production/index.ts";
import type { Action } from "../action.ts";
import { checkAtRest, isOwedToArchive, isUnsentMail, siblingsOf, withdrawn } from "./relatives.ts";

function needs(process: Process, { id }: Process): boolean {
  const mayStillBeSent = isUnsentMail(process) || (process.state === "rejected" && process.successorId === null);
  if (mayStillBeSent) return process.sourceIds.includes(id);
  return process.step !== null && Boolean(process.gate?.waitsFor.includes(id));
}

/** What would wait for the process for ever, or carry it out as an attachment. */
async function dependantsOf(reader: Reader, process: Process): Promise<Process[]> {
  const siblings = await siblingsOf(reader, process);
  const ending = new Set([process]);
  for (const ended of ending) {
    for (const sibling of siblings) if (needs(sibling, ended)) ending.add(sibling);
  }
  return siblings.filter((sibling) => ending.has(sibling));
}

export const discard: Action = {
  types: ["rendering_request", "document", "email", "xml", "data_collector", "batch"],
  needsReason: true,
  options: [],
  mayRecompute: () => false,
  mayDeliver: false,
  endsAlong: dependantsOf,
  obstacle(process) {
    const { state, blocked, failedAttempts } = process;
    if (isOwedToArchive(process)) return say("awaitsArchive");
    return !(blocked || failedAttempts > 0 || isRetrying(process) || state === "rejected") && say("notDiscardable");
  },
  async prepare(services, { tenant, process, reason: discardReason, errand, note }) {
    await archiveIfPartlyDelivered({ ...services, tenant, process });
    return {
      async commit(ledger, current) {
        const dependants = await dependantsOf(ledger.transaction, current);
        await checkAtRest(ledger.transaction, [current, ...dependants]);
        const along = {
          ...note,
          message: sentences(note.message, say("logCannotGoOut", { type: current.type, id: current.id })),
        };
        for (const dependant of dependants) {
          await saveProcess(ledger, dependant, { ...withdrawn(dependant, "discarded"), discardReason }, [along]);
        }
        return [
          await saveProcess(ledger, current, { ...withdrawn(current, "discarded"), discardReason, errand }, [note]),
        ];
      },
    };
  },
};
