import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { processLimits } from "../../contracts/limits.ts";
import { sha256 } from "../../kernel/ids.ts";
import { claim, settle, type Ticket, wasClaimed } from "../../kernel/run-once.ts";
import type { Reader, Transaction } from "../../kernel/store/store.ts";
import type { Sender } from "../integrations/index.ts";

export interface Repeatable {
  /** The caller's `Idempotency-Key`. */
  key: string | undefined;
  input: unknown;
}

/** A partition for each key, since a tenant's requests come at the same moment. */
const claimOf = ({ tenantId, subTenant }: Sender, key: string): Omit<Ticket, "fence"> => ({
  scope: `idempotency:${sha256(JSON.stringify([tenantId, subTenant, key]))}`,
  key: "",
});

export async function isRepeat(reader: Reader, sender: Sender, key: string | undefined): Promise<boolean> {
  return key !== undefined && wasClaimed(reader, claimOf(sender, key));
}

/**
 * Gives the id of the process that the first call with this key went to. Claim, work and outcome are one transaction,
 * so a call that fails leaves its key free.
 */
export async function oncePerKey(
  transaction: Transaction,
  sender: Sender,
  { key, input }: Repeatable,
  work: () => Promise<number>,
): Promise<number> {
  if (key === undefined) return work();
  const claimed = await claim(transaction, {
    ...claimOf(sender, key),
    input,
    timeoutMs: 0,
    afterTimeout: "rerun",
    endsAt: transaction.now + processLimits.idempotencyMs,
  }).catch((error: unknown) => {
    if (!(error instanceof ImprimaturError)) throw error;
    const problem = "Idempotency-Key: it was already used for another request.";
    throw new ImprimaturError("CONFLICT", problem, "Repeat that request unchanged, or use a new key.");
  });
  if (claimed.state !== "yours") return z.object({ result: z.int() }).parse(claimed).result;
  const result = await work();
  await settle(transaction, claimed.ticket, { state: "done", result });
  return result;
}
