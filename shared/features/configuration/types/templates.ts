import * as z from "zod";
import type { Label } from "../../../contracts/app/configuration.ts";
import { syntaxes } from "../../../contracts/documents.ts";
import { einvoiceFormats, einvoiceProfiles } from "../../../contracts/einvoice.ts";
import { engineChoices } from "../../../contracts/engines.ts";
import { type Said, say } from "../../../contracts/said.ts";
import type { JsonObject } from "../../../kernel/json.ts";
import { defineConfigurationType, requiredFile } from "../configuration-type.ts";
import { field, identifierInput, line, optionalFields, reviewCondition, searchFields } from "../field.ts";
import { finishingFields, finishingFromData, stationeryProblems } from "../finishing-fields.ts";

function passwordProblem(passwordFrom: string, { einvoiceProfile, einvoiceFormat }: JsonObject): Said | false {
  if (einvoiceFormat === "zugferd") return say("zugferdUnlocked");
  if (einvoiceProfile) return say("einvoiceBesideLocked");
  return !passwordFrom.includes("<<") && say("passwordNeedsTag");
}

const inBoth = (name: string): Label => ({ en: name, de: name });

export const templates = defineConfigurationType({
  name: "templates",
  singular: "template",
  label: { one: { en: "Template", de: "Vorlage" }, many: { en: "Templates", de: "Vorlagen" } },
  group: "documents",
  identity: "identifier",
  branded: true,
  category: "templates",
  fields: z.strictObject({
    syntax: field(z.enum(syntaxes), {
      label: { en: "Notation of tags", de: "Schreibweise der Tags" },
      description: "angle is <<name>>, brace is {name}. Left out, it is read from the file.",
      help: {
        en: "Left out, it is read from the file.",
        de: "Ohne Angabe wird sie aus der Datei gelesen.",
      },
      choices: {
        angle: { en: "Angle brackets: <<name>>", de: "Spitze Klammern: <<name>>" },
        brace: { en: "Braces: {name}", de: "Geschweifte Klammern: {name}" },
      },
      derived: true,
    }),
    fileName: field(line.optional(), {
      label: { en: "Name of the documents", de: "Name der Dokumente" },
      help: { en: "Text with tags, such as Invoice <<number>>.", de: "Text mit Tags, etwa Rechnung <<number>>." },
      holds: "line",
    }),
    maxPageAmount: field(z.int().min(1).optional(), { label: { en: "Most pages allowed", de: "Höchste Seitenzahl" } }),
    engine: field(z.enum(engineChoices).default("auto"), {
      label: { en: "Engine for PDFs", de: "Programm für PDFs" },
      description: "auto takes the faster typesetter where it can, else LibreOffice. native fails instead.",
      help: {
        en: "“Automatic” takes the faster typesetter where it can, else LibreOffice. “Native typesetter only” fails instead.",
        de: "„Automatisch“ nimmt den schnelleren eigenen Satz, wo es geht, sonst LibreOffice. „Nur eigener Satz“ bricht dann ab.",
      },
      choices: {
        auto: { en: "Automatic", de: "Automatisch" },
        native: { en: "Native typesetter only", de: "Nur eigener Satz" },
        libreoffice: inBoth("LibreOffice"),
      },
      // No stored template changes its look unasked.
      earlier: "libreoffice",
    }),
    reviewCondition,
    optionalFields,
    searchFields,
    brandLayoutDisabled: field(z.boolean().optional(), {
      label: { en: "Never use a brand's letterhead", de: "Nie den Briefbogen einer Marke verwenden" },
    }),
    ...finishingFields,
    ...finishingFromData,
    einvoiceProfile: field(z.enum(einvoiceProfiles).optional(), {
      label: { en: "E-invoice profile", de: "E-Rechnungsprofil" },
      help: {
        en: "Its requests also give an e-invoice, and the template can print $invoice.",
        de: "Aufträge für diese Vorlage ergeben auch eine E-Rechnung, und sie kann $invoice ausgeben.",
      },
      choices: { en16931: inBoth("EN 16931"), xrechnung: inBoth("XRechnung"), peppol: inBoth("Peppol") },
    }),
    einvoiceFormat: field(z.enum([...einvoiceFormats, "zugferd"]).optional(), {
      label: { en: "E-invoice format", de: "E-Rechnungsformat" },
      description: "The default is cii. zugferd attaches it to the PDF.",
      help: {
        en: "The default is CII. ZUGFeRD attaches it to the PDF.",
        de: "Standard ist CII. ZUGFeRD bettet sie in das PDF ein.",
      },
      choices: { cii: inBoth("CII"), ubl: inBoth("UBL"), zugferd: inBoth("ZUGFeRD") },
    }),
    archiveCategory: field(identifierInput.optional(), {
      label: { en: "Archive category", de: "Archivkategorie" },
      help: {
        en: "The legal category under which its documents are archived.",
        de: "Die rechtliche Kategorie, unter der ihre Dokumente archiviert werden.",
      },
    }),
  }),
  compact: ["syntax", "maxPageAmount", "brandLayoutDisabled", "einvoiceProfile", "archiveCategory"],
  files: {
    file: {
      label: { en: "Word file", de: "Word-Datei" },
      kinds: ["docx"],
      required: true,
      changedThrough: "Open it with begin_template_edit, compare the draft, and call propose_template_update.",
    },
  },
  example: { identifier: "reminder", fields: { fileName: "Reminder <<number>>", maxPageAmount: 2 } },
  derive: (documents, content) =>
    documents.checkTemplate({
      template: requiredFile(content, "file"),
      syntax: syntaxes.find((syntax) => syntax === content.fields.syntax),
    }),
  problems: ({ fields }) => ({
    einvoiceFormat: Boolean(fields.einvoiceFormat && !fields.einvoiceProfile) && say("needsProfile"),
    ...stationeryProblems(fields),
    passwordFrom: fields.passwordFrom?.trim() && passwordProblem(fields.passwordFrom, fields),
  }),
});
