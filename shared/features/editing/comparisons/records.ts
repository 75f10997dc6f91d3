import * as z from "zod";
import { editLimits } from "../../../contracts/limits.ts";
import { storedWarningSchema } from "../../../contracts/warning-schema.ts";
import { storedErrorSchema } from "../../../kernel/error-body.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { dependencySchema, storedForecastSchema } from "../../rendering/index.ts";
import { forgottenAt } from "../edits/records.ts";

export const sides = ["original", "draft"] as const;
export type Side = (typeof sides)[number];

export const stepSchema = z.object({
  caseId: z.string(),
  side: z.enum(sides),
  phase: z.enum(["queued", "rendering", "completed", "failed"]),
  pdfArtifactId: z.string().nullable(),
  pageCount: z.int().nullable(),
  error: storedErrorSchema.nullable(),
  /** The first few. The PDF's report has them all. */
  warnings: z.array(storedWarningSchema),
  dependencyFingerprint: z.string().nullable(),
  /** What production would do, shortened, once the step has completed. Release 0.1.0 stored none. */
  production: storedForecastSchema.optional(),
});
export type ComparisonStep = z.infer<typeof stepSchema>;

/** Kept as a part of each preview's PDF. */
export const reportSchema = z.object({
  warnings: z.array(storedWarningSchema),
  dependencies: z.array(dependencySchema),
  production: storedForecastSchema.optional(),
});
export type ComparisonReport = z.infer<typeof reportSchema>;

const comparisonSchema = z.object({
  tenantId: z.string(),
  userId: z.string(),
  connectionId: z.string(),
  editId: z.string(),
  /** The id also names the comparison's reservation of quota. */
  id: z.string(),
  operation: z.enum(["compare_template_edit", "render_template_edit"]),
  draftArtifactId: z.string(),
  draftSha256: z.string(),
  /** Each case gives one preview: a pair of steps. */
  cases: z.array(z.object({ caseId: z.string(), overlayArtifactIds: z.array(z.string()) })),
  steps: z.array(stepSchema),
  /** The comparison's previews were deleted to make room for newer ones. */
  dropped: z.boolean(),
  progressAt: z.number(),
  /** When steps that are still queued are sent again; null once that would be too late. */
  resendAt: z.number().nullable(),
  expiresAt: z.number(),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const comparisons = defineRecord({
  name: "comparison",
  nature: "work",
  schema: comparisonSchema,
  partition: ["editId"],
  sort: ["id"],
  dueAt: ({ steps, resendAt }) => (steps.some(({ phase }) => phase === "queued") ? resendAt : null),
  endsAt: (comparison) => forgottenAt(comparison),
});

export const comparisonStatuses = [
  "queued",
  "running",
  "completed",
  "partial",
  "failed",
  "interrupted",
  "stale",
] as const;
export type ComparisonStatus = (typeof comparisonStatuses)[number];

export function interruptedAt({ progressAt }: Pick<Comparison, "progressAt">): number {
  return progressAt + editLimits.interruptedAfterMs;
}

/** Gives the status that follows from the steps. Whether the comparison is stale is a separate question. */
export function progressOf(comparison: Comparison, now: number): Exclude<ComparisonStatus, "stale"> {
  const { steps } = comparison;
  const count = (phase: ComparisonStep["phase"]): number => steps.filter((step) => step.phase === phase).length;
  if (count("completed") === steps.length) return "completed";
  if (count("failed") === steps.length) return "failed";
  if (count("completed") + count("failed") === steps.length) return "partial";
  if (now >= interruptedAt(comparison)) return "interrupted";
  return count("queued") === steps.length ? "queued" : "running";
}

export function isRunning(comparison: Comparison, now: number): boolean {
  return ["queued", "running"].includes(progressOf(comparison, now));
}
