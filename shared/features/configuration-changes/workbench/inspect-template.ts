import type { TemplateCheck, TrialData } from "../../../contracts/app/workbench.ts";
import type { Warning } from "../../../contracts/documents.ts";
import type { TemplateField } from "../../../contracts/template-analysis.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { defaultBrand, readFields, templates, type Version } from "../../configuration/index.ts";
import {
  fillContext,
  type PreviewRequest,
  previewSetting,
  Resolver,
  routeTemplate,
  templateSource,
} from "../../rendering/index.ts";
import { loadRendering, outcomeOf, requestOfRendering } from "../test-renderings/load-rendering.ts";
import { resolverFor } from "./samples.ts";

export async function listTemplateFields(call: Call, template: Version): Promise<TemplateField[]> {
  const resolver = resolverFor(call, template);
  const { optionalFields } = await readFields(call, templates, template);
  const [source, context] = await Promise.all([
    templateSource(resolver, template),
    fillContext(resolver, { data: "{}", now: isoTime(call.clock.now()), optionalFields }),
  ]);
  return (await resolver.run((known) => call.documents.readTemplateFields({ ...source, ...context, ...known }))).fields;
}

/** Holds a stored template against the data that its tags would get. A rendering of that data adds its brand and its warnings. */
export async function checkWithSample(
  call: Call,
  template: Version,
  { renderId, ...sample }: TrialData & { renderId?: string | undefined },
): Promise<TemplateCheck> {
  const rendering = renderId === undefined ? undefined : await loadRendering(call, renderId);
  const brandIdentifier = rendering?.brandIdentifier ?? undefined;
  const { setting } = resolverFor(call, template);
  const request = { setting, template, now: isoTime(call.clock.now()), brandIdentifier, ...sample };
  return checkRequest(call, request, rendering?.outcome?.warnings ?? []);
}

/** Gives a rendering's warnings with their places, also if it shows something that is not saved. */
export async function placeWarnings(call: Call, renderId: string): Promise<TemplateCheck> {
  const rendering = await loadRendering(call, renderId);
  const { warnings } = outcomeOf(rendering);
  const { findings } = await checkRequest(call, await requestOfRendering(call, rendering), warnings);
  return { findings: findings.filter(({ code }) => warnings.some((warning) => warning.code === code)) };
}

async function checkRequest(call: Call, request: PreviewRequest, warnings: Warning[]): Promise<TemplateCheck> {
  const { template, now } = request;
  const { resolver, input } = await routeTemplate(call, request);
  const [source, context] = await Promise.all([
    templateSource(resolver, template),
    fillContext(resolver, input ?? { data: "{}", now }, input && template),
  ]);
  const cases = input ? [{ name: "", data: input.data }] : [];
  const { findings } = await resolver.run((known) =>
    call.documents.analyseTemplate({ ...source, ...context, ...known, cases, placing: { warnings } }),
  );
  return { findings };
}

/** A file that is no template yet uses the default brand's items. */
export async function checkUpload(call: Call, template: Uint8Array): Promise<TemplateCheck> {
  const resolver = new Resolver(call, previewSetting(call, { subTenant: null }, defaultBrand));
  const context = await fillContext(resolver, { data: "{}", now: isoTime(call.clock.now()) });
  const { findings } = await resolver.run((known) =>
    call.documents.analyseTemplate({ template, ...context, ...known, cases: [], placing: { warnings: [] } }),
  );
  return { findings };
}
