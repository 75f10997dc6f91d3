import { createHmac } from "node:crypto";
import { deliveryLimits, integrationLimits } from "../../../../contracts/limits.ts";
import { asSentence, say, sentences, worded } from "../../../../contracts/said.ts";
import { SECOND } from "../../../../contracts/units.ts";
import { sha256 } from "../../../../kernel/ids.ts";
import { jsonBytes } from "../../../../kernel/json.ts";
import type { BusinessServices } from "../../../../kernel/services.ts";
import { CallFailure, type DeliveryOutcome, outcomeOfFailure } from "../../../../ports/call-failure.ts";
import { hideSecrets, openAuthorization } from "../../secrets.ts";
import type { FileParcel } from "../channel.ts";
import { type StoredWebhook, secretPrefix } from "./webhooks.ts";

function bodyOf({ deliveryId, fields, document }: FileParcel): Uint8Array {
  if (!document) return jsonBytes({ deliveryId, ...fields });
  const { fileName, mimeType, bytes } = document;
  // The receiver fetches a file that is too large to post.
  const content =
    bytes instanceof Uint8Array
      ? { sha256: sha256(bytes), dataBase64: Buffer.from(bytes).toString("base64") }
      : { sha256: document.sha256, dataBase64: null };
  return jsonBytes({
    deliveryId,
    ...fields,
    document: { fileName, mimeType, size: bytes.length, ...content },
  });
}

/** RFC 9110 §10.2.3: a number of seconds, or a date. */
function readRetryAfter(header: string | null, now: number): number | undefined {
  const waitMs = /^\d+$/.test(header ?? "") ? Number(header) * SECOND : Date.parse(header ?? "") - now;
  return waitMs > 0 ? Math.min(waitMs, deliveryLimits.retryAfterMs) : undefined;
}

function outcomeOf(status: number, words: string, retryAfterMs: number | undefined): DeliveryOutcome {
  const answered = say("webhookAnswer", { status });
  if (status < 300) return { state: "delivered", status, ...worded(asSentence(answered)) };
  if (status < 400)
    return { state: "refused", cause: "setup", status, ...worded(sentences(asSentence(answered), say("noRedirects"))) };
  const told = worded(words ? say("about", { subject: answered, problem: words }) : asSentence(answered));
  if (status === 408 || status === 429 || status >= 500) return { state: "retry", status, ...told, retryAfterMs };
  if (status === 410) return { state: "refused", cause: "gone", status, ...told };
  return { state: "refused", cause: [401, 403, 404, 405].includes(status) ? "setup" : "content", status, ...told };
}

export async function postToWebhook(
  services: BusinessServices,
  webhook: StoredWebhook,
  parcel: FileParcel,
  timeoutMs: number,
): Promise<DeliveryOutcome> {
  const { vault, clock, outbound } = services;
  const { headers, secrets } = await openAuthorization(services, webhook.tenantId, webhook.authorization);
  const signingSecret = await vault.open(webhook.tenantId, webhook.sealedSigningSecret);
  const body = bodyOf(parcel);
  const timestamp = String(Math.floor(clock.now() / SECOND));
  const signature = createHmac("sha256", Buffer.from(signingSecret.slice(secretPrefix.length), "base64"))
    .update(`${parcel.deliveryId}.${timestamp}.`)
    .update(body)
    .digest("base64");
  try {
    const response = await outbound.send({
      url: webhook.url,
      method: "POST",
      headers: {
        ...headers,
        "content-type": "application/json",
        "webhook-id": parcel.deliveryId,
        "webhook-timestamp": timestamp,
        "webhook-signature": `v1,${signature}`,
      },
      body,
      timeoutMs,
      cutOff: services.cutOff,
      maxResponseBytes: integrationLimits.answerBytes,
      partialBody: true,
    });
    const words = hideSecrets(Buffer.from(response.body).toString(), secrets);
    return outcomeOf(
      response.status,
      words.slice(0, integrationLimits.quotedLength).replace(/\s+/g, " ").trim(),
      readRetryAfter(response.headers.get("retry-after"), clock.now()),
    );
  } catch (error) {
    if (error instanceof CallFailure) return outcomeOfFailure(error);
    throw error;
  }
}
