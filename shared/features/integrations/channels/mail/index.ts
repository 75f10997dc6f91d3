import { integrationLimits } from "../../../../contracts/limits.ts";
import { mapTexts, saidIn, worded } from "../../../../contracts/said.ts";
import type { Settings } from "../../../../kernel/services.ts";
import type { MailMessage, MailOutcome, SmtpServer } from "../../../../ports/mail.ts";
import { addPlainly } from "../../destination-routes.ts";
import { hideSecrets } from "../../secrets.ts";
import { defineChannel } from "../channel.ts";
import { forgetAccessToken, obtainAccessToken } from "./access-token.ts";
import { mailServers } from "./mail-servers.ts";

/** Without `from`, it goes out under the mail server's own sender. */
export interface OutgoingMail extends Omit<MailMessage, "from"> {
  from?: string | undefined;
}

/** The deployment's host name, if it is a full one. Relays refuse a greeting from `localhost` or a loopback address. */
function publicName({ publicOrigin }: Settings): string | undefined {
  const name = URL.parse(publicOrigin ?? "")?.hostname ?? "";
  return /\.[a-z][^.]*$/.test(name) ? name : undefined;
}

export const mailChannel = defineChannel({
  field: "emailServer",
  description: "The identifier of the mail server that sends the e-mail.",
  step: "send",
  destinations: mailServers,
  create: addPlainly(mailServers),
  timeoutMs: integrationLimits.mailMs,

  testParcel: ({ actor }, { identifier }, deliveryId): OutgoingMail => ({
    deliveryId,
    to: actor.email,
    subject: `Imprimatur: ${identifier}`,
    text: actor.tenant.language === "de" ? "Dieser Mailserver funktioniert." : "This mail server works.",
  }),

  async send(services, server, message: OutgoingMail, timeoutMs): Promise<MailOutcome> {
    const { tenantId, host, port, security, username, sealedPassword, oauth } = server;

    async function sendWith(credentials: SmtpServer["credentials"], secrets: string[]): Promise<MailOutcome> {
      const { recipients, ...outcome } = await services.mail.send(
        { host, port, security, credentials, clientName: publicName(services.settings) },
        { ...message, from: message.from || server.from },
        timeoutMs,
        services.cutOff,
      );
      const hide = (text: string): string => hideSecrets(text, secrets);
      const refused = recipients?.refused.map((refusal) => ({ ...refusal, answer: hide(refusal.answer) })) ?? [];
      return {
        ...outcome,
        ...worded(mapTexts(saidIn(outcome), hide)),
        recipients: recipients && { ...recipients, refused },
      };
    }

    if (!username) return sendWith(undefined, []);
    if (!oauth) {
      const password = await services.vault.open(tenantId, sealedPassword);
      return sendWith({ username, password }, [password]);
    }
    const token = await obtainAccessToken(services, tenantId, oauth);
    if ("failure" in token) return token.failure;
    const outcome = await sendWith({ username, accessToken: token.accessToken }, [token.accessToken]);
    if (outcome.state !== "refused" || outcome.cause !== "gone") return outcome;
    forgetAccessToken(oauth);
    // A token that we had kept may have been revoked, so only the refusal of a new one is final.
    return token.isNew ? outcome : { state: "retry", status: outcome.status, ...worded(saidIn(outcome)) };
  },
});
