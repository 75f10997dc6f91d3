import type * as z from "zod";
import type { StepTest, stepTestInput } from "../../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { integrationLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { SECOND } from "../../../contracts/units.ts";
import { isJsonObject, jsonText, parseJson } from "../../../kernel/json.ts";
import type { BusinessCall } from "../../../kernel/services.ts";
import { audit } from "../../audit/index.ts";
import { checkPlacing, loadVersion, readFields, testData } from "../../configuration/index.ts";
import { workflows } from "./records.ts";
import { runStep, type StepInput } from "./run-step.ts";
import { sealStep } from "./save-workflow.ts";

type TestInput = z.output<typeof stepTestInput>;

/** Runs the mappings that a request for the template would meet. The pipeline depends on this feature, so it is given. */
export type MapRequestData = (
  call: BusinessCall,
  request: { template: string; subTenant: string | null; data: string },
) => Promise<string>;

/** As in a preview, the data's key `$vars` stands in for earlier steps. What was typed as `vars` comes before it. */
async function readInput(call: BusinessCall, input: TestInput, map: MapRequestData): Promise<StepInput> {
  const { data, mapped } =
    typeof input.data === "number"
      ? await readFields(call, testData, (await loadVersion(call, testData, input.data)).version)
      : { data: parseJson(input.data.trim() || "{}", "The data"), mapped: false };
  const typed = parseJson(input.vars.trim() || "{}", "$vars");
  if (!isJsonObject(typed)) throw new ImprimaturError("INVALID_INPUT", say("varsNoObject"), say("startWithBrace"));
  const process = { id: 0, template: input.templateIdentifier, externalId: "test", metadata: {} };
  const standIns = isJsonObject(data) && isJsonObject(data.$vars) ? data.$vars : {};
  const request = { template: input.templateIdentifier, subTenant: input.subTenant, data: jsonText(data) };
  return {
    data: mapped ? request.data : await map(call, request),
    vars: { process, ...standIns, ...typed },
    timeZone: call.actor.tenant.timeZone,
  };
}

export async function testStep(call: BusinessCall, input: TestInput, map: MapRequestData): Promise<StepTest> {
  const { store, actor } = call;
  await checkPlacing(call, input.subTenant, "these workflow steps");
  const owner = { ...input, tenantId: actor.tenantId };
  const step = await sealStep(call, input.step, await store.get(workflows, owner));
  const timeoutSeconds = Math.min(step.timeoutSeconds, integrationLimits.testMs / SECOND);
  const result = await runStep(call, owner, { ...step, timeoutSeconds }, await readInput(call, input, map));
  const failure = result.state === "done" ? null : result.failure;
  const event = { action: "test_step", target: `${input.templateIdentifier}: ${step.name}`, result: failure?.kind };
  await store.transact(async (transaction) => audit(transaction, actor, event));
  return { value: result.state === "failed" ? null : jsonText(result.value), failure, log: result.log };
}
