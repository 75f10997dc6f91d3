import * as z from "zod";
import type { Authorization } from "../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { inField, say } from "../../contracts/said.ts";
import { jsonText } from "../../kernel/json.ts";
import { redacted } from "../../kernel/redaction.ts";
import type { BusinessCall, BusinessServices } from "../../kernel/services.ts";

/**
 * Seals what was typed, or else keeps `stored`. Callers pass `stored` only while its destination is unchanged:
 * otherwise anyone who may edit could have a secret sent to a host of their own.
 */
export async function sealOrKeep(
  { vault, actor }: BusinessCall,
  field: string,
  typed: string,
  stored: string | undefined,
): Promise<string> {
  if (typed) return vault.seal(actor.tenantId, typed);
  if (stored) return stored;
  throw new ImprimaturError(
    "INVALID_INPUT",
    `${field}: Required.`,
    "Enter it. After a change of host, enter it again.",
  ).shownAs(inField(field, say("secretNeeded")));
}

export function isSameOrigin(a: string, b: string): boolean {
  return new URL(a).origin === new URL(b).origin;
}

export const sealedAuthorization = z.object({
  type: z.enum(["none", "bearer", "basic", "header"]),
  name: z.string(),
  sealed: z.string(),
});
export type SealedAuthorization = z.infer<typeof sealedAuthorization>;

export async function sealAuthorization(
  call: BusinessCall,
  typed: Authorization,
  stored: SealedAuthorization | undefined,
  field = "authorization",
): Promise<SealedAuthorization> {
  if (typed.type === "none") return { type: "none", name: "", sealed: "" };
  const kept = stored?.type === typed.type ? stored.sealed : undefined;
  // People paste a token along with its scheme.
  const secret = typed.type === "bearer" ? typed.secret.replace(/^Bearer +/i, "") : typed.secret;
  const sealed = await sealOrKeep(call, `${field}.secret`, secret, kept);
  return { type: typed.type, name: "name" in typed ? typed.name : "", sealed };
}

export function showAuthorization({ type, name }: SealedAuthorization): Authorization {
  if (type === "none") return { type };
  return type === "bearer" ? { type, secret: "" } : { type, name, secret: "" };
}

export interface Credentials {
  headers: Record<string, string>;
  /** What `hideSecrets` must take out of anything that is logged or stored. */
  secrets: string[];
}

export async function openAuthorization(
  { vault }: BusinessServices,
  tenantId: string,
  { type, name, sealed }: SealedAuthorization,
): Promise<Credentials> {
  if (type === "none") return { headers: {}, secrets: [] };
  const secret = await vault.open(tenantId, sealed);
  if (type === "header") return { headers: { [name.toLowerCase()]: secret }, secrets: [secret] };
  if (type === "bearer") return { headers: { authorization: `Bearer ${secret}` }, secrets: [secret] };
  const encoded = Buffer.from(`${name}:${secret}`).toString("base64");
  return { headers: { authorization: `Basic ${encoded}` }, secrets: [encoded, secret] };
}

/** Other systems quote what they were sent, above all when they refuse it. */
export function hideSecrets(text: string, secrets: readonly string[]): string {
  return secrets
    .flatMap((secret) => [secret, jsonText(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, redacted), text);
}
