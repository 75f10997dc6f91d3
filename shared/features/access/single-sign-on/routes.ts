import type { Context } from "hono";
import * as z from "zod";
import { pagePaths } from "../../../contracts/app/pages.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { accessLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import type { AllRoutes, BrowserEnv, Routes } from "../../../kernel/http/app-routes.ts";
import { newSecret } from "../../../kernel/ids.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { cookies, enter } from "../accounts/cookies.ts";
import { typedPassword } from "../accounts/password-hash.ts";
import { confirmPassword } from "../accounts/passwords.ts";
import { admitIdentity } from "./admit-identity.ts";
import { authorizationUrl, proveIdentity } from "./provider.ts";
import { type IdentityProvider, identityProviders } from "./records.ts";
import { readOwnSignIn, readSignInSettings, saveSignInSettings, signInSettingsInput } from "./settings.ts";

/** It is signed and kept by the browser, so that an anonymous request stores nothing. */
const attemptToken = {
  purpose: "single-sign-on",
  claims: z.object({
    tenantId: z.string(),
    issuer: z.string(),
    state: z.string(),
    nonce: z.string(),
    verifier: z.string(),
    linking: z.object({ userId: z.string(), sessionId: z.string() }).optional(),
  }),
};
type Attempt = z.infer<typeof attemptToken.claims>;

async function loadProvider({ store }: BusinessServices, tenantId: string): Promise<IdentityProvider> {
  const provider = await store.get(identityProviders, { tenantId });
  if (provider) return provider;
  throw new ImprimaturError("NOT_FOUND", say("noSingleSignOn"), say("askForId"));
}

async function start(
  services: BusinessServices,
  http: Context<BrowserEnv>,
  tenantId: string,
  linking?: Attempt["linking"],
): Promise<{ redirectTo: string }> {
  const provider = await loadProvider(services, tenantId);
  const attempt = {
    tenantId,
    issuer: provider.issuer,
    state: newSecret(),
    nonce: newSecret(),
    verifier: newSecret(),
    linking,
  };
  const redirectTo = await authorizationUrl(services, provider, http.var.origin + pagePaths.singleSignOn(), attempt);
  const { signInStepMs } = accessLimits;
  const token = await services.signer.sign(attemptToken, attempt, services.clock.now() + signInStepMs);
  cookies.singleSignOn.write(http, token, signInStepMs);
  return { redirectTo };
}

/** These are served before the session check, so they have no `call`. */
export function singleSignOnRoutes(
  services: BusinessServices,
): Pick<AllRoutes, "POST /single-sign-on" | "POST /single-sign-on/finish"> {
  return {
    "POST /single-sign-on": async ({ body, http }) => {
      const { tenantId } = await body(z.object({ tenantId: z.string().trim().toLowerCase().max(100) }));
      return start(services, http, tenantId);
    },
    "POST /single-sign-on/finish": async ({ body, http }) => {
      const callback = new URL(pagePaths.singleSignOn(), http.var.origin);
      callback.search = (await body(z.object({ query: z.string() }))).query;
      const attempt = await services.signer.verify(attemptToken, cookies.singleSignOn.read(http) ?? "");
      const provider = attempt && (await loadProvider(services, attempt.tenantId));
      if (!provider || provider.issuer !== attempt.issuer || attempt.state !== callback.searchParams.get("state")) {
        throw new ImprimaturError("RESOURCE_EXPIRED", say("signInExpired"), say("signInAgain"));
      }
      const proven = await proveIdentity(services, provider, callback, attempt);
      const session = await enter(services, http, await admitIdentity(services, provider, proven, attempt.linking));
      cookies.singleSignOn.remove(http);
      return session;
    },
  };
}

export const signInSettingsRoutes = {
  "GET /session/ways": ({ call }) => readOwnSignIn(call),
  "POST /single-sign-on/link": async ({ call, body, http }) => {
    const { password } = await body(z.object({ password: typedPassword }));
    const { tenantId, userId } = await confirmPassword(call, password);
    return start(call, http, tenantId, { userId, sessionId: call.actor.session.id });
  },
  "GET /sign-in-settings": ({ call }) => readSignInSettings(call),
  "PUT /sign-in-settings": async ({ call, body }) => saveSignInSettings(call, await body(signInSettingsInput)),
} satisfies Routes;
