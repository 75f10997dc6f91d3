import { Agent, buildConnector, fetch as fetchThrough } from "undici";
import { say } from "../../contracts/said.ts";
import { formatBytes, SECOND } from "../../contracts/units.ts";
import { CallFailure } from "../../ports/call-failure.ts";
import type { OutboundRequest } from "../../ports/outbound-http.ts";
import { type AddressRule, causeOf, connectTo } from "./connect.ts";
import { withDeadline } from "./deadline.ts";

export interface Exchange {
  fetch: (url: string | URL, init?: RequestInit) => Promise<Response>;
  signal: AbortSignal;
}

type ExchangeBounds = Pick<OutboundRequest, "timeoutMs" | "maxResponseBytes" | "cutOff">;

const startTls = buildConnector({});

/**
 * Runs HTTP requests that share one deadline and one size limit, and turns whatever breaks into a `CallFailure`.
 * Connections are never reused by a later exchange: one that went stale would make its outcome unknown.
 */
export function exchange<Result>(
  rule: AddressRule,
  bounds: ExchangeBounds,
  work: (exchange: Exchange) => Promise<Result>,
): Promise<Result> {
  return withDeadline(bounds.timeoutMs, bounds.cutOff, (signal) => exchangeUntil(signal, rule, bounds, work));
}

async function exchangeUntil<Result>(
  signal: AbortSignal,
  rule: AddressRule,
  { timeoutMs, maxResponseBytes, cutOff }: ExchangeBounds,
  work: (exchange: Exchange) => Promise<Result>,
): Promise<Result> {
  let connected = false;
  let noticed: CallFailure | undefined;
  let received = 0;

  const dispatcher = new Agent({
    connect(options, done) {
      const secure = options.protocol === "https:";
      const finish: typeof done = (...outcome) => {
        connected ||= outcome[0] === null;
        done(...outcome);
      };
      connectTo(options.hostname, Number(options.port) || (secure ? 443 : 80), rule, signal).then(
        (socket) => (secure ? startTls({ ...options, httpSocket: socket }, finish) : finish(null, socket)),
        (failure: CallFailure) => {
          if (!connected) noticed = failure;
          done(failure, null);
        },
      );
    },
  });

  const count = (): TransformStream<Uint8Array, Uint8Array> =>
    new TransformStream({
      transform(part, stream) {
        stream.enqueue(part);
        received += part.length;
        if (received <= maxResponseBytes) return;
        noticed = new CallFailure("protocol", say("largeAnswer", { size: formatBytes(maxResponseBytes) }));
        throw noticed;
      },
    });

  const fetch: Exchange["fetch"] = async (url, { method, headers, body, signal: own } = {}) => {
    const response = await fetchThrough(url, {
      method,
      headers: [...new Headers(headers)],
      body: typeof body === "string" || body instanceof Uint8Array ? body : undefined,
      redirect: "manual",
      signal: own ? AbortSignal.any([signal, own]) : signal,
      dispatcher,
    });
    return new Response(response.body?.pipeThrough(count()), {
      status: response.status,
      headers: [...response.headers],
    });
  };

  try {
    return await work({ fetch, signal });
  } catch (error) {
    if (noticed) throw noticed;
    const waited = cutOff?.aborted ? say("beforeStop") : say("withinSeconds", { seconds: timeoutMs / SECOND });
    const cause = signal.aborted ? say("noAnswerWithin", { waited }) : causeOf(error);
    if (!connected) throw new CallFailure("unreachable", say("noConnection", { why: cause }));
    if (signal.aborted) throw new CallFailure("timeout", say("thereWas", { cause }));
    throw error instanceof CallFailure ? error : new CallFailure("transport", say("connectionBroke", { why: cause }));
  } finally {
    await dispatcher.destroy();
  }
}
