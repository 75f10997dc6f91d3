import * as z from "zod";
import { meetsRule, type SignInMethod } from "../../../contracts/access.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { accessLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { checkAccess, checkUndelegated, type SessionActor } from "../../../kernel/access.ts";
import { newId } from "../../../kernel/ids.ts";
import type { BrowserCall, BusinessServices } from "../../../kernel/services.ts";
import type { Nature } from "../../../kernel/store/record-type.ts";
import type { Reader, Transaction } from "../../../kernel/store/store.ts";
import { audit } from "../../audit/index.ts";
import { isSwitchedOff } from "../../configuration/index.ts";
import { administers, loadSessionActor } from "./load-actor.ts";
import { sessions, type User, users } from "./records.ts";
import { loadUser } from "./users.ts";

const sessionToken = {
  purpose: "session",
  claims: z.object({ tenantId: z.string(), userId: z.string(), sessionId: z.string() }),
};

export function sessionCookie({ signer }: BusinessServices, actor: SessionActor): Promise<string> {
  return signer.sign(sessionToken, { ...actor, sessionId: actor.session.id }, actor.session.expiresAt);
}

export async function authenticateSession(
  { signer, store }: BusinessServices,
  cookie: string | undefined,
): Promise<SessionActor> {
  const claims = cookie ? await signer.verify(sessionToken, cookie) : undefined;
  return signedIn(claims && (await loadSessionActor(store, claims, claims.sessionId)));
}

export function signedIn(actor: SessionActor | undefined): SessionActor {
  if (!actor)
    throw new ImprimaturError("UNAUTHENTICATED", say("needsBrowser"), sentences(say("signIn"), say("noBearer")));
  return actor;
}

export async function checkSwitchedOn(reader: Reader, user: User): Promise<void> {
  if (!(await isSwitchedOff(reader, user))) return;
  throw new ImprimaturError(
    "ACCESS_DENIED",
    say("subTenantOff", { name: user.subTenant ?? "" }),
    say("adminSwitchesOn"),
  );
}

/** `user` is the record that the credentials were checked against, so a password that changed meanwhile opens nothing. */
export async function openSession(
  transaction: Transaction<Nature>,
  user: User,
  method: SignInMethod,
): Promise<SessionActor> {
  const id = newId("ses", transaction.now);
  const expiresAt = transaction.now + accessLimits.sessionMs;
  transaction.put(sessions, { ...user, id, method, delegatedBy: null, expiresAt });
  const { disownedAt, ...present } = await loadUser(transaction, user);
  if (disownedAt !== undefined) transaction.put(users, present);
  audit(transaction, user, { action: "sign_in", target: method === "password" ? undefined : method });
  return signedIn(await loadSessionActor(transaction, user, id));
}

/** Notes that the session's user has proved more, which keeps the session and its connections under a stricter rule. */
export async function strengthenSession(
  transaction: Transaction<Nature>,
  userId: string,
  id: string,
  method: SignInMethod,
): Promise<void> {
  const session = await transaction.get(sessions, { userId, id });
  if (session && !meetsRule(session.method, method)) transaction.put(sessions, { ...session, method });
}

/** Also stops every connection that this session consented to, and an admin's own session behind a delegated one. */
export function signOut({ store, actor }: BrowserCall): Promise<void> {
  return store.transact(async (transaction) => {
    const own = { userId: actor.userId, id: actor.session.id };
    const behind = (await transaction.get(sessions, own))?.delegatedBy;
    transaction.remove(sessions, own);
    if (behind) transaction.remove(sessions, { userId: behind.userId, id: behind.sessionId });
    audit(transaction, actor, { action: "sign_out" });
  });
}

export function actAsUser(call: BrowserCall, userId: string): Promise<SessionActor> {
  const { actor } = call;
  checkUndelegated(actor, "act as a further user");
  checkAccess(call, { scopes: [], role: "admin" });
  return call.store.transact(async (transaction) => {
    const user = await loadUser(transaction, { tenantId: actor.tenantId, userId });
    if (!user.active || !administers(actor, user)) {
      throw new ImprimaturError("ACCESS_DENIED", say("userUnavailable"), say("chooseOtherUser"));
    }
    await checkSwitchedOn(transaction, user);
    const id = newId("ses", transaction.now);
    const delegatedBy = { userId: actor.userId, sessionId: actor.session.id };
    transaction.put(sessions, { ...user, id, method: "password", delegatedBy, expiresAt: actor.session.expiresAt });
    audit(transaction, actor, { action: "act_as_user", target: user.email });
    return signedIn(await loadSessionActor(transaction, user, id));
  });
}

/** Ends a delegated session and gives the admin's own. */
export function stopActingAsUser({ store, actor }: BrowserCall): Promise<SessionActor> {
  return store.transact(async (transaction) => {
    const own = { userId: actor.userId, id: actor.session.id };
    const behind = (await transaction.get(sessions, own))?.delegatedBy;
    if (!behind) return actor;
    transaction.remove(sessions, own);
    return signedIn(
      await loadSessionActor(transaction, { tenantId: actor.tenantId, userId: behind.userId }, behind.sessionId),
    );
  });
}
