import type { DataTrial, TriedData, Verdict } from "../../../contracts/app/item-reviews.ts";
import { configurationLimits } from "../../../contracts/limits.ts";
import { isJsonObject, jsonText, parseJson } from "../../../kernel/json.ts";
import { shorten } from "../../../kernel/paging.ts";
import type { Call } from "../../../kernel/services.ts";
import {
  dataMappings,
  emailTemplates,
  listVersionsOfType,
  type Reference,
  readFields,
  referencesOf,
  resolveAll,
  templates,
  testData,
  typeNamed,
  type VersionDraft,
} from "../../configuration/index.ts";
import { type Rehearsal, type Rehearsed, withOverrides } from "../../rendering/index.ts";
import { readSample } from "../test-renderings/sample.ts";
import { type ItemPair, overridesOf } from "./item-pair.ts";
import { requestsWith } from "./try-request.ts";

const valueLength = 200;

/** Each single value of JSON data, by its path. */
function flatten(value: unknown, path = "", found = new Map<string, string>()): Map<string, string> {
  const children = Array.isArray(value)
    ? value.map((child, index): [string, unknown] => [`${path}[${index}]`, child])
    : Object.entries(isJsonObject(value) ? value : {}).map(([key, child]): [string, unknown] => [
        path ? `${path}.${key}` : key,
        child,
      ]);
  if (children.length === 0) found.set(path, jsonText(value));
  for (const [childPath, child] of children) flatten(child, childPath, found);
  return found;
}

function compareData(
  { input: before }: Rehearsed,
  { input: after }: Rehearsed,
): Pick<TriedData, "differences" | "differenceCount"> {
  if (!before || !after || before.data === after.data) return { differences: [], differenceCount: 0 };
  const [was, is] = [flatten(parseJson(before.data, "The data")), flatten(parseJson(after.data, "The data"))];
  const paths = [...new Set([...is.keys(), ...was.keys()])].filter((path) => was.get(path) !== is.get(path));
  const shown = (value: string | undefined): string | null => (value ? shorten(value, valueLength) : null);
  return {
    differences: paths
      .slice(0, configurationLimits.triedDifferences)
      .map((path) => ({ path: shorten(path, valueLength), before: shown(was.get(path)), after: shown(is.get(path)) })),
    differenceCount: paths.length,
  };
}

export function verdictAfterRehearsal(
  { type, identifier }: VersionDraft,
  { input, mappings, validators, forecast }: Rehearsed,
): Verdict {
  if (!input) return { outcome: "failed", message: forecast.saidCause ?? null };
  if (type === dataMappings.name) {
    const isApplied = mappings.some((one) => one.identifier === identifier && one.applied);
    return { outcome: isApplied ? "mapped" : "idle", message: null };
  }
  const result = validators.find((one) => one.identifier === identifier);
  if (!result) return { outcome: "idle", message: null };
  return { outcome: result.passed ? "passed" : "refused", message: result.errorMessage };
}

type Target = Pick<Reference, "type" | "identifier">;

/** A mapping is assigned to no template, but its condition may ask for one by `$template`. */
async function findNamedTemplate(call: Call, mapping: VersionDraft): Promise<Target | undefined> {
  const { condition = "" } = await readFields(call, dataMappings, mapping);
  const quoted = condition.split(/['"‘’“”„]/);
  for (const type of [templates, emailTemplates]) {
    for await (const version of resolveAll(call, mapping, type))
      if (quoted.includes(version.identifier)) return version;
  }
  return undefined;
}

/** The template to name in a request: one that the item is newly assigned to, or else any of its own. */
export async function chooseTarget(
  call: Call,
  { item, before, after }: Pick<ItemPair, "item" | "before" | "after">,
): Promise<Target | undefined> {
  if (item.type === dataMappings.name) return findNamedTemplate(call, after ?? item);
  const type = typeNamed(item.type);
  const targetsOf = async (side: VersionDraft | null): Promise<Reference[]> =>
    side ? referencesOf(type, side, await readFields(call, type, side)) : [];
  const [earlier, proposed] = await Promise.all([targetsOf(before), targetsOf(after)]);
  const isNew = (one: Reference): boolean =>
    !earlier.some((was) => was.type === one.type && was.identifier === one.identifier);
  return proposed.find(isNew) ?? proposed[0] ?? earlier[0];
}

export function orderFor(target: Target | undefined): Rehearsal["order"] {
  return { template: target?.identifier ?? "", emailServer: target?.type === emailTemplates.name ? "preview" : null };
}

/** Runs the stored test data through the pipeline without and with a changed mapping or validator. */
export async function tryData(call: Call, pair: ItemPair): Promise<DataTrial> {
  const { item } = pair;
  const overrides = await overridesOf(call, pair);
  const target = await chooseTarget(withOverrides(call, overrides.after), pair);
  const order = orderFor(target);
  const { items, pagination } = await listVersionsOfType(call, testData, {
    page: 1,
    limit: configurationLimits.triedTestData,
  });

  const cases: TriedData[] = [];
  for (const { version } of items) {
    const tryRequest = requestsWith(call, item, await readSample(call, version));
    const before = await tryRequest({ order, overrides: overrides.before });
    const after = await tryRequest({ order, overrides: overrides.after });
    cases.push({
      name: version.identifier,
      skipsMappings: after.forecast.mapped,
      before: verdictAfterRehearsal(item, before),
      after: verdictAfterRehearsal(item, after),
      ...compareData(before, after),
    });
  }
  return { template: target?.identifier ?? null, cases, hasMore: pagination.nextPage !== null };
}
