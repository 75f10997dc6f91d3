import * as z from "zod";
import { roles } from "../../../contracts/access.ts";
import { emailAddress } from "../../../contracts/email-address.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inputRule } from "../../../contracts/input-rules.ts";
import { tenantLimits } from "../../../contracts/limits.ts";
import { inField, say } from "../../../contracts/said.ts";
import type { Owner } from "../../../kernel/access.ts";
import { newId } from "../../../kernel/ids.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { hashPassword, passwordInput } from "./password-hash.ts";
import { addresses, type User, users } from "./records.ts";
import { loadTenant } from "./tenants.ts";

export const addressInput = z.string().trim().toLowerCase().max(254);

export const userFields = {
  email: addressInput.pipe(emailAddress),
  name: z.string().trim().max(tenantLimits.nameLength),
  roles: z
    .array(z.enum(roles))
    .min(1, inputRule("chooseAtLeastOne"))
    .transform((chosen) => roles.filter((role) => chosen.includes(role))),
  subTenant: z.string().min(1).nullable(),
};

const newUser = z.object({
  ...userFields,
  tenantId: z.string(),
  name: userFields.name.default(""),
  subTenant: userFields.subTenant.default(null),
  /** A user who is given no password sets one through a reset link. */
  password: passwordInput.optional(),
});

export async function createUser({ store }: BusinessServices, input: z.input<typeof newUser>): Promise<User> {
  const { password, ...fields } = parseInput(newUser, input);
  const passwordHash = password === undefined ? null : await hashPassword(password);
  return store.transact(async (transaction) => {
    const tenant = await loadTenant(transaction, fields.tenantId);
    if (fields.subTenant !== null && !tenant.modules.includes("sub_tenants")) {
      throw new ImprimaturError("MODULE_DISABLED", say("subTenantsOff"), say("leaveSubTenantOut"));
    }
    if (await transaction.get(addresses, fields)) {
      throw new ImprimaturError("CONFLICT", `${fields.email} has an account already.`, "Use another address.").shownAs(
        inField("email", say("exists", { name: fields.email })),
      );
    }
    const userId = newId("usr", transaction.now);
    const user = { ...fields, userId, active: true, passwordHash, credentialsCount: 1, resetLinkCount: 0 };
    transaction.put(users, user);
    transaction.put(addresses, user);
    return user;
  });
}

export async function findUser(reader: Reader, email: string): Promise<User | undefined> {
  const address = await reader.get(addresses, { email: parseInput(addressInput, email, ["email"]) });
  return address && reader.get(users, address);
}

export async function loadUser(reader: Reader, who: Owner | string): Promise<User> {
  const user = await (typeof who === "string" ? findUser(reader, who) : reader.get(users, who));
  if (!user)
    throw new ImprimaturError(
      "NOT_FOUND",
      say("noUser", { value: typeof who === "string" ? who : who.userId }),
      say("checkUser"),
    );
  return user;
}

export function listUsers(reader: Reader, tenantId: string): AsyncIterable<User> {
  return reader.list(users, { tenantId });
}

/** Takes away a way to sign in, and with it the sessions that it may have opened. */
export function dropCredential(
  { store }: BusinessServices,
  owner: Owner,
  credential: "secondFactor" | "identity",
): Promise<User> {
  return store.transact(async (transaction) => {
    const user = await loadUser(transaction, owner);
    if (!user[credential]) return user;
    const changed = { ...user, [credential]: undefined, credentialsCount: user.credentialsCount + 1 };
    transaction.put(users, changed);
    return changed;
  });
}

export type UserChanges = Partial<Pick<User, "name" | "roles" | "subTenant" | "active">>;

/** Takes effect on the user's very next call. Deactivating also ends all sessions for good. */
export function changeUser({ store }: BusinessServices, owner: Owner, changes: UserChanges): Promise<User> {
  return store.transact(async (transaction) => {
    const user = await loadUser(transaction, owner);
    const changed = {
      ...user,
      ...changes,
      credentialsCount: user.credentialsCount + (changes.active === false ? 1 : 0),
    };
    transaction.put(users, changed);
    return changed;
  });
}
