import * as z from "zod";
import type { EditFacts, Resumed, ResumptionReview } from "../../../contracts/app/open-work.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { editLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { MINUTE } from "../../../contracts/units.ts";
import { newId } from "../../../kernel/ids.ts";
import { fingerprint } from "../../../kernel/json.ts";
import { runOnce } from "../../../kernel/run-once.ts";
import type { ToolCall } from "../../../kernel/services.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { isoTime } from "../../../kernel/time.ts";
import { audit } from "../../audit/index.ts";
import { type Edit, forgottenAt } from "../edits/records.ts";
import { copyEdit } from "./copy-edit.ts";
import { inputsOf, planResumption, type ResumptionChoice } from "./plan-resumption.ts";

/** What the user was shown. Only the connection that it is for finds it. */
const resumptions = defineRecord({
  name: "resumption",
  nature: "work",
  schema: z.object({
    connectionId: z.string(),
    id: z.string(),
    editId: z.string(),
    draftArtifactId: z.string().nullable(),
    inputsFingerprint: z.string(),
    confirmBy: z.number(),
    expiresAt: z.number(),
  }),
  partition: ["connectionId"],
  sort: ["id"],
  endsAt: (resumption) => forgottenAt(resumption),
});

const resumedSchema: z.ZodType<Resumed> = z.object({
  editId: z.string(),
  originalArtifactId: z.string(),
  draftArtifactId: z.string().nullable(),
  expiresAt: z.string(),
});

const reviewAgain = say("reviewEditAgain");

export function factsOf({ template: { identifier, version }, brandIdentifier, fixedDate, cases }: Edit): EditFacts {
  return { template: { identifier, version }, brandIdentifier, fixedDate, caseNames: cases.map(({ name }) => name) };
}

export async function reviewResumption(call: ToolCall, choice: ResumptionChoice): Promise<ResumptionReview> {
  const plan = await planResumption(call, choice);
  const inputs = inputsOf(plan);
  const now = call.clock.now();
  const resumption = {
    ...choice,
    connectionId: call.actor.connection.id,
    id: newId("rsm", now),
    inputsFingerprint: fingerprint(inputs),
    confirmBy: now + editLimits.resumeConfirmationMs,
    expiresAt: Math.min(plan.expiresAt, call.actor.connection.expiresAt),
  };
  await call.store.transact(async (transaction) => transaction.put(resumptions, resumption));
  return {
    ...factsOf(plan.edit),
    resumptionId: resumption.id,
    inputs,
    confirmBy: isoTime(resumption.confirmBy),
    expiresAt: isoTime(resumption.expiresAt),
  };
}

/** Makes the copy once. A repeat, however late, gets the same answer. */
export async function confirmResumption(call: ToolCall, id: string): Promise<Resumed> {
  const { store, actor } = call;
  const resumption = await store.get(resumptions, { connectionId: actor.connection.id, id });
  if (!resumption) throw new ImprimaturError("NOT_FOUND", say("noReview"), reviewAgain);
  const request = { scope: actor.connection.id, key: id, input: null, endsAt: forgottenAt(resumption) };
  return runOnce(
    store,
    { ...request, timeoutMs: editLimits.draftChangeMs, afterTimeout: "unknown" },
    {
      result: resumedSchema,
      async admit({ now }) {
        if (now < resumption.confirmBy) return;
        const minutes = editLimits.resumeConfirmationMs / MINUTE;
        throw new ImprimaturError("RESOURCE_EXPIRED", say("reviewExpired", { minutes }), reviewAgain);
      },
      async run(finish) {
        const plan = await planResumption(call, resumption);
        if (fingerprint(inputsOf(plan)) !== resumption.inputsFingerprint) {
          throw new ImprimaturError("CONFLICT", say("editInputsChanged"), reviewAgain);
        }
        return copyEdit(call, plan, (transaction, resumed) => {
          audit(transaction, actor, { action: "resume_edit", target: plan.edit.id });
          return finish(transaction, resumed);
        });
      },
    },
  );
}
