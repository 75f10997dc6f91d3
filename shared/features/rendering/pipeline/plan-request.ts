import type { OutputFormat } from "../../../contracts/documents.ts";
import type { EinvoiceFormat, EinvoiceProfile } from "../../../contracts/einvoice.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { processLimits } from "../../../contracts/limits.ts";
import type { ProcessType } from "../../../contracts/processes.ts";
import { inField, say } from "../../../contracts/said.ts";
import { emailTemplates, readFields, templates, type Version } from "../../configuration/index.ts";
import { type Resolver, requireVersion } from "../resolver.ts";

/** What a request asks for, as far as it decides what is made. */
export interface RequestOrder {
  template: string;
  format: OutputFormat;
  emailServer: string | null;
  externalId: string | null;
  /** JSON text. */
  metadata: string;
  skipValidation: boolean;
}

export interface PlannedEinvoice {
  profile: EinvoiceProfile;
  format: EinvoiceFormat | "zugferd";
}

export interface PlannedDocument {
  template: Version;
  einvoice: PlannedEinvoice | null;
}

/** What a request makes. */
export interface RequestPlan {
  email: Version | undefined;
  documents: PlannedDocument[];
}

async function planDocument(resolver: Resolver, order: RequestOrder, identifier: string): Promise<PlannedDocument> {
  const template = await requireVersion(resolver, templates, identifier);
  const { einvoiceProfile, einvoiceFormat = "cii" } = await readFields(resolver.services, templates, template);
  if (einvoiceFormat === "zugferd" && order.format !== "pdf") {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("format", say("zugferdIsPdf", { name: identifier, format: order.format })),
      say("leaveFormatOut"),
    );
  }
  return { template, einvoice: einvoiceProfile ? { profile: einvoiceProfile, format: einvoiceFormat } : null };
}

export function listPlanned({ email, documents }: RequestPlan): { type: ProcessType; template: string }[] {
  return [
    ...documents.flatMap(({ template: { identifier }, einvoice }) =>
      (einvoice ? (["xml", "document"] as const) : (["document"] as const)).map((type) => ({
        type,
        template: identifier,
      })),
    ),
    ...(email ? [{ type: "email", template: email.identifier } as const] : []),
  ];
}

/** With a mail server, `template` names an e-mail template, and each document that it attaches is made too. */
export async function planRequest(resolver: Resolver, order: RequestOrder): Promise<RequestPlan> {
  await resolver.brand();
  const email = order.emailServer ? await requireVersion(resolver, emailTemplates, order.template) : undefined;
  const identifiers = email ? (await readFields(resolver.services, emailTemplates, email)).templates : [order.template];
  const documents = await Promise.all([...new Set(identifiers)].map((one) => planDocument(resolver, order, one)));
  if (listPlanned({ email, documents }).length <= processLimits.processesPerRequest) return { email, documents };
  throw new ImprimaturError(
    "LIMIT_EXCEEDED",
    say("manyOutputs", { processesPerRequest: processLimits.processesPerRequest }),
    say("attachFewer", { template: order.template }),
  );
}
