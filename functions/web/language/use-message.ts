import type { Finding } from "../../../shared/contracts/findings.ts";
import { capitalise, type Said, saidIn, type Worded } from "../../../shared/contracts/said.ts";
import { useFormats } from "./formats.ts";
import { useLanguage } from "./language.tsx";
import { isKnown, wordSaid } from "./word-said.ts";

/** The codes of a message, or its English where it has none that this release knows. */
export function readable(message: Said | Worded): Said {
  if (typeof message === "string" || !("message" in message)) return message;
  return isKnown(saidIn(message)) ? saidIn(message) : message.message;
}

/** Words one of the server's messages in the user's language. */
export function useMessageText(): (message: Said | Worded) => string {
  const reader = { language: useLanguage(), dateTime: useFormats().dateTime };
  return (message) => wordSaid(readable(message), reader);
}

/** Words a finding's place as a heading, such as "Body, paragraph 3". */
export function usePlaceText(): (finding: Pick<Finding, "place" | "saidPlace">) => string {
  const inWords = useMessageText();
  return ({ place, saidPlace }) =>
    capitalise(inWords({ message: place, said: saidPlace }).replace(/^The (?=body|footnotes|endnotes)/, ""));
}
