import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { accessLimits } from "../../../contracts/limits.ts";
import { inField, say } from "../../../contracts/said.ts";
import { checkUndelegated, type Owner } from "../../../kernel/access.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { BrowserCall, BusinessServices } from "../../../kernel/services.ts";
import type { Nature } from "../../../kernel/store/record-type.ts";
import type { Reader, Transaction } from "../../../kernel/store/store.ts";
import { type AuditActor, audit, commandLineOf } from "../../audit/index.ts";
import { countGuess, forgetGuesses, type Guesser } from "./guesses.ts";
import { hashPassword, passwordInput, verifyPassword } from "./password-hash.ts";
import { sessions, type User, users } from "./records.ts";
import { findUser, loadUser } from "./users.ts";

const resetToken = {
  purpose: "password-reset",
  claims: z.object({
    tenantId: z.string(),
    userId: z.string(),
    credentialsCount: z.int(),
    resetLinkCount: z.int(),
    issuedBy: z.enum(["admin", "command_line"]).default("admin"),
  }),
};

const hashNewPassword = (password: string): Promise<string> =>
  hashPassword(parseInput(passwordInput, password, ["newPassword"]));

/** Voids the user's sessions and reset links. Gives the new count. */
function storePassword(
  transaction: Transaction<Nature>,
  user: User,
  passwordHash: string,
  by: AuditActor = user,
): number {
  const credentialsCount = user.credentialsCount + 1;
  transaction.put(users, { ...user, passwordHash, credentialsCount });
  forgetGuesses(transaction, `strangers ${user.email}`, "password");
  audit(transaction, by, { action: "set_password", target: user.email });
  return credentialsCount;
}

/** Gives the user only for the right password of an active account. */
export async function checkPassword(
  { store }: BusinessServices,
  email: string,
  password: string,
  guesser: Guesser,
): Promise<User | undefined> {
  await countGuess(store, guesser, "password");
  const user = await findUser(store, email);
  const isRight = (await verifyPassword(password, user?.passwordHash)) && user?.active;
  await store.transact(async (transaction) => {
    if (isRight) forgetGuesses(transaction, guesser, "password");
    else if (user) audit(transaction, user, { action: "sign_in", result: "refused" });
  });
  return isRight ? user : undefined;
}

/** A session alone must not be enough to change how its user signs in. */
export async function confirmPassword(call: BrowserCall, password: string, field = "password"): Promise<User> {
  const { actor } = call;
  checkUndelegated(actor, "change how the user signs in");
  const user = await checkPassword(call, actor.email, password, `session ${actor.session.id}`);
  if (!user) throw new ImprimaturError("ACCESS_DENIED", inField(field, say("wrongSecret")), say("typeAgain"));
  return user;
}

/** The session that changes the password stays signed in; all others end. */
export async function changePassword(call: BrowserCall, currentPassword: string, newPassword: string): Promise<void> {
  const { actor } = call;
  checkUndelegated(actor, "change the password");
  const passwordHash = await hashNewPassword(newPassword);
  await confirmPassword(call, currentPassword, "currentPassword");
  await call.store.transact(async (transaction) => {
    const session = await transaction.get(sessions, { userId: actor.userId, id: actor.session.id });
    const credentialsCount = storePassword(transaction, await loadUser(transaction, actor), passwordHash);
    if (session) transaction.put(sessions, { ...session, credentialsCount });
  });
}

/** For whoever runs the deployment: it is neither throttled nor audited. */
export async function hasPassword(reader: Reader, email: string, password: string): Promise<boolean> {
  return verifyPassword(password, (await loadUser(reader, email)).passwordHash);
}

/** For whoever runs the deployment. */
export async function setPassword({ store }: BusinessServices, email: string, newPassword: string): Promise<void> {
  const passwordHash = await hashNewPassword(newPassword);
  await store.transact(async (transaction) => {
    const user = await loadUser(transaction, email);
    storePassword(transaction, user, passwordHash, commandLineOf(user.tenantId));
  });
}

/** Voids the user's earlier links. It works once, since using it raises a count that it was made for. */
export async function issueResetToken(
  { signer, clock, store }: BusinessServices,
  owner: Owner,
  issuedBy: "admin" | "command_line" = "admin",
): Promise<string> {
  const user = await store.transact(async (transaction) => {
    const before = await loadUser(transaction, owner);
    const after = { ...before, resetLinkCount: before.resetLinkCount + 1 };
    transaction.put(users, after);
    return after;
  });
  return signer.sign(resetToken, { ...user, issuedBy }, clock.now() + accessLimits.resetLinkMs);
}

/** The user for whom a reset link still works. */
export async function loadResetUser({ signer }: BusinessServices, reader: Reader, token: string): Promise<User> {
  const claims = await signer.verify(resetToken, token);
  const user = claims && (await reader.get(users, claims));
  const isCurrent =
    user?.credentialsCount === claims?.credentialsCount && user?.resetLinkCount === claims?.resetLinkCount;
  if (user?.active && isCurrent) return user;
  throw new ImprimaturError("RESOURCE_EXPIRED", say("resetLinkEnded"), say("askForNewLink"));
}

export async function resetPassword(services: BusinessServices, token: string, newPassword: string): Promise<User> {
  // Hashing is slow on purpose, so a wrong link is refused before it.
  await loadResetUser(services, services.store, token);
  const passwordHash = await hashNewPassword(newPassword);
  const isAdmins = (await services.signer.verify(resetToken, token))?.issuedBy !== "command_line";
  return services.store.transact(async (transaction) => {
    const user = await loadResetUser(services, transaction, token);
    storePassword(transaction, { ...user, adminResets: (user.adminResets ?? 0) + Number(isAdmins) }, passwordHash);
    return user;
  });
}
