import type { Role } from "../../../contracts/access.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { tenantLimits } from "../../../contracts/limits.ts";
import { type Said, say } from "../../../contracts/said.ts";
import type { SessionActor } from "../../../kernel/access.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { Nature } from "../../../kernel/store/record-type.ts";
import type { Reader, Transaction } from "../../../kernel/store/store.ts";
import { within } from "../../../kernel/within.ts";
import { audit } from "../../audit/index.ts";
import { loadSessionActor } from "../accounts/load-actor.ts";
import { type User, users } from "../accounts/records.ts";
import { checkSwitchedOn, openSession, signedIn, strengthenSession } from "../accounts/sessions.ts";
import { createUser, findUser, loadUser } from "../accounts/users.ts";
import { describeUser } from "../administration/users.ts";
import { keepStanding } from "./check-standing.ts";
import { rolesOf, takeRoles } from "./group-roles.ts";
import type { ProvenIdentity } from "./provider.ts";
import { type IdentityProvider, identities, identityProviders, isLinked } from "./records.ts";

const refused = (why: Said, nextStep = say("askTenantAdmin")): ImprimaturError =>
  new ImprimaturError("ACCESS_DENIED", why, nextStep);

async function findLinkedUser(
  reader: Reader,
  { tenantId, issuer }: IdentityProvider,
  subject: string,
): Promise<User | undefined> {
  const link = await reader.get(identities, { tenantId, issuer, subject });
  const user = link && (await reader.get(users, link));
  return user?.identity?.issuer === issuer && user.identity.subject === subject ? user : undefined;
}

/** An address counts only once, for the first sign-in, since it may later pass to another person. */
async function findByAddress(
  services: BusinessServices,
  transaction: Transaction<Nature>,
  provider: IdentityProvider,
  { email, name }: ProvenIdentity,
  given: Role[] | undefined,
): Promise<User> {
  if (!email) {
    throw refused(say("noVerifiedAddress"), say("linkAccounts"));
  }
  const { tenantId, createsUsers } = provider;
  const user = await findUser(transaction, email);
  if (user?.tenantId === tenantId && !isLinked(user, provider)) return user;
  if (user?.tenantId === tenantId) throw refused(say("linkedElsewhere", { email }));
  if (user || !createsUsers || !given) throw refused(say("noAccount", { email }));
  const input = { tenantId, email, name: name.slice(0, tenantLimits.nameLength), roles: given };
  const created = await createUser(within(services, transaction), input);
  audit(transaction, created, { action: "create_user", target: describeUser(created) });
  return created;
}

/** Opens a session for the person whom the provider has named. With `linking`, that session goes on instead. */
export function admitIdentity(
  services: BusinessServices,
  provider: IdentityProvider,
  proven: ProvenIdentity,
  linking: { userId: string; sessionId: string } | undefined,
): Promise<SessionActor> {
  const { tenantId, issuer, clientId } = provider;
  const { subject } = proven;
  return services.store.transact(async (transaction) => {
    const present = await transaction.get(identityProviders, provider);
    if (present?.issuer !== issuer) throw refused(say("providerChanged"), say("signInAgain"));
    const given = rolesOf(present, proven.groups);
    if (given?.length === 0) throw refused(say("noGroupRole", { claim: present.groupsClaim }));
    const linked = await findLinkedUser(transaction, present, subject);
    if (linking && linked && linked.userId !== linking.userId) {
      throw refused(say("identityTaken"));
    }
    const actor =
      linking && signedIn(await loadSessionActor(transaction, { tenantId, userId: linking.userId }, linking.sessionId));
    const before = actor
      ? await loadUser(transaction, actor)
      : (linked ?? (await findByAddress(services, transaction, present, proven, given)));
    if (!before.active) throw refused(say("deactivated", { email: before.email }));
    await checkSwitchedOn(transaction, before);

    const roles = given ? await takeRoles(services, transaction, before, given) : before.roles;
    const user = { ...before, roles, identity: { issuer, clientId, subject } };
    transaction.put(users, user);
    await keepStanding(services, transaction, provider, user.userId, proven);
    if (!linked) {
      transaction.put(identities, { tenantId, issuer, subject, userId: user.userId });
      audit(transaction, user, { action: "link_identity", target: `${user.email}: ${subject} at ${issuer}` });
    }
    if (!actor) return openSession(transaction, user, "single_sign_on");
    await strengthenSession(transaction, user.userId, actor.session.id, "single_sign_on");
    return { ...actor, roles: user.roles };
  });
}
