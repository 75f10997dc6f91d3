import * as z from "zod";
import type { Warning } from "./documents.ts";
import { saidSchema } from "./said-schema.ts";
import { warningSeverities } from "./warnings.ts";

const severities = new Map(Object.entries(warningSeverities));

/** A warning in an answer. */
export const warningSchema = z.object({
  code: z.string(),
  severity: z.enum(["fault", "note"]),
  message: z.string(),
  tag: z.string().exactOptional(),
  field: z.string().exactOptional(),
  value: z.string().exactOptional(),
});

export const wordedWarningSchema = warningSchema.extend({ said: saidSchema.optional() });

/** A warning in a record. One that was stored without a severity takes that of its code. */
export const storedWarningSchema = wordedWarningSchema
  .partial({ severity: true })
  .transform((stored): Warning => ({ ...stored, severity: stored.severity ?? severities.get(stored.code) ?? "fault" }));
