import type { FormField, Label } from "../../../../shared/contracts/app/configuration.ts";
import { describeJsonError } from "../../../../shared/contracts/json-problems.ts";
import { WordedError } from "../../../../shared/contracts/said.ts";
import { editableText, type Fields, parseTypedJson } from "./content.ts";

/** What the controls hold, by the path of their field. */
export type Values = Readonly<Record<string, string | boolean | string[]>>;

export class BadJson extends WordedError {
  constructor(
    readonly label: Label,
    cause: unknown,
    text: string,
  ) {
    super(describeJsonError(cause instanceof Error ? cause.message : "", text));
  }
}

/** Whether a `value` is JSON, and not text. */
export const jsonSwitch = (path: string): string => `${path} as JSON`;

/** For a new item, to which the values of items from earlier releases do not apply. */
export function blankValues(declared: FormField[]): Values {
  return toValues(
    declared.map((field) => ({ ...field, earlier: undefined })),
    {},
  );
}

export function toValues(declared: FormField[], fields: Fields, prefix = ""): Values {
  const entries = declared.flatMap(({ name, control, earlier, fields: inner }): [string, Values[string]][] => {
    const [path, value] = [prefix + name, fields[name] ?? earlier];
    if (inner) return Object.entries(toValues(inner, Object(value), `${path}.`));
    if (control === "switch") return [[path, value === true]];
    if (control === "references") return [[path, Array.isArray(value) ? value : []]];
    if (control === "list") return [[path, Array.isArray(value) ? value.join("\n") : ""]];
    return [
      [path, editableText(value ?? "")],
      [
        jsonSwitch(path),
        control === "json" || control === "formFields" || (control === "value" && typeof (value ?? "") !== "string"),
      ],
    ];
  });
  return Object.fromEntries(entries);
}

/** Null for a control that was left empty. */
function fieldValue(
  { name, label, control, required, fields: inner }: FormField,
  values: Values,
  prefix: string,
): unknown {
  const path = prefix + name;
  if (inner) {
    const filled = Object.entries(toFields(inner, values, `${path}.`)).filter(([, value]) => value !== null);
    return filled.length > 0 ? Object.fromEntries(filled) : null;
  }
  const value = values[path] ?? "";
  if (typeof value !== "string") return value === true || (Array.isArray(value) && value.length > 0) ? value : null;
  if (control === "list") return value.match(/[^\s,][^\n,]*/g)?.map((entry) => entry.trim()) ?? null;
  if (value === "") return required && control === "value" ? "" : null;
  if (control === "number") return Number(value);
  try {
    return values[jsonSwitch(path)] ? parseTypedJson(value) : value;
  } catch (error) {
    throw new BadJson(label, error, value);
  }
}

export function toFields(declared: FormField[], values: Values, prefix = ""): Fields {
  return Object.fromEntries(declared.map((field) => [field.name, fieldValue(field, values, prefix)]));
}

/** The fields whose controls were changed. The server keeps the others. */
export function changedFields(declared: FormField[], initial: Values, values: Values): Fields {
  const before = toFields(declared, initial);
  const isSame = (name: string, value: unknown): boolean => editableText([before[name]]) === editableText([value]);
  return Object.fromEntries(Object.entries(toFields(declared, values)).filter(([name, value]) => !isSame(name, value)));
}

/** Gives the entries of `values` that the user has changed. */
export function typedOver<All extends object>(initial: All, values: All): Partial<All> {
  const typed: Partial<All> = {};
  for (const name in values) {
    if (editableText([initial[name]]) !== editableText([values[name]])) typed[name] = values[name];
  }
  return typed;
}
