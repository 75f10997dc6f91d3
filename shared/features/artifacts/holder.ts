import { ImprimaturError } from "../../contracts/errors.ts";
import { say, sentences } from "../../contracts/said.ts";
import { type Actor, checkAccess, checkUndelegated, type Owner } from "../../kernel/access.ts";
import type { BrowserCall, Call, Services, ToolCall } from "../../kernel/services.ts";
import { findConnectionActor, isOwnSession, loadConnectionActor, loadSessionActor, signedIn } from "../access/index.ts";
import { transferringFiles } from "./views.ts";

/** Lets a browser work on a connection's files, with that connection's scopes. */
export async function asConnection(call: BrowserCall, connectionId: string): Promise<ToolCall> {
  checkUndelegated(call.actor, "transfer files or resume work");
  const actor = await findConnectionActor(call.store, { ...call.actor, connectionId });
  if (!actor) {
    throw new ImprimaturError("NOT_FOUND", say("noSuchConnection"), sentences(say("connectAgain"), say("resumeWork")));
  }
  if (!isOwnSession(call.actor, actor.connection)) {
    throw new ImprimaturError("ACCESS_DENIED", say("otherBrowser"), say("openInThatBrowser"));
  }
  const connected = { ...call, actor };
  checkAccess(connected, transferringFiles);
  return connected;
}

/** The connection that a route names, or else the browser session itself. */
export async function asHolder(call: BrowserCall, connectionId: string | undefined): Promise<Call> {
  if (connectionId !== undefined) return asConnection(call, connectionId);
  checkUndelegated(call.actor, "transfer files");
  return call;
}

/** The connection or browser session for which queued work runs, with its rights as they are now. */
export async function loadHolder(
  { store }: Services,
  work: Owner & { holder: { id: string; isConnection: boolean } },
): Promise<Actor> {
  const { id, isConnection } = work.holder;
  return isConnection
    ? loadConnectionActor(store, { ...work, connectionId: id })
    : signedIn(await loadSessionActor(store, work, id));
}
