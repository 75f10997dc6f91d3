import { isJsonObject, type JsonObject, parseJson } from "../../../kernel/json.ts";
import type { Services } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { defaultBrand } from "../../configuration/index.ts";
import { type Process, readProcessPart } from "../../processes/index.ts";
import { type GuardInput, Resolver, requestFacts } from "../../rendering/index.ts";
import type { StepCall } from "../engine/workflow.ts";

export { mergeDependencies, requireVersion } from "../../rendering/index.ts";

/** A process sees the configuration of the moment at which it was resolved, whenever its steps run. */
export function resolverOf(call: StepCall<Services>): Resolver {
  const { tenantId, subTenant, brandIdentifier, resolvedAt, upToId, versions } = call.process;
  return new Resolver(call, {
    tenantId,
    subTenant,
    brandIdentifier: brandIdentifier ?? defaultBrand,
    timeZone: call.tenant.timeZone,
    at: resolvedAt,
    upToId,
    pinned: versions,
    itemsRead: call.itemsRead,
  });
}

export function objectOf(json: string): JsonObject {
  const value = parseJson(json, "Stored JSON");
  return isJsonObject(value) ? value : {};
}

export async function readVars(services: Services, process: Process): Promise<JsonObject | undefined> {
  return process.parts.vars ? objectOf(await readProcessPart(services, process, "vars")) : undefined;
}

export async function readInput(call: StepCall<Services>): Promise<GuardInput & { vars: JsonObject }> {
  const { process } = call;
  // Empty, and not left out, so that a caller's data cannot pose as the result of a step.
  const [data, vars = {}] = await Promise.all([readProcessPart(call, process, "data"), readVars(call, process)]);
  const { acceptedAt, skipValidation, batchRow } = process;
  return {
    data,
    vars,
    now: isoTime(acceptedAt),
    skipValidation,
    request: requestFacts(process),
    isSheetRow: batchRow?.isSheetRow,
  };
}
