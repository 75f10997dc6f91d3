import * as z from "zod";
import { hasRole } from "../../../contracts/access.ts";
import type { ResetLink, UserList, UserView } from "../../../contracts/app/administration.ts";
import { pagePaths } from "../../../contracts/app/pages.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { accessLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { basedOnInput } from "../../../contracts/seen-state.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { guardSave, seenState } from "../../../kernel/seen-state.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import { isoTime } from "../../../kernel/time.ts";
import { audit } from "../../audit/index.ts";
import { checkPlacing, openSubTenants } from "../../configuration/index.ts";
import { administers } from "../accounts/load-actor.ts";
import { issueResetToken } from "../accounts/passwords.ts";
import type { User } from "../accounts/records.ts";
import { changeUser, createUser, dropCredential, listUsers, loadUser, userFields } from "../accounts/users.ts";
import { administer, administering } from "./administer.ts";
import { checkTwoAdminsRemain } from "./two-admins.ts";

export const newUserInput = z.strictObject({
  ...userFields,
  name: userFields.name.default(""),
  subTenant: userFields.subTenant.default(null),
});
export const userChangesInput = z
  .strictObject({ ...userFields, active: z.boolean(), basedOn: basedOnInput })
  .omit({ email: true })
  .partial();

function editedIn({ name, roles, subTenant, active }: User): Pick<User, "name" | "roles" | "subTenant" | "active"> {
  return { name, roles, subTenant, active };
}

function viewUser(user: User): UserView {
  const { userId, email, passwordHash } = user;
  const edited = editedIn(user);
  return {
    id: userId,
    email,
    ...edited,
    hasPassword: passwordHash !== null,
    hasSecondFactor: user.secondFactor !== undefined,
    hasIdentity: user.identity !== undefined,
    basedOn: seenState(edited),
  };
}

/** Describes a user and their rights for the audit log. */
export function describeUser({ email, roles, subTenant }: Pick<User, "email" | "roles" | "subTenant">): string {
  return `${email} (${roles.join(", ")}${subTenant === null ? "" : `; ${subTenant}`})`;
}

const checkConfinement = (call: BrowserCall, subTenant: string | null): Promise<void> =>
  checkPlacing(call, subTenant, "who has access outside it");

async function loadAdministered(call: BrowserCall, userId: string): Promise<User> {
  const user = await loadUser(call.store, { tenantId: call.actor.tenantId, userId });
  if (administers(call.actor, user)) return user;
  throw new ImprimaturError("ACCESS_DENIED", say("userOutside"), say("askMainAdmin"));
}

async function resetLinkFor(call: BrowserCall, user: User): Promise<ResetLink> {
  const url = call.origin + pagePaths.resetPassword(await issueResetToken(call, user));
  return { user: viewUser(user), url, expiresAt: isoTime(call.clock.now() + accessLimits.resetLinkMs) };
}

export async function readUsers(call: BrowserCall): Promise<UserList> {
  checkAccess(call, administering);
  const all = await collect(listUsers(call.store, call.actor.tenantId));
  const items = all.filter((user) => administers(call.actor, user)).map(viewUser);
  return { items: items.sort((a, b) => a.email.localeCompare(b.email)), subTenants: await openSubTenants(call) };
}

/** The user chooses the first password, so no admin ever knows it. */
export function inviteUser(call: BrowserCall, input: z.output<typeof newUserInput>): Promise<ResetLink> {
  return administer(call, async (inside, transaction) => {
    await checkConfinement(inside, input.subTenant);
    const user = await createUser(inside, { ...input, tenantId: inside.actor.tenantId });
    audit(transaction, inside.actor, { action: "create_user", target: describeUser(user) });
    return resetLinkFor(inside, user);
  });
}

/** No admin can lessen their own rights. Whoever makes a change stays an admin, so the tenant always keeps one. */
export function updateUser(
  call: BrowserCall,
  userId: string,
  { basedOn, ...changes }: z.output<typeof userChangesInput>,
): Promise<UserView> {
  return administer(call, async (inside, transaction) => {
    const before = await loadAdministered(inside, userId);
    const noteSaved = await guardSave(transaction, inside.actor, {
      subject: ["user", userId],
      what: `the user ${before.email}`,
      basedOn,
      before: editedIn(before),
    });
    const user = await changeUser(inside, before, changes);
    noteSaved(editedIn(user));
    const isMoved = user.subTenant !== before.subTenant;
    if (isMoved) await checkConfinement(inside, user.subTenant);
    if (userId === inside.actor.userId && (isMoved || !user.active || !hasRole(user.roles, "admin"))) {
      throw new ImprimaturError(
        "ACCESS_DENIED",
        say("notYourself"),
        sentences(say("askOtherAdmin"), say("keepsAnAdmin")),
      );
    }
    // Whoever has left must lose access at once, whatever that means for the rule.
    if (user.active) await checkTwoAdminsRemain(transaction, before, user);
    const action = user.active === before.active ? "change_user" : user.active ? "activate_user" : "deactivate_user";
    audit(transaction, inside.actor, { action, target: describeUser(user) });
    return viewUser(user);
  });
}

export function issueResetLink(call: BrowserCall, userId: string): Promise<ResetLink> {
  return administer(call, async (inside, transaction) => {
    const user = await loadAdministered(inside, userId);
    if (userId === inside.actor.userId) {
      throw new ImprimaturError("ACCESS_DENIED", say("ownResetLink"), say("changeUnderAccount"));
    }
    if (!user.active)
      throw new ImprimaturError("CONFLICT", say("deactivated", { email: user.email }), say("activateFirst"));
    await checkTwoAdminsRemain(transaction, user);
    audit(transaction, inside.actor, { action: "issue_reset_link", target: user.email });
    return resetLinkFor(inside, user);
  });
}

export function resetCredential(
  call: BrowserCall,
  userId: string,
  credential: "secondFactor" | "identity",
): Promise<UserView> {
  return administer(call, async (inside, transaction) => {
    const user = await loadAdministered(inside, userId);
    if (userId === inside.actor.userId) {
      throw new ImprimaturError("ACCESS_DENIED", say("sessionAlone"), say("doUnderAccount"));
    }
    const action = credential === "identity" ? "unlink_identity" : "remove_second_factor";
    if (user[credential]) audit(transaction, inside.actor, { action, target: user.email });
    return viewUser(await dropCredential(inside, user, credential));
  });
}
