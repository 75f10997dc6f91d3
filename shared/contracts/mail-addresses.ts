import parseAddresses from "nodemailer/lib/addressparser";
import { isEmailAddress } from "./email-address.ts";
import { ImprimaturError } from "./errors.ts";
import { inField, type Said, say } from "./said.ts";

export interface Mailbox {
  name: string;
  address: string;
}

type AddressField = "to" | "cc" | "bcc" | "replyTo";

export const headerLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim();

export function refuseAddress(problem: Said): never {
  throw new ImprimaturError("INVALID_INPUT", problem, say("correctAddress"));
}

/** Undefined if the line holds anything but addresses, each with or without a name. */
function parseMailboxes(text: string): Mailbox[] | undefined {
  const mailboxes = parseAddresses(headerLine(text)).map(({ name, address = "" }) => ({ name, address }));
  // The parser forgives much. It would drop a second address that lacks its comma, or take a smuggled header for a group.
  const isSound = ({ name, address }: Mailbox): boolean =>
    isEmailAddress(address) && (!name.includes("@") || name === address || text.includes(`"${name}"`));
  return mailboxes.every(isSound) ? mailboxes : undefined;
}

export const isAddressLine = (text: string): boolean => Boolean(parseMailboxes(text)?.length);

export function readMailboxes(field: string, text = ""): Mailbox[] {
  return (
    parseMailboxes(text) ??
    refuseAddress(inField(field, say("noAddresses", { text: JSON.stringify(text.slice(0, 200)) })))
  );
}

/** Sending and its forecast both read a mail's address lines here, so they refuse the same ones. */
export function readAddressLines(
  mail: Partial<Record<AddressField, string | undefined>>,
): Record<AddressField, Mailbox[]> {
  const to = readMailboxes("to", mail.to);
  if (to.length === 0) refuseAddress(inField("to", say("noRecipient")));
  return {
    to,
    cc: readMailboxes("cc", mail.cc),
    bcc: readMailboxes("bcc", mail.bcc),
    replyTo: readMailboxes("replyTo", mail.replyTo),
  };
}
