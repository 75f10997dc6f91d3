import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { checkAccess, checkReach, type Requirement, type TenantPlace } from "../../kernel/access.ts";
import type { Call } from "../../kernel/services.ts";
import type { ConfigurationType } from "./configuration-type.ts";

/** A disabled module is an error, never an empty list. */
export function checkMayRead(call: Call, { module }: ConfigurationType): void {
  checkAccess(call, { scopes: [], module });
}

export function changing({ tenantWide, module }: ConfigurationType): Requirement {
  return { scopes: [], role: tenantWide ? "admin" : "template_editor", module };
}

export function checkMayChange(call: Call, type: ConfigurationType, placement: TenantPlace): void {
  checkAccess(call, changing(type));
  if (type.tenantWide && call.actor.subTenant !== null) {
    throw new ImprimaturError(
      "ACCESS_DENIED",
      say("outsideOwnItems", { subTenant: call.actor.subTenant, name: type.name }),
      say("askMainAdmin"),
    );
  }
  checkReach(call, placement, "change", `this item of ${type.name}`);
}
