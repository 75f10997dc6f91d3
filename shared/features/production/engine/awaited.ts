import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";
import type { Process } from "../../processes/index.ts";

const progress = new EventEmitter().setMaxListeners(0);

/** Tells those who wait in this program that a request, or one of its processes, has moved. */
export async function announce({ type, id, parentId }: Process): Promise<void> {
  // They get to answer before the work goes on.
  if (progress.emit(String(type === "rendering_request" ? id : parentId))) await setImmediate();
}

/** Gives the function that ends the listening. */
export function listenTo(requestId: number, listener: () => void): () => void {
  progress.on(String(requestId), listener);
  return () => void progress.off(String(requestId), listener);
}
