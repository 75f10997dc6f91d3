import { ImprimaturError } from "../../contracts/errors.ts";
import { callLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { SECOND } from "../../contracts/units.ts";
import { type Actor, checkUndelegated } from "../../kernel/access.ts";
import { describeError } from "../../kernel/error-body.ts";
import type { Approval } from "../../kernel/proposal-behaviour.ts";
import type { BrowserCall, Call, ToolCall } from "../../kernel/services.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { waitUntil } from "../../kernel/time.ts";
import { within } from "../../kernel/within.ts";
import { loadSessionActor, signedIn } from "../access/index.ts";
import { checkSecondApproved } from "../approval-rule/index.ts";
import { audit } from "../audit/index.ts";
import {
  asProposer,
  checkCurrent,
  kindOf,
  loadProposal,
  notPending,
  previewOf,
  refreshProposal,
  staleFor,
} from "./load-proposal.ts";
import { deleteEvidence, type Proposal, proposals, readFrozen, statusOf, withReason } from "./records.ts";
import { handOver, keepForSecond, turnOf, unconfirmedAccount } from "./second-approval.ts";

type Outcome = Pick<Proposal, "state"> & Partial<Pick<Proposal, "reason" | "saidReason" | "result" | "comment">>;

function conclude(transaction: Transaction, { actor }: Call, proposal: Proposal, outcome: Outcome): Proposal {
  const decidedBy = actor.userId === proposal.userId ? undefined : actor.email;
  const decided = { ...proposal, ...outcome, decidedBy, decidedAt: transaction.now };
  transaction.put(proposals, decided);
  const ending = actor.connection ? "withdraw" : "reject";
  const approving = decidedBy ? "approve_second" : "approve";
  audit(transaction, actor, {
    action: outcome.state === "rejected" ? ending : approving,
    target: decidedBy ? `${proposal.id} (first approved by ${proposal.firstApproval?.by})` : proposal.id,
    connectionId: proposal.connectionId ?? undefined,
    connectionName: proposal.connectionName ?? undefined,
    result: outcome.state,
  });
  return decided;
}

/**
 * Ends an approval that has not committed. The change commits only together with the step from `applying` to
 * `applied`, so once this has moved the proposal on, the change was not made and never will be.
 */
function giveUp(call: BrowserCall, found: Proposal, outcome: Outcome): Promise<Proposal> {
  return call.store.transact(async (transaction) => {
    const proposal = (await transaction.get(proposals, found)) ?? found;
    return proposal.state === "applying" ? conclude(transaction, call, proposal, outcome) : proposal;
  });
}

export function approvalBy({ userId, email }: Actor, proposal: Proposal): Approval {
  return { proposalId: proposal.id, summary: proposal.summary, ...(userId !== proposal.userId && { secondBy: email }) };
}

async function apply(call: BrowserCall, proposal: Proposal, payload: unknown): Promise<Proposal> {
  const kind = kindOf(call, proposal);
  const { actor } = call;
  const approval = approvalBy(actor, proposal);
  try {
    const staging = { ...call, actor: (await checkCurrent(call, proposal, payload)).actor };
    await kind.stage(staging, payload, approval, proposal.firstApproval !== undefined);
    return await call.store.transact(async (transaction) => {
      const present = signedIn(await loadSessionActor(transaction, actor, actor.session.id));
      const inside = { ...within(call, transaction), actor: present };
      const current = await loadProposal(inside, proposal.id);
      if (current.state !== "applying") return current;
      if ((await turnOf(inside, proposal, payload)) === "unconfirmed") throw unconfirmedAccount();
      await checkSecondApproved(transaction, actor.tenantId, kind.stakes(payload).kinds, approval);
      const proposer = await checkCurrent(inside, proposal, payload);
      const result = await kind.apply(transaction, proposer, payload, approval);
      return conclude(transaction, call, current, { state: "applied", result });
    });
  } catch (error) {
    const state = error instanceof ImprimaturError ? "stale" : "failed";

    return giveUp(call, proposal, { state, ...staleFor(describeError(error, call.log)) });
  }
}

/** Passes the proposal on. It stays pending, and doing this again changes nothing. */
async function approveFirst(call: BrowserCall, found: Proposal, payload: unknown): Promise<Proposal> {
  const isWaiting = (proposal: Proposal): boolean => statusOf(proposal, call.clock.now()) === "pending";
  const fresh = await refreshProposal(call, found);
  if (!isWaiting(fresh)) throw notPending(fresh, call.clock.now());
  if (fresh.firstApproval) return fresh;
  const kept = await keepForSecond(await asProposer(call, fresh), fresh, payload);
  const outcome = await call.store.transact(async (transaction) => {
    const inside = within(call, transaction);
    const current = await loadProposal(inside, found.id);
    if (!isWaiting(current) || current.firstApproval) return current;
    await checkCurrent(inside, current, payload);
    return handOver(transaction, call, kept, payload);
  });
  if (outcome.firstApproval) return outcome;
  await deleteEvidence(call, outcome);
  throw notPending(outcome, call.clock.now());
}

/**
 * Answers once the change is stored, or passed on to a second approver. Of approvals at the same moment, one applies it
 * and the others wait for that.
 */
export async function approve(call: BrowserCall, id: string, confirmation: unknown): Promise<Proposal> {
  const { store, clock } = call;
  checkUndelegated(call.actor, "approve");
  const found = await loadProposal(call, id);
  const payload = await readFrozen(call, found, "payload");
  kindOf(call, found).checkConfirmation(payload, confirmation);
  if ((await previewOf(call, found))?.pageCount === null) {
    throw new ImprimaturError("CONFLICT", say("stillRendering"), say("lookFirst"));
  }

  if (statusOf(found, clock.now()) === "pending") {
    const turn = await turnOf(call, found, payload);
    if (turn === "unconfirmed") throw unconfirmedAccount();
    if (turn === "first" || turn === "given") return approveFirst(call, found, payload);
  }

  const isClaimed = await store.transact(async (transaction) => {
    const proposal = await loadProposal(within(call, transaction), id);
    if (statusOf(proposal, transaction.now) !== "pending") return false;
    transaction.put(proposals, { ...proposal, state: "applying", decidedAt: transaction.now });
    return true;
  });
  const outcome = isClaimed
    ? await apply(call, found, payload)
    : await waitUntil(
        () => loadProposal(call, id),
        (proposal) => statusOf(proposal, clock.now()) !== "applying",
        callLimits.waitSeconds * SECOND,
      );
  if (outcome.state !== "applied") throw notPending(outcome, clock.now());
  if (isClaimed) {
    await kindOf(call, found)
      .start(call, payload)
      .catch((error: unknown) => call.log.error({ err: error, proposalId: id }, "Applied work could not be queued"));
  }
  return outcome;
}

function endUnapplied(call: Call, id: string, why: Pick<Outcome, "reason" | "comment">): Promise<Proposal> {
  return call.store.transact(async (transaction) => {
    const proposal = await loadProposal(within(call, transaction), id);
    if (proposal.state === "rejected") return proposal;
    if (statusOf(proposal, transaction.now) !== "pending") throw notPending(proposal, transaction.now);
    return conclude(transaction, call, proposal, { state: "rejected", ...why });
  });
}

export async function reject(call: BrowserCall, id: string, comment: string | undefined): Promise<Proposal> {
  checkUndelegated(call.actor, "reject");
  const proposal = await loadProposal(call, id);
  if (proposal.userId !== call.actor.userId) {
    if ((await turnOf(call, proposal, await readFrozen(call, proposal, "payload"))) === "unconfirmed")
      throw unconfirmedAccount();
  }
  return endUnapplied(call, id, { reason: null, comment: comment || undefined });
}

export async function withdraw(call: ToolCall, id: string): Promise<Proposal> {
  const { connectionId } = await loadProposal(call, id);
  if (connectionId === call.actor.connection.id)
    return endUnapplied(call, id, { reason: "The assistant withdrew it." });
  throw new ImprimaturError(
    "ACCESS_DENIED",
    "Another connection made this proposal.",
    "Ask the user to reject it at its approvalUrl.",
  );
}

export async function checkSaveStatus(call: BrowserCall, id: string): Promise<Proposal> {
  checkUndelegated(call.actor, "settle an approval");
  const proposal = await loadProposal(call, id);
  if (statusOf(proposal, call.clock.now()) !== "unknown") return proposal;
  return giveUp(call, proposal, {
    state: "failed",
    ...withReason(say("approvalCutOff")),
  });
}
