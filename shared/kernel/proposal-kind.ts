import type * as z from "zod";
import type { Difference } from "../contracts/app/proposals.ts";
import type { JsonObject } from "./json.ts";
import type { Behaviour, KindFacts, StoredKind } from "./proposal-behaviour.ts";
import type { BusinessCall, Call } from "./services.ts";

export interface Prepared<Payload> {
  /** What would change, such as a template's identifier. */
  subject: string;
  /** Everything that would be applied, frozen. */
  payload: Payload;
  /** Ids of the temporary work that it rests on, such as its edit and comparison. */
  binds: string[];
  /** Bytes to freeze beside the payload, by names that the kind makes up. `readFrozenFile` gives them back. */
  files?: Record<string, Uint8Array>;
  /** What `get_pending_change` and `get_pending_change_content` show. */
  fields: JsonObject;
  differences: Difference[];
  /** For a proposal that lasts as long as its work does, up to `proposalLimits.longestMs`. */
  expiresAt?: number;
}

interface KindDeclaration<Input, Payload> extends KindFacts, Behaviour<Payload, Call, BusinessCall> {
  payload: z.ZodType<Payload>;
  prepare: (call: Call, input: Input) => Promise<Prepared<Payload>>;
}

export interface ProposalKind<Input = never, Payload = unknown> extends StoredKind<Call, BusinessCall> {
  payload: z.ZodType<Payload>;
  prepare: (call: Call, input: Input) => Promise<Prepared<Payload>>;
}

export function defineProposalKind<Input, Payload>(
  kind: KindDeclaration<Input, Payload>,
): ProposalKind<Input, Payload> {
  const parse = (stored: unknown): Payload => kind.payload.parse(stored);
  return {
    ...kind,
    fingerprint: (call, stored) => kind.fingerprint(call, parse(stored)),
    stakes: (stored) => kind.stakes(parse(stored)),
    intent: (stored) => (kind.intent ? kind.intent(parse(stored)) : stored),
    kept: {
      save: async (call, stored, proposal) => (await kind.kept?.save(call, parse(stored), proposal)) ?? {},
      fingerprint: (call, stored, id) => (kind.kept ?? kind).fingerprint(call, parse(stored), id),
    },
    checkConfirmation: (stored, confirmation) => kind.checkConfirmation?.(parse(stored), confirmation),
    preview: async (call, stored) => kind.preview?.(call, parse(stored)),
    stage: async (call, stored, approval, isKept) => kind.stage?.(call, parse(stored), approval, isKept),
    apply: (transaction, call, stored, approval) => kind.apply(transaction, call, parse(stored), approval),
    start: async (call, stored) => kind.start?.(call, parse(stored)),
    review: (stored) => kind.review(parse(stored)),
  };
}
