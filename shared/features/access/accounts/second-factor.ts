import { Secret, TOTP } from "otpauth";
import * as z from "zod";
import type { AuthenticatorSetUp } from "../../../contracts/app/sign-in.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { accessLimits } from "../../../contracts/limits.ts";
import { inField, say } from "../../../contracts/said.ts";
import { sha256 } from "../../../kernel/ids.ts";
import type { BrowserCall, BusinessServices } from "../../../kernel/services.ts";
import type { Nature } from "../../../kernel/store/record-type.ts";
import type { Transaction } from "../../../kernel/store/store.ts";
import { audit } from "../../audit/index.ts";
import { countGuess, forgetGuesses, type Guesser } from "./guesses.ts";
import { confirmPassword } from "./passwords.ts";
import { type User, users } from "./records.ts";
import { strengthenSession } from "./sessions.ts";
import { loadUser } from "./users.ts";

const setUpToken = {
  purpose: "authenticator-set-up",
  claims: z.object({ userId: z.string(), sealedSecret: z.string() }),
};

const wrongCode = (): ImprimaturError =>
  new ImprimaturError("INVALID_INPUT", inField("code", say("wrongCode")), say("typeNextCode"));

/** Apps show a code in groups, and people copy it so. */
const normalise = (code: string): string => code.replace(/[\s-]/g, "").toUpperCase();

/** It has 80 random bits, so a quick hash is enough to store it. */
const newRecoveryCode = (): string => new Secret({ size: 10 }).base32.replace(/(.{4})(?=.)/g, "$1-");

/** Base32 has no 0 and no 1, so someone who types those from paper means the letters. */
const hashRecoveryCode = (code: string): string => sha256(normalise(code).replaceAll("0", "O").replaceAll("1", "I"));

/** The time step for which the code is right. One step to either side allows for a clock that is off. */
async function stepOf(
  { vault, clock }: BusinessServices,
  user: User,
  sealedSecret: string,
  code: string,
): Promise<number | undefined> {
  const token = normalise(code);
  if (!/^\d{6}$/.test(token)) return undefined;
  const totp = new TOTP({ secret: await vault.open(user.tenantId, sealedSecret) });
  const timestamp = clock.now();
  const offset = totp.validate({ token, timestamp, window: 1 });
  return offset === null ? undefined : totp.counter({ timestamp }) + offset;
}

export async function offerAuthenticator(
  { vault, signer, clock }: BusinessServices,
  { tenantId, userId, email }: Pick<User, "tenantId" | "userId" | "email">,
): Promise<AuthenticatorSetUp> {
  const totp = new TOTP({ issuer: "Imprimatur", label: email });
  const claims = { userId, sealedSecret: await vault.seal(tenantId, totp.secret.base32) };
  return {
    setUpToken: await signer.sign(setUpToken, claims, clock.now() + accessLimits.signInStepMs),
    secret: totp.secret.base32,
    uri: totp.toString(),
  };
}

/** Stores an authenticator that has shown its first code. Gives the recovery codes. */
export async function storeAuthenticator(
  services: BusinessServices,
  transaction: Transaction<Nature>,
  owner: User,
  proof: { setUpToken: string; code: string },
): Promise<string[]> {
  const user = await loadUser(transaction, owner);
  if (user.secondFactor) {
    throw new ImprimaturError("CONFLICT", say("hasAuthenticator"), say("useOrRemove"));
  }
  const claims = await services.signer.verify(setUpToken, proof.setUpToken);
  if (claims?.userId !== user.userId)
    throw new ImprimaturError("RESOURCE_EXPIRED", say("setUpExpired"), say("startAgain"));
  const { sealedSecret } = claims;
  const lastStep = await stepOf(services, user, sealedSecret, proof.code);
  if (lastStep === undefined) throw wrongCode();
  const recoveryCodes = Array.from({ length: accessLimits.recoveryCodes }, newRecoveryCode);
  const recoveryHashes = recoveryCodes.map(hashRecoveryCode);
  transaction.put(users, { ...user, secondFactor: { sealedSecret, lastStep, recoveryHashes } });
  audit(transaction, user, { action: "add_second_factor", target: user.email });
  return recoveryCodes;
}

async function spendCode(
  services: BusinessServices,
  transaction: Transaction<Nature>,
  user: User,
  code: string,
): Promise<boolean> {
  const factor = user.secondFactor;
  if (!factor) return false;
  const hash = hashRecoveryCode(code);
  if (factor.recoveryHashes.includes(hash)) {
    const recoveryHashes = factor.recoveryHashes.filter((other) => other !== hash);
    transaction.put(users, { ...user, secondFactor: { ...factor, recoveryHashes } });
    audit(transaction, user, { action: "use_recovery_code", target: user.email });
    return true;
  }
  const lastStep = await stepOf(services, user, factor.sealedSecret, code);
  if (lastStep === undefined || lastStep <= factor.lastStep) return false;
  transaction.put(users, { ...user, secondFactor: { ...factor, lastStep } });
  return true;
}

/** Takes the authenticator's code or a recovery code, each only once. */
export async function checkCode(
  services: BusinessServices,
  owner: User,
  code: string,
  guesser: Guesser,
): Promise<void> {
  await countGuess(services.store, guesser, "code");
  const isRight = await services.store.transact(async (transaction) => {
    const isSpent = await spendCode(services, transaction, await loadUser(transaction, owner), code);
    if (isSpent) forgetGuesses(transaction, guesser, "code");
    else audit(transaction, owner, { action: "sign_in", target: "second_factor", result: "refused" });
    return isSpent;
  });
  if (!isRight) throw wrongCode();
}

export async function addSecondFactor(
  call: BrowserCall,
  input: { password: string; setUpToken: string; code: string },
): Promise<string[]> {
  const user = await confirmPassword(call, input.password);
  return call.store.transact(async (transaction) => {
    await strengthenSession(transaction, user.userId, call.actor.session.id, "second_factor");
    return storeAuthenticator(call, transaction, user, input);
  });
}

/** The session goes on, so that its user can set up another authenticator. */
export async function removeSecondFactor(call: BrowserCall, input: { password: string; code: string }): Promise<void> {
  const user = await confirmPassword(call, input.password);
  await checkCode(call, user, input.code, `session ${call.actor.session.id}`);
  await call.store.transact(async (transaction) => {
    transaction.put(users, { ...(await loadUser(transaction, user)), secondFactor: undefined });
    audit(transaction, user, { action: "remove_second_factor", target: user.email });
  });
}
