import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { inputRule } from "../contracts/input-rules.ts";

export function isoTime(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

/**
 * Reads again and again until the value is settled or the time is up, and gives the last one read.
 * The wait is in real time, not the clock's: it bounds how long a request stays open.
 * `listen` can have it read at once, and gives the function that ends its listening.
 */
export async function waitUntil<Value>(
  read: () => Promise<Value>,
  isSettled: (value: Value) => boolean,
  timeoutMs: number,
  listen?: (nudge: () => void) => () => void,
): Promise<Value> {
  const started = performance.now();
  let nudge = (): void => {};
  const stopListening = listen?.(() => nudge());
  try {
    for (;;) {
      const nudged = new Promise<void>((resolve) => {
        nudge = resolve;
      });
      const value = await read();
      const waited = performance.now() - started;
      if (isSettled(value) || waited >= timeoutMs) return value;
      // Looking again after a twentieth of the time waited keeps both the delay and the number of reads small.
      await Promise.race([nudged, sleep(Math.min(Math.max(waited / 20, 10), 500, timeoutMs - waited))]);
    }
  } finally {
    stopListening?.();
  }
}

/** ISO time with a zone in, epoch milliseconds out. */
export const instantInput = z.iso
  .datetime({ offset: true, error: inputRule("isoTime") })
  .transform((text) => Date.parse(text));
