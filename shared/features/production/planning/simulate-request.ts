import type { Simulation } from "../../../contracts/app/processes.ts";
import { causeOf } from "../../../contracts/forecast.ts";
import { templateLimits } from "../../../contracts/limits.ts";
import { worded } from "../../../contracts/said.ts";
import { limitWarnings } from "../../../contracts/warnings.ts";
import { type JsonObject, parseJson } from "../../../kernel/json.ts";
import type { Services } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import type { Order } from "../../processes/index.ts";
import { listPlanned, rehearse, withoutMarked } from "../../rendering/index.ts";

export interface SimulatedRequest {
  order: Order;
  timeZone: string;
  data: string;
  /** No workflow step is run. Left out, their results are the data's own `$vars`. */
  vars?: JsonObject | undefined;
  /** For an assistant, to which a message could otherwise quote a stored secret. */
  hidesSecrets?: boolean | undefined;
}

/** Fills every document and mail of the request, but converts none, and neither stores nor sends anything. */
export async function simulateRequest(services: Services, request: SimulatedRequest): Promise<Simulation> {
  const { order, timeZone, data, vars, hidesSecrets } = request;
  const dataBefore = parseJson(data, "The data");
  const { forecast, mappings, validators, input, plan, warnings, dependencies } = await rehearse(services, {
    setting: { tenantId: order.tenantId, subTenant: order.subTenant, timeZone, hidesSecrets },
    order,
    data,
    vars,
    now: isoTime(services.clock.now()),
  });
  const { failureCategory } = forecast;
  return {
    valid: forecast.outcome === "pass",
    failure: failureCategory && { failureCategory, ...worded(causeOf(forecast)) },
    mappings,
    brandIdentifier: forecast.requestBrand,
    validators,
    processes: (plan ? listPlanned(plan) : []).map(({ type, template }) => ({ processType: type, template })),
    versions: withoutMarked(dependencies),
    warnings: limitWarnings(warnings, templateLimits.warnings),
    stepsNotRun: forecast.stepsNotRun,
    dataBefore,
    dataAfter: input ? parseJson(input.data, "The mapped data") : null,
  };
}
