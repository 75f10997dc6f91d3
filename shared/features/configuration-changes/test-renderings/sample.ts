import * as z from "zod";
import type { TrialData } from "../../../contracts/app/workbench.ts";
import { jsonText, parseJson } from "../../../kernel/json.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { Call } from "../../../kernel/services.ts";
import { objectOrArray } from "../../../kernel/tools/json-schema.ts";
import { identifierInput, readFields, testData, type Version } from "../../configuration/index.ts";
import type { RenderingOrder } from "./start-rendering.ts";

export const sampleInput = z.strictObject({
  data: z.string(),
  mapped: z.boolean(),
  requestedAs: identifierInput.optional(),
});

export function orderWith({ data, mapped }: TrialData): Pick<RenderingOrder, "testData" | "mapped"> {
  return { testData: parseInput(objectOrArray, parseJson(data, "The data"), ["data"]), mapped };
}

export async function readSample(call: Call, stored: Version): Promise<TrialData> {
  const { data, mapped } = await readFields(call, testData, stored);
  return { data: jsonText(data), mapped };
}
