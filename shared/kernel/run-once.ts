import * as z from "zod";
import { ImprimaturError } from "../contracts/errors.ts";
import { callLimits } from "../contracts/limits.ts";
import { SECOND } from "../contracts/units.ts";
import { storedErrorSchema } from "./error-body.ts";
import { fingerprint } from "./json.ts";
import { defineRecord } from "./store/record-type.ts";
import type { Reader, Store, Transaction } from "./store/store.ts";
import { waitUntil } from "./time.ts";

const outcomeSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("done"), result: z.unknown() }),
  z.object({ state: z.literal("failed"), error: storedErrorSchema }),
  z.object({ state: z.literal("unknown") }),
]);
type Outcome = z.infer<typeof outcomeSchema>;

const claimSchema = z.object({
  scope: z.string(),
  key: z.string(),
  inputHash: z.string(),
  fence: z.int(),
  deadline: z.number(),
  endsAt: z.number(),
  outcome: outcomeSchema.nullable(),
});
type StoredClaim = z.infer<typeof claimSchema>;

const claims = defineRecord({
  name: "claim",
  nature: "work",
  schema: claimSchema,
  partition: ["scope"],
  sort: ["key"],
  endsAt: (claim) => claim.endsAt,
});

export interface OnceRequest {
  scope: string;
  key: string;
  /** The same key with other input is a `CONFLICT`. */
  input: unknown;
  timeoutMs: number;
  /** What a claim without an outcome becomes at its deadline: `unknown` for good, or free for the next claimant. */
  afterTimeout: "unknown" | "rerun";
  /** When the claim is forgotten. It must lie after the end of the thing it guards. */
  endsAt: number;
}

/** The right to store an outcome. A later claimant's higher fence voids it. */
export interface Ticket {
  scope: string;
  key: string;
  fence: number;
}

export type Claim = { state: "yours"; ticket: Ticket } | { state: "running" } | Outcome;

export async function claim(transaction: Transaction, request: OnceRequest): Promise<Claim> {
  const { scope, key, endsAt } = request;
  const inputHash = fingerprint(request.input);
  const earlier = await transaction.get(claims, { scope, key });
  if (earlier) {
    if (earlier.inputHash !== inputHash) {
      throw new ImprimaturError(
        "CONFLICT",
        `The request id ${key} was already used with other input or for another operation.`,
        "Use a new UUID as requestId.",
      );
    }
    if (earlier.outcome) return earlier.outcome;
    const claimedAt = earlier.deadline - request.timeoutMs;
    if (transaction.now < earlier.deadline && claimedAt >= transaction.takenOverAt) return { state: "running" };
    if (request.afterTimeout === "unknown") {
      transaction.put(claims, { ...earlier, outcome: { state: "unknown" } });
      return { state: "unknown" };
    }
  }
  const fence = (earlier?.fence ?? 0) + 1;
  transaction.put(claims, {
    scope,
    key,
    inputHash,
    fence,
    deadline: transaction.now + request.timeoutMs,
    endsAt,
    outcome: null,
  });
  return { state: "yours", ticket: { scope, key, fence } };
}

export async function wasClaimed(reader: Reader, ref: Omit<Ticket, "fence">): Promise<boolean> {
  return (await reader.get(claims, ref)) !== undefined;
}

/** Whether work was claimed and has no outcome: it is running, or its worker died and nobody has found out yet. */
export async function isUnsettled(reader: Reader, ref: Omit<Ticket, "fence">): Promise<boolean> {
  return (await reader.get(claims, ref))?.outcome === null;
}

async function heldClaim(transaction: Transaction, ticket: Ticket): Promise<StoredClaim | undefined> {
  const held = await transaction.get(claims, ticket);
  return held && !held.outcome && held.fence === ticket.fence ? held : undefined;
}

/** Stores the outcome with the transaction. False when the ticket is void: then the work's writes must not commit. */
export async function settle(transaction: Transaction, ticket: Ticket, outcome: Outcome): Promise<boolean> {
  const held = await heldClaim(transaction, ticket);
  if (held) transaction.put(claims, { ...held, outcome });
  return held !== undefined;
}

/** As `settle`, for work whose own record moves on in the same transaction, so that its key is never claimed again. */
export async function releaseClaim(transaction: Transaction, ticket: Ticket): Promise<boolean> {
  const held = await heldClaim(transaction, ticket);
  if (held) transaction.remove(claims, held);
  return held !== undefined;
}

export interface OnceOperation<Result> {
  result: z.ZodType<Result>;
  /** Runs in the claim's transaction, for a new request only, and may refuse it. */
  admit?: (transaction: Transaction) => Promise<void>;
  /** Must call `finish` inside its last transaction, so that the effect and its record commit together. */
  run: (finish: (transaction: Transaction, result: Result) => Promise<Result>) => Promise<Result>;
}

/** Runs an operation for a caller's request id. A repeat gets the first answer, and waits for it if need be. */
export async function runOnce<Result>(
  store: Store,
  request: OnceRequest,
  operation: OnceOperation<Result>,
): Promise<Result> {
  const claimed = await waitUntil(
    () =>
      store.transact(async (transaction) => {
        const attempt = await claim(transaction, request);
        if (attempt.state === "yours") await operation.admit?.(transaction);
        return attempt;
      }),
    ({ state }) => state !== "running",
    callLimits.waitSeconds * SECOND,
  );
  if (claimed.state === "done") return operation.result.parse(claimed.result);
  if (claimed.state === "failed") throw ImprimaturError.from(claimed.error);
  if (claimed.state === "unknown") throw unclearOutcome(request.key);
  if (claimed.state === "running") {
    throw new ImprimaturError(
      "CONFLICT",
      `Request ${request.key} is still running.`,
      "Repeat the same call in a moment.",
    );
  }

  try {
    return await operation.run(async (transaction, result) => {
      if (!(await settle(transaction, claimed.ticket, { state: "done", result }))) throw unclearOutcome(request.key);
      return result;
    });
  } catch (error) {
    const outcome: Outcome =
      error instanceof ImprimaturError ? { state: "failed", error: error.withCodes() } : { state: "unknown" };
    await store.transact((transaction) => settle(transaction, claimed.ticket, outcome));
    throw error;
  }
}

function unclearOutcome(key: string): ImprimaturError {
  return new ImprimaturError(
    "CONFLICT",
    `Request ${key} ended without a clear outcome and is not repeated.`,
    "Check what exists with get_artifact_status, then try again with a new requestId.",
  );
}
