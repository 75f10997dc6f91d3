import type { Said } from "../../../contracts/said.ts";
import { describeFaults, isFault } from "../../../contracts/warnings.ts";
import { isJsonObject, type JsonObject, parseJson } from "../../../kernel/json.ts";
import type { Condition } from "../../../ports/documents.ts";
import { type TextInput, testConditions } from "../fill-texts.ts";
import type { Resolver } from "../resolver.ts";
import type { RequestOrder } from "./plan-request.ts";

export interface GuardInput extends TextInput {
  /** What a mapping and a condition read as `$template`, `$externalId` and `$metadata`. */
  request: JsonObject;
  /** The data is a row of a CSV or XLSX file, whose headers may be spelt in any way. */
  isSheetRow?: boolean | undefined;
}

export function requestFacts({ template, externalId, metadata }: RequestOrder): JsonObject {
  const parsed = parseJson(metadata, "The metadata");
  return { template, externalId, metadata: isJsonObject(parsed) ? parsed : {} };
}

/** Whether a condition holds, or why that cannot be worked out. */
export type ConditionResult = { holds: boolean; doubt?: never } | { holds?: never; doubt: Said };

/** Tests the conditions that decide a request's way. One that meets a fault has no answer, so no guard fails open. */
export async function testGuards(
  resolver: Resolver,
  input: GuardInput,
  conditions: Condition[],
): Promise<ConditionResult[]> {
  const { holds, warnings } = await testConditions(resolver, { ...input, bound: input.request }, conditions);
  if (!warnings.some(isFault)) return holds.map((one) => ({ holds: one }));
  if (conditions.length === 1) return [{ doubt: describeFaults(warnings) }];
  return (await Promise.all(conditions.map((one) => testGuards(resolver, input, [one])))).flat();
}
