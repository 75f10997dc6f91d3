import { ImprimaturError } from "../../../contracts/errors.ts";
import { say, sentences } from "../../../contracts/said.ts";
import type { Services } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import { brands, defaultBrand, readFields, resolveAll, type Setting } from "../../configuration/index.ts";
import type { Resolver } from "../resolver.ts";
import { type GuardInput, testGuards } from "./guards.ts";

/** The brands that have a condition, the highest priority first. Among equals, the first by identifier. */
export async function rankBrands(
  services: Services,
  setting: Setting,
): Promise<{ identifier: string; condition: string }[]> {
  const all = await Promise.all(
    (await collect(resolveAll(services, setting, brands))).map(async (brand) => ({
      identifier: brand.identifier,
      ...(await readFields(services, brands, brand)),
    })),
  );
  return all
    .sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0))
    .flatMap(({ identifier, condition }) => (condition?.trim() ? [{ identifier, condition }] : []));
}

/** The first brand whose condition holds, else `default`. `shared` resolves in the brand `default`. */
export async function chooseBrand(shared: Resolver, input: GuardInput): Promise<string> {
  const ranked = await rankBrands(shared.services, shared.setting);
  const answers = await testGuards(
    shared,
    input,
    ranked.map(({ identifier, condition }) => ({
      name: say("conditionOfBrand", { name: identifier }),
      content: condition,
    })),
  );
  // A doubt about a later brand does not matter once an earlier one has matched.
  const index = answers.findIndex(({ holds }) => holds !== false);
  const identifier = ranked[index]?.identifier ?? defaultBrand;
  const doubt = answers[index]?.doubt;
  if (!doubt) return identifier;
  throw new ImprimaturError(
    "INVALID_INPUT",
    sentences(say("brandInDoubt", { name: identifier }), doubt),
    say("testFieldFirst"),
  );
}
