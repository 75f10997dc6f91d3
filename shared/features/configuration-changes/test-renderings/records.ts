import * as z from "zod";
import { configurationLimits } from "../../../contracts/limits.ts";
import { storedWarningSchema } from "../../../contracts/warning-schema.ts";
import { storedErrorSchema } from "../../../kernel/error-body.ts";
import type { Services } from "../../../kernel/services.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { defineWorkMessage } from "../../../kernel/task.ts";
import { pageSizesSchema } from "../../artifacts/index.ts";
import { readRefSchema, versionSchema } from "../../configuration/index.ts";
import { dependencySchema, storedForecastSchema } from "../../rendering/index.ts";

const outcomeSchema = z.object({
  pages: pageSizesSchema,
  warnings: z.array(storedWarningSchema),
  dependencies: z.array(dependencySchema),
  errors: z.array(storedErrorSchema),
  pdfArtifactId: z.string().nullable(),
  /** What production would do, once the rendering has pages. Release 0.1.0 stored none. */
  production: storedForecastSchema.optional(),
});
export type TestRenderingOutcome = z.infer<typeof outcomeSchema>;

const testRenderingSchema = z.object({
  tenantId: z.string(),
  userId: z.string(),
  id: z.string(),
  /** The connection that asked, or else the browser session. It renders with that one's rights. */
  holder: z.object({ id: z.string(), isConnection: z.boolean() }),
  template: versionSchema,
  subTenant: z.string().nullable(),
  /** With null, the brand is chosen from the data, as in production. */
  brandIdentifier: z.string().nullable(),
  mapped: z.boolean(),
  /** Versions that are taken to be in force. What is not stored of their content lies with the rendering. */
  assuming: z.array(versionSchema),
  /** The stored items that its readers must still be allowed to read. */
  restsOn: z.array(readRefSchema),
  /** The time that printed dates show. */
  now: z.string(),
  asArtifact: z.boolean(),
  /** Its PDF is the file that production would send. That may have a password, so it gets no pages. */
  asSent: z.boolean().optional(),
  createdAt: z.number(),
  outcome: outcomeSchema.nullable(),
});
export type TestRendering = z.infer<typeof testRenderingSchema>;

export function endOf({ createdAt }: TestRendering): number {
  return createdAt + configurationLimits.testRenderingMs;
}

export const testRenderings = defineRecord({
  name: "test-rendering",
  nature: "work",
  schema: testRenderingSchema,
  partition: ["userId"],
  sort: ["id"],
  upgrades: [
    // Release 0.1.0 assumed at most one version, and skipped the mappings for every rendering.
    (stored) => {
      const { assuming, ...rest } = z.looseObject({ assuming: z.unknown() }).parse(stored);
      return { ...rest, assuming: assuming ? [assuming] : [], mapped: true };
    },
  ],
  endsAt: endOf,
});

export const renderingMessage = defineWorkMessage(
  "test_rendering",
  "interactive",
  z.object({ userId: z.string(), id: z.string() }),
);

const folderOf = ({ tenantId, userId, id }: TestRendering): string => `${tenantId}/${userId}/${id}`;

/** Its parts are `data`, `pdf`, `xml`, and the assumed versions' content by hash. */
export function renderingPartKey(rendering: TestRendering, part: string): string {
  return `${folderOf(rendering)}/${part}`;
}

export async function readRenderingPart(
  { temporary }: Services,
  rendering: TestRendering,
  part: string,
): Promise<Uint8Array> {
  const bytes = await temporary.get(renderingPartKey(rendering, part));
  if (!bytes) throw new Error(`The ${part} of the test rendering ${rendering.id} is missing.`);
  return bytes;
}

export function clearRendering({ temporary }: Services, rendering: TestRendering): Promise<void> {
  return temporary.removeFolder(folderOf(rendering));
}

export const testRenderingSweeper = defineSweeper(testRenderings, { ended: clearRendering });

export async function endBrowserRenderings(services: Services, userId: string): Promise<void> {
  for await (const rendering of services.store.list(testRenderings, { userId })) {
    if (rendering.holder.isConnection) continue;
    await clearRendering(services, rendering);
    await services.store.transact(async (transaction) => transaction.remove(testRenderings, rendering));
    // A worker may have stored its pages in between.
    await clearRendering(services, rendering);
  }
}
