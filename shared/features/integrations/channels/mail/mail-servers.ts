import * as z from "zod";
import {
  type MailServer,
  mailSecurities,
  mailServerInput,
  webAddress,
} from "../../../../contracts/app/integrations.ts";
import { inputRule } from "../../../../contracts/input-rules.ts";
import { isLoopback } from "../../../../kernel/http/site.ts";
import { parseInput } from "../../../../kernel/parse-input.ts";
import type { BusinessCall } from "../../../../kernel/services.ts";
import { defineRecord } from "../../../../kernel/store/record-type.ts";
import { type DestinationType, destinationKey, destinationShape } from "../../destinations.ts";
import { sealOrKeep } from "../../secrets.ts";

const oauthSchema = z.object({
  tokenUrl: z.string(),
  clientId: z.string(),
  scope: z.string(),
  sealedClientSecret: z.string(),
  /** Empty for the client credentials grant. */
  sealedRefreshToken: z.string(),
});
export type MailOAuth = z.infer<typeof oauthSchema>;

const schema = z.object({
  ...destinationShape,
  host: z.string(),
  port: z.int(),
  security: z.enum(mailSecurities),
  username: z.string(),
  sealedPassword: z.string(),
  oauth: oauthSchema.optional(),
  from: z.string(),
});
type StoredMailServer = z.infer<typeof schema>;

const required = z.string().min(1, "Required");
const oauthInput = z.object({
  username: required,
  clientId: required,
  tokenUrl: webAddress.refine((text) => /^https:/i.test(text) || isLoopback(new URL(text)), inputRule("https")),
});

async function sealOAuth(call: BusinessCall, input: MailServer, stored: MailOAuth | undefined): Promise<MailOAuth> {
  const { tokenUrl, clientId } = parseInput(oauthInput, input);
  const kept = stored?.tokenUrl === tokenUrl ? stored : undefined;
  return {
    tokenUrl,
    clientId,
    scope: input.scope,
    sealedClientSecret: await sealOrKeep(call, "clientSecret", input.clientSecret, kept?.sealedClientSecret),
    sealedRefreshToken:
      input.grant === "refresh_token"
        ? await sealOrKeep(call, "refreshToken", input.refreshToken, kept?.sealedRefreshToken)
        : "",
  };
}

/** The form's fields, with each secret as it is sealed. */
function fieldsOf({ tenantId: _, sealedPassword, oauth, ...server }: StoredMailServer): MailServer {
  return {
    ...server,
    signIn: oauth ? "oauth" : "password",
    password: sealedPassword,
    tokenUrl: oauth?.tokenUrl ?? "",
    clientId: oauth?.clientId ?? "",
    clientSecret: oauth?.sealedClientSecret ?? "",
    scope: oauth?.scope ?? "",
    grant: oauth?.sealedRefreshToken ? "refresh_token" : "client_credentials",
    refreshToken: oauth?.sealedRefreshToken ?? "",
  };
}

export const mailServers: DestinationType<MailServer, StoredMailServer> = {
  singular: "mail server",
  records: defineRecord({ name: "mail_server", schema, ...destinationKey }),
  input: mailServerInput,
  async seal(call, input, stored) {
    const { signIn, password, tokenUrl, clientId, clientSecret, scope, grant, refreshToken, ...plain } = input;
    const server = { ...plain, tenantId: call.actor.tenantId, sealedPassword: "" };
    const kept = stored?.host === input.host && stored.port === input.port ? stored : undefined;
    if (signIn === "oauth") return { ...server, oauth: await sealOAuth(call, input, kept?.oauth) };
    if (!input.username) return server;
    return { ...server, sealedPassword: await sealOrKeep(call, "password", password, kept?.sealedPassword) };
  },
  edited: fieldsOf,
  show: (server) => ({ ...fieldsOf(server), password: "", clientSecret: "", refreshToken: "" }),
};
