import * as z from "zod";
import { processLimits } from "../../../../contracts/limits.ts";
import { processActions, recipientStates } from "../../../../contracts/processes.ts";
import { warningSchema } from "../../../../contracts/warning-schema.ts";
import { limitWarnings } from "../../../../contracts/warnings.ts";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import {
  failureOutput,
  loadProcess,
  processIdInput,
  processTypeInput,
  readingProcesses,
  refusedRecipientSchema,
  refusedRecipientsOf,
  summaryOutput,
} from "../../../processes/index.ts";
import { outlineBatch } from "../../../production/index.ts";
import {
  redactedExternalId,
  redactedFailure,
  redactedRecipients,
  redactedWarnings,
  redactMessage,
  withAddresses,
} from "../for-assistants.ts";
import { viewProcess } from "../view-process.ts";

export const getProcessDiagnostics = defineTool({
  name: "get_process_diagnostics",
  description:
    "Gives a process's state, failure, first warnings (a fault holds it), mail recipients with the server's answers, related processes and allowed actions. With failure.outcomeUnknown, a retry can deliver twice: tell the user.",
  effect: "read",
  requires: readingProcesses,
  input: z.strictObject({ processType: processTypeInput, id: processIdInput }),
  output: summaryOutput.extend({
    failure: failureOutput.nullable(),
    warnings: z.array(warningSchema),
    refusedRecipients: z.array(refusedRecipientSchema),
    recipients: z.array(
      z.object({ address: z.string(), state: z.enum(recipientStates), answer: z.string().nullable() }),
    ),
    discardReason: z.string().nullable(),
    step: z.string().nullable(),
    nextAttemptAt: z.string().nullable(),
    waitsFor: z.array(z.int()),
    successorId: z.int().nullable(),
    related: z.array(summaryOutput.pick({ id: true, processType: true, state: true, blocked: true })),
    actions: z.array(z.enum(processActions)),
    batch: z.looseObject({}).optional(),
  }),
  async run({ processType, id }, call) {
    const process = await loadProcess(call, id, processType);
    const view = await viewProcess(call, process);
    return {
      ...view,
      recipients: redactedRecipients(view.recipients.slice(0, processLimits.itemsPerResult)),
      batch: view.batchRow ? { ...view.batchRow } : await outlineBatch(call, process),
      externalId: redactedExternalId(process),
      failure: redactedFailure(process, withAddresses),
      warnings: limitWarnings(redactedWarnings(process), processLimits.loggedWarnings),
      refusedRecipients: refusedRecipientsOf(process)
        .slice(0, processLimits.itemsPerResult)
        .map((refused) => ({ ...refused, answer: redactMessage(refused.answer, withAddresses) })),
      discardReason: process.discardReason && redactMessage(process.discardReason, withAddresses),
    };
  },
});
