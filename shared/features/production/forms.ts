import type { FormSummary, FormView } from "../../contracts/app/processes.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { checkAccess } from "../../kernel/access.ts";
import type { Call } from "../../kernel/services.ts";
import { collect } from "../../kernel/store/store.ts";
import {
  defaultBrand,
  formConfigurations,
  isSameItem,
  listItems,
  readFields,
  resolveAll,
  resolveVersion,
  type Setting,
  type Version,
} from "../configuration/index.ts";
import { readingProcesses } from "../processes/index.ts";

function settingOf({ actor: { tenantId, subTenant } }: Call): Setting {
  return { tenantId, subTenant, brandIdentifier: defaultBrand };
}

function summarise({ identifier, description, compact }: Version): FormSummary {
  return { identifier, description, templateIdentifier: String(compact.templateIdentifier) };
}

export async function listForms(call: Call): Promise<FormSummary[]> {
  checkAccess(call, readingProcesses);
  const [forms, items] = await Promise.all([
    collect(resolveAll(call, settingOf(call), formConfigurations)),
    listItems(call, call.actor.tenantId, formConfigurations),
  ]);
  return forms.filter((form) => !items.some((item) => item.retired && isSameItem(item, form))).map(summarise);
}

export async function readForm(call: Call, identifier: string): Promise<FormView> {
  checkAccess(call, readingProcesses);
  const version = await resolveVersion(call, settingOf(call), formConfigurations, identifier);
  if (!version) {
    throw new ImprimaturError("NOT_FOUND", say("noActiveForm", { name: identifier }), say("chooseFromList"));
  }
  const { configuration } = await readFields(call, formConfigurations, version);
  return { ...summarise(version), fields: configuration.fields };
}
