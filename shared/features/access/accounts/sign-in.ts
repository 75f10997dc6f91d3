import type { SignInAttempt, SignInStep } from "../../../contracts/app/sign-in.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { SessionActor } from "../../../kernel/access.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { Guesser } from "./guesses.ts";
import { checkPassword } from "./passwords.ts";
import { checkCode, offerAuthenticator, storeAuthenticator } from "./second-factor.ts";
import { checkSwitchedOn, openSession } from "./sessions.ts";
import { loadTenant } from "./tenants.ts";

/** Each step sends the password again, so there is no half-open session to keep or to steal. */
export async function signIn(
  services: BusinessServices,
  { email, password, code, setUpToken }: SignInAttempt,
  guesser: Guesser,
): Promise<SignInStep | { actor: SessionActor; recoveryCodes?: string[] }> {
  const { store } = services;
  const user = await checkPassword(services, email, password, guesser);
  if (!user) {
    throw new ImprimaturError("UNAUTHENTICATED", say("wrongSignIn"), say("askForResetLink"));
  }
  await checkSwitchedOn(store, user);
  const { signInRule } = await loadTenant(store, user.tenantId);
  if (signInRule === "single_sign_on") return { next: "single_sign_on", tenantId: user.tenantId };
  if (user.secondFactor) {
    if (!code) return { next: "code" };
    await checkCode(services, user, code, guesser);
    return { actor: await store.transact((transaction) => openSession(transaction, user, "second_factor")) };
  }
  if (signInRule === "password")
    return { actor: await store.transact((transaction) => openSession(transaction, user, "password")) };
  if (!code || !setUpToken) return { next: "set_up", setUp: await offerAuthenticator(services, user) };
  return store.transact(async (transaction) => ({
    recoveryCodes: await storeAuthenticator(services, transaction, user, { setUpToken, code }),
    actor: await openSession(transaction, user, "second_factor"),
  }));
}
