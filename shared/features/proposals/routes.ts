import * as z from "zod";
import type { ProposalSummary, ProposalView } from "../../contracts/app/proposals.ts";
import { proposalLimits } from "../../contracts/limits.ts";
import type { Routes } from "../../kernel/http/app-routes.ts";
import { paging, takePage } from "../../kernel/paging.ts";
import type { Call } from "../../kernel/services.ts";
import { signOut } from "../access/index.ts";
import { approve, checkSaveStatus, reject } from "./decide.ts";
import { findEndangered, findEndangeredByApproval } from "./foresee.ts";
import { listInbox, listToDecide } from "./inbox.ts";
import { kindOf, listOpenProposals, loadRefreshed, refreshProposal } from "./load-proposal.ts";
import { type Proposal, proposals, readFrozen } from "./records.ts";
import { turnOf } from "./second-approval.ts";
import { summariseProposal } from "./summarise.ts";

/** The proposals that would end with their connection. */
export async function summariseOpenProposals(
  call: Call,
): Promise<{ connectionId: string; summary: ProposalSummary }[]> {
  const open = await listOpenProposals(call);
  return open.flatMap((proposal) => {
    const { connectionId, firstApproval } = proposal;
    return connectionId === null || firstApproval
      ? []
      : { connectionId, summary: summariseProposal(proposal, call.clock.now()) };
  });
}

async function view(call: Call, proposal: Proposal): Promise<ProposalView> {
  const [payload, open] = await Promise.all([readFrozen(call, proposal, "payload"), listToDecide(call)]);
  return {
    ...summariseProposal(proposal, call.clock.now()),
    reason: proposal.reason,
    saidReason: proposal.saidReason,
    result: proposal.result,
    turn: await turnOf(call, proposal, payload),
    decidedBy: proposal.decidedBy ?? null,
    comment: proposal.comment ?? null,
    ...kindOf(call, proposal).review(payload),
    nextProposalId: open.find(({ id }) => id !== proposal.id)?.id ?? null,
  };
}

const pagingQuery = z.object(paging);
const rejection = z.object({ comment: z.string().trim().max(proposalLimits.commentLength).optional() });

export const proposalRoutes = {
  "GET /proposals": async ({ call, query }) => {
    const { store, actor, clock } = call;
    const { items, pagination } = await takePage(
      store.list(proposals, actor, { descending: true }),
      query(pagingQuery),
    );
    const current = await Promise.all(items.map((proposal) => refreshProposal(call, proposal)));
    return { items: current.map((proposal) => summariseProposal(proposal, clock.now())), pagination };
  },
  "GET /proposals/inbox": async ({ call }) => ({
    items: (await listInbox(call)).map((proposal) => summariseProposal(proposal, call.clock.now())),
  }),
  "GET /session/endangers": ({ call }) => findEndangered(call, signOut),
  "GET /proposals/:id/endangers": ({ call, params }) => findEndangeredByApproval(call, params.id),
  "GET /proposals/:id": async ({ call, params }) => view(call, await loadRefreshed(call, params.id)),
  // The proposal's kind checks the confirmation.
  "POST /proposals/:id/approve": async ({ call, params, body, http }) => {
    const proposal = await approve(call, params.id, await body(z.unknown()));
    if (proposal.state !== "applied") http.status(202);
    return view(call, proposal);
  },
  "POST /proposals/:id/reject": async ({ call, params, body }) =>
    view(call, await reject(call, params.id, (await body(rejection)).comment)),
  "POST /proposals/:id/check-save-status": async ({ call, params }) =>
    view(call, await checkSaveStatus(call, params.id)),
} satisfies Routes;
