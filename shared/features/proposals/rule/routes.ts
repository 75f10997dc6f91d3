import * as z from "zod";
import { type ApprovalRuleView, type ApproverStanding, changeKinds } from "../../../contracts/app/approval-rule.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { proposalLimits } from "../../../contracts/limits.ts";
import { inField, say } from "../../../contracts/said.ts";
import { basedOnInput } from "../../../contracts/seen-state.ts";
import type { Routes } from "../../../kernel/http/app-routes.ts";
import { fingerprint } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import { administer, isRuleAdmin, listUsers, twoAdminsNeeded, type User } from "../../access/index.ts";
import { type ApprovalRule, approvalRules, confirmationOf, countsAs } from "../../approval-rule/index.ts";
import { proposeToSecond } from "../file-proposal.ts";
import { approvalRuleKind, changeRule, checkMayManageRule, type RuleChange } from "./kind.ts";

const ruleInput = z.strictObject({
  kinds: z.array(z.enum(changeKinds)).transform((chosen) => changeKinds.filter((kind) => chosen.includes(kind))),
  confirm: z.array(z.string()).max(proposalLimits.confirmedAtOnce).default([]),
  basedOn: basedOnInput,
});

/** Whoever holds the invitation to an account that nobody has used could still make it their own. */
const canSignIn = ({ passwordHash, identity }: User): boolean => passwordHash !== null || identity !== undefined;

interface RuleState {
  /** Without a stored rule, this has no kinds and the accounts that switching it on would confirm. */
  rule: ApprovalRule;
  people: User[];
}

async function readState(call: Call): Promise<RuleState> {
  checkMayManageRule(call);
  const { tenantId } = call.actor;
  const [stored, all] = await Promise.all([
    call.store.get(approvalRules, { tenantId }),
    collect(listUsers(call.store, tenantId)),
  ]);
  const people = all.filter(({ active, roles }) => active && roles.some((role) => role !== "viewer"));
  return { rule: stored ?? { tenantId, kinds: [], confirmed: people.filter(canSignIn).map(confirmationOf) }, people };
}

function standingOf(rule: ApprovalRule, user: User): ApproverStanding {
  if (countsAs(rule, user, user.roles)) return "confirmed";
  return canSignIn(user) ? "unconfirmed" : "unused";
}

function viewRule({ rule, people }: RuleState): ApprovalRuleView {
  return {
    kinds: rule.kinds,
    people: people
      .map((user) => {
        const { userId, email, name, roles, subTenant } = user;
        return { id: userId, email, name, roles, subTenant, standing: standingOf(rule, user) };
      })
      .sort((a, b) => a.email.localeCompare(b.email)),
    hasTwoAdmins: people.filter((user) => isRuleAdmin(rule, user)).length >= 2,
    basedOn: fingerprint([rule.kinds, people.map((user) => [confirmationOf(user), standingOf(rule, user)])]),
  };
}

function planChange(state: RuleState, { kinds, confirm, basedOn }: z.output<typeof ruleInput>): RuleChange {
  const { rule, people } = state;
  const view = viewRule(state);
  if (basedOn !== undefined && basedOn !== view.basedOn) {
    throw new ImprimaturError("CONFLICT", say("ruleChanged"), say("lookAtPresent"));
  }
  const isSwitchedOn = rule.kinds.length === 0 && kinds.length > 0;
  if (isSwitchedOn && !view.hasTwoAdmins) throw twoAdminsNeeded();
  const unknown = confirm.find((id) => !people.some((user) => user.userId === id && canSignIn(user)));
  if (unknown !== undefined) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("confirm", say("cannotConfirm", { unknown })),
      say("confirmAfterSignIn"),
    );
  }
  const isChosen = (user: User): boolean =>
    isSwitchedOn
      ? canSignIn(user)
      : kinds.length > 0 && confirm.includes(user.userId) && standingOf(rule, user) !== "confirmed";
  const confirmed = people
    .filter(isChosen)
    .map((user) => ({ ...confirmationOf(user), email: user.email, name: user.name }));
  return { before: rule.kinds, after: kinds, confirmed };
}

/** One admin can switch the rule on and widen it. All else would let one person decide alone. */
const takesTwo = ({ before, after, confirmed }: RuleChange): boolean =>
  before.some((kind) => !after.includes(kind)) || (before.length > 0 && confirmed.length > 0);

export const approvalRuleRoutes = {
  "GET /approval-rule": async ({ call }) => viewRule(await readState(call)),
  "PUT /approval-rule": async (request) => {
    const { call } = request;
    const input = await request.body(ruleInput);
    const change = await administer(call, async (inside, transaction) => {
      const planned = planChange(await readState(inside), input);
      const isNews = planned.after.length > planned.before.length;
      if (isNews && !takesTwo(planned)) await changeRule(transaction, inside.actor, planned);
      return planned;
    });
    if (takesTwo(change)) return proposeToSecond(request, approvalRuleKind, { ...change, summary: "" });
    return viewRule(await readState(call));
  },
} satisfies Routes;
