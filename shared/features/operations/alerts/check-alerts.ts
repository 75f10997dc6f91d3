import * as z from "zod";
import type { AlertRecipient } from "../../../contracts/app/alerts.ts";
import { alertLimits } from "../../../contracts/limits.ts";
import { SECOND } from "../../../contracts/units.ts";
import { fingerprint } from "../../../kernel/json.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { defineMessage, defineTask } from "../../../kernel/task.ts";
import type { DeliveryOutcome } from "../../../ports/call-failure.ts";
import { maxDelaySeconds } from "../../../ports/queue.ts";
import { loadTenant, type Tenant } from "../../access/index.ts";
import { reachOf } from "../../processes/index.ts";
import { alertKinds } from "./kinds/index.ts";
import { type News, newsOf, type TroubleSurvey } from "./news.ts";
import { type AlertHistory, alertSettings, inboxes, readInbox } from "./records.ts";
import { sendMessage } from "./send-message.ts";

const { checkEveryMs, gapMs, retryMs } = alertLimits;

const checkMessage = defineMessage("check_alerts", "worker", z.object({ tenantId: z.string() }));

/** A message that may have arrived is not sent again, like any delivery of unknown outcome. */
function afterAttempt(
  inbox: AlertHistory,
  { mentions }: News,
  { state, message, said }: DeliveryOutcome,
  now: number,
): AlertHistory {
  if (state === "delivered") return { ...inbox, mentions, failure: null };
  const { since = now, tries = 0 } = inbox.failure ?? {};
  const failure = { since, tries: tries + 1, message, said };
  if (state === "unknown") return { ...inbox, mentions, failure };
  return { ...inbox, failure, nextAt: now + Math.min(gapMs * 2 ** tries, retryMs) };
}

async function tell(
  services: BusinessServices,
  { tenant, origin }: { tenant: Tenant; origin: string },
  recipient: AlertRecipient,
  surveys: readonly TroubleSurvey[],
): Promise<void> {
  const { store } = services;
  // Moving `nextAt` on is the claim: of checks at the same moment, one sends.
  const news = await store.transact(async (transaction) => {
    const { now } = transaction;
    const inbox = await readInbox(transaction, tenant.id, recipient);
    const found = now < inbox.nextAt ? undefined : newsOf(surveys, inbox.mentions, now);
    if (found) transaction.put(inboxes, { ...inbox, triedAt: now, nextAt: now + gapMs });
    // Another try of the same message has the same id.
    return (
      found && {
        ...found,
        deliveryId: `alert_${fingerprint([inbox.route, inbox.mentions, found.alerts, found.mentions.map(({ mark }) => mark)])}`,
      }
    );
  });
  if (!news) return;
  const outcome = await sendMessage(services, recipient, { tenant, origin, ...news });
  await store.transact(async (transaction) => {
    const inbox = await readInbox(transaction, tenant.id, recipient);
    // Without a try, the recipient was removed in the meantime.
    if (inbox.triedAt !== null) transaction.put(inboxes, afterAttempt(inbox, news, outcome, transaction.now));
  });
}

/** Tells each of a tenant's recipients what is new. It writes nothing while there is no news. */
export async function checkAlerts(services: BusinessServices, { tenantId }: { tenantId: string }): Promise<void> {
  const settings = await services.store.get(alertSettings, { tenantId });
  if (!settings) return;
  const { recipients } = settings;
  const tenant = await loadTenant(services.store, tenantId);
  const lookout = { ...services, tenant, reach: reachOf({ tenantId, subTenant: null, tenant }) };
  const chosen = alertKinds.filter(({ name }) => recipients.some(({ kinds }) => kinds.includes(name)));
  const surveys = await Promise.all(chosen.map(async (kind) => ({ kind, findings: await kind.find(lookout) })));
  const origin = services.settings.publicOrigin ?? settings.origin;
  await Promise.all(
    recipients.map((recipient) => {
      const wanted = surveys.filter(({ kind }) => recipient.kinds.includes(kind.name));
      return tell(services, { tenant, origin }, recipient, wanted);
    }),
  );
}

export const checkAlertsTask = defineTask(checkMessage, checkAlerts);

/** Queues a check for each minute that has none yet, as far ahead as a queue can wait. That reaches the next sweep. */
export async function planChecks(
  { store, queue }: BusinessServices,
  { tenantId }: { tenantId: string },
): Promise<void> {
  const delays = await store.transact(async (transaction) => {
    const { now } = transaction;
    const settings = await transaction.get(alertSettings, { tenantId });
    if (!settings || settings.recipients.length === 0) return [];
    const times: number[] = [];
    const last = now + maxDelaySeconds * SECOND;
    for (let at = Math.max(now, settings.plannedUntil + checkEveryMs); at <= last; at += checkEveryMs) times.push(at);
    if (times.length > 0) transaction.put(alertSettings, { ...settings, plannedUntil: Math.max(...times) });
    return times.map((at) => Math.ceil((at - now) / SECOND));
  });
  await Promise.all(delays.map((delaySeconds) => checkMessage.send(queue, [{ tenantId }], { delaySeconds })));
}

export const alertSweeper = defineSweeper(alertSettings, { due: planChecks });
