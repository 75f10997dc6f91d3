import * as z from "zod";
import type { Resource } from "../../../contracts/resources.ts";
import { say } from "../../../contracts/said.ts";
import { defineConfigurationType, type FieldContent } from "../configuration-type.ts";
import { field } from "../field.ts";

function read({ identifier, fields, files }: FieldContent<{ value?: string | undefined }>): Resource<"component"> {
  return { kind: "component", identifier, content: files.file ?? fields.value ?? "" };
}

export const templateComponents = defineConfigurationType({
  name: "template_components",
  singular: "template_component",
  label: { one: { en: "Component", de: "Baustein" }, many: { en: "Components", de: "Bausteine" } },
  group: "documents",
  identity: "identifier",
  branded: true,
  category: "templateComponents",
  fields: z.strictObject({
    value: field(z.string().optional(), {
      label: { en: "Text", de: "Text" },
      help: {
        en: "Text with tags, in place of a Word file. Templates insert it with <<ref:identifier>>.",
        de: "Text mit Tags, anstelle einer Word-Datei. Vorlagen fügen ihn mit <<ref:kennung>> ein.",
      },
      holds: "settings",
    }),
  }),
  compact: [],
  files: {
    file: { label: { en: "Word file", de: "Word-Datei" }, kinds: ["docx"], required: false, removedBy: "removeFile" },
  },
  example: { identifier: "greeting", fields: { value: "Dear <<customer.name>>," } },
  resource: { kind: "component", read },
  sources: (content) => ({ [content.files.file ? "fileArtifactId" : "value"]: read(content) }),
  problems: ({ fields, files }) => ({
    value: (fields.value === undefined) === (files.file === undefined) && say("valueOrFile"),
  }),
});
