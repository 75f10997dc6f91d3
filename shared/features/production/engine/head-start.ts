// Lets a caller who waits have the document sooner, where one program takes the request and does the work.
import { processLimits } from "../../../contracts/limits.ts";
import { allEnded, unwatched } from "../../../kernel/promises.ts";
import type { RenderServices, Services } from "../../../kernel/services.ts";
import type { Store } from "../../../kernel/store/store.ts";
import type { Process, ProcessRef } from "../../processes/index.ts";
import type { Ran } from "./apply-outcome.ts";
import { type Ahead, type Run, runAhead } from "./run-steps.ts";
import type { StepCall } from "./workflow.ts";

/** One at a time, since a head start is in no lane of the queue until a worker takes it over. */
const headStarts = new WeakMap<Store, Ahead>();

/** Begins the steps of a request that is not stored yet. */
export function giveHeadStart(call: StepCall<RenderServices>): void {
  const { store, clock, process } = call;
  const isAwaited = (one: Process | undefined): boolean => (one?.awaitedUntil ?? 0) > clock.now();
  if (isAwaited(headStarts.get(store)?.process) || !isAwaited(process)) return;
  const ahead = runAhead(call, () => !call.isStopping());
  headStarts.set(store, ahead);
}

function findHeadStart({ store }: Services, id: number): Ahead | undefined {
  const headStart = headStarts.get(store);
  return headStart?.process.id === id ? headStart : undefined;
}

export function takeHeadStart(services: Services, { id }: Pick<ProcessRef, "id">): Ahead | undefined {
  const headStart = findHeadStart(services, id);
  if (headStart) headStarts.delete(services.store);
  return headStart;
}

/** For a request that was not saved. Its head start may have gone on to its document. */
export function dropHeadStart(services: Services, request: Process): void {
  for (const id of [request.id, ...request.childIds]) takeHeadStart(services, { id });
}

/** A run that fails counts as one that has not ended, so its worker meets the failure and is tried again. */
function endedBy(deadline: number, { run }: Ahead): Promise<Run | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, deadline - performance.now(), undefined);
    run.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}

/** What can be committed together with a request: its own first run, and that of its document. */
export interface Harvest {
  ran: Ran[];
  /** Ends once their content is stored. */
  stored: Promise<void>;
}

/** Gives a request's head start a moment. A run that takes longer is left for the worker that gets its process. */
export async function harvestHeadStart(services: Services, request: Process): Promise<Harvest> {
  const deadline = performance.now() + processLimits.headStartMs;
  const ran: Ran[] = [];
  const writes: Promise<void>[] = [];
  // A mail has so many search terms that one transaction could not hold its request's as well.
  for (let ahead = findHeadStart(services, request.id); ahead && ahead.process.type !== "email"; ) {
    const { process }: Ahead = ahead;
    const run: Run | undefined = await endedBy(deadline, ahead);
    if (!run) break;
    ran.push({ process, outcomes: run.outcomes });
    writes.push(unwatched(run.storeContent()));
    ahead = takeHeadStart(services, process) && run.next;
    if (ahead) headStarts.set(services.store, ahead);
  }
  return { ran, stored: unwatched(allEnded(writes)) };
}
