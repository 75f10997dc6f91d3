import type { Warning } from "../../../contracts/documents.ts";
import { joined, type Said, say, sentences } from "../../../contracts/said.ts";
import { describeFaults } from "../../../contracts/warnings.ts";
import { emailTemplates, readFields, templates, type Version } from "../../configuration/index.ts";
import type { Resolver } from "../resolver.ts";
import { type GuardInput, testGuards } from "./guards.ts";

async function askCondition(resolver: Resolver, version: Version, input: GuardInput): Promise<Said | undefined> {
  const { services } = resolver;
  const isDocument = version.type === templates.name;
  const fields = await (isDocument
    ? readFields(services, templates, version)
    : readFields(services, emailTemplates, version));
  const content = fields.reviewCondition?.trim();
  if (!content) return undefined;
  const [answer] = await testGuards(
    resolver,
    {
      ...input,
      request: { ...input.request, template: version.identifier },
      template: isDocument ? version : undefined,
    },
    [{ name: say("reviewCondition"), content, needsFields: true }],
  );
  if (answer?.doubt) return sentences(say("heldByDoubt", { condition: content }), answer.doubt);
  return answer?.holds ? say("heldByCondition", { condition: content }) : undefined;
}

/**
 * Why production holds a document or mail for a person, or undefined if it does not. `version` is its Word or e-mail
 * template, and `warnings` are those of filling it. Every reason is named, since one release answers them all.
 */
export async function findHold(
  resolver: Resolver,
  version: Version,
  input: GuardInput,
  warnings: readonly Warning[],
): Promise<Said | undefined> {
  const faults = describeFaults(warnings);
  const reasons = [faults && sentences(say("heldForFaults"), faults), await askCondition(resolver, version, input)];
  return joined(reasons, "\n") || undefined;
}
