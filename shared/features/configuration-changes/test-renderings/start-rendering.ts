import * as z from "zod";
import { configurationLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { newId } from "../../../kernel/ids.ts";
import { jsonBytes, parseJson } from "../../../kernel/json.ts";
import { countAttempt, type RateLimit } from "../../../kernel/rate-limit.ts";
import { withoutSecrets } from "../../../kernel/redaction.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { objectOrArray } from "../../../kernel/tools/json-schema.ts";
import { holderOf } from "../../artifacts/index.ts";
import {
  blaming,
  identifierInput,
  loadVersion,
  readFields,
  templateIdInput,
  templates,
  testData,
  type Version,
  versionIdInput,
  wrongField,
} from "../../configuration/index.ts";
import { checkBrand, mappedInput, type Override, previewSubTenant } from "../../rendering/index.ts";
import {
  readRenderingPart,
  renderingMessage,
  renderingPartKey,
  type TestRendering,
  testRenderings,
} from "./records.ts";

export const testInput = z.strictObject({
  templateId: templateIdInput,
  testDataId: versionIdInput.optional().describe("Stored test data."),
  testData: objectOrArray.optional().describe("In place of testDataId."),
  brandIdentifier: identifierInput.optional().describe("By default the one that the data gets."),
  mapped: mappedInput,
});

export interface RenderingOrder extends Omit<z.output<typeof testInput>, "templateId"> {
  /** If the user already has a rendering of this id, that one is given and none is started. */
  id?: string | undefined;
  template: Version;
  subTenant?: string | null | undefined;
  assuming?: readonly Override[] | undefined;
  now?: string | undefined;
  /** Also gives the PDF to the caller as a temporary file. */
  asArtifact?: boolean | undefined;
  /** Makes the file that production would send, with this XML inside if it is a ZUGFeRD invoice. */
  asSent?: { zugferdXml: Uint8Array | undefined } | undefined;
}

export const renderingStarts: RateLimit = { name: "test renderings", ...configurationLimits.testRenderings };

async function readData(
  call: Call,
  order: RenderingOrder,
): Promise<{ data: unknown; mapped: boolean; stored: Version[] }> {
  if ((order.testDataId === undefined) === (order.testData === undefined)) {
    throw wrongField("testDataId", say("needsTestData"));
  }
  if (order.testDataId === undefined) return { data: order.testData, mapped: order.mapped ?? false, stored: [] };
  const { version } = await blaming("testDataId", loadVersion(call, testData, order.testDataId));
  const { data, mapped } = await readFields(call, testData, version);
  return { data, mapped: order.mapped ?? mapped, stored: [version] };
}

export async function startRendering(call: Call, order: RenderingOrder): Promise<TestRendering> {
  const { actor, store, clock } = call;
  const { template, assuming = [], brandIdentifier = null, asArtifact = false } = order;
  const { data, mapped, stored } = await readData(call, order);
  await countAttempt(store, renderingStarts, actor.userId);
  const createdAt = clock.now();
  const rendering: TestRendering = {
    tenantId: actor.tenantId,
    userId: actor.userId,
    id: order.id ?? newId("rnd", createdAt),
    template,
    brandIdentifier,
    mapped,
    asArtifact,
    ...(order.asSent && { asSent: true }),
    createdAt,
    holder: { id: holderOf(actor).id, isConnection: actor.connection !== undefined },
    subTenant: order.subTenant ?? previewSubTenant(call, template),
    assuming: assuming.map(({ version }) => version),
    restsOn: assuming.some(({ version }) => version === template) ? stored : [template, ...stored],
    now: order.now ?? isoTime(createdAt),
    outcome: null,
  };
  // The record comes first, so that the sweep knows of every blob.
  const earlier = await store.transact(async (transaction) => {
    const found = order.id === undefined ? undefined : await transaction.get(testRenderings, rendering);
    if (!found) transaction.put(testRenderings, rendering);
    return found;
  });
  if (earlier) return earlier;
  // A template could print a secret onto a page that an assistant sees.
  const parts = new Map(assuming.flatMap(({ contents }) => Object.entries(contents)));
  parts.set("data", jsonBytes(actor.connection ? withoutSecrets(data) : data));
  if (order.asSent?.zugferdXml) parts.set("xml", order.asSent.zugferdXml);
  await Promise.all([...parts].map(([part, bytes]) => call.temporary.put(renderingPartKey(rendering, part), bytes)));
  await renderingMessage.send(call.queue, [{ userId: actor.userId, id: rendering.id }]);
  return rendering;
}

/** The data and the date of a rendering, for another that is to be compared with it. */
export async function readOrder(call: Call, rendering: TestRendering): Promise<Omit<RenderingOrder, "template">> {
  const data = objectOrArray.parse(parseJson(await readRenderingPart(call, rendering, "data"), "The test data"));
  return { testData: data, mapped: rendering.mapped, now: rendering.now };
}

/** Renders any stored version, also one that is scheduled or switched off. */
export async function testTemplate(
  call: Call,
  { templateId, ...input }: z.output<typeof testInput>,
  asArtifact: boolean,
): Promise<TestRendering> {
  const { version: template } = await loadVersion(call, templates, templateId);
  await checkBrand(call, template, input.brandIdentifier ?? template.brandIdentifier);
  return startRendering(call, { ...input, template, asArtifact });
}
