import type * as z from "zod";
import {
  type AlertRecipient,
  type AlertSettingsView,
  type alertSettingsInput,
  routeOf,
} from "../../../contracts/app/alerts.ts";
import type { DeliveryTest } from "../../../contracts/app/integrations.ts";
import { pagePaths } from "../../../contracts/app/pages.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inField, saidIn, say } from "../../../contracts/said.ts";
import { checkAccess, checkReach, checkUndelegated } from "../../../kernel/access.ts";
import { newId } from "../../../kernel/ids.ts";
import { guardSave, seenState } from "../../../kernel/seen-state.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { administer, administering, loadTenant } from "../../access/index.ts";
import { audit } from "../../audit/index.ts";
import { type BareDestination, channels } from "../../integrations/index.ts";
import { planChecks } from "./check-alerts.ts";
import { alertKinds } from "./kinds/index.ts";
import type { Alert } from "./news.ts";
import { alertSettings, inboxes, listAlertRecipients, readInbox } from "./records.ts";
import { sendMessage } from "./send-message.ts";

/** Alerts tell of the whole tenant, so a confined admin may not even read who gets them. */
function checkMayManage(call: BrowserCall): void {
  checkAccess(call, administering);
  checkReach(call, { subTenant: null, subTenantDefault: false }, "change", "the tenant's alerts");
}

async function listChoices(call: BrowserCall): Promise<AlertSettingsView["destinations"]> {
  const ofMainTenant = (all: BareDestination[]): string[] =>
    all.filter(({ subTenant }) => subTenant === null).map(({ identifier }) => identifier);
  return {
    mail: ofMainTenant(await channels.emailServer.list(call)),
    webhook: ofMainTenant(await channels.webhook.list(call)),
  };
}

export async function readAlertSettings(call: BrowserCall): Promise<AlertSettingsView> {
  checkMayManage(call);
  const listed = await listAlertRecipients(call.store, call.actor.tenantId);
  const recipients = listed.map(({ recipient }) => recipient);
  return {
    recipients,
    basedOn: seenState({ recipients }),
    kinds: alertKinds.map(({ name, label, healsItself }) => ({ name, label, isPreselected: !healsItself })),
    destinations: await listChoices(call),
    lastMessages: listed.flatMap(({ recipient: { name }, inbox: { triedAt, failure } }) =>
      triedAt === null ? [] : { name, at: isoTime(triedAt), problem: failure && saidIn(failure) },
    ),
  };
}

function checkRecipient({ name, channel, destination, kinds }: AlertRecipient, choices: string[]): void {
  const names = alertKinds.map((kind) => kind.name);
  const unknown = kinds.find((kind) => !names.includes(kind));
  if (unknown !== undefined) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      say("about", { subject: name, problem: say("noAlert", { unknown }) }),
      say("useOneOf", { names: names.join(", ") }),
    );
  }
  if (choices.includes(destination)) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    inField(name, say("noMainDestination", { kind: channel === "mail" ? "mail server" : "webhook", destination })),
    say("chooseOrAdd"),
  );
}

export async function saveAlertSettings(
  call: BrowserCall,
  { recipients, basedOn }: z.output<typeof alertSettingsInput>,
): Promise<AlertSettingsView> {
  const { tenantId } = call.actor;
  await administer(call, async (inside, transaction) => {
    checkMayManage(inside);
    const before = await listAlertRecipients(transaction, tenantId);
    const noteSaved = await guardSave(transaction, inside.actor, {
      subject: ["alerts"],
      what: "the tenant's alerts",
      basedOn,
      before: { recipients: before.map(({ recipient }) => recipient) },
    });
    const choices = await listChoices(call);
    for (const recipient of recipients) checkRecipient(recipient, choices[recipient.channel]);
    noteSaved({ recipients });
    for (const { recipient, inbox } of before) {
      if (!recipients.map(routeOf).includes(routeOf(recipient))) transaction.remove(inboxes, inbox);
    }
    const { plannedUntil = 0 } = (await transaction.get(alertSettings, { tenantId })) ?? {};
    transaction.put(alertSettings, { tenantId, recipients, origin: call.origin, plannedUntil });
    const target = recipients.map(({ name, destination, to }) => `${name} (${to || destination})`).join("; ");
    audit(transaction, inside.actor, { action: "change_alerts", target });
  });
  await planChecks(call, { tenantId });
  // It is based on what was saved here, even if someone else has saved since.
  return { ...(await readAlertSettings(call)), recipients, basedOn: seenState({ recipients }) };
}

const testAlert: Alert = {
  kind: "test",
  status: "open",
  count: 0,
  what: { en: "Test", de: "Test" },
  why: { en: "Alerts arrive here", de: "Benachrichtigungen kommen hier an" },
  path: pagePaths.dashboard(),
};

/** Sends a test message, also to an unsaved recipient. If a saved one takes it, undelivered alerts are tried again. */
export async function testRecipient(call: BrowserCall, recipient: AlertRecipient): Promise<DeliveryTest> {
  const { store, actor, origin, clock } = call;
  checkMayManage(call);
  checkUndelegated(actor, "test alerts");
  const { state, message, said } = await sendMessage(call, recipient, {
    tenant: await loadTenant(store, actor.tenantId),
    origin,
    deliveryId: newId("test", clock.now()),
    alerts: [testAlert],
  });
  await store.transact(async (transaction) => {
    const inbox = await readInbox(transaction, actor.tenantId, recipient);
    const { now } = transaction;
    if (state === "delivered" && inbox.failure)
      transaction.put(inboxes, { ...inbox, failure: null, triedAt: now, nextAt: now });
    audit(transaction, actor, { action: "test_alerts", target: recipient.to || recipient.destination, result: state });
  });
  return { state, message, said };
}
