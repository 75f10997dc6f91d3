import * as z from "zod";
import type { Label, Notation } from "../../contracts/app/configuration.ts";
import { inputRule } from "../../contracts/input-rules.ts";
import { configurationLimits, indexLimits } from "../../contracts/limits.ts";

/** What forms, checks and descriptions know of a field besides its schema. */
export interface FieldNote {
  label: Label;
  /** The hint in its form. */
  help?: Label;
  /** What assistants read in place of `help`, where they need names of the API. */
  description?: string;
  holds?: Notation;
  /** What people read for the values of an enumeration. */
  choices?: Record<string, Label>;
  /** The browser edits it with a control of its own, and not as its notation. */
  control?: "formFields";
  /** The type of the items that it names by identifier. They must exist. */
  refersTo?: string;
  /** Left out, it is taken from the item's files. */
  derived?: boolean;
  /** What a version reads as that was stored before the field existed. Later ones always hold a value of their own. */
  earlier?: boolean | string;
}

const notes = new WeakMap<z.core.$ZodType, FieldNote>();

export function field<Schema extends z.ZodType>(schema: Schema, note: FieldNote): Schema {
  const described = schema.describe(note.description ?? (note.help ?? note.label).en);
  notes.set(described, note);
  return described;
}

export function noteOf(schema: z.core.$ZodType): FieldNote {
  const note = notes.get(schema);
  if (!note) throw new Error("A configuration field was declared without `field`.");
  return note;
}

/** The values that stand in where a stored version is older than one of these fields. */
export function earlierFields(shape: Readonly<Record<string, z.ZodType>>): Record<string, boolean | string> {
  return Object.fromEntries(
    Object.entries(shape).flatMap(([name, schema]) => {
      const { earlier } = noteOf(schema);
      return earlier === undefined ? [] : [[name, earlier]];
    }),
  );
}

export const identifierInput = z
  .string()
  .trim()
  .min(1)
  .max(configurationLimits.identifierLength)
  .regex(/^[^\p{C}]*$/u, inputRule("noControlCharacters"))
  .meta({ pattern: undefined });

export const line = z.string().max(configurationLimits.lineLength);
export const color = z.string().regex(/^#(?:[\da-fA-F]{3}){1,2}$/, inputRule("colour"));
export const identifiers = z.array(identifierInput).max(configurationLimits.assignments);

export const priority = field(z.int().optional(), {
  label: { en: "Priority", de: "Priorität" },
  help: { en: "The higher number goes first. The default is 0.", de: "Die höhere Zahl geht vor. Standard ist 0." },
});

export const reviewCondition = field(line.optional(), {
  label: { en: "Hold for review if", de: "Zur Prüfung anhalten, wenn" },
  help: { en: "A condition such as total > 10000.", de: "Eine Bedingung wie total > 10000." },
  holds: "condition",
});

export const optionalFields = field(z.array(identifierInput).max(configurationLimits.assignments).optional(), {
  label: { en: "Optional fields", de: "Optionale Felder" },
  help: {
    en: "Printed fields that the data may lack without a hold, such as customer.phone or items[].note. * stands for all.",
    de: "Ausgegebene Felder, die in den Daten fehlen dürfen, ohne dass angehalten wird, etwa customer.phone oder items[].note. * steht für alle.",
  },
});

/** The place of one value in the data. */
export const dataPath = identifierInput
  .regex(/^[^.[\]<>{}]+(?:\.[^.[\]<>{}]+|\[\d+])*$/, inputRule("fieldPath"))
  .meta({ pattern: undefined });

export const searchFields = field(z.array(dataPath).max(indexLimits.fields).optional(), {
  label: { en: "Search fields", de: "Suchfelder" },
  help: {
    en: "Fields of the data by which processes and the archive can be searched, such as customer.number.",
    de: "Felder der Daten, nach denen sich Prozesse und Archiv durchsuchen lassen, etwa customer.number.",
  },
});

export const assignedTemplates = field(identifiers.optional(), {
  label: { en: "Assigned templates", de: "Zugeordnete Vorlagen" },
  refersTo: "templates",
});

export const assignedEmailTemplates = field(identifiers.optional(), {
  label: { en: "Assigned e-mail templates", de: "Zugeordnete E-Mail-Vorlagen" },
  refersTo: "email_templates",
});
