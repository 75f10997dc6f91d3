import * as z from "zod";
import { say } from "../../../contracts/said.ts";
import { defineConfigurationType } from "../configuration-type.ts";
import { color, field, line, priority } from "../field.ts";
import { finishingFields, stationeryProblems } from "../finishing-fields.ts";
import { defaultBrand } from "../records.ts";

export const brands = defineConfigurationType({
  name: "brands",
  singular: "brand",
  label: { one: { en: "Brand", de: "Marke" }, many: { en: "Brands", de: "Marken" } },
  group: "organisation",
  identity: "identifier",
  branded: false,
  category: "brands",
  fields: z.strictObject({
    displayName: field(z.string().min(1).max(200).optional(), { label: { en: "Display name", de: "Anzeigename" } }),
    condition: field(line.optional(), {
      label: { en: "Condition", de: "Bedingung" },
      help: {
        en: "A request gets this brand if its data meets the condition, such as shop = 'north'.",
        de: "Ein Auftrag erhält diese Marke, wenn seine Daten die Bedingung erfüllen, etwa shop = 'north'.",
      },
      holds: "condition",
    }),
    priority,
    color: field(color.optional(), { label: { en: "Colour", de: "Farbe" }, holds: "color" }),
    ...finishingFields,
  }),
  compact: ["displayName", "priority", "color"],
  files: {
    layoutFile: {
      label: { en: "Letterhead", de: "Briefbogen" },
      kinds: ["docx"],
      required: false,
      removedBy: "removeLayout",
    },
  },
  example: { identifier: "north", fields: { displayName: "North Ltd", condition: "shop = 'north'", priority: 10 } },
  sources: ({ files: { layoutFile } }) => ({
    ...(layoutFile && { layoutFileArtifactId: { kind: "letterhead", content: layoutFile } }),
  }),
  problems: ({ identifier, active, subTenant, subTenantDefault, files, fields }) => ({
    ...stationeryProblems(fields),
    ...(identifier === defaultBrand && {
      layoutFileArtifactId: "layoutFile" in files && say("defaultLetterhead"),
      active: !active && say("defaultStaysOn"),
      subTenantDefault: subTenant === null && !subTenantDefault && say("defaultShared"),
    }),
  }),
});
