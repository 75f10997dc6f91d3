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

export function readMailboxes(field: string, text = ""): Mailbox[] {
  // The parser forgives much. It would drop a second address that lacks its comma, or take a smuggled header for a group.
  const groups = parseAddresses(headerLine(text));
  return groups.map(({ name, address = "" }) => {
    const hidesAddress = name.includes("@") && name !== address && !text.includes(`"${name}"`);
    if (isEmailAddress(address) && !hidesAddress) return { name, address };
    return refuseAddress(inField(field, say("noAddresses", { text: JSON.stringify(text.slice(0, 200)) })));
  });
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
