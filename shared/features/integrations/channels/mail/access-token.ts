import { LRUCache } from "lru-cache";
import * as z from "zod";
import { integrationLimits } from "../../../../contracts/limits.ts";
import { say, sentences, worded } from "../../../../contracts/said.ts";
import { KiB, MINUTE, SECOND } from "../../../../contracts/units.ts";
import { fingerprint } from "../../../../kernel/json.ts";
import type { BusinessServices } from "../../../../kernel/services.ts";
import { CallFailure, type DeliveryOutcome } from "../../../../ports/call-failure.ts";
import { hideSecrets } from "../../secrets.ts";
import type { MailOAuth } from "./mail-servers.ts";

const timeoutMs = 10 * SECOND;
/** A token must outlast the conversation with the mail server. */
const marginMs = 5 * MINUTE;

const granted = z.object({ access_token: z.string().min(1), expires_in: z.coerce.number().default(0) });
const refusal = z.object({ error: z.string(), error_description: z.string().optional() });

/** The key covers the sealed secrets, so a token is found only by the very settings that obtained it. */
const tokens = new LRUCache<string, { accessToken: string; usableUntil: number }>({ max: 1000 });

export function forgetAccessToken(oauth: MailOAuth): void {
  tokens.delete(fingerprint(oauth));
}

type TokenOutcome = { accessToken: string; isNew: boolean } | { failure: DeliveryOutcome };

async function requestToken(services: BusinessServices, tenantId: string, oauth: MailOAuth): Promise<TokenOutcome> {
  const { vault, outbound, clock, cutOff } = services;
  const clientSecret = await vault.open(tenantId, oauth.sealedClientSecret);
  const refreshToken = oauth.sealedRefreshToken && (await vault.open(tenantId, oauth.sealedRefreshToken));
  const form = new URLSearchParams({
    grant_type: refreshToken ? "refresh_token" : "client_credentials",
    client_id: oauth.clientId,
    client_secret: clientSecret,
  });
  if (refreshToken) form.set("refresh_token", refreshToken);
  if (oauth.scope) form.set("scope", oauth.scope);
  const { status, body } = await outbound.send({
    url: oauth.tokenUrl,
    method: "POST",
    headers: { "Content-Type": "application/x-www-form-urlencoded", Accept: "application/json" },
    body: Buffer.from(String(form)),
    timeoutMs,
    cutOff,
    maxResponseBytes: 64 * KiB,
  });
  const answer: unknown = await new Response(body).json().catch(() => undefined);
  const token = granted.safeParse(answer).data;
  if (status === 200 && token) {
    const usableUntil = clock.now() + token.expires_in * SECOND - marginMs;
    tokens.set(fingerprint(oauth), { accessToken: token.access_token, usableUntil });
    return { accessToken: token.access_token, isNew: true };
  }
  const refused = refusal.safeParse(answer).data;
  const words = hideSecrets(
    refused?.error_description ?? refused?.error ?? "",
    [clientSecret, refreshToken].filter(Boolean),
  );
  const told = worded(sentences(say("noTokenWithStatus", { status }), words.slice(0, integrationLimits.quotedLength)));
  const isPassing = status >= 500 || status === 408 || status === 429;
  return { failure: isPassing ? { state: "retry", ...told } : { state: "refused", cause: "gone", ...told } };
}

/** RFC 6749 §4.4 or §6. No mail has gone out yet, so no failure here leaves an outcome unknown. */
export async function obtainAccessToken(
  services: BusinessServices,
  tenantId: string,
  oauth: MailOAuth,
): Promise<TokenOutcome> {
  const kept = tokens.get(fingerprint(oauth));
  if (kept && kept.usableUntil > services.clock.now()) return { accessToken: kept.accessToken, isNew: false };
  try {
    return await requestToken(services, tenantId, oauth);
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error;
    const message = sentences(say("noToken"), error.said);
    if (error.kind === "forbidden") return { failure: { state: "refused", cause: "setup", ...worded(message) } };
    return { failure: { state: "retry", ...worded(message) } };
  }
}
