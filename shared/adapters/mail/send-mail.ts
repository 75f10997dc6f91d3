import { addAbortListener } from "node:events";
import type { Socket } from "node:net";
import { Readable } from "node:stream";
import { domainToASCII } from "node:url";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import XOAuth2 from "nodemailer/lib/xoauth2";
import { ImprimaturError } from "../../contracts/errors.ts";
import { deliveryLimits } from "../../contracts/limits.ts";
import { say, worded } from "../../contracts/said.ts";
import { SECOND } from "../../contracts/units.ts";
import { CallFailure, outcomeOfFailure } from "../../ports/call-failure.ts";
import type { MailMessage, MailOutcome, Recipients, SmtpServer } from "../../ports/mail.ts";
import { type AddressRule, connectTo } from "../outbound/connect.ts";
import { withDeadline } from "../outbound/deadline.ts";
import { type ComposedMail, compose } from "./compose.ts";
import { isSetupFault, judgeRecipients, type RecipientRefusal } from "./judge-replies.ts";

/** A server can only have accepted a mail whose last byte was `handedOver` (RFC 5321 §4.1.1.4). */
type Stage = "greeting" | "sending" | "handedOver";

function outcomeOf(error: SMTPConnection.SMTPError, stage: Stage): MailOutcome {
  const { responseCode: status, response: text = "", command, code } = error;
  const message = `${error.message.replace(/\.$/, "")}.`;
  if (status && status >= 400 && status < 500) return { state: "retry", status, message };
  // A refused sign-in for every waiting mail would get the account locked.
  if (code === "EAUTH") return { state: "refused", cause: "gone", status, message };
  if (status && status >= 500) {
    const isSetup = stage === "greeting" || isSetupFault({ status, text, command });
    return { state: "refused", cause: isSetup ? "setup" : "content", status, message };
  }
  if (stage === "handedOver") return { state: "unknown", ...worded(say("mailUnconfirmed", { detail: message })) };
  if (code === "EENVELOPE" || code === "EMESSAGE") return { state: "refused", cause: "content", message };
  return { state: "retry", message };
}

function refusalOf({
  recipient = "",
  responseCode,
  response = "",
  command,
}: SMTPConnection.SMTPError): RecipientRefusal {
  // An answer without a code is no refusal for good.
  return {
    address: recipient,
    status: responseCode ?? 450,
    text: response.slice(0, deliveryLimits.answerLength),
    command,
  };
}

/** The library's own XOAUTH2 would fetch tokens past the rule about private addresses, and repeat a refused one. */
async function signInByToken({ auth, sendCommand }: SMTPConnection.CustomAuthenticationContext): Promise<void> {
  const response = Buffer.from(`user=${auth.user}\u0001auth=Bearer ${auth.pass}\u0001\u0001`).toString("base64");
  const first = await sendCommand(`AUTH XOAUTH2 ${response}`);
  // A server may first explain its refusal, and expects an empty line in answer.
  const { status } = first.status === 334 ? await sendCommand("") : first;
  if (status !== 235) throw new Error("The access token was refused");
}

function converse(
  socket: Socket,
  server: SmtpServer,
  mail: ComposedMail,
  earlier: Recipients,
  signal: AbortSignal,
): Promise<MailOutcome> {
  const { host, port, security, clientName, credentials } = server;
  const hasToken = credentials !== undefined && "accessToken" in credentials;
  const smtp = new SMTPConnection({
    connection: socket,
    host,
    port,
    name: clientName ?? domainToASCII(mail.envelope.from.split("@").at(-1) ?? ""),
    customAuth: hasToken ? { XOAUTH2: signInByToken } : undefined,
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
  });
  return new Promise((resolve) => {
    let stage: Stage = "greeting";
    const fail = (error: SMTPConnection.SMTPError): void => {
      resolve(outcomeOf(error, stage));
      smtp.close();
    };
    const send = (): void => {
      stage = "sending";
      const content = Readable.from([mail.bytes], { objectMode: false }).once("end", () => {
        stage = "handedOver";
      });
      smtp.send({ ...mail.envelope, size: mail.bytes.length }, content, (error, info) => {
        if (error && !error.rejectedErrors) return fail(error);
        const refusals = ((error ?? info).rejectedErrors ?? []).map(refusalOf);
        const taken = error ? { accepted: [] } : { accepted: info.accepted, answer: info.response };
        const outcome = judgeRecipients({ to: mail.to, earlier, refusals, ...taken });
        resolve({ ...outcome, sent: error ? undefined : mail.bytes });
        smtp.quit();
        // A server that never answers the farewell must not keep the socket.
        socket.setTimeout(SECOND, () => socket.destroy());
      });
    };
    const deadline = addAbortListener(signal, () => fail(new Error("The mail server did not answer in time")));
    smtp.on("error", fail).once("end", () => {
      deadline[Symbol.dispose]();
      setImmediate(fail, new Error("The mail server closed the connection"));
    });
    smtp.connect((error) => {
      if (error) return fail(error);
      if (!credentials) return send();
      // Without `oauth2`, the library would send the token as a password to a server that also takes those.
      const secret = hasToken
        ? { oauth2: new XOAuth2(), pass: credentials.accessToken }
        : { pass: credentials.password };
      smtp.login({ user: credentials.username, ...secret }, (denied) => (denied ? fail(denied) : send()));
    });
  });
}

export async function sendMail(
  rule: AddressRule,
  server: SmtpServer,
  message: MailMessage,
  timeoutMs: number,
  cutOff?: AbortSignal,
): Promise<MailOutcome> {
  try {
    const { earlier = { accepted: [], refused: [] } } = message;
    const { envelope, ...composed } = await compose(message);
    const lost = earlier.refused.filter(({ isTemporary }) => !isTemporary).map(({ address }) => address);
    const settled = new Set([...earlier.accepted, ...lost].map((address) => address.toLowerCase()));
    const to = envelope.to.filter((address) => !settled.has(address.toLowerCase()));
    if (to.length === 0) return judgeRecipients({ to: composed.to, earlier, accepted: [], refusals: [] });
    const mail = { ...composed, envelope: { ...envelope, to } };
    return await withDeadline(timeoutMs, cutOff, async (signal) =>
      converse(await connectTo(server.host, server.port, rule, signal), server, mail, earlier, signal),
    );
  } catch (error) {
    if (error instanceof ImprimaturError) return { state: "refused", cause: "content", ...worded(error.said) };
    if (error instanceof CallFailure) return outcomeOfFailure(error);
    throw error;
  }
}
