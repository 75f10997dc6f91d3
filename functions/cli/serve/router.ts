import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { type HttpFunction, httpPaths } from "../../../shared/contracts/http-paths.ts";
import { createSite, type SiteEnv } from "../../../shared/kernel/http/site.ts";
import type { Converter } from "../../../shared/ports/converter.ts";
import type { Runtime } from "../../../shared/runtime/assemble.ts";
import type { MetricsSource } from "../../../shared/runtime/local.ts";
import { createAppApi } from "../../app/app.ts";
import { createIngestApp } from "../../ingest/app.ts";
import { createMcpApp } from "../../mcp/app.ts";
import { createOAuthApp } from "../../oauth/app.ts";
import { createMetricsSite, metricsPath } from "./metrics.ts";

const apps: [HttpFunction, (runtime: Runtime, converter?: Converter) => Hono<SiteEnv>][] = [
  ["mcp", createMcpApp],
  ["oauth", createOAuthApp],
  ["app", createAppApi],
  ["ingest", createIngestApp],
];

function createWebSite({ services }: Runtime): Hono<SiteEnv> {
  const root = join(dirname(createRequire(import.meta.url).resolve("#package")), "dist/web");
  return createSite(services)
    .all("/api/*", (c) => c.notFound())
    .get(
      "/assets/*",
      async (c, next) => {
        await next();
        // Their names hold their hashes.
        if (c.res.ok) c.header("Cache-Control", "public, max-age=31536000, immutable");
      },
      serveStatic({ root }),
      (c) => c.notFound(),
    )
    .get("*", serveStatic({ root, path: "index.html" }));
}

/** On one machine, this does what CloudFront and API Gateway do on AWS. */
export function createRouter(runtime: Runtime, converter?: Converter, metrics?: MetricsSource): Hono {
  const router = new Hono();
  for (const [name, create] of apps) {
    const app = create(runtime, converter);
    for (const path of httpPaths[name]) router.all(path, (c) => app.fetch(c.req.raw, c.env));
  }
  const metricsSite = createMetricsSite(runtime, metrics);
  router.all(metricsPath, (c) => metricsSite.fetch(c.req.raw, c.env));
  const web = createWebSite(runtime);
  return router.all("*", (c) => web.fetch(c.req.raw, c.env));
}
