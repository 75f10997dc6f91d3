import type { ConnectionList } from "../../../contracts/app/connections.ts";
import type { ProposalSummary } from "../../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { checkUndelegated } from "../../../kernel/access.ts";
import type { AllRoutes } from "../../../kernel/http/app-routes.ts";
import type { BrowserCall, Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { createTokenConnection, tokenConnectionInput } from "./create-token-connection.ts";
import { isOwnSession, listConnections, offerScopes } from "./list-connections.ts";
import { connections } from "./records.ts";
import { revokeConnection } from "./revoke-connection.ts";

/** Passed in, because proposals build on connections. */
type ListOpenProposals = (call: Call) => Promise<{ connectionId: string; summary: ProposalSummary }[]>;

async function viewConnections(call: BrowserCall, listOpenProposals: ListOpenProposals): Promise<ConnectionList> {
  const [working, open] = await Promise.all([listConnections(call), listOpenProposals(call)]);
  return {
    items: working.map(({ id, name, scopes, createdAt, expiresAt, grant }) => ({
      id,
      kind: grant ? "oauth" : "token",
      name,
      scopes,
      createdAt: isoTime(createdAt),
      expiresAt: isoTime(expiresAt),
      ownSession: isOwnSession(call.actor, { sessionId: grant?.sessionId ?? null }),
      openProposals: open.filter(({ connectionId }) => connectionId === id).map(({ summary }) => summary),
    })),
    offers: offerScopes(call),
  };
}

export function connectionRoutes(
  listOpenProposals: ListOpenProposals,
): Pick<AllRoutes, "GET /connections" | "POST /connections" | "DELETE /connections/:id"> {
  return {
    "GET /connections": ({ call }) => viewConnections(call, listOpenProposals),
    "POST /connections": async ({ call, body, http }) => {
      checkUndelegated(call.actor, "create tokens");
      http.status(201);
      return createTokenConnection(call, await body(tokenConnectionInput));
    },
    "DELETE /connections/:id": async ({ call: { store, actor }, params }) => {
      await store.transact(async (transaction) => {
        const connection = await transaction.get(connections, { userId: actor.userId, id: params.id });
        if (!connection) throw new ImprimaturError("NOT_FOUND", say("connectionUnknown"), say("reloadList"));
        await revokeConnection(transaction, connection, "by_user", actor);
      });
      return {};
    },
  };
}
