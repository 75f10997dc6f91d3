import { SECOND } from "../../contracts/units.ts";
import type { QueueName } from "../../ports/queue.ts";
import { gapMs, workingMs } from "./group-shares.ts";

/** However busy the server is, background work begins a message this often. */
export const trickleMs = SECOND;

export interface Precedence {
  /** Notes that a message begins, and gives the function that notes its end. */
  begin(queue: QueueName): () => void;
  allows(queue: QueueName): boolean;
}

/**
 * A free lane is not a free core. So background work stands back while any other message is working, and for a moment
 * afterwards, in which that message's next step usually begins.
 */
export function createPrecedence(now: () => number = () => performance.now()): Precedence {
  const others = new Set<{ worksUntil: number }>();
  const last = { otherEnded: -Infinity, backgroundBegun: -Infinity };
  return {
    begin(queue) {
      if (queue === "background") {
        last.backgroundBegun = now();
        return () => {};
      }
      // Only the worker's messages wait for other systems.
      const message = { worksUntil: queue === "worker" ? now() + workingMs : Infinity };
      others.add(message);
      return () => {
        others.delete(message);
        last.otherEnded = now();
      };
    },
    allows(queue) {
      if (queue !== "background" || now() - last.backgroundBegun >= trickleMs) return true;
      return now() - last.otherEnded >= gapMs && [...others].every(({ worksUntil }) => now() >= worksUntil);
    },
  };
}
