import { lookup } from "node:dns";
import { once } from "node:events";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { say, sentences } from "../../contracts/said.ts";
import { CallFailure } from "../../ports/call-failure.ts";

export type AddressRule = (address: string, port: number) => boolean;

function forbidden(host: string, port: number): CallFailure {
  return new CallFailure("forbidden", sentences(say("privateAddress", { host, number: port }), say("allowPrivate")));
}

/** The innermost cause says the most: `fetch` itself only ever says "fetch failed". */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause ? causeOf(error.cause) : error.message.trim().replace(/\.$/, "");
}

/**
 * Every connection to a tenant's destination is opened here. The rule sees the very addresses that the socket then
 * uses, so a name that resolves differently a second time gains nothing.
 */
export async function connectTo(host: string, port: number, rule: AddressRule, signal: AbortSignal): Promise<Socket> {
  // Node asks `lookup` for names only.
  if (isIP(host) && !rule(host, port)) throw forbidden(host, port);
  const lookUpAllowed: LookupFunction = (name, options, done) =>
    lookup(name, { ...options, all: true }, (error, found = []) => {
      const allowed = found.filter(({ address }) => rule(address, port));
      done(error ?? (allowed.length === 0 ? forbidden(host, port) : null), allowed);
    });
  const socket = connect({ host, port, lookup: lookUpAllowed, autoSelectFamily: true, noDelay: true });
  try {
    await once(socket, "connect", { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    if (error instanceof CallFailure) throw error;
    const cause = signal.aborted ? say("slowConnection") : causeOf(error);
    throw new CallFailure("unreachable", say("unreachable", { host, number: port, why: cause }));
  }
}
