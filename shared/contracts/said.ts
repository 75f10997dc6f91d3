import { type MessageTexts, messages } from "./messages/index.ts";

/** One message of `messages/`, as a code with its values. */
export interface Phrase {
  /** A stored phrase can have a code that this release does not know. */
  code: string;
  values?: Record<string, Said | number> | undefined;
}

interface Joined {
  parts: Said[];
  separator: string;
}

/** Something that the server says. A string is the same in every language, as a name or another system's answer is. */
export type Said = string | Phrase | Joined;

/** A brace that no name follows is text. */
type Holes<Text, Found = never> = Text extends `${string}{${infer Rest}`
  ? Rest extends `${" " | "}" | "…" | "."}${string}`
    ? Holes<Rest, Found>
    : Rest extends `${infer Name}}${infer After}`
      ? Holes<After, Found | Name>
      : Found
  : Found;

export type MessageCode = keyof typeof messages;
type ValueNames<Code extends MessageCode> = Holes<(typeof messages)[Code]["en" | "de"]>;
type ValuesOf<Code extends MessageCode> = Record<ValueNames<Code>, Said | number>;
export type ValuesArgument<Code extends MessageCode> = [ValueNames<Code>] extends [never] ? [] : [ValuesOf<Code>];

/** The compiler demands exactly the values that the message's texts name. */
export function say<Code extends MessageCode>(code: Code, ...values: ValuesArgument<Code>): Said;
export function say(code: string, values?: Phrase["values"]): Phrase {
  return values ? { code, values } : { code };
}

/** Leaves out the parts that are absent or empty. */
export function joined(parts: readonly (Said | false | null | undefined)[], separator: string): Said {
  const present = parts.flatMap((part) => (part ? [part] : []));
  if (present.every((part) => typeof part === "string")) return present.join(separator);
  const [first, ...further] = present;
  return first && further.length === 0 ? first : { parts: present, separator };
}

export function sentences(...parts: (Said | false | null | undefined)[]): Said {
  return joined(parts, " ");
}

/** What is wrong with one input. Programs read its name, and the screen shows the problem beside its field. */
export function inField(field: string, problem: Said): Said {
  return say("inField", { field, problem });
}

/** Ends a phrase with a full stop. */
export function asSentence(text: Said): Said {
  return typeof text === "string" ? `${text}.` : say("asSentence", { text });
}

/** A phrase and a sentence on what to do, for a message that puts a full stop after the two. */
export function withRemedy(problem: Said, remedy: Said): Said {
  return say("withRemedy", { problem, remedy });
}

/** Where programs are told one thing and people another. */
export function instead(sent: Said, shown: Said): Said {
  return say("instead", { sent: inEnglish(sent), shown });
}

const catalogue = new Map<string, MessageTexts>(Object.entries(messages));
export const textsOf = (code: string): MessageTexts | undefined => catalogue.get(code);
export const valueHole = /\{(\w+)\}/g;

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The words that programs and assistants get. */
export function inEnglish(said: Said): string {
  if (typeof said === "string") return said;
  if ("parts" in said) return said.parts.map(inEnglish).join(said.separator);
  return (textsOf(said.code)?.en ?? said.code).replace(valueHole, (_, name: string) => {
    const value = said.values?.[name] ?? "";
    const text = typeof value === "number" ? String(value) : inEnglish(value);
    return /^[A-Z]/.test(name) ? capitalise(text) : text;
  });
}

/** Changes every text in it that is not the catalogue's, for example to hide a secret. */
export function mapTexts(said: Said, change: (text: string) => string): Said {
  if (typeof said === "string") return change(said);
  if ("parts" in said) return { ...said, parts: said.parts.map((part) => mapTexts(part, change)) };
  if (!said.values) return said;
  const values = Object.entries(said.values).map(([name, value]) => [
    name,
    typeof value === "number" ? value : mapTexts(value, change),
  ]);
  return { code: said.code, values: Object.fromEntries(values) };
}

/** A message as it is stored and sent to the browser. Tools and the API for business systems give only `message`. */
export interface Worded {
  message: string;
  /** Absent from what an earlier release stored, and from words that are all another system's. */
  said?: Said | undefined;
}

export function worded(said: Said): Worded {
  return { message: inEnglish(said), said: typeof said === "string" ? undefined : said };
}

export function saidIn({ message, said }: Worded): Said {
  return said ?? message;
}

/** For an answer to a program, which gets no codes. */
export function inEnglishOnly<Some extends Worded>({ said, ...rest }: Some): Omit<Some, "said"> {
  return rest;
}

/** Leaves out the last parts, such as the lines of a long list, until the rest fits. */
function firstParts(said: Said, length: number): Said {
  if (typeof said === "string" || !("parts" in said) || inEnglish(said).length <= length) return said;
  let room = length;
  const parts = said.parts.flatMap((part) => {
    const kept = room > 0 ? [firstParts(part, room)] : [];
    room -= inEnglish(part).length + said.separator.length;
    return kept;
  });
  return { ...said, parts: parts.length < said.parts.length ? [...parts, "…"] : parts };
}

/** Cuts a message to a length. Its codes are kept if what they say can be cut to about that length too. */
export function cutTo(length: number, whole: Said, cut: (text: string, length: number) => string): Worded {
  const message = inEnglish(whole);
  if (message.length <= length) return worded(whole);
  const said = firstParts(
    mapTexts(whole, (text) => cut(text, Math.ceil(length / 2))),
    length,
  );
  const fits = typeof said !== "string" && inEnglish(said).length <= 2 * length;
  return { message: cut(message, length), said: fits ? said : undefined };
}

/** An error whose message a person may come to read. */
export class WordedError extends Error {
  constructor(
    public said: Said,
    options?: ErrorOptions,
  ) {
    super(inEnglish(said), options);
  }
}
