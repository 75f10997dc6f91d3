import * as z from "zod";
import { hasRole } from "../../contracts/access.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { proposalLimits } from "../../contracts/limits.ts";
import { instead, say, sentences } from "../../contracts/said.ts";
import { type Actor, checkAccess } from "../../kernel/access.ts";
import type { ProposalPreview } from "../../kernel/proposal-behaviour.ts";
import type { ProposalKind } from "../../kernel/proposal-kind.ts";
import { refusalOf } from "../../kernel/refusal.ts";
import type { Call, Catalogue, Services } from "../../kernel/services.ts";
import { loadActor, loadConnectionActor } from "../access/index.ts";
import { handovers, type Proposal, proposals, readFrozen, statusOf, withReason } from "./records.ts";

export const proposalIdInput = z.string().min(1).max(100);

export function kindOf({ catalogue }: Services, { kind }: Proposal): Catalogue["proposalKinds"][number] {
  const found = catalogue.proposalKinds.find(({ name }) => name === kind);
  if (!found) throw new Error(`No proposal kind is named ${kind}.`);
  return found;
}

/** Whether a user has the rights that another person's proposal asks of its second approver. */
export function maySecond(user: Pick<Actor, "userId" | "roles" | "subTenant">, proposal: Proposal): boolean {
  const isWithin = user.subTenant === null || user.subTenant === proposal.subTenant;
  const hasRoles = proposal.firstApproval?.roles.every((role) => hasRole(user.roles, role)) ?? false;
  return user.userId !== proposal.userId && isWithin && hasRoles;
}

async function findHandedOver({ store, actor }: Call, id: string): Promise<Proposal | undefined> {
  const handover = actor.session && (await store.get(handovers, { tenantId: actor.tenantId, id }));
  const proposal = handover && (await store.get(proposals, handover));
  return proposal && maySecond(actor, proposal) ? proposal : undefined;
}

/** A proposal is found by the user whom it belongs to and, in the browser, by those who can be its second approver. */
export async function loadProposal(call: Call, id: string): Promise<Proposal> {
  const { store, actor } = call;
  const proposal = (await store.get(proposals, { userId: actor.userId, id })) ?? (await findHandedOver(call, id));
  if (!proposal) {
    throw new ImprimaturError("NOT_FOUND", say("noProposal", { id }), say("checkProposer"));
  }
  if (actor.subTenant !== null && actor.subTenant !== proposal.subTenant) {
    throw new ImprimaturError("ACCESS_DENIED", say("proposalOutside"), say("proposeAgain"));
  }
  return proposal;
}

async function loadProposer({ store }: Services, proposal: Proposal): Promise<Actor> {
  const { connectionId, firstApproval } = proposal;
  if (connectionId !== null && !firstApproval) return loadConnectionActor(store, { ...proposal, connectionId });
  const actor = await loadActor(store, proposal);
  if (actor) return actor;
  const name = firstApproval?.by ?? proposal.userId;
  throw new ImprimaturError(
    "ACCESS_DENIED",
    `${name} gave the first approval, and no longer has access.`,
    "Have the change proposed again.",
  ).shownAs(say("firstApproverGone", { name }));
}

/** The proposing connection or, after a first approval, its user, with the rights that they have now. */
export async function asProposer<Caller extends Services>(
  services: Caller,
  proposal: Proposal,
): Promise<Omit<Caller, "actor"> & { actor: Actor }> {
  const call = { ...services, actor: await loadProposer(services, proposal) };
  checkAccess(call, kindOf(services, proposal).requires);
  for (const role of proposal.firstApproval?.roles ?? []) checkAccess(call, { scopes: [], role });
  return call;
}

/** Throws what has made a proposal stale. */
export async function checkCurrent(services: Services, proposal: Proposal, payload: unknown): Promise<Call> {
  const call = await asProposer(services, proposal);
  const kind = kindOf(services, proposal);
  const present = proposal.firstApproval
    ? kind.kept.fingerprint(call, payload, proposal.id)
    : kind.fingerprint(call, payload);
  checkSameBasis(proposal, await present);
  return call;
}

export function checkSameBasis(proposal: Proposal, present: string): void {
  if (present === proposal.fingerprint) return;
  throw new ImprimaturError(
    "CONFLICT",
    "Something that this proposal rests on has changed since it was made.",
    "Propose the change again.",
  ).shownAs(say("basisChanged"));
}

export async function findStaleness(services: Services, proposal: Proposal): Promise<ImprimaturError | undefined> {
  return refusalOf(checkCurrent(services, proposal, await readFrozen(services, proposal, "payload")));
}

/** Marks a pending proposal stale as soon as anyone looks, so that nobody reviews one in vain. */
export async function refreshProposal(call: Call, proposal: Proposal): Promise<Proposal> {
  if (statusOf(proposal, call.clock.now()) !== "pending") return proposal;
  const refusal = await findStaleness(call, proposal);
  if (!refusal) return proposal;
  return call.store.transact(async (transaction) => {
    const current = (await transaction.get(proposals, proposal)) ?? proposal;
    // A first approval in the meantime has freed it from what was found missing.
    if (current.state !== "pending" || current.firstApproval?.at !== proposal.firstApproval?.at) return current;
    const stale: Proposal = {
      ...current,
      state: "stale",
      ...staleFor(refusal),
      decidedAt: transaction.now,
    };
    transaction.put(proposals, stale);
    return stale;
  });
}

/** A refusal without codes is written for assistants, so a person reads a general sentence in its place. */
export function staleFor({ said }: ImprimaturError): Pick<Proposal, "reason" | "saidReason"> {
  return withReason(typeof said === "string" ? instead(said, say("basisChanged")) : said);
}

export async function loadRefreshed(call: Call, id: string): Promise<Proposal> {
  return refreshProposal(call, await loadProposal(call, id));
}

export const longestOpenMs = proposalLimits.longestMs + proposalLimits.secondMs + proposalLimits.applyMs;

/** The user's proposals that wait for a decision, are being applied, or would still wait were they not stale. Newest first. */
export async function listUndecidedProposals(call: Call): Promise<Proposal[]> {
  const now = call.clock.now();
  const undecided: Proposal[] = [];
  for await (const proposal of call.store.list(proposals, call.actor, { descending: true, batchSize: 20 })) {
    if (proposal.createdAt + longestOpenMs <= now) break;
    if (proposal.expiresAt + proposalLimits.applyMs <= now) continue;
    if (["pending", "applying", "stale"].includes(statusOf(proposal, now))) undecided.push(proposal);
  }
  return Promise.all(undecided.map((proposal) => refreshProposal(call, proposal)));
}

/** Lists the proposals that can still be applied. */
export async function listOpenProposals(call: Call): Promise<Proposal[]> {
  return (await listUndecidedProposals(call)).filter(({ state }) => state === "pending" || state === "applying");
}

export function notPending(proposal: Proposal, now: number): ImprimaturError {
  const status = statusOf(proposal, now);
  return new ImprimaturError(
    status === "expired" ? "RESOURCE_EXPIRED" : "CONFLICT",
    sentences(say("proposalDecided", { status }), proposal.saidReason ?? proposal.reason),
    ["applying", "unknown"].includes(status)
      ? sentences(say("checkSaveStatus"), say("nothingRepeats"))
      : say("proposeIfWanted"),
  );
}

/** For a kind's own routes and tools, which show what a pending proposal would do. */
export async function openPending<Payload>(
  call: Call,
  id: string,
  kind: ProposalKind<never, Payload>,
): Promise<{ payload: Payload; proposer: Call; isKept: boolean }> {
  const proposal = await loadProposal(call, id);
  if (proposal.kind !== kind.name) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      say("otherProposalKind", { id, kind: proposal.kind }),
      say("nameThatKind", { name: kind.name }),
    );
  }
  if (statusOf(proposal, call.clock.now()) !== "pending") throw notPending(proposal, call.clock.now());
  const [stored, proposer] = await Promise.all([readFrozen(call, proposal, "payload"), asProposer(call, proposal)]);
  return { payload: kind.payload.parse(stored), proposer, isKept: proposal.firstApproval !== undefined };
}

/** For a kind's own routes that go on showing a proposal after its decision. */
export async function readProposalPayload<Payload>(
  call: Call,
  id: string,
  kinds: readonly Pick<ProposalKind<never, Payload>, "name" | "payload">[],
): Promise<Payload> {
  const proposal = await loadProposal(call, id);
  const kind = kinds.find(({ name }) => name === proposal.kind);
  if (!kind)
    throw new ImprimaturError(
      "INVALID_INPUT",
      say("otherProposalKind", { id, kind: proposal.kind }),
      say("nameAnother"),
    );
  return kind.payload.parse(await readFrozen(call, proposal, "payload"));
}

/** Gives a pending proposal's preview. A proposal that can no longer be read has none, and is found stale elsewhere. */
export async function previewOf(call: Call, proposal: Proposal): Promise<ProposalPreview | undefined> {
  if (statusOf(proposal, call.clock.now()) !== "pending" || proposal.firstApproval) return undefined;
  const payload = await readFrozen(call, proposal, "payload");
  const preview = asProposer(call, proposal).then((proposer) => kindOf(call, proposal).preview(proposer, payload));
  return (await refusalOf(preview)) ? undefined : preview;
}
