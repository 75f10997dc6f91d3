import type { AbsentFields } from "../../../contracts/app/processes.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { processActionLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { absentFields } from "../../../contracts/warnings.ts";
import type { Call } from "../../../kernel/services.ts";
import {
  defaultBrand,
  emailTemplates,
  readFields,
  resolveVersion,
  templates,
  type Version,
} from "../../configuration/index.ts";
import { type Process, reachOf, stretchesOf } from "../../processes/index.ts";

/** Gives the template that a process would take now. Brands and sub-tenants can have their own of one identifier. */
function templateFinder(call: Call): (process: Process) => Promise<Version | undefined> {
  const found = new Map<string, Promise<Version | undefined>>();
  return ({ type, template, tenantId, subTenant, brandIdentifier }) => {
    const setting = { tenantId, subTenant, brandIdentifier: brandIdentifier ?? defaultBrand };
    const key = JSON.stringify(setting);
    const version =
      found.get(key) ?? resolveVersion(call, setting, type === "email" ? emailTemplates : templates, template);
    found.set(key, version);
    return version;
  };
}

/** What an editor needs to declare a held process's absent fields optional, and to retry all that they held. */
export async function viewAbsentFields(call: Call, process: Process): Promise<AbsentFields> {
  const lacking = absentFields(process.warnings);
  if (!process.blocked || process.failure?.category !== "review" || lacking.length === 0) {
    throw new ImprimaturError("CONFLICT", say("notHeldForField", { id: process.id }), say("reloadPage"));
  }
  const templateOf = templateFinder(call);
  const version = await templateOf(process);
  if (!version) {
    throw new ImprimaturError("NOT_FOUND", say("noActiveTemplate", { template: process.template }), say("activateIt"));
  }
  const { optionalFields = [] } = await (process.type === "email"
    ? readFields(call, emailTemplates, version)
    : readFields(call, templates, version));
  const template = { type: version.type, id: version.id, optionalFields };

  const { ids: most, stretches } = processActionLimits;
  const filters = { failureCategory: "review", template: process.template } as const;
  const held = [{ id: process.id, fields: lacking }];
  let read = 0;
  for await (const { isLast, load } of stretchesOf(
    call,
    { reach: reachOf(call.actor), processType: process.type, filters },
    most,
  )) {
    for (const other of await load()) {
      const fields = absentFields(other.warnings).filter((field) => lacking.includes(field));
      if (other.id === process.id || fields.length === 0 || (await templateOf(other))?.id !== version.id) continue;
      if (held.length === most) return { template, held, moreRemain: true };
      held.push({ id: other.id, fields });
    }
    if (!isLast && ++read === stretches) return { template, held, moreRemain: true };
  }
  return { template, held, moreRemain: false };
}
