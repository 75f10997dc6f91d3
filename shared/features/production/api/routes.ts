import { type Context, Hono } from "hono";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { openApiPath } from "../../../contracts/http-paths.ts";
import { say } from "../../../contracts/said.ts";
import type { SiteEnv } from "../../../kernel/http/site.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import type { Converter } from "../../../ports/converter.ts";
import { authenticateApiKey } from "../../integrations/index.ts";
import { type ApiCall, idempotencyKeyInput } from "./endpoint.ts";
import { endpoints } from "./endpoints.ts";
import { describeApi } from "./openapi.ts";

const keyOrNone = idempotencyKeyInput.optional();

async function authenticate(services: BusinessServices, c: Context<SiteEnv>): Promise<Omit<ApiCall, "nearConverter">> {
  const key = c.req.header("X-AUTH-TOKEN") ?? /^Bearer +(.+)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
  const caller = key && (await authenticateApiKey(services, key));
  if (!caller) {
    c.header("WWW-Authenticate", "Bearer");
    throw new ImprimaturError(
      "UNAUTHENTICATED",
      key ? "This is no API key, or it was revoked or has expired." : "The request has no API key.",
      "Send one as X-AUTH-TOKEN or as a bearer token. An integrator creates it under Integration, API keys.",
    );
  }
  const idempotencyKey = parseInput(keyOrNone, c.req.header("Idempotency-Key"), ["Idempotency-Key"]);
  const submitter = { ...caller, name: say("theApiKey", { name: caller.keyName }), idempotencyKey };
  return { ...services, submitter, origin: c.var.origin, header: (name) => c.req.header(name) };
}

/** For business systems. It takes API keys only: no cookie, and no token of an MCP connection. */
export function renderingApi(services: BusinessServices, version: string, nearConverter?: Converter): Hono<SiteEnv> {
  const api = new Hono<SiteEnv>().get(openApiPath, (c) => c.json(describeApi(c.var.origin, version)));
  for (const { method, path, handle } of endpoints) {
    api.on(method, path.replace(/{(\w+)}/g, ":$1"), async (c) =>
      handle(c, { ...(await authenticate(services, c)), nearConverter }),
    );
  }
  return api;
}
