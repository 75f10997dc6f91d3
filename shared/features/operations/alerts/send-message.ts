import type { AlertRecipient } from "../../../contracts/app/alerts.ts";
import { pagePaths } from "../../../contracts/app/pages.ts";
import { integrationLimits } from "../../../contracts/limits.ts";
import { say, sentences, worded } from "../../../contracts/said.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { DeliveryOutcome } from "../../../ports/call-failure.ts";
import type { Tenant } from "../../access/index.ts";
import { channels, listOutages, noteAttempt } from "../../integrations/index.ts";
import type { Alert } from "./news.ts";

const words = {
  en: { more: (count: number): string => ` (and ${count} more)`, settings: "Choose who gets these alerts" },
  de: {
    more: (count: number): string => ` (und ${count} mehr)`,
    settings: "Empfänger dieser Benachrichtigungen ändern",
  },
};

interface AlertMessage {
  tenant: Tenant;
  origin: string;
  deliveryId: string;
  alerts: readonly Alert[];
}

/** Alerts are tried again and again, which must not lock an account whose mail server has refused the sign-in. */
async function sendMail(
  services: BusinessServices,
  tenantId: string,
  identifier: string,
  mail: Parameters<typeof channels.emailServer.deliver>[3],
): Promise<DeliveryOutcome> {
  const { kind, deliver } = channels.emailServer;
  const place = { tenantId, subTenant: null, kind, identifier };
  const outage = (await listOutages(services.store, tenantId)).find(
    (one) => one.kind === kind && one.identifier === identifier && one.subTenant === null,
  );
  if (outage?.nextProbeAt === null) {
    const message = sentences(say("mailSignInFailed", { name: identifier }), say("correctOrTest"));
    return { state: "refused", cause: "gone", ...worded(message) };
  }
  const outcome = await deliver(services, place, identifier, mail, integrationLimits.testMs);
  if (outcome.state === "refused" && outcome.cause === "gone") {
    await services.store.transact((transaction) => noteAttempt(services, transaction, place, outcome));
  }
  return outcome;
}

/** Makes one attempt to send a message, in the tenant's language. */
export function sendMessage(
  services: BusinessServices,
  { channel, destination, to }: AlertRecipient,
  { tenant, origin, deliveryId, alerts }: AlertMessage,
): Promise<DeliveryOutcome> {
  const { language } = tenant;
  const sender = { tenantId: tenant.id, subTenant: null };
  const lines = alerts.map(({ kind, status, count, what, why, path }) => ({
    kind,
    status,
    count,
    text: `${what[language]}: ${why[language]}`,
    url: origin + path,
  }));
  const list = lines.map(({ text, url }) => `${text}\n${url}`).join("\n\n");
  if (channel === "webhook") {
    const fields = { type: "alert", tenant: tenant.id, text: `${tenant.name}\n\n${list}`, alerts: lines };
    return channels.webhook.deliver(services, sender, destination, { deliveryId, fields });
  }
  const { more, settings } = words[language];
  const subject = `[${tenant.name}] ${lines[0]?.text}${lines.length > 1 ? more(lines.length - 1) : ""}`;
  const text = `${list}\n\n-- \n${settings}: ${origin}${pagePaths.alerts()}\n`;
  return sendMail(services, tenant.id, destination, { deliveryId, to, subject, text });
}
