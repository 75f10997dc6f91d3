import * as z from "zod";
import type { AccessScope } from "../../../contracts/access.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { accessLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { checkUndelegated } from "../../../kernel/access.ts";
import type { Routes } from "../../../kernel/http/app-routes.ts";
import { newId } from "../../../kernel/ids.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { defineRecord, type Nature } from "../../../kernel/store/record-type.ts";
import type { Transaction } from "../../../kernel/store/store.ts";
import { audit } from "../../audit/index.ts";
import { offerScopes } from "../connections/list-connections.ts";
import { connections, scopesInput } from "../connections/records.ts";
import { authorizationRequest } from "./authorize.ts";
import { answerAt } from "./redirect-uri.ts";
import { authorizationCode } from "./token-pair.ts";

type AuthorizationRequest = z.infer<typeof authorizationRequest.claims>;

/** A request is signed and not stored, so its answer is remembered for as long as the request could still be shown. */
const answers = defineRecord({
  name: "consent-answer",
  nature: "business",
  schema: z.object({ id: z.string(), forgetAt: z.number() }),
  partition: ["id"],
  sort: [],
  endsAt: (answer) => answer.forgetAt,
});

const ended = (): ImprimaturError =>
  new ImprimaturError("RESOURCE_EXPIRED", say("consentEnded"), say("connectFromClient"));

async function readRequest({ signer, store }: BrowserCall, token: string): Promise<AuthorizationRequest> {
  const request = await signer.verify(authorizationRequest, token);
  if (!request || (await store.get(answers, request))) throw ended();
  return request;
}

async function noteAnswer(transaction: Transaction<Nature>, { id }: AuthorizationRequest): Promise<void> {
  if (await transaction.get(answers, { id })) throw ended();
  transaction.put(answers, { id, forgetAt: transaction.now + accessLimits.consentMs });
}

async function grant(
  { store, signer, clock, actor }: BrowserCall,
  request: AuthorizationRequest,
  scopes: AccessScope[],
): Promise<string> {
  const { tenantId, userId, session } = actor;
  const now = clock.now();
  const id = newId("con", now);
  // The connection lasts only as long as its code until that is redeemed.
  const expiresAt = now + accessLimits.authorizationCodeMs;
  await store.transact(async (transaction) => {
    await noteAnswer(transaction, request);
    const unredeemed = { ...request, sessionId: session.id, generation: 0, issuedAt: now, rights: "" };
    transaction.put(connections, {
      tenantId,
      userId,
      id,
      name: request.clientName,
      scopes,
      createdAt: now,
      expiresAt,
      grant: unredeemed,
    });
    audit(transaction, actor, {
      action: "consent",
      connectionId: id,
      target: `${request.clientName}: ${scopes.join(" ")}`,
    });
  });
  return answerAt(request, {
    code: await signer.sign(authorizationCode, { tenantId, userId, connectionId: id }, expiresAt),
  });
}

async function deny({ store, actor }: BrowserCall, request: AuthorizationRequest): Promise<string> {
  await store.transact(async (transaction) => {
    await noteAnswer(transaction, request);
    audit(transaction, actor, { action: "consent", target: request.clientName, result: "denied" });
  });
  return answerAt(request, { error: "access_denied", error_description: "The user declined." });
}

const decisionInput = z.object({ request: z.string(), approve: z.boolean(), scopes: z.unknown().optional() });

/** Part of the app API, because the session cookie is sent nowhere else. */
export const consentRoutes = {
  "GET /consent": async ({ call, query }) => {
    const { request } = query(z.object({ request: z.string().default("") }));
    const { clientId, clientName, redirectUri, scopes } = await readRequest(call, request);
    // The id of a client with a metadata document is that document's address.
    const clientHost = URL.parse(clientId)?.host ?? null;
    return { clientName, clientHost, redirectUri, requestedScopes: scopes, offers: offerScopes(call) };
  },
  "POST /consent": async ({ call, body }) => {
    const decision = await body(decisionInput);
    const request = await readRequest(call, decision.request);
    if (!decision.approve) return { redirectTo: await deny(call, request) };
    checkUndelegated(call.actor, "consent");
    return { redirectTo: await grant(call, request, parseInput(scopesInput, decision.scopes, ["scopes"])) };
  },
} satisfies Routes;
