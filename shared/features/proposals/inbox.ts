import type { WaitingChange } from "../../contracts/app/proposals.ts";
import { firstIdAt } from "../../kernel/ids.ts";
import type { Stakes } from "../../kernel/proposal-behaviour.ts";
import type { Call, Services } from "../../kernel/services.ts";
import { collect } from "../../kernel/store/store.ts";
import { isoTime } from "../../kernel/time.ts";
import {
  findStaleness,
  kindOf,
  listOpenProposals,
  longestOpenMs,
  maySecond,
  refreshProposal,
} from "./load-proposal.ts";
import { handovers, type Proposal, proposals, readFrozen, statusOf } from "./records.ts";

async function listHandedOver({ store, clock }: Services, tenantId: string): Promise<Proposal[]> {
  const now = clock.now();
  const recent = await collect(store.list(handovers, { tenantId }, { after: [firstIdAt("prp", now - longestOpenMs)] }));
  const found = await Promise.all(
    recent.filter(({ expiresAt }) => expiresAt > now).map((one) => store.get(proposals, one)),
  );
  return found.filter((one) => one !== undefined).filter((one) => statusOf(one, now) === "pending");
}

/** A tenant's proposals that have one approval and could be saved with another, oldest first. It writes nothing. */
export async function listAwaitingSecond(services: Services, tenantId: string): Promise<Proposal[]> {
  const waiting = await listHandedOver(services, tenantId);
  const refusals = await Promise.all(waiting.map((proposal) => findStaleness(services, proposal)));
  return waiting.filter((_, index) => !refusals[index]);
}

/** Those of them that change an item. Anyone who may read the item learns that they wait, but not what they hold. */
export async function listWaitingChanges(
  call: Call,
  isItem: (item: NonNullable<Stakes["items"]>[number]) => boolean,
): Promise<WaitingChange[]> {
  const { actor } = call;
  const found = (await listHandedOver(call, actor.tenantId)).map(async (proposal): Promise<WaitingChange[]> => {
    const { id, userId, firstApproval } = proposal;
    const { items = [] } = kindOf(call, proposal).stakes(await readFrozen(call, proposal, "payload"));
    if (!firstApproval || !items.some(isItem) || (await findStaleness(call, proposal))) return [];
    const mayOpen = userId === actor.userId || maySecond(actor, proposal);
    return [{ by: firstApproval.by, at: isoTime(firstApproval.at), proposalId: mayOpen ? id : null }];
  });
  return (await Promise.all(found)).flat();
}

/** Those of them that the user has the rights to decide. */
export async function listInbox(call: Call): Promise<Proposal[]> {
  const waiting = (await listHandedOver(call, call.actor.tenantId)).filter((one) => maySecond(call.actor, one));
  const current = await Promise.all(waiting.map((proposal) => refreshProposal(call, proposal)));
  return current.filter(({ state }) => state === "pending");
}

/** All that waits for this user: their own proposals that they have not approved yet, then their inbox. */
export async function listToDecide(call: Call): Promise<Proposal[]> {
  const [own, inbox] = await Promise.all([listOpenProposals(call), listInbox(call)]);
  return [...own.filter(({ state, firstApproval }) => state === "pending" && !firstApproval).reverse(), ...inbox];
}
