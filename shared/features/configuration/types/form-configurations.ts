import * as z from "zod";
import { inputRule } from "../../../contracts/input-rules.ts";
import { configurationLimits } from "../../../contracts/limits.ts";
import { defineConfigurationType } from "../configuration-type.ts";
import { field, identifierInput, line } from "../field.ts";

const formField = z
  .strictObject({
    name: line.min(1).describe("Where the value goes in the data, such as customer.name."),
    label: line.optional(),
    type: z.enum(["text", "textarea", "email", "number", "date", "checkbox", "select"]).optional(),
    required: z.boolean().optional(),
    options: z.array(line).max(configurationLimits.assignments).optional().describe("The choices of a select."),
  })
  .refine(({ type, options = [] }) => type !== "select" || options.length > 0, inputRule("selectOptions"));

export const formConfigurations = defineConfigurationType({
  name: "form_configurations",
  singular: "form_configuration",
  label: { one: { en: "Form", de: "Formular" }, many: { en: "Forms", de: "Formulare" } },
  group: "data",
  identity: "identifier",
  branded: false,
  category: "formConfigurations",
  fields: z.strictObject({
    templateIdentifier: field(identifierInput, { label: { en: "Template", de: "Vorlage" }, refersTo: "templates" }),
    configuration: field(z.strictObject({ fields: z.array(formField).max(configurationLimits.formFields) }), {
      label: { en: "Fields", de: "Felder" },
      description:
        "Each has a name, and may have a label, required, options and a type: text, textarea, email, number, date, checkbox or select.",
      holds: "json",
      control: "formFields",
    }),
  }),
  compact: ["templateIdentifier"],
  files: {},
  example: {
    identifier: "quick-invoice",
    fields: {
      templateIdentifier: "invoice",
      configuration: { fields: [{ name: "customer.name", label: "Customer", type: "text", required: true }] },
    },
  },
});
