import { createHash } from "node:crypto";
import MailComposer from "nodemailer/lib/mail-composer";
import { deliveryLimits } from "../../contracts/limits.ts";
import { headerLine, readAddressLines, readMailboxes, refuseAddress } from "../../contracts/mail-addresses.ts";
import { inField, say } from "../../contracts/said.ts";
import type { MailMessage } from "../../ports/mail.ts";

export interface ComposedMail {
  envelope: { from: string; to: string[] };
  /** The envelope's addresses that the mail lists under To. */
  to: string[];
  bytes: Buffer;
}

export async function compose(message: MailMessage): Promise<ComposedMail> {
  const [from, ...furtherSenders] = readMailboxes("from", message.from);
  if (!from || furtherSenders.length > 0) refuseAddress(inField("from", say("oneSender")));
  const lines = readAddressLines(message);
  const mail = new MailComposer({
    messageId: `<${createHash("sha256").update(message.deliveryId).digest("hex").slice(0, 32)}@${from.address.split("@")[1]}>`,
    from: { ...from, name: headerLine(message.fromName ?? "") || from.name },
    ...lines,
    subject: headerLine(message.subject),
    text: message.text,
    html: message.html,
    attachments: message.attachments?.map(({ fileName, mimeType, bytes, contentId }) => ({
      filename: headerLine(fileName),
      contentType: mimeType,
      content: Buffer.from(bytes),
      cid: contentId,
    })),
    disableFileAccess: true,
    disableUrlAccess: true,
  }).compile();
  const envelope = mail.getEnvelope();
  if (envelope.to.length > deliveryLimits.recipients) {
    refuseAddress(inField("to", say("manyRecipients", { number: deliveryLimits.recipients })));
  }
  return {
    envelope: { from: envelope.from || from.address, to: envelope.to },
    // An envelope spells addresses in its own way, such as domains in lower case.
    to: new MailComposer({ to: lines.to }).compile().getEnvelope().to,
    bytes: await mail.build(),
  };
}
