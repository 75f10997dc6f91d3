import type { ProcessType } from "../../contracts/processes.ts";
import type { Services } from "../../kernel/services.ts";
import { isWithdrawn, type Process, untroubled } from "../processes/index.ts";
import { keepingDoubt } from "./batches/files.ts";
import type { StepCall } from "./engine/workflow.ts";
import { fileDeliveries } from "./workflows/delivering.ts";
import { stepsByType } from "./workflows/index.ts";
import { firstDocumentStep } from "./workflows/make-processes.ts";
import { workflowFor } from "./workflows/workflow-steps.ts";

/** Clears a process's failure and has it go on, at its present step unless the changes name another. */
export function restart(process: Process, changes: Partial<Process>): Process {
  return { ...process, ...untroubled, batch: keepingDoubt(process), ...changes };
}

/** The changes by which a document is made again, and delivered as a new one. */
export function renderedAnew(document: Process): Pick<Process, "state" | "edition"> & { step: string } {
  return { state: "created", step: firstDocumentStep(document), edition: document.edition + 1 };
}

function hasPassed({ type, step }: Process, name: string): boolean {
  const names = stepsByType[type].map((one) => one.name);
  return step === null || names.indexOf(step) > names.indexOf(name);
}

/** Whether its file has passed validation and review, so that it may leave the service. */
export function isReleased(process: Process): boolean {
  const check = stepsByType[process.type].find(({ opensGates }) => opensGates);
  return check !== undefined && !isWithdrawn(process) && hasPassed(process, check.name);
}

/** Where a process starts over when it takes new versions, and the last step at which it still does. */
const startingOver: Partial<Record<ProcessType, { upTo: string; from: (process: Process) => Partial<Process> }>> = {
  rendering_request: { upTo: "start", from: () => ({ state: "start", step: "map", brandIdentifier: null }) },
  document: {
    upTo: fileDeliveries.at(-1)?.name ?? "review",
    from: (process) => ({ state: "created", step: firstDocumentStep(process) }),
  },
  email: { upTo: "send", from: () => ({ state: "created", step: "compose" }) },
};

/** The changes by which a process takes the configuration in force now. What it has delivered is not made again. */
export async function resolveAgain(services: Services, process: Process): Promise<Partial<Process>> {
  const rule = startingOver[process.type];
  if (!rule) return {};
  const workflow = await workflowFor(services, process);
  if (process.state === "delivered" || hasPassed(process, rule.upTo)) return { workflow };
  return {
    resolvedAt: services.clock.now(),
    upToId: null,
    versions: [],
    workflow,
    ...rule.from({ ...process, workflow }),
  };
}

/** For a process that is about to be ended. If one channel has its file and another has not, it has still gone out. */
export async function archiveIfPartlyDelivered(call: StepCall): Promise<void> {
  const { process, tenant } = call;
  if (process.state !== "delivered" || !fileDeliveries.some(({ name }) => name === process.step)) return;
  const step = stepsByType[process.type].find(({ archives }) => archives);
  if (step?.applies?.(process, tenant) && !step.converts) await step.run(call);
}
