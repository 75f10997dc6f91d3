import type { Language } from "../../../shared/contracts/access.ts";
import { capitalise, type Said, textsOf, valueHole } from "../../../shared/contracts/said.ts";

export interface Reader {
  language: Language;
  dateTime(iso: string): string;
}

const groupedNumber = /^\d{1,3}(?:,\d{3})+$/;

/** Whether this release has every code. A record can be older or newer than the app. */
export function isKnown(said: Said | number): boolean {
  if (typeof said !== "object") return true;
  if ("parts" in said) return said.parts.every(isKnown);
  return textsOf(said.code) !== undefined && Object.values(said.values ?? {}).every(isKnown);
}

/** A sentence starts with a capital, unless it starts with a name or with someone else's words. */
export function wordSaid(said: Said, reader: Reader, startsSentence = true): string {
  if (typeof said === "string") return said;
  if ("parts" in said) {
    const parts = said.parts.map((part, index) => wordSaid(part, reader, startsSentence && index === 0));
    return parts.filter(Boolean).join(said.separator);
  }
  const { en = said.code, shown = en, de = shown } = textsOf(said.code) ?? {};
  const text = { en: shown, de }[reader.language];
  const isCapital = startsSentence || text.endsWith(".");
  const opened = isCapital && /^\p{Ll}+\b/u.test(text) ? capitalise(text) : text;
  return opened.replace(valueHole, (_, name: string, offset: number) => {
    const value = said.values?.[name] ?? "";
    return typeof value === "object"
      ? wordSaid(value, reader, isCapital && offset === 0)
      : wordValue(name, String(value), reader);
  });
}

function wordValue(name: string, value: string, { language, dateTime }: Reader): string {
  if (name === "at" && !Number.isNaN(Date.parse(value))) return dateTime(value);
  return name === "amount" && language === "de" && groupedNumber.test(value) ? value.replaceAll(",", ".") : value;
}

export interface FieldSaid {
  field: string | undefined;
  said: Said;
}

/** Takes a refusal apart by the fields that it is about. An outer field holds the inner ones. */
export function byField(said: Said, field?: string): FieldSaid[] {
  if (typeof said === "string") return [{ field, said }];
  if ("parts" in said) {
    const parts = said.parts.flatMap((part) => byField(part, field));
    return parts.some((part) => part.field !== field) ? parts : [{ field, said }];
  }
  const { shown, problem, field: own } = said.values ?? {};
  if (said.code === "instead" && typeof shown === "object") return byField(shown, field);
  if (said.code === "inField" && problem && typeof problem !== "number") return byField(problem, field ?? String(own));
  return [{ field, said }];
}
