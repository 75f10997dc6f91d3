import * as z from "zod";
import { type VersionState, versionStates } from "../../../contracts/app/configuration.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { transferLimits } from "../../../contracts/limits.ts";
import { asSentence, inEnglish, type Said, say } from "../../../contracts/said.ts";
import type { Feature } from "../../../kernel/access.ts";
import { instantInput, isoTime } from "../../../kernel/time.ts";
import { uploadInput } from "../../artifacts/index.ts";
import {
  brands,
  type ConfigurationType,
  commonInput,
  configurationTypes,
  defaultBrand,
} from "../../configuration/index.ts";

export const transferring: Feature = { feature: "transfer", scopes: ["mcp:files", "mcp:data"], role: "admin" };

export const categories = configurationTypes.flatMap((type): { category: string; type: ConfigurationType }[] =>
  type.category ? [{ category: type.category, type }] : [],
);

/** A list of `item` under each category's name, with 1 to 100 items in all. */
export function byCategory<Item>(item: z.ZodType<Item>): z.ZodType<Record<string, Item[] | undefined>> {
  return z
    .strictObject(Object.fromEntries(categories.map(({ category }) => [category, z.array(item).optional()])))
    .superRefine((lists, context) => {
      const { length } = Object.values(lists).flat();
      const maximum = transferLimits.versions;
      const said = say("versionCount", { maximum, length });
      const message = inEnglish(said);
      if (length === 0) context.addIssue({ code: "custom", message, params: { said } });
      if (length > maximum) context.addIssue({ code: "too_big", origin: "array", maximum, message });
    });
}

// docs/transfer.md describes this format for those who read or write it.

export const manifestEntry = "manifest.json";
export const formatName = "imprimatur-configuration";
export const formatVersion = 2;

const entryName = z.string().min(1).max(transferLimits.entryNameLength);

export const formatSchema = z.object({ format: z.literal(formatName), formatVersion: z.int().min(1) });

export const manifestSchema = z.strictObject({
  ...formatSchema.shape,
  exportedAt: z.string().optional(),
  items: byCategory(entryName),
});

const { fileName, mimeType, sha256 } = uploadInput.shape;

export const itemSchema = z.strictObject({
  ...commonInput.omit({ activeFrom: true }).shape,
  version: z.int().min(1).default(1),
  state: z.enum(versionStates).default("in_force"),
  activeFrom: instantInput.nullable().default(null),
  fields: z.unknown(),
  files: z.record(z.string(), z.strictObject({ entry: entryName, fileName, mimeType, sha256 })).default({}),
});

/** When a version began to be in force means nothing in another tenant. The time that it was scheduled for does. */
export function scheduledTime(state: VersionState, activeFrom: number | null): string | null {
  return activeFrom !== null && ["scheduled", "cancelled"].includes(state) ? isoTime(activeFrom) : null;
}

export function wrongEntry(entry: string, problem: Said, nextStep = say("exportAgain")): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", say("about", { subject: entry, problem: asSentence(problem) }), nextStep);
}

export function isDefaultBrand(type: ConfigurationType, identifier: string): boolean {
  return type.name === brands.name && identifier === defaultBrand;
}
