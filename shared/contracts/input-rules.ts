import { inEnglish, type MessageCode, type Said, say, type ValuesArgument } from "./said.ts";

const declared = new Map<string, Said>();

/** The message for a rule of a schema. Zod hands back only a text, so the text is kept as the key to its code. */
export function inputRule<Code extends MessageCode>(code: Code, ...values: ValuesArgument<Code>): string {
  const phrase = say(code, ...values);
  const text = inEnglish(phrase);
  declared.set(text, phrase);
  return text;
}

export function brokenRule(message: string): Said | undefined {
  return declared.get(message);
}
