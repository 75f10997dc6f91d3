import * as z from "zod";
import { roles } from "../../contracts/access.ts";
import { changeKinds } from "../../contracts/app/approval-rule.ts";
import { type ProposalStatus, proposalKindNames } from "../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { proposalLimits } from "../../contracts/limits.ts";
import { inEnglish, type Said, say } from "../../contracts/said.ts";
import { saidSchema } from "../../contracts/said-schema.ts";
import { jsonBytes, parseJson } from "../../kernel/json.ts";
import type { Call, Services } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { defineSweeper } from "../../kernel/store/sweep.ts";

export const resultSchema = z
  .object({ entityId: z.union([z.number(), z.string()]) })
  .catchall(z.union([z.number(), z.string(), z.boolean(), z.null()]));

const proposalSchema = z.object({
  tenantId: z.string(),
  userId: z.string(),
  id: z.string(),
  kind: z.enum(proposalKindNames),
  /** These two are null for a change that a person made in the browser. */
  connectionId: z.string().nullable(),
  connectionName: z.string().nullable(),
  /** The proposer's, at the time. */
  subTenant: z.string().nullable(),
  subject: z.string(),
  summary: z.string(),
  binds: z.array(z.string()),
  fingerprint: z.string(),
  /** `expired` and `unknown` are never stored: they follow from the time. */
  state: z.enum(["pending", "applying", "applied", "rejected", "stale", "failed"]),
  reason: z.string().nullable(),
  saidReason: saidSchema.optional(),
  /** Once its user has given the first of two approvals, it is kept for a second person who has these roles. */
  firstApproval: z
    .object({
      by: z.string(),
      at: z.number(),
      kinds: z.array(z.enum(changeKinds)),
      roles: z.array(z.enum(roles)),
      intentSha256: z.string(),
    })
    .optional(),
  /** The address of the second person, if one has approved or rejected it. */
  decidedBy: z.string().optional(),
  /** What was said on rejecting it. */
  comment: z.string().optional(),
  result: resultSchema.nullable(),
  createdAt: z.number(),
  expiresAt: z.number(),
  decidedAt: z.number().nullable(),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const proposals = defineRecord({
  name: "proposal",
  nature: "work",
  schema: proposalSchema,
  partition: ["userId"],
  sort: ["id"],
  endsAt: ({ decidedAt, expiresAt }) => (decidedAt ?? expiresAt) + proposalLimits.visibleMs,
});

export function statusOf({ state, expiresAt, decidedAt }: Proposal, now: number): ProposalStatus {
  if (state === "pending" && now >= expiresAt) return "expired";
  return state === "applying" && now >= (decidedAt ?? 0) + proposalLimits.applyMs ? "unknown" : state;
}

/** `payload` is what would be applied, `content` what an assistant may read of it. */
type Part = "payload" | "content";
type ProposalRef = Pick<Proposal, "tenantId" | "id">;

const folderOf = ({ tenantId, id }: ProposalRef): string => `${tenantId}/${id}`;

export function freeze(services: Services, proposal: ProposalRef, part: Part, value: unknown): Promise<void> {
  return services.proposals.put(`${folderOf(proposal)}/${part}.json`, jsonBytes(value));
}

async function readFrozenBytes(services: Services, proposal: ProposalRef, part: Part): Promise<Uint8Array> {
  const bytes = await services.proposals.get(`${folderOf(proposal)}/${part}.json`);
  if (!bytes) throw new Error(`The ${part} of the proposal ${proposal.id} is missing.`);
  return bytes;
}

export async function readFrozen(services: Services, proposal: ProposalRef, part: Part): Promise<unknown> {
  return parseJson(await readFrozenBytes(services, proposal, part), `The proposal's ${part}`);
}

export function freezeFile(services: Services, proposal: ProposalRef, name: string, bytes: Uint8Array): Promise<void> {
  return services.proposals.put(`${folderOf(proposal)}/files/${name}`, bytes);
}

export async function readFrozenFile({ proposals: blobs, actor }: Call, id: string, name: string): Promise<Uint8Array> {
  const bytes = await blobs.get(`${folderOf({ tenantId: actor.tenantId, id })}/files/${name}`);
  if (!bytes) throw new Error(`The file ${name} of the proposal ${id} is missing.`);
  return bytes;
}

export async function readFrozenFiles(
  call: Call,
  id: string,
  names: readonly string[],
): Promise<Record<string, Uint8Array>> {
  const read = [...new Set(names)].map(async (name) => [name, await readFrozenFile(call, id, name)]);
  return Object.fromEntries(await Promise.all(read));
}

/** Evidence can hold customers' data, so it lies apart and goes long before the proposal does. */
const evidenceOf = (proposal: ProposalRef): string => `${folderOf(proposal)}/evidence`;

export function putEvidence(services: Services, proposal: ProposalRef, name: string, bytes: Uint8Array): Promise<void> {
  return services.proposals.put(`${evidenceOf(proposal)}/${name}`, bytes);
}

export async function readEvidence({ proposals: blobs, actor }: Call, id: string, name: string): Promise<Uint8Array> {
  const bytes = await blobs.get(`${evidenceOf({ tenantId: actor.tenantId, id })}/${name}`);
  if (bytes) return bytes;
  throw new ImprimaturError("RESOURCE_EXPIRED", say("proposalPartGone", { id }), say("reloadProposal"));
}

export async function readEvidenceJson(call: Call, id: string, name: string): Promise<unknown> {
  return JSON.parse(new TextDecoder().decode(await readEvidence(call, id, name)));
}

export function deleteEvidence(services: Services, proposal: ProposalRef): Promise<void> {
  return services.proposals.removeFolder(evidenceOf(proposal));
}

/** Leads from a tenant to each proposal that was passed on to a second approver. */
export const handovers = defineRecord({
  name: "handover",
  nature: "work",
  schema: proposalSchema
    .pick({ tenantId: true, id: true, userId: true, expiresAt: true })
    .extend({ isSwept: z.boolean() }),
  partition: ["tenantId"],
  sort: ["id"],
  dueAt: ({ isSwept, expiresAt }) => (isSwept ? null : expiresAt + proposalLimits.applyMs),
  isHousekeeping: () => true,
  endsAt: ({ expiresAt }) => expiresAt + proposalLimits.visibleMs,
});

export const handoverSweeper = defineSweeper(handovers, {
  async due(services, handover) {
    await deleteEvidence(services, handover);
    await services.store.transact(async (transaction) => {
      const current = await transaction.get(handovers, handover);
      if (current) transaction.put(handovers, { ...current, isSwept: true });
    });
  },
});

function deleteFrozen(services: Services, proposal: ProposalRef): Promise<void> {
  return services.proposals.removeFolder(folderOf(proposal));
}

export const proposalSweeper = defineSweeper(proposals, { ended: deleteFrozen });

/** Written before a proposal's files, so that the sweep finds those of one that a crash left unfiled. */
export const unfiledProposals = defineRecord({
  name: "unfiled-proposal",
  nature: "work",
  schema: proposalSchema.pick({ tenantId: true, id: true, expiresAt: true }),
  partition: ["id"],
  sort: [],
  endsAt: ({ expiresAt }) => expiresAt,
});

export const unfiledProposalSweeper = defineSweeper(unfiledProposals, { ended: deleteFrozen });

export function withReason(said: Said): Pick<Proposal, "reason" | "saidReason"> {
  return { reason: inEnglish(said), saidReason: said };
}
