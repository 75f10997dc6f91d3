import * as z from "zod";
import { type ErrorBody, ImprimaturError } from "../contracts/errors.ts";
import { say, sentences } from "../contracts/said.ts";
import type { Unseen, UnseenChange } from "../contracts/seen-state.ts";
import type { Actor } from "./access.ts";
import { fingerprint } from "./json.ts";
import type { Nature } from "./store/record-type.ts";
import { defineRecord } from "./store/record-type.ts";
import type { Transaction } from "./store/store.ts";
import { isoTime } from "./time.ts";

/** Who last saved each field of a form. The hash shows whether the field still holds what they saved. */
const lastSaves = defineRecord({
  name: "last-save",
  nature: "business",
  schema: z.object({
    tenantId: z.string(),
    subject: z.string(),
    fields: z.record(z.string(), z.object({ hash: z.string(), by: z.string(), at: z.number() })),
  }),
  partition: ["tenantId"],
  sort: ["subject"],
});

function hashFields(state: object): Record<string, string> {
  return Object.fromEntries(Object.entries(state).map(([field, value]) => [field, fingerprint(value).slice(0, 16)]));
}

/**
 * The `basedOn` of a form's fields. It has a hash for each, so a refusal can tell which of them changed, by whatever
 * way that happened. Secrets must be passed in sealed.
 */
export function seenState(state: object): string {
  return String(new URLSearchParams(hashFields(state)));
}

class StaleSave extends ImprimaturError {
  constructor(
    what: string,
    readonly unseen: Unseen,
  ) {
    const changes = unseen.changes.map(({ field, by, at }) => (by ? `${field}, by ${by} at ${at}` : field));
    super(
      "CONFLICT",
      say("changedByOthers", { what, changes: changes.join("; ") }),
      sentences(say("nothingSaved"), say("lookAtPresent")),
    );
  }

  override toJSON(): ErrorBody {
    return { ...super.toJSON(), unseen: this.unseen };
  }
}

interface Save {
  /** Tells it from all else that the tenant saves, such as `["user", id]`. */
  subject: readonly (string | null)[];
  /** What a refusal calls it. */
  what: string;
  basedOn: string | undefined;
  /** The form's fields as this transaction read them. */
  before: object;
  /** `before` without its secrets, where it has any. */
  shown?: object;
}

/**
 * Refuses a save that would overwrite what its user has not seen. Call it before the input is judged, since a stale
 * form can look wrong for that reason alone. Then pass the saved fields to the result, which notes who changed them.
 */
export async function guardSave(
  transaction: Transaction<Nature>,
  actor: Actor,
  save: Save,
): Promise<(after: object) => void> {
  const { what, basedOn, before, shown = before } = save;
  const ref = { tenantId: actor.tenantId, subject: fingerprint(save.subject) };
  const { fields = {} } = (await transaction.get(lastSaves, ref)) ?? {};
  const present = hashFields(before);

  const seen = new URLSearchParams(basedOn ?? present);
  const values = new Map(Object.entries(shown));
  const changes = Object.entries(present)
    .filter(([field, hash]) => seen.get(field) !== hash)
    .map(([field, hash]): UnseenChange => {
      const last = fields[field]?.hash === hash ? fields[field] : undefined;
      return { field, value: values.get(field) ?? null, by: last?.by ?? null, at: last ? isoTime(last.at) : null };
    });
  if (changes.length > 0) throw new StaleSave(what, { basedOn: seenState(before), changes });

  return (after) => {
    const saved = Object.entries(hashFields(after))
      .filter(([field, hash]) => present[field] !== hash)
      .map(([field, hash]) => [field, { hash, by: actor.email, at: transaction.now }]);
    transaction.put(lastSaves, { ...ref, fields: { ...fields, ...Object.fromEntries(saved) } });
  };
}
