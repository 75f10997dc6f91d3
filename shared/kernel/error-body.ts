import { randomUUID } from "node:crypto";
import * as z from "zod";
import { scopes } from "../contracts/access.ts";
import { type ErrorBody, type ErrorCode, errorStatus, ImprimaturError } from "../contracts/errors.ts";
import { say } from "../contracts/said.ts";
import { saidSchema } from "../contracts/said-schema.ts";
import { DiskFull } from "../ports/disk.ts";
import type { Log } from "../ports/log.ts";

/** An error in an answer to a program. */
export const errorBodySchema = z.object({
  code: z.enum(Object.keys(errorStatus).filter((code): code is ErrorCode => code in errorStatus)),
  message: z.string(),
  missingScopes: z.array(z.enum(scopes)),
  nextStep: z.string(),
});

export const storedErrorSchema: z.ZodType<ErrorBody> = errorBodySchema.extend({
  said: saidSchema.optional(),
  saidNext: saidSchema.optional(),
});

/** What a caller may learn of an error. Of an unexpected one, that is only the id under which it was logged. */
export function describeError(error: unknown, log: Log): ImprimaturError {
  if (error instanceof ImprimaturError) return error;
  const requestId = randomUUID();
  log.error({ err: error, requestId }, "A request failed");
  if (error instanceof DiskFull) return new ImprimaturError("DISK_FULL", error.said, say("askForSpace"));
  return new ImprimaturError("INTERNAL", say("requestFailed", { id: requestId }), say("giveRequestId"));
}
