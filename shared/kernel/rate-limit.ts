import * as z from "zod";
import { ImprimaturError } from "../contracts/errors.ts";
import { say } from "../contracts/said.ts";
import { SECOND } from "../contracts/units.ts";
import { sha256 } from "./ids.ts";
import { defineRecord } from "./store/record-type.ts";
import type { Store } from "./store/store.ts";

const windows = defineRecord({
  name: "rate",
  nature: "work",
  schema: z.object({ key: z.string(), used: z.int(), endsAt: z.number() }),
  partition: ["key"],
  sort: [],
  endsAt: (window) => window.endsAt,
});

export interface RateLimit {
  /** What is limited, in the plural, as a message names it: "failed sign-ins". */
  name: string;
  attempts: number;
  windowMs: number;
}

/** Answered with HTTP 429. */
export class RateLimited extends ImprimaturError {
  constructor(
    what: string,
    readonly retryAfterSeconds: number,
  ) {
    super("LIMIT_EXCEEDED", say("rateLimited", { what }), say("waitSeconds", { seconds: retryAfterSeconds }));
  }
}

const keyOf = (limit: RateLimit, subject: string): string => sha256(`${limit.name}:${subject}`);

/** Counts an attempt before it is made, so that attempts at the same moment cannot outrun the limit. */
export function countAttempt(store: Store, limit: RateLimit, subject: string): Promise<void> {
  const key = keyOf(limit, subject);
  return store.transact(async (transaction) => {
    const { used, endsAt } = (await transaction.get(windows, { key })) ?? {
      used: 0,
      endsAt: transaction.now + limit.windowMs,
    };
    if (used >= limit.attempts) throw new RateLimited(limit.name, Math.ceil((endsAt - transaction.now) / SECOND));
    transaction.put(windows, { key, used: used + 1, endsAt });
  });
}
