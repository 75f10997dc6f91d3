import * as z from "zod";
import { SECOND } from "../../../contracts/units.ts";
import { warningSchema } from "../../../contracts/warning-schema.ts";
import { errorBodySchema } from "../../../kernel/error-body.ts";
import { fingerprint } from "../../../kernel/json.ts";
import type { ToolCall } from "../../../kernel/services.ts";
import { waitUntil } from "../../../kernel/time.ts";
import { linkOutput, linkTo } from "../../artifacts/index.ts";
import { forecastSchema } from "../../rendering/index.ts";
import { caseOf, type OpenEdit } from "../edits/load-edit.ts";
import { assessComparison, loadComparison } from "./load-comparison.ts";
import { comparisonStatuses, isRunning, stepSchema } from "./records.ts";
import { resendSteps } from "./send-steps.ts";

export const comparisonOutput = z.object({
  comparisonId: z.string(),
  status: z.enum(comparisonStatuses),
  staleReason: z.string().optional(),
  completedSteps: z.int(),
  totalSteps: z.int(),
  currentStep: stepSchema.pick({ caseId: true, side: true, phase: true }).nullable(),
  fixedDate: z.string(),
  payloadSha256: z.string(),
  originalSha256: z.string(),
  draftArtifactId: z.string(),
  draftSha256: z.string(),
  cases: z.array(
    z.object({
      caseId: z.string(),
      name: z.string(),
      brandIdentifier: z.string(),
      mapped: z.boolean(),
      sha256: z.string(),
    }),
  ),
  steps: z.array(
    stepSchema.extend({
      error: errorBodySchema.nullable(),
      warnings: z.array(warningSchema),
      production: forecastSchema.optional(),
    }),
  ),
  ...linkOutput.shape,
});

/** A comparison's status as soon as it has ended, or as it is after `waitSeconds`. */
export async function awaitComparison(
  call: ToolCall,
  edit: OpenEdit,
  id: string,
  waitSeconds: number,
): Promise<z.infer<typeof comparisonOutput>> {
  const comparison = await waitUntil(
    async () => {
      const current = await loadComparison(call, edit, id);
      await resendSteps(call, current);
      return current;
    },
    (current) => !isRunning(current, call.clock.now()),
    waitSeconds * SECOND,
  );
  const { steps, draftArtifactId, draftSha256 } = comparison;
  const { fixedDate, original } = edit;
  const cases = comparison.cases.map(({ caseId }) => {
    const { choosesBrand: _, ...testCase } = caseOf(edit, caseId);
    const { brandIdentifier } = steps.find((step) => step.caseId === caseId && step.production)?.production ?? testCase;
    return { ...testCase, brandIdentifier };
  });
  // A marked case is what every case was in release 0.1.0, so it keeps the hash that it had then.
  const hashed = cases.map(({ mapped, ...testCase }) => (mapped ? testCase : { ...testCase, mapped }));
  const current = steps.find(({ phase }) => phase === "rendering") ?? steps.find(({ phase }) => phase === "queued");
  return {
    comparisonId: id,
    ...(await assessComparison(call, edit, comparison)),
    completedSteps: steps.filter(({ phase }) => phase === "completed").length,
    totalSteps: steps.length,
    currentStep: (isRunning(comparison, call.clock.now()) && current) || null,
    fixedDate,
    payloadSha256: fingerprint([original.sha256, draftSha256, fixedDate, hashed]),
    originalSha256: original.sha256,
    draftArtifactId,
    draftSha256,
    cases,
    steps,
    ...linkTo(call.origin, original),
  };
}
