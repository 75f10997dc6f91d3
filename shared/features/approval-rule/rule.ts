import * as z from "zod";
import { hasRole, type Role, roles } from "../../contracts/access.ts";
import { type ChangeKind, changeKinds } from "../../contracts/app/approval-rule.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import type { Reader } from "../../kernel/store/store.ts";

/** An account as it was when it was found to be one person's own. */
export const confirmationSchema = z.object({
  userId: z.string(),
  roles: z.array(z.enum(roles)),
  subTenant: z.string().nullable(),
  adminResets: z.int().default(0),
});
type ConfirmedAccount = z.infer<typeof confirmationSchema>;
type Account = z.input<typeof confirmationSchema> & { active: boolean };

export const confirmationOf = (account: Account): ConfirmedAccount => confirmationSchema.parse(account);

const ruleSchema = z.object({
  tenantId: z.string(),
  kinds: z.array(z.enum(changeKinds)).min(1),
  confirmed: z.array(confirmationSchema),
});
export type ApprovalRule = z.infer<typeof ruleSchema>;

/** Which changes need two people, and whose approval counts. A tenant without this record has no such rule. */
export const approvalRules = defineRecord({
  name: "approval-rule",
  nature: "business",
  schema: ruleSchema,
  partition: ["tenantId"],
  sort: [],
});

export async function needsSecond(reader: Reader, tenantId: string, kinds: readonly ChangeKind[]): Promise<boolean> {
  const rule = kinds.length > 0 ? await reader.get(approvalRules, { tenantId }) : undefined;
  return kinds.some((kind) => rule?.kinds.includes(kind));
}

/** Every write that the rule can cover passes through this, so no way of making a change can get round it. */
export async function checkSecondApproved(
  transaction: Reader,
  tenantId: string,
  kinds: readonly ChangeKind[],
  approval: { secondBy?: string | undefined } | null | undefined,
): Promise<void> {
  if (approval?.secondBy || !(await needsSecond(transaction, tenantId, kinds))) return;
  throw new ImprimaturError(
    "CONFLICT",
    "The tenant requires a second approver for this change.",
    "Make it again, and it becomes a proposal for a second person.",
  ).shownAs(say("secondNeeded"));
}

/**
 * One admin can make an account, give it a role, or set its password through a link. So an account counts only with the
 * rights that it was confirmed with, and only until such a link is used.
 */
export function countsAs({ confirmed }: ApprovalRule, account: Account, needed: readonly Role[]): boolean {
  const then = confirmed.find(({ userId }) => userId === account.userId);
  if (!then || !account.active || then.adminResets !== confirmationOf(account).adminResets) return false;
  const isPlaced = then.subTenant === null || then.subTenant === account.subTenant;
  return isPlaced && needed.every((role) => hasRole(then.roles, role) && hasRole(account.roles, role));
}
