import type { Simulation } from "../../../contracts/app/processes.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { jsonText } from "../../../kernel/json.ts";
import { collect } from "../../../kernel/store/store.ts";
import { dataMappings, readFields, resolveAll } from "../../configuration/index.ts";
import { type Dependency, onVersion } from "../dependencies.ts";
import type { Resolver } from "../resolver.ts";
import { type GuardInput, testGuards } from "./guards.ts";

export interface Mapped {
  data: string;
  mappings: Simulation["mappings"];
  versions: Dependency[];
}

async function applies(resolver: Resolver, input: GuardInput, identifier: string, content: string): Promise<boolean> {
  if (!content.trim()) return true;
  const name = say("conditionOfMapping", { name: identifier });
  const [answer] = await testGuards(resolver, input, [{ name, content }]);
  if (!answer?.doubt) return answer?.holds === true;
  throw new ImprimaturError(
    "INVALID_INPUT",
    sentences(say("mappingInDoubt", { name: identifier }), answer.doubt),
    say("testFieldFirst"),
  );
}

/** Applies every mapping whose condition holds, the highest priority first. Each sees what the one before gave. */
export async function mapData(resolver: Resolver, input: GuardInput): Promise<Mapped> {
  const { services, setting } = resolver;
  const all = await Promise.all(
    (await collect(resolveAll(services, setting, dataMappings))).map(async (version) => ({
      version,
      ...(await readFields(services, dataMappings, version)),
    })),
  );
  const { isSheetRow } = input;
  const variables = jsonText(input.request);
  const mapped: Mapped = { data: input.data, mappings: [], versions: [] };
  for (const { version, condition = "", code } of all.sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0))) {
    const { identifier } = version;
    const { data } = mapped;
    // Workflow steps run after the mappings, so there is nothing in `$vars` yet.
    const applied = await applies(resolver, { ...input, data, vars: {} }, identifier, condition);
    mapped.mappings.push({ identifier, version: version.version, applied });
    if (!applied) continue;
    const name = say("theMapping", { name: identifier });
    const { json = "" } = await services.documents.evaluateExpression({
      name,
      content: code,
      data,
      variables,
      isSheetRow,
    });
    if (!/^[[{]/.test(json)) {
      throw new ImprimaturError(
        "INVALID_INPUT",
        say("mappingGivesValue", { name: identifier, what: say(json ? "aSingleValue" : "nothing") }),
        say("correctMapping"),
      );
    }
    mapped.data = json;
    mapped.versions.push(onVersion(dataMappings.name, identifier, version));
  }
  return mapped;
}

export function listApplied(mappings: Mapped["mappings"]): string[] {
  return mappings.filter(({ applied }) => applied).map(({ identifier }) => identifier);
}
