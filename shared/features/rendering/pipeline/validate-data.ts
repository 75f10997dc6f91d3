import type * as z from "zod";
import type { Simulation } from "../../../contracts/app/processes.ts";
import { joined, type Said, say, sentences } from "../../../contracts/said.ts";
import { dataValidators, listAssigned, readFields, type Version } from "../../configuration/index.ts";
import { renderTexts } from "../fill-texts.ts";
import type { Resolver } from "../resolver.ts";
import { type GuardInput, testGuards } from "./guards.ts";
import type { RequestPlan } from "./plan-request.ts";

/** Runs every validator that is assigned to one of the request's templates, once. */
export async function validateData(
  resolver: Resolver,
  { email, documents }: RequestPlan,
  input: GuardInput,
): Promise<Simulation["validators"]> {
  const targets = [...(email ? [email] : []), ...documents.map(({ template }) => template)];
  const assigned = await Promise.all(
    targets.map((target) => listAssigned(resolver.services, resolver.setting, dataValidators, target)),
  );
  return testValidators(
    resolver,
    [...new Map(assigned.flat().map((one) => [one.version.identifier, one])).values()],
    input,
  );
}

/** Gives one validator's verdict, whatever it is assigned to. */
export async function runValidator(
  resolver: Resolver,
  version: Version,
  input: GuardInput,
): Promise<Simulation["validators"]> {
  return testValidators(
    resolver,
    [{ version, fields: await readFields(resolver.services, dataValidators, version) }],
    input,
  );
}

async function testValidators(
  resolver: Resolver,
  validators: { version: Version; fields: z.output<typeof dataValidators.fields> }[],
  input: GuardInput,
): Promise<Simulation["validators"]> {
  const answers = await testGuards(
    resolver,
    input,
    validators.map(({ version, fields }) => ({
      name: say("theValidator", { name: version.identifier }),
      content: fields.condition,
      needsFields: true,
    })),
  );
  return Promise.all(
    validators.map(async ({ version, fields: { invalidOnTrue = false, errorMessage } }, index) => {
      const { identifier } = version;
      resolver.note(dataValidators.name, identifier, version);
      const { holds, doubt } = answers[index] ?? {};
      const result = { identifier, version: version.version, passed: holds === !invalidOnTrue };
      if (doubt) return { ...result, errorMessage: sentences(say("conditionInDoubt"), doubt) };
      if (result.passed || !errorMessage) return { ...result, errorMessage: null };
      const name = say("validatorMessage", { name: identifier });
      const { texts } = await renderTexts(resolver, input, [{ kind: "text", name, content: errorMessage }]);
      return { ...result, errorMessage: texts.join("") };
    }),
  );
}

/** Undefined when the data is valid. */
export function describeInvalid(results: Simulation["validators"]): Said | undefined {
  const lines = results
    .filter(({ passed }) => !passed)
    .map(({ identifier, errorMessage }) =>
      errorMessage
        ? say("validatorSays", { name: identifier, message: errorMessage })
        : say("validatorRefuses", { name: identifier }),
    );
  return joined(lines, "\n") || undefined;
}
