import * as z from "zod";
import { configurationLimits } from "../../contracts/limits.ts";
import type { ResourceKind, ResourceName } from "../../contracts/resources.ts";
import type { Services } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { isoTime } from "../../kernel/time.ts";
import {
  configurationGuard,
  contentSha256,
  pdfFiles,
  readFields,
  readFile,
  readWhole,
  referencesOf,
  sourcesOf,
  templates,
  typeNamed,
  type Version,
} from "../configuration/index.ts";
import { typeOfResource } from "../rendering/index.ts";

const mentionSchema = z.object({ type: z.string(), identifier: z.string() });
export type Mention = z.infer<typeof mentionSchema>;

/** Content never changes, so what its tags name is worked out once. */
const remembered = defineRecord({
  name: "mentions",
  nature: "work",
  schema: z.object({
    tenantId: z.string(),
    content: z.string(),
    mentions: z.array(mentionSchema),
    lookups: z.array(z.string()).optional(),
    at: z.number(),
  }),
  partition: ["tenantId"],
  sort: ["content"],
  // A transaction may read any number of these.
  guard: configurationGuard,
  endsAt: ({ at }) => at + configurationLimits.mentionsMs,
});

async function readTags(
  services: Services,
  version: Version,
): Promise<{ names: ResourceName[]; lookups: ResourceKind[] }> {
  const { documents, clock } = services;
  const type = typeNamed(version.type);
  const sources = Object.values(sourcesOf(type, await readWhole(services, type, version)));
  const checked = await Promise.all(sources.map((source) => documents.checkSource(source)));
  const inFields = checked.flatMap(({ resources }) => resources);
  const lookups = checked.flatMap((one) => one.lookups);
  if (type.name !== templates.name) return { names: inFields, lookups };
  const [{ syntax }, template] = await Promise.all([
    readFields(services, templates, version),
    readFile(services, version),
  ]);
  const context = { now: isoTime(clock.now()), timeZone: "UTC" };
  const analysis = await documents.analyseTemplate({ template, syntax, ...context, cases: [] });
  if ("needs" in analysis) return { names: [...inFields, ...analysis.needs], lookups };
  return { names: [...inFields, ...analysis.resources], lookups: [...lookups, ...analysis.lookups] };
}

/** The stored items that a version's own tags name outright, and the PDFs with which it finishes its documents. */
export async function mentionsOf(services: Services, version: Version): Promise<Mention[]> {
  return (await surveyMentions(services, version)).mentions;
}

/** The data can name any item of the types in `lookups` besides. */
export async function surveyMentions(
  services: Services,
  version: Version,
): Promise<{ mentions: Mention[]; lookups: string[] }> {
  const ref = { tenantId: version.tenantId, content: `${version.type}: ${contentSha256(version)}` };
  const known = await services.store.get(remembered, ref);
  if (known?.lookups) return { mentions: known.mentions, lookups: known.lookups };
  const { names, lookups: kinds } = await readTags(services, version);
  const lookups = [...new Set(kinds)].map((kind) => typeOfResource({ kind }).name);
  const type = typeNamed(version.type);
  const references = referencesOf(type, version, await readFields(services, type, version));
  const mentions = [
    ...names.map((name) => ({ type: typeOfResource(name).name, identifier: name.identifier })),
    ...references.filter((one) => one.type === pdfFiles.name).map((one) => mentionSchema.parse(one)),
  ];
  await services.store.transact(async (transaction) => {
    if ((await transaction.get(remembered, ref))?.lookups) return;
    transaction.put(remembered, { ...ref, mentions, lookups, at: transaction.now });
  });
  return { mentions, lookups };
}
