import type { ChangeKind } from "../../contracts/app/approval-rule.ts";
import type { Stakes } from "../../kernel/proposal-behaviour.ts";
import type { ItemRef } from "./records.ts";
import * as types from "./types/all.ts";
import { typeNamed } from "./types/index.ts";

/** A type that is not listed, such as a brand or a standard value, can show in both documents and mails. */
const kindsByType: Record<string, ChangeKind[]> = {
  [types.templates.name]: ["documents"],
  [types.emailTemplates.name]: ["emails"],
  [types.standardEmailTemplates.name]: ["emails"],
  [types.emailAttachments.name]: ["emails"],
  [types.dataMappings.name]: ["data"],
  [types.dataValidators.name]: ["data"],
  [types.formConfigurations.name]: ["data"],
  [types.subTenants.name]: ["documents", "emails", "data"],
  // These two serve only previews.
  [types.testData.name]: [],
  [types.pdfOverlays.name]: [],
};

export function changeKindsOf(type: string): ChangeKind[] {
  return kindsByType[type] ?? ["documents", "emails"];
}

export function stakesOfItems(items: readonly ItemRef[]): Stakes {
  return {
    kinds: [...new Set(items.flatMap(({ type }) => changeKindsOf(type)))],
    roles: [items.some(({ type }) => typeNamed(type).tenantWide) ? "admin" : "template_editor"],
    items,
  };
}
