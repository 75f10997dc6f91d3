import * as z from "zod";
import type { FormField, TypeView } from "../../contracts/app/configuration.ts";
import { fileKinds, mimeTypes } from "../../contracts/files.ts";
import { type ConfigurationType, inputOfSlot } from "./configuration-type.ts";
import { noteOf } from "./field.ts";

function controlOf(schema: z.core.$ZodType): Pick<FormField, "control" | "options" | "fields"> {
  if (schema instanceof z.ZodObject) return { control: "group", fields: formFieldsOf(schema.shape) };
  if (schema instanceof z.ZodEnum) return { control: "choice", options: schema.options.map(String) };
  if (schema instanceof z.ZodBoolean) return { control: "switch" };
  if (schema instanceof z.ZodNumber) return { control: "number" };
  if (schema instanceof z.ZodArray && schema.element instanceof z.ZodString) return { control: "list" };
  return { control: schema instanceof z.ZodString ? "plain" : "json" };
}

function formFieldsOf(shape: Readonly<Record<string, z.core.$ZodType>>): FormField[] {
  return Object.entries(shape).map(([name, declared]): FormField => {
    const { label, help, holds, control = holds, refersTo, derived, earlier, choices } = noteOf(declared);
    const schema = declared instanceof z.ZodOptional || declared instanceof z.ZodDefault ? declared.unwrap() : declared;
    const facts = { name, label, help, earlier, choices, required: schema === declared && !derived };
    if (refersTo) return { ...facts, refersTo, control: schema instanceof z.ZodArray ? "references" : "reference" };
    return { ...facts, ...(control ? { control } : controlOf(schema)) };
  });
}

/** Gives everything that the browser knows about a type. */
export function viewType(type: ConfigurationType): TypeView {
  const { name, label, group, identity, branded, tenantWide = false, deletable = false } = type;
  return {
    name,
    label,
    group,
    identity,
    branded,
    tenantWide,
    deletable,
    fields: formFieldsOf(type.fields.shape),
    files: Object.entries(type.files).map(([slot, { label, kinds, required, removedBy }]) => ({
      slot,
      label,
      required,
      removedBy,
      input: inputOfSlot(slot),
      accept: mimeTypes.filter((mimeType) => kinds.includes(fileKinds[mimeType])),
    })),
  };
}
