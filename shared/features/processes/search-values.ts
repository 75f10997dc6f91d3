import { domainToUnicode } from "node:url";
import { isLosslessNumber } from "lossless-json";
import * as z from "zod";
import type { SearchValue } from "../../contracts/app/processes.ts";
import { indexLimits } from "../../contracts/limits.ts";
import { isJsonObject, parseJson } from "../../kernel/json.ts";
import { holdsSecret, redacted, withoutSecrets } from "../../kernel/redaction.ts";

export const searchValueSchema = z.object({ name: z.string(), value: z.string() });

/** The name under which a mail's addresses stand among the values. */
const recipientName = "recipient";

/** A mail program copies an address with its name. Browsers and mail servers spell a domain's umlauts in Punycode. */
function asPlainAddress(text: string): string {
  const [, mailbox, domain] = /^(?:[^<>]*<|mailto:)?([^\s<>@]+)@([^\s<>@,;]+)>?[,;]?$/i.exec(text) ?? [];
  if (!mailbox || !domain) return text;
  return `${mailbox}@${(/xn--/i.test(domain) && domainToUnicode(domain)) || domain}`;
}

/** People type a number without the zeros that their ERP system puts before it, and in any letter case. */
export function searchTermOf(text: string): string {
  const line = text
    .normalize("NFKC")
    .replace(/[\s\p{C}]+/gu, " ")
    .trim();
  // By way of capitals, "Weiß" and "WEISS" become the same.
  const term = asPlainAddress(line)
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, "");
  // Normalising can make many characters of one, and a term must fit into a key.
  return [...term].slice(0, 2 * indexLimits.valueLength).join("");
}

/** Nothing unless it is a short text or a number. A secret is left out, since a search would confirm a guess at it. */
function asSearchValue(name: string, found: unknown): SearchValue[] {
  if (typeof found !== "string" && typeof found !== "number" && !isLosslessNumber(found)) return [];
  const value = String(found).trim();
  const isFit = value.length <= indexLimits.valueLength && searchTermOf(value) && !holdsSecret({ [name]: value });
  return isFit ? [{ name, value }] : [];
}

/** A search field may hold a list, such as the numbers of the orders that an invoice covers. */
export function valuesOfField(path: string, found: unknown): SearchValue[] {
  if (!Array.isArray(found)) return asSearchValue(path, found);
  return found.slice(0, indexLimits.fields).flatMap((item, index) => asSearchValue(`${path}[${index}]`, item));
}

/** The addresses in header fields such as `Ada <ada@example.org>, ap@example.org`. */
export function addressesIn(...fields: (string | undefined)[]): string[] {
  const words = fields.flatMap((field = "") => field.split(/[\s<>,;"]+/));
  return [...new Set(words.filter((word) => /^[^@]+@[^@]+$/.test(word)))];
}

export function asRecipients(addresses: readonly string[]): SearchValue[] {
  return addresses.flatMap((address) => asSearchValue(recipientName, address));
}

export function recipientsAmong(values: readonly SearchValue[]): string[] {
  return values.filter(({ name }) => name === recipientName).map(({ value }) => value);
}

/** A field's new value takes the place of its old one. An address stays, since a mail may have gone to it. */
export function mergeSearchValues(earlier: readonly SearchValue[], added: readonly SearchValue[]): SearchValue[] {
  const all = [...earlier, ...added];
  const fields = new Map(all.filter(({ name }) => name !== recipientName).map((one) => [one.name, one]));
  const addresses = new Set([...recipientsAmong(added), ...recipientsAmong(earlier)]);
  // The items of a long list must not crowd out a customer's number.
  const isItem = ({ name }: SearchValue): number => Number(name.endsWith("]"));
  return [
    ...[...fields.values()].sort((a, b) => isItem(a) - isItem(b)).slice(0, indexLimits.fields),
    ...asRecipients([...addresses].slice(0, indexLimits.recipients)),
  ];
}

function valuesWithin(name: string, value: unknown): SearchValue[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesWithin(name, item));
  if (!isJsonObject(value)) return asSearchValue(name, value);
  return Object.entries(value).flatMap(([key, child]) => valuesWithin(key, child));
}

interface Searchable {
  searchValues: SearchValue[];
  metadata: string;
  externalId: string | null;
}

/** All the terms by which a process is found. An external id that is spelt as its term has a row already. */
export function searchTermsOf({ searchValues, metadata, externalId }: Searchable): string[] {
  const ofMetadata = valuesWithin("", withoutSecrets(parseJson(metadata, "The metadata"))).filter(
    ({ value }) => value !== redacted,
  );
  const all = [...searchValues, ...ofMetadata.slice(0, indexLimits.metadataValues)];
  const terms = new Set(all.map(({ value }) => searchTermOf(value)));
  const ofId = externalId === null ? null : searchTermOf(externalId);
  if (ofId !== null && ofId !== externalId) terms.add(ofId);
  return [...terms];
}
