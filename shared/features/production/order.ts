import * as z from "zod";
import { perChannel } from "../../contracts/channels.ts";
import { outputFormats } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { inputRule } from "../../contracts/input-rules.ts";
import { processLimits } from "../../contracts/limits.ts";
import { inField, say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import { isJsonObject, type JsonObject, jsonBytes, jsonText } from "../../kernel/json.ts";
import type { Services } from "../../kernel/services.ts";
import { objectOrArray } from "../../kernel/tools/json-schema.ts";
import {
  brands,
  type ConfigurationType,
  defaultBrand,
  emailTemplates,
  identifierInput,
  resolveAll,
  resolveVersion,
  type Setting,
  templates,
} from "../configuration/index.ts";
import { channels, type Sender } from "../integrations/index.ts";
import { externalIdInput, type Order } from "../processes/index.ts";
import { checkRow } from "./batches/row-destinations.ts";

export const commentInput = z.string().max(processLimits.commentLength);

export const metadataInput = z
  .custom<JsonObject>(isJsonObject, inputRule("jsonObject"))
  .refine(
    (metadata) => jsonBytes(metadata).length <= processLimits.metadataBytes,
    inputRule("mostBytes", { size: formatBytes(processLimits.metadataBytes) }),
  )
  .meta({ type: "object" });

/** Null and blank text both mean none. */
export function optionalText(text: z.ZodType<string>): z.ZodOptional<z.ZodType<string | null>> {
  return z
    .preprocess((value) => (typeof value === "string" && !value.trim() ? null : value), text.nullable())
    .meta({ type: ["string", "null"] })
    .optional();
}

export const requestShape = {
  template: identifierInput.describe("A document template's identifier; with emailServer, an e-mail template's."),
  data: objectOrArray,
  format: z
    .preprocess((value) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(outputFormats).nullable())
    .meta({ type: ["string", "null"] })
    .optional()
    .describe("The default is pdf."),
  pdfA: z.boolean().nullish().describe("Make each PDF as PDF/A-3b."),
  externalId: optionalText(externalIdInput).describe("Your own id, by which the request is found and erased."),
  ...perChannel((field) => optionalText(identifierInput).describe(channels[field].description)),
  metadata: metadataInput.nullish().describe("Handed on to the webhook."),
  comment: optionalText(commentInput),
  skipValidation: z.boolean().nullish().describe("Deliver an e-invoice although it breaks rules."),
};
export type RequestInput = z.output<z.ZodObject<typeof requestShape>>;

const A_DATA = inputRule("requestData");
const INVOICE = /^(?:\s*<|data:(?:application\/(?:xml|pdf)|text\/xml)(?:;charset=[\w-]+)?;base64,)/;

/** A file keeps its bytes, and so its encoding and the XML that is attached to a PDF. */
export function invoiceIn(data: string): string | Uint8Array {
  return data.startsWith("data:") ? Buffer.from(data.slice(data.indexOf(",") + 1), "base64") : data;
}

/** A request to be rendered. Its data can also be an e-invoice. */
export const renderingInput = z.strictObject({
  ...requestShape,
  data: z
    .union([objectOrArray, z.string().regex(INVOICE, A_DATA)], A_DATA)
    .describe(
      "An object or a list, or an EN 16931 invoice, which is read into JSON: CII or UBL as text, or an XML file or ZUGFeRD PDF as a data URL in base64.",
    ),
});

export function orderOf({ tenantId, subTenant }: Sender, input: Omit<RequestInput, "data">): Order {
  const { template, format, externalId = null, comment = null } = input;
  return {
    tenantId,
    subTenant,
    template,
    format: format ?? "pdf",
    externalId,
    ...perChannel((field) => input[field] ?? null),
    comment,
    metadata: jsonText(input.metadata ?? {}),
    pdfA: input.pdfA ?? false,
    skipValidation: input.skipValidation ?? false,
    mailOnly: false,
    batchRow: null,
  };
}

export async function checkDestinations(services: Services, order: Order): Promise<void> {
  const { store } = services;
  await checkRow(services, order);
  for (const { field, singular, find } of Object.values(channels)) {
    const identifier = order[field];
    if (!identifier || (await find(store, order, identifier))) continue;
    const problem = inField(field, say("unknownDestination", { singular, name: identifier }));
    throw new ImprimaturError("NOT_FOUND", problem, say("useSetUpOne"));
  }
}

async function existsInAnyBrand(services: Services, order: Order, type: ConfigurationType): Promise<boolean> {
  const shared = { ...order, brandIdentifier: defaultBrand };
  if (await resolveVersion(services, shared, type, order.template)) return true;
  for await (const { identifier: brandIdentifier } of resolveAll(services, shared, brands)) {
    if (await resolveVersion(services, { ...order, brandIdentifier }, type, order.template)) return true;
  }
  return false;
}

/** Refuses what no data could make work. The brand is not known yet, so a template of any brand will do. */
export async function checkOrder(services: Services, order: Order & Pick<Setting, "itemsRead">): Promise<void> {
  await checkDestinations(services, order);
  const exists = (type: ConfigurationType): Promise<boolean> => existsInAnyBrand(services, order, type);
  const [wanted, other] = order.emailServer ? [emailTemplates, templates] : [templates, emailTemplates];
  if (await exists(wanted)) return;
  const hint = order.emailServer ? say("isDocumentTemplate") : say("isMailTemplate");
  throw new ImprimaturError(
    "NOT_FOUND",
    inField(
      "template",
      say("noTemplateOfKind", { kind: order.emailServer ? "e-mail" : "document", template: order.template }),
    ),
    (await exists(other)) ? hint : say("checkTemplate"),
  );
}
