import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { checkUndelegated } from "../../../kernel/access.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { within } from "../../../kernel/within.ts";
import { audit } from "../../audit/index.ts";
import { loadKept } from "./load-entry.ts";
import { type ArchivedFile, saveEntry } from "./records.ts";

/** Sets a hold, or with a `reason` of null lifts it. The sweep does not look at an entry that is held. */
export function changeHold(
  call: BrowserCall,
  id: string,
  reason: string | null,
  seenSetAt?: number,
): Promise<ArchivedFile> {
  const { actor } = call;
  checkUndelegated(actor, "set or lift a legal hold");
  return call.store.transact(async (transaction) => {
    const entry = await loadKept(within(call, transaction), id);
    if (reason === null) {
      if (!entry.hold) return entry;
      // A stale screen must not lift a hold that was set since, for a reason that its user has not read.
      if (seenSetAt !== undefined && seenSetAt !== entry.hold.setAt) {
        throw new ImprimaturError(
          "CONFLICT",
          say("otherLegalHold", { user: entry.hold.setBy, id }),
          say("reloadEntry"),
        );
      }
      audit(transaction, actor, { action: "lift_legal_hold", target: id });
      return saveEntry(transaction, entry, { ...entry, hold: null, dueAt: entry.retainUntil });
    }
    if (entry.hold) {
      throw new ImprimaturError("CONFLICT", say("legalHoldExists", { user: entry.hold.setBy, id }), say("reloadEntry"));
    }
    audit(transaction, actor, { action: "set_legal_hold", target: `${id}: ${reason}` });
    const hold = { reason, setBy: actor.email, setAt: transaction.now };
    return saveEntry(transaction, entry, { ...entry, hold, dueAt: null });
  });
}
