import { modules } from "../../../shared/contracts/access.ts";
import { docxType, pdfType } from "../../../shared/contracts/files.ts";
import { createTenant, createUser, findTenant, findUser, loadActor } from "../../../shared/features/access/index.ts";
import { needsSecond } from "../../../shared/features/approval-rule/index.ts";
import {
  type ConfigurationType,
  changeKindsOf,
  listEntities,
  pdfOverlays,
  saveVersion,
  templates,
  testData,
  type VersionInput,
} from "../../../shared/features/configuration/index.ts";
import type { JsonObject } from "../../../shared/kernel/json.ts";
import type { BusinessCall, BusinessServices } from "../../../shared/kernel/services.ts";
import { addressWindow, buildOverlay } from "./din-5008-overlay.ts";
import { invoiceData } from "./invoice-data.ts";
import { buildInvoiceTemplate } from "./invoice-template.ts";
import type { DemoPeers } from "./peers/index.ts";

const [invoice, overlay] = await Promise.all([buildInvoiceTemplate(), buildOverlay()]);

interface DemoAccount {
  tenantId: string;
  email: string;
  password: string | undefined;
  /** Running under `serve --demo` only. */
  peers?: DemoPeers;
}

export async function addOnce<Fields extends JsonObject>(
  call: BusinessCall,
  type: ConfigurationType<Fields>,
  input: VersionInput<NoInfer<Fields>>,
): Promise<void> {
  const { identifier, brandIdentifier } = input;
  const { items } = await listEntities(call, type, { identifier, brandIdentifier, page: 1, limit: 1 });
  if (await needsSecond(call.store, call.actor.tenantId, changeKindsOf(type.name))) return;
  if (items.length === 0) await saveVersion(call, type, { subTenantDefault: true, ...input });
}

async function addConfiguration(call: BusinessCall): Promise<void> {
  await addOnce(call, templates, {
    identifier: "invoice",
    description: "An invoice as a business letter",
    fields: { engine: "auto", syntax: "angle", searchFields: ["invoiceNumber", "customer.name"] },
    files: { file: { fileName: "invoice.docx", mimeType: docxType, bytes: invoice } },
  });
  for (const [identifier, description] of [
    ["short", "An invoice of one page"],
    ["long", "An invoice of several pages"],
  ] as const) {
    await addOnce(call, testData, {
      identifier,
      description,
      fields: { data: invoiceData[identifier], mapped: false },
    });
  }
  await addOnce(call, pdfOverlays, {
    identifier: "DIN 5008",
    description: "Address window and fold marks of form B",
    fields: { addressWindow },
    files: { file: { fileName: "din-5008-b.pdf", mimeType: pdfType, bytes: overlay } },
  });
}

/** Adds only what is missing, so a start that was cut off is completed and nobody's changes are undone. */
export async function seedDemo(
  services: BusinessServices,
  { tenantId, email, password, peers }: DemoAccount,
): Promise<void> {
  const { store } = services;
  if (!(await findTenant(store, tenantId))) {
    await createTenant(services, {
      id: tenantId,
      name: "Larchfield Studio",
      modules: [...modules],
      timeZone: "Europe/Berlin",
    });
  }
  const admin =
    (await findUser(store, email)) ??
    (await createUser(services, { tenantId, email, name: "Demo admin", roles: ["admin"], password }));
  const actor = await loadActor(store, admin);
  if (!actor) return;
  const call: BusinessCall = { ...services, actor: { ...actor, roles: ["admin"], subTenant: null } };
  await addConfiguration(call);
  await peers?.register(call);
}
