import { onlyWhileRetrying, type ProcessAction, processActions } from "../../../../contracts/processes.ts";
import { type Said, say } from "../../../../contracts/said.ts";
import { failureCategoryOf, isRetrying, isWithdrawn, type Process } from "../../../processes/index.ts";
import type { Action } from "../action.ts";
import { release, resend, retry } from "./continuing.ts";
import { correctXml } from "./correct-xml.ts";
import { discard } from "./discard.ts";
import { reassign, regenerate } from "./remaking.ts";
import { correctRequest, reprocess, simulate } from "./requesting.ts";

export const actions: Record<ProcessAction, Action> = {
  retry,
  release,
  resend,
  reprocess,
  regenerate,
  reassign,
  correct_request: correctRequest,
  simulate_request: simulate,
  correct_xml: correctXml,
  discard,
};

/** Why a process does not allow an action now. `reason` can demand evidence. */
export function obstacleToAction(name: ProcessAction, process: Process, reason: string | null = null): Said | false {
  if (process.anonymized) return say("hasBeenErased");
  // One that is still blocked has gone out, and only its archiving is left to retry.
  if (process.successorId !== null && name !== "retry") return say("replacedBy", { successorId: process.successorId });
  if (isWithdrawn(process)) return `was ${process.state}`;
  const hasWebhookFailure = failureCategoryOf(process) === "webhook";
  if (reason === "webhook_failure" && !hasWebhookFailure) return say("noWebhookFailure");
  if (reason === onlyWhileRetrying && !isRetrying(process)) return say("notRetried");
  return actions[name].obstacle(process);
}

export function allowedActions(process: Process): ProcessAction[] {
  return processActions.filter(
    (name) => actions[name].types.includes(process.type) && !obstacleToAction(name, process),
  );
}
