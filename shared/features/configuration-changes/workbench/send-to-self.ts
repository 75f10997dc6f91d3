import type { DeliveryTest } from "../../../contracts/app/integrations.ts";
import type { TrialData } from "../../../contracts/app/workbench.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { causeOf } from "../../../contracts/forecast.ts";
import { configurationLimits, integrationLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { newId } from "../../../kernel/ids.ts";
import { countAttempt, type RateLimit } from "../../../kernel/rate-limit.ts";
import type { BusinessCall } from "../../../kernel/services.ts";
import { audit } from "../../audit/index.ts";
import { channels } from "../../integrations/index.ts";
import type { Override } from "../../rendering/index.ts";
import { makeTestAttachments } from "./test-attachments.ts";
import { fillUnsavedMail } from "./try-unsaved.ts";

const sendings: RateLimit = { name: "test mails", ...configurationLimits.testMails };

/** Sends the filled mail to the user alone, whomever it names. */
export async function sendToSelf(
  call: BusinessCall,
  item: Override,
  sample: TrialData,
  emailServer: string,
): Promise<DeliveryTest> {
  const { actor, store, clock } = call;
  const rehearsed = await fillUnsavedMail(call, item, sample);
  const { mail, forecast } = rehearsed;
  if (!mail) throw new ImprimaturError("RENDER_FAILED", causeOf(forecast), say("correctMail"));
  await countAttempt(store, sendings, actor.userId);
  const attachments = await makeTestAttachments(call, rehearsed);
  const { subject = "", body: html, text, fromName, replyTo } = mail;
  const deliveryId = newId("test", clock.now());
  const parcel = {
    deliveryId,
    to: actor.email,
    fromName,
    replyTo,
    subject: `[Test] ${subject}`,
    html,
    text,
    attachments,
  };
  const channel = channels.emailServer;
  const { state, message, said } = await channel.deliver(call, actor, emailServer, parcel, integrationLimits.testMs);
  await store.transact(async (transaction) => {
    audit(transaction, actor, { action: `${channel.kind}.test`, target: emailServer, result: state });
  });
  return { state, message, said };
}
