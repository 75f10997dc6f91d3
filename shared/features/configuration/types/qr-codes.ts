import * as z from "zod";
import type { Label } from "../../../contracts/app/configuration.ts";
import { isValidIban } from "../../../contracts/iban.ts";
import { drawingLimits } from "../../../contracts/limits.ts";
import { errorCorrectionLevels, type QrCodeSettings, type Resource } from "../../../contracts/resources.ts";
import { defineConfigurationType, type FieldContent } from "../configuration-type.ts";
import { assignedTemplates, color, field, line } from "../field.ts";

const giroCode = z.strictObject({
  name: field(line.min(1), { label: { en: "Payee", de: "Empfänger" }, holds: "line" }),
  iban: field(line.min(1), { label: { en: "IBAN", de: "IBAN" }, holds: "line" }),
  bic: field(line.optional(), { label: { en: "BIC", de: "BIC" }, holds: "line" }),
  amount: field(line.optional(), { label: { en: "Amount in euros", de: "Betrag in Euro" }, holds: "line" }),
  reference: field(line.optional(), { label: { en: "Reference", de: "Verwendungszweck" }, holds: "line" }),
});

const wrongIban = (iban: string): Label => ({
  en: `“${iban}” is no valid IBAN, so this code cannot be drawn and its documents are held.`,
  de: `„${iban}“ ist keine gültige IBAN. Der Code lässt sich daher nicht zeichnen, und seine Dokumente werden angehalten.`,
});

function read({ identifier, fields }: FieldContent<QrCodeSettings>): Resource<"qr"> {
  return { kind: "qr", identifier, content: fields };
}

export const qrCodes = defineConfigurationType({
  name: "qr_codes",
  singular: "qr_code",
  label: { one: { en: "QR code", de: "QR-Code" }, many: { en: "QR codes", de: "QR-Codes" } },
  group: "documents",
  identity: "identifier",
  branded: true,
  category: "qrCodes",
  fields: z.strictObject({
    text: field(z.string().max(drawingLimits.settingsLength).optional(), {
      label: { en: "Text", de: "Text" },
      help: {
        en: "Text with tags, in place of a GiroCode. Templates show the code with <<qr:identifier>>.",
        de: "Text mit Tags, anstelle eines GiroCodes. Vorlagen zeigen den Code mit <<qr:kennung>>.",
      },
      holds: "settings",
    }),
    giroCode: field(giroCode.optional(), { label: { en: "SEPA GiroCode", de: "SEPA-GiroCode" } }),
    caption: field(line.optional(), { label: { en: "Caption", de: "Beschriftung" }, holds: "line" }),
    size: field(z.int().min(drawingLimits.edge.min).max(drawingLimits.edge.max).optional(), {
      label: { en: "Size in pixels", de: "Größe in Pixeln" },
    }),
    margin: field(z.int().min(0).max(drawingLimits.margin).optional(), {
      label: { en: "Margin in modules", de: "Rand in Modulen" },
    }),
    darkColor: field(color.optional(), { label: { en: "Dark colour", de: "Dunkle Farbe" }, holds: "color" }),
    lightColor: field(color.optional(), { label: { en: "Light colour", de: "Helle Farbe" }, holds: "color" }),
    ecLevel: field(z.enum(errorCorrectionLevels).optional(), {
      label: { en: "Error correction", de: "Fehlerkorrektur" },
      choices: {
        L: { en: "Low (L)", de: "Niedrig (L)" },
        M: { en: "Medium (M)", de: "Mittel (M)" },
        Q: { en: "High (Q)", de: "Hoch (Q)" },
        H: { en: "Highest (H)", de: "Am höchsten (H)" },
      },
    }),
    templates: assignedTemplates,
  }),
  compact: ["size"],
  files: {},
  example: { identifier: "portal", fields: { text: "https://example.com/invoices/<<number>>", size: 120 } },
  resource: { kind: "qr", read },
  notices: ({ giroCode: code }) =>
    code && !code.iban.includes("<<") && !isValidIban(code.iban) ? [wrongIban(code.iban)] : [],
  sources: (content) => ({ [content.fields.giroCode ? "giroCode" : "text"]: read(content) }),
});
