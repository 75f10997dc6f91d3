import * as z from "zod";
import { type Said, say } from "../../contracts/said.ts";
import { dataPath, field, identifierInput, identifiers, line } from "./field.ts";

const refersTo = "pdf_files";

/** What both a template and a brand can have done to their PDFs. */
export const finishingFields = {
  stationery: field(identifierInput.optional(), {
    label: { en: "Stationery", de: "Briefpapier" },
    help: {
      en: "A PDF behind the pages. If it has a second page, that lies behind all but the first.",
      de: "Ein PDF hinter den Seiten. Hat es eine zweite Seite, liegt diese hinter allen Folgeseiten.",
    },
    refersTo,
  }),
  followingStationery: field(identifierInput.optional(), {
    label: { en: "Other stationery from page 2", de: "Anderes Briefpapier ab Seite 2" },
    refersTo,
  }),
  stationeryOnFirstPageOnly: field(z.boolean().optional(), {
    label: { en: "Stationery on the first page only", de: "Briefpapier nur auf der ersten Seite" },
  }),
  appendedPdfs: field(identifiers.optional(), { label: { en: "PDFs to append", de: "Anzuhängende PDFs" }, refersTo }),
  watermark: field(line.optional(), {
    label: { en: "Watermark", de: "Wasserzeichen" },
    help: {
      en: "Text with tags, such as <<cs_isCopy>>COPY<<es_>>. If it comes out empty, there is none.",
      de: "Text mit Tags, etwa <<cs_isCopy>>KOPIE<<es_>>. Bleibt er leer, gibt es keines.",
    },
    holds: "line",
  }),
};
export type FinishingFields = z.infer<z.ZodObject<typeof finishingFields>>;

/** These read fields of the data, whose shape only a template knows. */
export const finishingFromData = {
  appendFrom: field(dataPath.optional(), {
    label: { en: "Append PDFs from the field", de: "PDFs aus diesem Feld anhängen" },
    help: {
      en: "A field of the data that holds a PDF in Base64, a list of them, or null.",
      de: "Ein Feld der Daten mit einem PDF in Base64, einer Liste solcher PDFs oder null.",
    },
  }),
  passwordFrom: field(line.optional(), {
    label: { en: "Password of the PDFs", de: "Passwort der PDFs" },
    help: {
      en: "Text with tags, such as <<customer.postcode>>. A document for which it is empty is blocked.",
      de: "Text mit Tags, etwa <<customer.postcode>>. Ein Dokument, für das er leer bleibt, wird blockiert.",
    },
    holds: "line",
  }),
};

export function stationeryProblems(fields: FinishingFields): Record<string, Said | false> {
  const { stationery, followingStationery, stationeryOnFirstPageOnly } = fields;
  return {
    followingStationery: Boolean(followingStationery && !stationery) && say("needsStationery"),
    stationeryOnFirstPageOnly: Boolean(stationeryOnFirstPageOnly && followingStationery) && say("excludesFollowing"),
  };
}
