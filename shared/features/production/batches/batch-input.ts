import * as z from "zod";
import { batchOutputs } from "../../../contracts/batches.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { listLimits } from "../../../contracts/limits.ts";
import type { List, ListField, ListReadingOptions } from "../../../contracts/lists.ts";
import { inField, type Said, say } from "../../../contracts/said.ts";
import type { Services } from "../../../kernel/services.ts";
import { loadTenant } from "../../access/index.ts";
import type { Order } from "../../processes/index.ts";
import { fieldAt, findListFields } from "../../rendering/index.ts";
import { requestShape } from "../order.ts";
import type { BatchOptions } from "./batch.ts";

const name = z.string().min(1).max(listLimits.headerLength);

export const batchOptionsShape = {
  output: z.enum(batchOutputs).default("single").describe("single deliveries, one print file (pdf), or a zip."),
  duplex: z.boolean().optional().describe("In a print file, a blank page follows each odd letter."),
  externalIdField: name.optional().describe("The field that gives each record's request its externalId."),
};

const { data: _, ...orderShape } = requestShape;
export const batchShape = { ...orderShape, ...batchOptionsShape };

export const listOptionsShape = {
  columns: z
    .record(name, z.string().max(listLimits.headerLength))
    .optional()
    .describe("Header to field, where names differ."),
  sheet: name.optional(),
  encoding: name.optional().describe("Of CSV, such as windows-1252. The default is UTF-8."),
  listLocale: name.optional().describe("How the list writes numbers and dates, such as de or en-US."),
};

/** Refuses what cannot go together. */
export function optionsOf(order: Order, input: z.output<z.ZodObject<typeof batchOptionsShape>>): BatchOptions {
  const { output, duplex = false, externalIdField = null } = input;
  const refuse = (problem: Said, nextStep: Said): never => {
    throw new ImprimaturError("INVALID_INPUT", problem, nextStep);
  };
  if (output !== "single" && order.emailServer) {
    refuse(inField("emailServer", say("mailsInNoFile")), say("useSingle"));
  }
  if (output !== "pdf" && duplex) refuse(inField("duplex", say("duplexNeedsPrintFile")), say("usePrintFile"));
  if (output === "pdf" && order.format !== "pdf") refuse(inField("format", say("printFileOfPdfs")), say("useZip"));
  return { output, duplex, externalIdField };
}

/** What the columns of a list are matched with. */
export async function fieldsFor(
  services: Services,
  order: Order,
  externalIdField: string | null,
): Promise<ListField[]> {
  const { tenantId, subTenant } = order;
  const { timeZone } = await loadTenant(services.store, tenantId);
  const read = await findListFields(services, { tenantId, subTenant, timeZone }, order);
  const own = externalIdField === null ? undefined : fieldAt(externalIdField);
  const isOwn = own && !read.some(({ path, kind }) => path === own.path && kind !== "any");
  return isOwn ? [...read.filter(({ path }) => path !== own.path), own] : read;
}

export async function readListWith(
  { documents }: Services,
  fields: ListField[],
  bytes: Uint8Array,
  { columns, sheet, encoding, listLocale }: ListReadingOptions,
): Promise<List & { fields: string[] }> {
  const list = await documents.readList({ bytes, fields, columns, sheet, encoding, listLocale });
  return { ...list, fields: [...new Set(fields.map(({ path }) => path))] };
}
