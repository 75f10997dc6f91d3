import type { Role } from "../../contracts/access.ts";
import type { ApprovalTurn } from "../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { proposalLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { fingerprint } from "../../kernel/json.ts";
import type { BrowserCall, Call } from "../../kernel/services.ts";
import { collect, type Transaction } from "../../kernel/store/store.ts";
import { within } from "../../kernel/within.ts";
import { listUsers, loadSessionActor, loadUser, signedIn } from "../access/index.ts";
import { approvalRules, countsAs } from "../approval-rule/index.ts";
import { audit } from "../audit/index.ts";
import { kindOf, maySecond } from "./load-proposal.ts";
import { handovers, type Proposal, proposals, putEvidence } from "./records.ts";

function rolesOf(call: Call, proposal: Proposal, payload: unknown): Role[] {
  const { requires, stakes } = kindOf(call, proposal);
  return proposal.firstApproval?.roles ?? [...new Set([requires.role ?? "viewer", ...stakes(payload).roles])];
}

/** Says what the caller's approval would do under the tenant's rule as it is now. */
export async function turnOf(call: Call, proposal: Proposal, payload: unknown): Promise<ApprovalTurn> {
  const { store, actor } = call;
  const isOwn = actor.userId === proposal.userId;
  const rule = await store.get(approvalRules, actor);
  const { kinds } = proposal.firstApproval ?? kindOf(call, proposal).stakes(payload);
  if (!rule || !kinds.some((kind) => rule.kinds.includes(kind))) return isOwn ? "only" : "second";
  if (isOwn && proposal.firstApproval) return "given";
  if (!countsAs(rule, await loadUser(store, actor), rolesOf(call, proposal, payload))) return "unconfirmed";
  return isOwn ? "first" : "second";
}

export function unconfirmedAccount(): ImprimaturError {
  return new ImprimaturError(
    "ACCESS_DENIED",
    "This needs two people, and your account is not confirmed with the rights that it takes.",
    "Ask two admins to confirm it, under Second approver.",
  ).shownAs(say("unconfirmed"));
}

async function checkSecondExists({ store }: Call, proposal: Proposal, roles: Role[]): Promise<void> {
  const [rule, all] = await Promise.all([
    store.get(approvalRules, proposal),
    collect(listUsers(store, proposal.tenantId)),
  ]);
  if (!rule || all.some((user) => maySecond(user, proposal) && countsAs(rule, user, roles))) return;
  throw new ImprimaturError(
    "CONFLICT",
    "This needs a second approver, and no other confirmed account has the rights that it takes.",
    "Whoever runs the deployment can switch the rule off with `tenant drop-second-approver`.",
  ).shownAs(say("noSecondPerson"));
}

/**
 * Saves what a second approver will need, and gives the proposal as it is to wait for them. From then on it rests on the
 * configuration and on its user's account alone, so it outlasts their edit, their connection and their session.
 */
export async function keepForSecond(proposer: Call, proposal: Proposal, payload: unknown): Promise<Proposal> {
  const kind = kindOf(proposer, proposal);
  const at = proposer.clock.now();
  const until = at + proposalLimits.secondMs;
  const {
    evidence = {},
    roles: further = [],
    deadlines = [],
  } = await kind.kept.save(proposer, payload, { id: proposal.id, until });
  const expiresAt = Math.min(
    until,
    ...deadlines.filter((time) => typeof time === "number").filter((time) => time > at),
  );
  const roles = [...new Set([...rolesOf(proposer, proposal, payload), ...further])];
  const { kinds } = kind.stakes(payload);
  const firstApproval = { by: proposer.actor.email, at, kinds, roles, intentSha256: fingerprint(kind.intent(payload)) };
  const kept = { ...proposal, firstApproval, expiresAt };
  await checkSecondExists(proposer, kept, roles);
  await Promise.all(Object.entries(evidence).map(([name, bytes]) => putEvidence(proposer, proposal, name, bytes)));
  return kept;
}

/** Stores the first approval. The caller has checked in this transaction that the proposal is not stale. */
export async function handOver(
  transaction: Transaction,
  call: BrowserCall,
  kept: Proposal,
  payload: unknown,
): Promise<Proposal> {
  const actor = signedIn(await loadSessionActor(transaction, call.actor, call.actor.session.id));
  const inside = { ...within(call, transaction), actor };
  const proposal = { ...kept, fingerprint: await kindOf(call, kept).kept.fingerprint(inside, payload, kept.id) };
  transaction.put(proposals, proposal);
  transaction.put(handovers, { ...proposal, isSwept: false });
  audit(transaction, actor, {
    action: "approve_first",
    target: proposal.id,
    connectionId: proposal.connectionId ?? undefined,
    connectionName: proposal.connectionName ?? undefined,
  });
  return proposal;
}
