import { type Context, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type * as z from "zod";
import { appApiPath } from "../../contracts/app/pages.ts";
import { errorStatus, ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { securityHeaders } from "../../contracts/security-headers.ts";
import { formatBytes } from "../../contracts/units.ts";
import { describeError } from "../error-body.ts";
import { parseJson } from "../json.ts";
import { parseInput } from "../parse-input.ts";
import { RateLimited } from "../rate-limit.ts";
import type { Services, Settings } from "../services.ts";

export interface SiteEnv {
  Variables: { origin: string };
}

const loopbackHosts = ["127.0.0.1", "localhost", "[::1]"];

export function isLoopback({ hostname }: URL): boolean {
  return loopbackHosts.includes(hostname);
}

/** The deployment's origin for this request. A foreign `Host` is refused, which is what stops DNS rebinding. */
function originOf({ publicOrigin, hostIsRewritten }: Settings, url: URL): string {
  if (publicOrigin && (hostIsRewritten || isLoopback(url) || new URL(publicOrigin).host === url.host))
    return publicOrigin;
  if (isLoopback(url)) return url.origin;
  throw new ImprimaturError("ACCESS_DENIED", say("foreignHost"), say("useOwnAddress"));
}

/** Refuses a request that a page of another origin made. Hono's own `csrf()` would let JSON pass. */
export function checkOrigin<Env extends SiteEnv>(c: Context<Env>): void {
  const origin = c.get("origin");
  if (c.req.header("Origin") === origin) return;
  throw new ImprimaturError("ACCESS_DENIED", say("foreignOrigin", { origin }), say("openAtAddress"));
}

export function noSuchRoute(): ImprimaturError {
  return new ImprimaturError("NOT_FOUND", say("noRoute"), say("checkRoute"));
}

/** What every HTTP function starts from: the host check, security headers, and errors as JSON. */
export function createSite({ settings, log }: Pick<Services, "settings" | "log">): Hono<SiteEnv> {
  return new Hono<SiteEnv>()
    .use(async (c, next) => {
      c.set("origin", originOf(settings, new URL(c.req.url)));
      await next();
      for (const [name, value] of Object.entries({ ...securityHeaders, "Cache-Control": "no-store" })) {
        if (!c.res.headers.has(name)) c.res.headers.set(name, value);
      }
    })
    .notFound(() => {
      throw noSuchRoute();
    })
    .onError((error, c) => {
      // A client that hangs up while it sends is no failure of the server's, and hears no answer.
      if ("code" in error && error.code === "ECONNRESET" && c.req.raw.signal.aborted) return c.body(null, 400);
      const described = describeError(error, log);
      const body = c.req.path.startsWith(`${appApiPath}/`) ? described.withCodes() : described.toJSON();
      if (error instanceof RateLimited) return c.json(body, 429, { "Retry-After": String(error.retryAfterSeconds) });
      return c.json(body, errorStatus[body.code]);
    });
}

export function limitBody(maxSize: number): MiddlewareHandler {
  function refuse(): never {
    const size = formatBytes(maxSize);
    throw new ImprimaturError("LIMIT_EXCEEDED", say("largeRequest", { size }), say("sendLessAtOnce"));
  }
  const countBytes = bodyLimit({
    maxSize,
    onError: (c) => {
      // The body is left half read, so the client must not send its next call on this connection.
      c.header("Connection", "close");
      return refuse();
    },
  });
  // Hono turns the body into a web stream before it looks at the length. That costs more than reading a small body, and
  // it keeps the server from draining a refused one, so the connection would be cut while the client still sends.
  return async (c, next) => {
    const length = c.req.header("Content-Length");
    if (!length || c.req.header("Transfer-Encoding")) return countBytes(c, next);
    return Number(length) <= maxSize ? next() : refuse();
  };
}

/** An empty body counts as `{}`. */
export async function readJson(c: Context): Promise<unknown> {
  const bytes = new Uint8Array(await c.req.arrayBuffer());
  return bytes.length === 0 ? {} : parseJson(bytes, "The request body");
}

export async function readBody<Value>(c: Context, schema: z.ZodType<Value>): Promise<Value> {
  return parseInput(schema, await readJson(c));
}
