import { say } from "../../contracts/said.ts";
import type { FillReport, NamedText } from "../../ports/documents.ts";
import { emailTemplates, readFields, standardEmailTemplates, type Version } from "../configuration/index.ts";
import { renderTexts, type TextInput } from "./fill-texts.ts";
import type { Resolver } from "./resolver.ts";

const parts = ["to", "cc", "bcc", "fromName", "replyTo", "subject", "body", "text"] as const;

const partNames = {
  to: "mailTo",
  cc: "mailCc",
  bcc: "mailBcc",
  fromName: "mailFromName",
  replyTo: "mailReplyTo",
  subject: "mailSubject",
  body: "mailBody",
  text: "mailText",
} as const;

/** `body` is HTML. A part that the template lacks is left out. */
export type FilledEmail = Partial<Record<(typeof parts)[number], string>> & FillReport;

export const defaultFrame = "default";
const contentMark = /<<\s*content\s*>>/;

/** Done before filling, so that the body's values are escaped once and never read as tags. */
function framed(content: string | undefined, frame: string | undefined): string | undefined {
  if (!content || !frame) return content;
  return contentMark.test(frame) ? frame.replace(contentMark, () => content) : `${content}\n${frame}`;
}

/** The parts that an e-mail template has, with its bodies inside their standard e-mail template. */
export async function mailSources(
  resolver: Resolver,
  version: Version,
): Promise<(NamedText & { part: (typeof parts)[number]; kind: "html" | "text" })[]> {
  const { services } = resolver;
  const own = await readFields(services, emailTemplates, version);
  const standard = await resolver.find(standardEmailTemplates, own.standardEmailTemplate ?? defaultFrame);
  const frame = standard && (await readFields(services, standardEmailTemplates, standard));
  const sources = { ...own, body: framed(own.body, frame?.body), text: framed(own.text, frame?.text) };
  return parts
    .filter((part) => sources[part])
    .map((part) => ({
      part,
      kind: part === "body" ? "html" : "text",
      name: say("partOfMail", { what: say(partNames[part]), name: version.identifier }),
      content: sources[part] ?? "",
    }));
}

export async function fillEmail(resolver: Resolver, version: Version, input: TextInput): Promise<FilledEmail> {
  resolver.note(emailTemplates.name, version.identifier, version);
  const [{ optionalFields = [] }, sources] = await Promise.all([
    readFields(resolver.services, emailTemplates, version),
    mailSources(resolver, version),
  ]);
  const { texts, warnings, pictures } = await renderTexts(resolver, { ...input, optionalFields }, sources);
  return {
    ...Object.fromEntries(sources.map(({ part }, index) => [part, texts[index]])),
    warnings,
    ...(pictures && { pictures }),
  };
}
