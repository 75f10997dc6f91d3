// What lets a caller who waits have the document sooner, where one program takes the request and does the work.
import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";
import type { RenderServices, Services } from "../../../kernel/services.ts";
import type { Store } from "../../../kernel/store/store.ts";
import type { Process, ProcessRef } from "../../processes/index.ts";
import { type Ahead, runAhead } from "./run-steps.ts";
import type { StepCall } from "./workflow.ts";

/** One at a time, since a head start is in no lane of the queue until a worker takes it over. */
const headStarts = new WeakMap<Store, Ahead & { until: number }>();

/** Begins the steps of a request that is not stored yet. */
export function giveHeadStart(call: StepCall<RenderServices>): void {
  const { store, clock, process } = call;
  const until = process.awaitedUntil ?? 0;
  if ((headStarts.get(store)?.until ?? 0) > clock.now() || until <= clock.now()) return;
  headStarts.set(store, { ...runAhead(call, () => !call.isStopping()), until });
}

export function takeHeadStart({ store }: Services, { id }: ProcessRef): Ahead | undefined {
  const headStart = headStarts.get(store);
  if (headStart?.id !== id) return undefined;
  headStarts.delete(store);
  return headStart;
}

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
