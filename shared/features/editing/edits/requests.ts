import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { editLimits } from "../../../contracts/limits.ts";
import { type OnceOperation, runOnce } from "../../../kernel/run-once.ts";
import type { Call } from "../../../kernel/services.ts";
import { type Edit, edits, forgottenAt } from "./records.ts";

export const requestIdInput = z
  .guid("Must be a UUID: hex digits in groups of 8-4-4-4-12")
  .toLowerCase()
  .meta({ format: "uuid" })
  .describe("A new UUID, unless you repeat a call whose answer was lost.");

interface EditRequest<Result> extends Omit<OnceOperation<Result>, "admit"> {
  /** The tool's name and its whole input. */
  operation: string;
  input: { requestId: string };
  /** Once the edit has this many request ids, a new one is refused. */
  limit: number;
}

export function runRequest<Result>({ store }: Call, edit: Edit, request: EditRequest<Result>): Promise<Result> {
  const { operation, input, limit } = request;
  return runOnce(
    store,
    {
      scope: edit.id,
      key: input.requestId,
      input: [operation, input],
      timeoutMs: editLimits.draftChangeMs,
      afterTimeout: "unknown",
      endsAt: forgottenAt(edit),
    },
    {
      ...request,
      async admit(transaction) {
        const current = (await transaction.get(edits, edit)) ?? edit;
        if (current.requests >= limit) {
          throw new ImprimaturError(
            "LIMIT_EXCEEDED",
            `${operation} takes no new requestId once an edit has used ${limit}.`,
            "Begin a new edit, and pass your latest draft to it before you close this one.",
          );
        }
        transaction.put(edits, { ...current, requests: current.requests + 1 });
      },
    },
  );
}
