import type { StepLog } from "../../../contracts/app/integrations.ts";
import type { Failure, LogEntry, MailRecipient } from "../../../contracts/app/processes.ts";
import type { Warning } from "../../../contracts/documents.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inEnglishOnly } from "../../../contracts/said.ts";
import { parseJson } from "../../../kernel/json.ts";
import { isSecretName, redact, redacted, withoutSecrets } from "../../../kernel/redaction.ts";
import type { Services } from "../../../kernel/services.ts";
import { failureOf, type Process, readLog, readLoggedCall } from "../../processes/index.ts";

type Addresses = Parameters<typeof redact>[1];

export const withAddresses: Addresses = { emailAddresses: "keep" };

/** Where another system is: a URL's origin, an IP address, or a host with its port. Each runs in linear time. */
const hosts = new RegExp(
  [
    /\bhttps?:\/\/[^\s/?#"]{1,300}/,
    /(?<![\w.:-])[\w.:-]{1,255}, port \d{1,5}/,
    /\b\d{1,3}(?:\.\d{1,3}){3}(?::\d{1,5})?\b/,
    /(?<![\w.-])[a-z][\w-]{0,62}(?:\.[\w-]{1,63}){1,8}:\d{2,5}\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

const headerLine = /^([\w-]{1,100}): .+/gm;

/** For a message of the log or of a failure, which may quote a request or another system. */
export function redactMessage(message: string, addresses: Addresses): string {
  return String(redact(message, addresses))
    .replace(headerLine, (line, name: string) => (isSecretName(name) ? `${name}: ${redacted}` : line))
    .replace(hosts, "[host]");
}

export function redactedExternalId({ externalId }: Process): string | null {
  return externalId && String(withoutSecrets(externalId));
}

/** A warning quotes a value apart from its field's name, by which alone a secret may be known. */
export function withoutQuotedSecrets(text: string, { warnings }: Process): string {
  return warnings.reduce(
    (rest, { field, value }) =>
      value && field?.split(".").some(isSecretName) ? rest.replaceAll(value, redacted) : rest,
    text,
  );
}

export function redactedWarnings(process: Process): Warning[] {
  const safe = (text: string): string => redactMessage(withoutQuotedSecrets(text, process), withAddresses);
  return process.warnings.map((warning) => ({
    ...inEnglishOnly(warning),
    message: safe(warning.message),
    ...(warning.tag && { tag: safe(warning.tag) }),
    ...(warning.value && { value: safe(warning.value) }),
  }));
}

export function redactedRecipients(recipients: MailRecipient[]): MailRecipient[] {
  return recipients.map((one) => ({ ...one, answer: one.answer && redactMessage(one.answer, withAddresses) }));
}

export function redactedFailure(process: Process, addresses: Addresses): Failure | null {
  const failure = failureOf(process);
  return (
    failure && {
      ...inEnglishOnly(failure),
      message: redactMessage(withoutQuotedSecrets(failure.message, process), addresses),
    }
  );
}

/** A secret in a JSON body is known by the name of its field, so such a body is given as JSON or not at all. */
function redactExchange(text: string | null): unknown {
  if (text === null) return null;
  const start = text.search(/^[[{]/m);
  if (start < 0) return { text: redactMessage(text, withAddresses) };
  const head = redactMessage(text.slice(0, start).trim(), withAddresses);
  try {
    return { text: head, json: redact(parseJson(text.slice(start), "The body"), withAddresses) };
  } catch (error) {
    if (!(error instanceof ImprimaturError)) throw error;
    return { text: `${head}\n[${text.length - start} characters that only the browser shows]`.trim() };
  }
}

function redactCall({ request, response, ...facts }: StepLog): object {
  return { ...facts, request: redactExchange(request), response: redactExchange(response) };
}

export async function redactedLog(services: Services, process: Process): Promise<Omit<LogEntry, "hasCall">[]> {
  return Promise.all(
    (await readLog(services, process)).map(async ({ hasCall, ...entry }) => ({
      ...inEnglishOnly(entry),
      message: redactMessage(withoutQuotedSecrets(entry.message, process), withAddresses),
      ...(hasCall && { call: redactCall(await readLoggedCall(services, process, entry.index)) }),
    })),
  );
}
