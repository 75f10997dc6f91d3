import { processLimits } from "../../../contracts/limits.ts";
import type { ProcessState, ProcessType } from "../../../contracts/processes.ts";
import type { Call } from "../../../kernel/services.ts";
import { type Process, reachOf, stretchesOf } from "../../processes/index.ts";

/** For an erasure. The states come in the order in which a process passes them, so one that moves on is still met. */
export async function* processesIn(
  call: Call,
  processType: ProcessType,
  states: readonly ProcessState[],
): AsyncIterable<Process> {
  for (const state of states) {
    const search = { reach: reachOf(call.actor), processType, filters: { state } };
    for await (const stretch of stretchesOf(call, search, processLimits.erasuresPerCall)) yield* await stretch.load();
  }
}
