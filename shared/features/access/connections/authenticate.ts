import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { ConnectionActor } from "../../../kernel/access.ts";
import type { Signer } from "../../../kernel/signer.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { loadSessionActor, loadTokenActor } from "../accounts/load-actor.ts";
import { type ConnectionRef, connectionRef, connections } from "./records.ts";

/** Names a connection and nothing else: scopes and rights are read from storage on every call. */
export const accessToken = { purpose: "access", claims: connectionRef.extend({ generation: z.int() }) };

/** Undefined once the connection, its browser session or its user has ended. */
export async function findConnectionActor(reader: Reader, ref: ConnectionRef): Promise<ConnectionActor | undefined> {
  const connection = await reader.get(connections, { userId: ref.userId, id: ref.connectionId });
  if (!connection || connection.grant?.generation === 0) return undefined;
  const sessionId = connection.grant?.sessionId ?? null;
  const loaded = await (sessionId === null
    ? loadTokenActor(reader, connection)
    : loadSessionActor(reader, connection, sessionId));
  if (!loaded) return undefined;
  // The session only has to be alive. A connection must never pass for the browser that consented to it.
  const { session: _, ...actor } = loaded;
  const { id, name, scopes, expiresAt } = connection;
  return { ...actor, connection: { id, name, scopes, sessionId, expiresAt } };
}

/** For work that goes on after the call that started it. */
export async function loadConnectionActor(reader: Reader, ref: ConnectionRef): Promise<ConnectionActor> {
  const actor = await findConnectionActor(reader, ref);
  if (actor) return actor;
  throw new ImprimaturError(
    "RESOURCE_EXPIRED",
    "The connection has expired or was revoked, or its browser session has ended.",
    "Connect again.",
  ).shownAs(say("connectionEnded"));
}

export async function authenticateToken(
  signer: Signer,
  reader: Reader,
  token: string,
): Promise<ConnectionActor | undefined> {
  const claims = await signer.verify(accessToken, token);
  return claims && findConnectionActor(reader, claims);
}
