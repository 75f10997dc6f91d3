import { say } from "../../contracts/said.ts";
import type { Services } from "../../kernel/services.ts";
import { deleteEvidence, freeze, type Proposal, proposals, readFrozen, statusOf, withReason } from "./records.ts";

export const erasedText = "(erased)";

/** A user's proposals of one kind, decided or not, each with its payload. */
export async function* proposalsOfKind(
  services: Services,
  userId: string,
  kind: Proposal["kind"],
): AsyncIterable<{ id: string; payload: unknown }> {
  for await (const proposal of services.store.list(proposals, { userId })) {
    if (proposal.kind === kind) yield { id: proposal.id, payload: await readFrozen(services, proposal, "payload") };
  }
}

/**
 * Takes out of a proposal all that may quote a customer's data. It stays as the record of who decided what, and one that
 * was open can no longer be approved. `strip` gives the payload that remains, and the fields that show it.
 */
export async function eraseProposal(
  services: Services,
  ref: Pick<Proposal, "userId" | "id">,
  strip: (payload: unknown) => { payload: unknown; fields: object },
): Promise<void> {
  const proposal = await services.store.transact(async (transaction) => {
    const found = await transaction.get(proposals, ref);
    if (!found) return undefined;
    const isOpen = found.state === "applying" || statusOf(found, transaction.now) === "pending";

    const ending = {
      state: "stale",
      ...withReason(say("processErased")),
      decidedAt: transaction.now,
    } as const;
    transaction.put(proposals, {
      ...found,
      ...(isOpen && ending),
      summary: erasedText,
      comment: found.comment && erasedText,
    });
    return found;
  });
  if (!proposal) return;
  const { kind, subject } = proposal;
  const { payload, fields } = strip(await readFrozen(services, proposal, "payload"));
  await Promise.all([
    deleteEvidence(services, proposal),
    freeze(services, proposal, "payload", payload),
    freeze(services, proposal, "content", { kind, subject, summary: erasedText, fields, differences: [] }),
  ]);
}

/** The user's proposals, decided or not, that rest on this piece of temporary work. */
export async function listProposalsBinding({ store }: Services, userId: string, workId: string): Promise<Proposal[]> {
  const found: Proposal[] = [];
  for await (const proposal of store.list(proposals, { userId }))
    if (proposal.binds.includes(workId)) found.push(proposal);
  return found;
}
