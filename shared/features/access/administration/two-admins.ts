import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { collect, type Reader } from "../../../kernel/store/store.ts";
import { type ApprovalRule, approvalRules, countsAs } from "../../approval-rule/index.ts";
import type { User } from "../accounts/records.ts";
import { listUsers, loadUser } from "../accounts/users.ts";

/** Only two of these together can loosen the rule of a second approver, or confirm an account. */
export const isRuleAdmin = (rule: ApprovalRule, user: User): boolean =>
  user.subTenant === null && countsAs(rule, user, ["admin"]);

export function twoAdminsNeeded(): ImprimaturError {
  return new ImprimaturError(
    "CONFLICT",
    "The rule of a second approver needs two admins with main-tenant access who can sign in and are confirmed.",
    "Add another admin first. For a forgotten password, `user reset-password` on the command line keeps an account confirmed.",
  ).shownAs(say("twoAdminsNeeded"));
}

/** Refuses to make `before` into an account that no longer counts, if the tenant could then not change its own rule. */
export async function checkTwoAdminsRemain(transaction: Reader, before: User, after?: User): Promise<void> {
  const rule = await transaction.get(approvalRules, before);
  if (!rule || !isRuleAdmin(rule, before) || (after && isRuleAdmin(rule, after))) return;
  const all = await collect(listUsers(transaction, before.tenantId));
  const others = all.filter((user) => user.userId !== before.userId && isRuleAdmin(rule, user)).slice(0, 2);
  // They are read again, so that their staying admins is a condition of the commit.
  const present = await Promise.all(others.map((user) => loadUser(transaction, user)));
  if (present.filter((user) => isRuleAdmin(rule, user)).length < 2) throw twoAdminsNeeded();
}
