import * as z from "zod";
import { languages } from "../../../contracts/access.ts";
import { type AlertRecipient, routeOf } from "../../../contracts/app/alerts.ts";
import { alertChannels } from "../../../contracts/channels.ts";
import { alertLimits } from "../../../contracts/limits.ts";
import { saidSchema } from "../../../contracts/said-schema.ts";
import { SECOND } from "../../../contracts/units.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { maxDelaySeconds } from "../../../ports/queue.ts";

export const alertSettings = defineRecord({
  name: "alert-settings",
  nature: "business",
  schema: z.object({
    tenantId: z.string(),
    recipients: z.array(
      z.object({
        name: z.string(),
        channel: z.enum(alertChannels),
        destination: z.string(),
        to: z.string(),
        kinds: z.array(z.string()),
      }),
    ),
    /** The address at which they were saved. Links begin with it unless the deployment has a public one. */
    origin: z.string(),
    /** The time of the last check that is queued. */
    plannedUntil: z.number(),
  }),
  partition: ["tenantId"],
  sort: [],
  // It is due as soon as a further check can be queued, so every sweep queues those up to the next sweep.
  dueAt: ({ recipients, plannedUntil }) =>
    recipients.length > 0 ? Math.max(plannedUntil + alertLimits.checkEveryMs - maxDelaySeconds * SECOND, 1) : null,
});

const mentionSchema = z.object({
  kind: z.string(),
  subject: z.string(),
  mark: z.number(),
  at: z.number(),
  /** How often it was mentioned before, without a calm in between. */
  repeats: z.int(),
  /** Kept while the recipient has yet to hear that it has ended. */
  open: z.object({ what: z.record(z.enum(languages), z.string()), path: z.string() }).nullable(),
});
export type AlertMention = z.infer<typeof mentionSchema>;

const inboxSchema = z.object({
  tenantId: z.string(),
  route: z.string(),
  mentions: z.array(mentionSchema),
  /** When the latest message was tried, and the earliest time for the next. */
  triedAt: z.number().nullable(),
  nextAt: z.number(),
  failure: z.object({ since: z.number(), tries: z.int(), message: z.string(), said: saidSchema.optional() }).nullable(),
});
export type AlertHistory = z.infer<typeof inboxSchema>;

/** What one recipient has been told. */
export const inboxes = defineRecord({
  name: "alert-inbox",
  nature: "business",
  schema: inboxSchema,
  partition: ["tenantId"],
  sort: ["route"],
});

/** A recipient with a new address has an empty one, and so hears of all that stands. */
export async function readInbox(reader: Reader, tenantId: string, recipient: AlertRecipient): Promise<AlertHistory> {
  const ref = { tenantId, route: sha256(routeOf(recipient)) };
  return (await reader.get(inboxes, ref)) ?? { ...ref, mentions: [], triedAt: null, nextAt: 0, failure: null };
}

export async function listAlertRecipients(
  reader: Reader,
  tenantId: string,
): Promise<{ recipient: AlertRecipient; inbox: AlertHistory }[]> {
  const { recipients = [] } = (await reader.get(alertSettings, { tenantId })) ?? {};
  return Promise.all(
    recipients.map(async (recipient) => ({ recipient, inbox: await readInbox(reader, tenantId, recipient) })),
  );
}
