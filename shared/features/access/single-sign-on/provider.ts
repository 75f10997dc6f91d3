import type { Configuration, CustomFetch, IDToken } from "openid-client";
import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { integrationLimits } from "../../../contracts/limits.ts";
import { type Said, say, sentences } from "../../../contracts/said.ts";
import { MiB, SECOND } from "../../../contracts/units.ts";
import { isLoopback } from "../../../kernel/http/site.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { IdentityProvider } from "./records.ts";

/** Finishing a sign-in takes up to four calls, which must fit into the 30 seconds of one request. */
const timeoutMs = 6 * SECOND;

/** The random values that tie the provider's answer to one attempt. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

/** What the provider says of the person who has signed in. */
export interface ProvenIdentity {
  subject: string;
  /** Only an address that the provider has verified. */
  email: string | undefined;
  name: string;
  groups: string[];
  /** Only one that outlasts the person's session at the provider. */
  refreshToken: string | undefined;
}

/** Few requests need the library, so no other waits for it to load. */
const library = (): Promise<typeof import("openid-client")> => import("openid-client");

const oauthError = z.object({ error: z.string(), error_description: z.string().optional() });

function reasonOf(error: unknown): string {
  const refusal = oauthError.safeParse(error).data;
  if (refusal) return refusal.error_description ?? refusal.error;
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? reasonOf(error.cause) : error.message;
}

function refuse(detail: Said): never {
  throw new ImprimaturError(
    "CONFLICT",
    say("providerFailed", { detail }),
    sentences(say("tryAgain"), say("checkProvider")),
  );
}

function failed(error: unknown): never {
  refuse(reasonOf(error).slice(0, integrationLimits.quotedLength).replace(/\.$/, ""));
}

/** The provider's address is a tenant's to choose, so every call keeps to the rule about private addresses. */
function fetchThrough({ outbound }: BusinessServices): CustomFetch {
  return async (url, { method, headers, body }) => {
    const answer = await outbound.send({
      url,
      method: method === "POST" ? "POST" : "GET",
      headers,
      body: body ? new Uint8Array(await new Response(body).arrayBuffer()) : undefined,
      timeoutMs,
      maxResponseBytes: MiB,
    });
    return new Response(answer.body, { status: answer.status, headers: answer.headers });
  };
}

/** Reads the provider's discovery document. */
export async function discoverProvider(services: BusinessServices, provider: IdentityProvider): Promise<Configuration> {
  const openid = await library();
  const issuer = new URL(provider.issuer);
  const secret = await services.vault.open(provider.tenantId, provider.sealedSecret);
  // Providers disagree on how a secret is encoded in the header, so the form is preferred.
  const authenticate: ReturnType<typeof openid.ClientSecretPost> = (server, ...request) => {
    const takesForm = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (takesForm ? openid.ClientSecretPost : openid.ClientSecretBasic)(secret)(server, ...request);
  };
  const configuration = await openid
    .discovery(issuer, provider.clientId, undefined, authenticate, {
      [openid.customFetch]: fetchThrough(services),
      execute: [openid.enableNonRepudiationChecks, ...(isLoopback(issuer) ? [openid.allowInsecureRequests] : [])],
    })
    .catch(failed);
  // The library lets Entra's address for all organisations pass, under which any of them could sign in.
  const named = configuration.serverMetadata().issuer;
  if (URL.parse(named)?.href !== issuer.href)
    refuse(say("callsItself", { named: named.slice(0, integrationLimits.quotedLength) }));
  return configuration;
}

const isGoogle = ({ issuer }: IdentityProvider): boolean => new URL(issuer).host === "accounts.google.com";
const isEntra = ({ issuer }: IdentityProvider): boolean => new URL(issuer).host === "login.microsoftonline.com";

/**
 * OpenID Connect Core §11 asks for a refresh token by a scope and a prompt. Google refuses that scope and has a parameter
 * instead. Entra ID needs no prompt, and with one turns away users who may not consent for themselves.
 */
function offlineParameters(provider: IdentityProvider, hasScope: boolean): Record<string, string> {
  if (isGoogle(provider)) return { access_type: "offline", prompt: "consent" };
  return hasScope && !isEntra(provider) ? { prompt: "consent" } : {};
}

export async function authorizationUrl(
  services: BusinessServices,
  provider: IdentityProvider,
  redirectUri: string,
  { state, nonce, verifier }: Challenge,
): Promise<string> {
  const [openid, configuration] = await Promise.all([library(), discoverProvider(services, provider)]);
  const wanted = ["offline_access", ...(provider.groupRoles.length > 0 ? ["groups"] : [])];
  const further = wanted.filter((scope) => configuration.serverMetadata().scopes_supported?.includes(scope));
  return openid.buildAuthorizationUrl(configuration, {
    redirect_uri: redirectUri,
    scope: ["openid", "email", "profile", ...further].join(" "),
    ...offlineParameters(provider, further.includes("offline_access")),
    state,
    nonce,
    code_challenge: await openid.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  }).href;
}

type Claims = Record<string, unknown>;

/** Entra ID lets anyone's directory claim any address, and says in `xms_edov` whether its domain's owner is behind it. */
function verifiedEmail({ email, email_verified, xms_edov }: Claims): string | undefined {
  const isVerified = [email_verified, xms_edov].some((flag) => ["true", "1"].includes(String(flag)));
  return isVerified && typeof email === "string" ? email : undefined;
}

async function readPerson(
  configuration: Configuration,
  { groupsClaim, groupRoles }: IdentityProvider,
  claims: IDToken,
  accessToken: string,
): Promise<Omit<ProvenIdentity, "refreshToken">> {
  const openid = await library();
  const lacksClaims = claims.email === undefined || (groupRoles.length > 0 && claims[groupsClaim] === undefined);
  const more: Claims =
    lacksClaims && configuration.serverMetadata().userinfo_endpoint
      ? await openid.fetchUserInfo(configuration, accessToken, claims.sub).catch(failed)
      : {};
  const name = claims.name ?? more.name;
  return {
    subject: claims.sub,
    email: verifiedEmail(claims) ?? verifiedEmail(more),
    name: typeof name === "string" ? name : "",
    groups: [claims[groupsClaim] ?? more[groupsClaim]].flat().filter((group) => typeof group === "string"),
  };
}

/** Redeems the code in the address to which the provider has sent the browser back. */
export async function proveIdentity(
  services: BusinessServices,
  provider: IdentityProvider,
  callback: URL,
  { state, nonce, verifier }: Challenge,
): Promise<ProvenIdentity> {
  const [openid, configuration] = await Promise.all([library(), discoverProvider(services, provider)]);
  const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
  const tokens = await openid.authorizationCodeGrant(configuration, callback, checks).catch(failed);
  const claims = tokens.claims() ?? refuse(say("noIdToken"));
  // Keycloak gives a refresh token in any case, which without that scope ends after half an idle hour.
  const granted = tokens.scope?.split(" ") ?? configuration.serverMetadata().scopes_supported;
  const lasts = isGoogle(provider) || isEntra(provider) || granted?.includes("offline_access");
  const person = await readPerson(configuration, provider, claims, tokens.access_token);
  return { ...person, refreshToken: lasts ? tokens.refresh_token : undefined };
}

export interface Renewal {
  refreshToken: string;
  /** Undefined if the provider did not say. */
  groups: string[] | undefined;
}

/** Only `invalid_grant` speaks of the person (RFC 6749 §5.2). Any other failure is the provider's or the client's, and throws. */
export async function askAgain(
  services: BusinessServices,
  provider: IdentityProvider,
  refreshToken: string,
): Promise<Renewal | "refused"> {
  const [openid, configuration] = await Promise.all([library(), discoverProvider(services, provider)]);
  const tokens = await openid
    .refreshTokenGrant(configuration, refreshToken)
    .catch((error: unknown) => (oauthError.safeParse(error).data?.error === "invalid_grant" ? null : failed(error)));
  if (!tokens) return "refused";
  const claims = provider.groupRoles.length > 0 ? tokens.claims() : undefined;
  // The old token may be spent by now, so the new one must be kept even if the groups cannot be read.
  const person =
    claims && (await readPerson(configuration, provider, claims, tokens.access_token).catch(() => undefined));
  return { refreshToken: tokens.refresh_token ?? refreshToken, groups: person?.groups };
}
