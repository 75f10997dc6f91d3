import type { Step, WorkflowSettings } from "../../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { integrationLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import { jsonBytes, parseJson } from "../../../kernel/json.ts";
import { guardSave, seenState } from "../../../kernel/seen-state.ts";
import type { BusinessCall } from "../../../kernel/services.ts";
import { audit, placedName } from "../../audit/index.ts";
import { checkPlacing } from "../../configuration/index.ts";
import { sealAuthorization } from "../secrets.ts";
import { splitAddress } from "./http-step.ts";
import { stepsToSameHost } from "./load-workflow.ts";
import { editedIn, stepsOf, type Workflow, type WorkflowStep, workflowRevisions, workflows } from "./records.ts";
import { sourcesOfStep } from "./step-sources.ts";
import { showSteps } from "./views.ts";

/** Refuses what no data could make work. */
async function checkSources({ documents }: BusinessCall, step: Step): Promise<void> {
  if (step.defaultValue) parseJson(step.defaultValue, `The default value of the step ${step.name}`);
  if (step.kind === "http" && step.method === "GET" && step.body.trim()) {
    throw new ImprimaturError("INVALID_INPUT", say("getWithBody", { name: step.name }), say("choosePost"));
  }
  const { expressions, texts } = sourcesOfStep(step);
  for (const expression of expressions) await documents.checkExpression(expression);
  for (const text of texts) await documents.checkSource(text);
}

/** An empty secret is taken from a stored step that calls the same host in the same way, preferably its namesake. */
export async function sealStep(call: BusinessCall, step: Step, stored: Workflow | undefined): Promise<WorkflowStep> {
  await checkSources(call, step);
  if (step.kind !== "http") return step;
  if (!splitAddress(step.url)) {
    throw new ImprimaturError("INVALID_INPUT", say("stepAddress", { name: step.name }), say("tagsInPath"));
  }
  const alike = stepsToSameHost(stored, step.url).filter(
    ({ authorization }) => authorization.type === step.authorization.type,
  );
  const kept = alike.find(({ name }) => name === step.name) ?? (alike.length === 1 ? alike[0] : undefined);
  const authorization = await sealAuthorization(
    call,
    step.authorization,
    kept?.authorization,
    `${step.name}.authorization`,
  );
  return { ...step, authorization };
}

export async function saveWorkflow(call: BusinessCall, input: WorkflowSettings): Promise<Workflow> {
  const { store, actor } = call;
  await checkPlacing(call, input.subTenant, "these workflow steps");
  const twice = stepsOf(input).find(({ name }, index, all) => all.findIndex((step) => step.name === name) < index);
  if (twice) throw new ImprimaturError("INVALID_INPUT", say("stepsAlike", { name: twice.name }), say("renameStep"));

  const place = { ...input, tenantId: actor.tenantId };
  const basedOn = input.basedOn ?? seenState(editedIn(await store.get(workflowRevisions, place)));
  return store.transact(async (transaction) => {
    const stored = await transaction.get(workflows, place);
    const noteSaved = await guardSave(transaction, actor, {
      subject: [workflows.name, input.templateIdentifier, input.subTenant],
      what: `the workflow of ${input.templateIdentifier}`,
      basedOn,
      before: editedIn(stored),
      shown: showSteps(stored),
    });
    const seal = (steps: Step[]): Promise<WorkflowStep[]> =>
      Promise.all(steps.map((step) => sealStep(call, step, stored)));
    const workflow = {
      ...place,
      revision: (stored?.revision ?? 0) + 1,
      before: await seal(input.before),
      after: await seal(input.after),
    };
    if (jsonBytes(workflow).length > integrationLimits.workflowBytes) {
      const problem = say("largeSteps", { size: formatBytes(integrationLimits.workflowBytes) });
      throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("shortenSteps"));
    }
    noteSaved(editedIn(workflow));
    transaction.put(workflows, workflow);
    transaction.put(workflowRevisions, workflow);
    audit(transaction, actor, { action: "change_workflow", target: placedName(input.templateIdentifier, input) });
    return workflow;
  });
}
