import { deliveryLimits } from "../../contracts/limits.ts";
import { say, sentences, worded } from "../../contracts/said.ts";
import type { MailOutcome, Recipients } from "../../ports/mail.ts";

/** A server's refusal. `command` is the one that it answers, such as `RCPT TO`. */
export interface Refusal {
  status: number;
  text: string;
  command: string | undefined;
}

export interface RecipientRefusal extends Refusal {
  address: string;
}

/** RFC 5321 §3.8: the server is shutting down, whichever command it says so to. */
const closing = 421;
const tooLarge = 552;
/** RFC 4954 §6: sign in or encrypt first. 553 and 554 are what servers say of a sender that they do not accept. */
const aboutSender = [530, 534, 535, 538, 553, 554];

/**
 * Whether a 5xx is about the sender or the account, so that it would meet any other mail too. The command alone does
 * not tell, since Postfix refuses a sender only at `RCPT TO`, and Amazon SES only after the content.
 */
export function isSetupFault({ status, text, command }: Refusal): boolean {
  if (command === "MAIL FROM") return status !== tooLarge;
  // RFC 3463: 5.1.7 and 5.1.8 are a bad sender, and 5.7 is policy. The rest of 5.1, 5.2, 5.3.4 and 5.6 are the mail's.
  const enhanced = text.match(/^5\d\d[ -](5\.\d+\.\d+)/)?.[1] ?? "";
  if (/^5\.(1\.[78]$|7\.)/.test(enhanced)) return true;
  return !/^5\.(1\.|2\.|3\.4$|6\.)/.test(enhanced) && aboutSender.includes(status);
}

interface Replies {
  to: readonly string[];
  earlier: Recipients;
  accepted: readonly string[];
  refusals: readonly RecipientRefusal[];
  /** The server's answer to the content, if any recipient took it. */
  answer?: string | undefined;
}

/** A mail is delivered once all of its To addresses have taken it, and no other is still to be tried. */
export function judgeRecipients({ to, earlier, accepted, refusals, answer }: Replies): MailOutcome {
  const recipients: Recipients = {
    accepted: [...earlier.accepted, ...accepted],
    refused: [
      ...earlier.refused.filter(({ isTemporary }) => !isTemporary),
      ...refusals.map(({ address, status, text }) => ({ address, answer: text, isTemporary: status < 500 })),
    ],
  };
  const lines = recipients.refused.map(({ address, answer }) => say("mailRefused", { address, answer }));
  if (lines.length > 0 && recipients.accepted.length > 0)
    lines.push(say("mailWentTo", { addresses: recipients.accepted.join(", ") }));
  if (answer) lines.push(say("mailAnswer", { answer }));
  const facts = {
    ...worded(sentences(...lines) || say("allHaveIt")),
    status: refusals[0]?.status ?? (answer ? Number.parseInt(answer, 10) : undefined),
    recipients,
    answer: answer?.slice(0, deliveryLimits.answerLength),
  };

  if (refusals.some((one) => one.status >= 500 && to.includes(one.address) && isSetupFault(one))) {
    return { ...facts, state: "refused", cause: "setup" };
  }
  const lost = recipients.refused.filter(({ address, isTemporary }) => !isTemporary && to.includes(address));
  const mayStillArrive = lost.length < to.length && refusals.some(({ status }) => status < 500);
  if (mayStillArrive)
    return { ...facts, state: "retry", isPartial: !refusals.some(({ status }) => status === closing) };
  return lost.length > 0 ? { ...facts, state: "refused", cause: "content" } : { ...facts, state: "delivered" };
}
