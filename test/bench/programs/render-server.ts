// The bare rendering as a caller can have it: the service's workers behind one route, with no key, configuration or record.
import assert from "node:assert/strict";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { buildInvoiceTemplate } from "../../../functions/cli/demo/invoice-template.ts";
import { createDocumentWorkers, tuneForBriefWork } from "../../../shared/adapters/workers/index.ts";
import { createTestEngines } from "../../support/converter.ts";

tuneForBriefWork();
const template = await buildInvoiceTemplate();
const [documents, converter] = [createDocumentWorkers(), createTestEngines()];

const app = new Hono().post("/:engine", async (c) => {
  const job = { template, now: "2026-01-30T12:00:00Z", timeZone: "UTC", forConversion: true, title: "invoice" };
  const filled = await documents.fill({ ...job, data: await c.req.text() });
  assert.ok("docx" in filled);
  return c.body((await converter.convert(filled.docx, { format: "pdf", engine: c.req.param("engine") })).bytes);
});

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send(port));
process.on("disconnect", () => Promise.all([documents.close(), converter.close()]).then(() => process.exit()));
