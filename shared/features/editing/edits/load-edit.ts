import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { Feature } from "../../../kernel/access.ts";
import type { Call } from "../../../kernel/services.ts";
import { type Artifact, loadArtifact, loadReady, readLedger } from "../../artifacts/index.ts";
import { checkBuildsOn, type Item, loadItem } from "../../configuration/index.ts";
import type { RenderSetting } from "../../rendering/index.ts";
import { type Edit, edits, type TestCase } from "./records.ts";
import { isUnsaved } from "./unsaved-template.ts";

export const templateEditing: Feature = {
  feature: "template_editing",
  scopes: ["mcp:files", "mcp:data"],
  role: "template_editor",
};

export const editIdInput = z.string().min(1).max(100);

export interface OpenEdit extends Edit {
  original: Artifact;
}

/** Any edit of the user, also one that has ended or is another connection's. */
export async function loadEditRecord({ store, actor }: Call, id: string): Promise<Edit> {
  const edit = await store.get(edits, { userId: actor.userId, id });
  if (edit) return edit;
  throw new ImprimaturError("NOT_FOUND", say("noEdit", { id }), say("listEdits"));
}

/** Refuses a caller who may not change the template. A file that is no template yet has no item. */
export async function loadTemplateItem(call: Call, { template }: Edit): Promise<Item | undefined> {
  return isUnsaved(template) ? undefined : loadItem(call, template, "change");
}

export function editEnded(id: string): ImprimaturError {
  return new ImprimaturError("RESOURCE_EXPIRED", say("editEnded", { id }), say("beginEdit"));
}

/** An open edit of the caller's connection, if the caller still has the rights to its template and data. */
export async function loadEdit(call: Call, id: string): Promise<OpenEdit> {
  const edit = await loadEditRecord(call, id);
  if (edit.connectionId !== call.actor.connection?.id) {
    throw new ImprimaturError(
      "ACCESS_DENIED",
      `The edit ${id} belongs to another connection.`,
      "The user can resume it in the browser, under Open work. To discard it, call close_template_edit.",
    );
  }
  const { store, actor, clock } = call;
  // A closed edit's original may live on, as a file of another edit that uses it.
  if ((await readLedger(store, actor, clock.now())).find(edit.originalArtifactId)?.editId !== id) {
    throw editEnded(id);
  }
  const [original] = await Promise.all([loadArtifact(call, edit.originalArtifactId), loadTemplateItem(call, edit)]);
  return { ...edit, original };
}

/** Any finalised Word file of the connection; by default the edit's original. */
export async function loadDocx(call: Call, edit: OpenEdit, id: string | undefined, field: string): Promise<Artifact> {
  return id === undefined || id === edit.original.id ? edit.original : loadReady(call, id, { field, kinds: ["docx"] });
}

export async function checkTemplateUnchanged(call: Call, edit: Edit): Promise<void> {
  const item = await loadTemplateItem(call, edit);
  if (!item) return;
  await checkBuildsOn(call, edit.template, item);
  if (item.revision === edit.itemRevision) return;
  throw new ImprimaturError(
    "CONFLICT",
    `The template ${edit.template.identifier} has changed since this edit began.`,
    "Find its current id with list_entities, and begin a new edit.",
  ).shownAs(say("itemChanged", { name: edit.template.identifier }));
}

export function caseOf({ cases }: Edit, caseId: string): TestCase {
  const testCase = cases.find((candidate) => candidate.caseId === caseId);
  if (testCase) return testCase;
  throw new ImprimaturError(
    "INVALID_INPUT",
    `caseId: this edit has no case ${caseId}.`,
    `Choose from ${cases.map((one) => one.caseId).join(", ")}.`,
  );
}

export function settingOf({ actor }: Call, edit: Edit, caseId: string): RenderSetting {
  const { brandIdentifier } = caseOf(edit, caseId);
  return {
    tenantId: edit.tenantId,
    subTenant: edit.subTenant,
    brandIdentifier,
    timeZone: actor.tenant.timeZone,
    hidesSecrets: true,
  };
}
