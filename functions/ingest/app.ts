import type { Hono } from "hono";
import { processLimits } from "../../shared/contracts/limits.ts";
import { renderingApi } from "../../shared/features/production/index.ts";
import { createSite, limitBody, type SiteEnv } from "../../shared/kernel/http/site.ts";
import type { Converter } from "../../shared/ports/converter.ts";
import type { Runtime } from "../../shared/runtime/assemble.ts";
import { version } from "../../shared/runtime/version.ts";

export function createIngestApp({ business }: Runtime, converter?: Converter): Hono<SiteEnv> {
  return createSite(business)
    .use(limitBody(processLimits.requestBytes))
    .route("/", renderingApi(business, version, converter));
}
