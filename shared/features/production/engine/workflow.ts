import type { FailureCategory, ProcessState, ProcessType } from "../../../contracts/processes.ts";
import type { Said } from "../../../contracts/said.ts";
import type { BusinessServices, RenderServices } from "../../../kernel/services.ts";
import type { DeliveryOutcome } from "../../../ports/call-failure.ts";
import type { Tenant } from "../../access/index.ts";
import type { Setting } from "../../configuration/index.ts";
import type { Channel } from "../../integrations/index.ts";
import type { Note, Process } from "../../processes/index.ts";

export type StepCall<Services = BusinessServices> = Services & { tenant: Tenant; process: Process } & Pick<
    Setting,
    "itemsRead"
  >;

export interface Problem {
  message: Said;
  /**
   * `temporary` is tried again a few times, and `undelivered` for days. `unknown` may have reached the other system, and
   * is never repeated on its own. `rejected` ends the process. Any other problem blocks it at once.
   */
  kind?: "temporary" | "undelivered" | "unknown" | "rejected" | undefined;
  /** The step's own unless given. */
  category?: FailureCategory | undefined;
  /** The paused destination in whose line an `undelivered` process waits, in place of a pause of its own. */
  waitsFor?: string | undefined;
  /** No call was made, because of what is known about the destination. */
  isUntried?: true;
}

/** What came of a step. A step writes no record itself: the engine commits this, or drops it if the lease was lost. */
export interface StepOutcome {
  problem?: Problem | undefined;
  changes?: Partial<Process> | undefined;
  notes?: Omit<Note, "step">[] | undefined;
  /** New processes, each standing at its first step. */
  made?: Process[] | undefined;
  /** What the step's channel gave. The destination's health follows from it. */
  attempt?: DeliveryOutcome | undefined;
  /** The step has more to do, and runs again after this pause. */
  againInMs?: number | undefined;
  /** The next step must not begin before this is stored. */
  mustCommit?: boolean | undefined;
}

export type Outcomes = [StepOutcome, ...StepOutcome[]];

interface StepFacts {
  name: string;
  category: FailureCategory;
  reaches?: ProcessState;
  /** A step that does not apply is passed over. */
  applies?: (process: Process, tenant: Tenant) => boolean;
  /** The step runs again for as long as it applies. */
  repeats?: true;
  /** It calls another system, so it is not run again if its worker dies. */
  callsOutside?: true;
  /** Whether it may run again all the same, because the call that the process has reached changes nothing. */
  isRepeatable?: (services: BusinessServices, process: Process) => Promise<boolean>;
  /** The channel through which it delivers. */
  channel?: Channel;
  /** It runs straight after the step before it, in that step's worker, and the two are committed together. */
  sharesCommit?: true;
  /** It only gives an outcome, and neither sends nor writes. As a process's first step it may begin before that is saved. */
  runsAhead?: true;
  /** It writes to the archive, which the function that converts may not. */
  archives?: true;
  /** Passing it lets through the processes that wait for this one. */
  opensGates?: true;
}

/** An `ImprimaturError` from `run` blocks the process with that message. */
export type ProductionStep = StepFacts &
  (
    | { converts?: undefined; run: (call: StepCall) => Promise<StepOutcome> }
    | { converts: true; run: (call: StepCall<RenderServices>) => Promise<StepOutcome> }
  );

/** Each type of process is the list of its steps. It is `done` after the last. */
export type StepsByType = Record<ProcessType, readonly ProductionStep[]>;
