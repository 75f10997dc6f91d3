import { type ListField, withInvoiceTerms } from "../../contracts/lists.ts";
import { say } from "../../contracts/said.ts";
import type { Services } from "../../kernel/services.ts";
import { collect } from "../../kernel/store/store.ts";
import { isoTime } from "../../kernel/time.ts";
import type { Documents } from "../../ports/documents.ts";
import {
  brands,
  dataMappings,
  dataValidators,
  defaultBrand,
  emailAttachments,
  emailTemplates,
  listAssigned,
  readFields,
  readSearchPaths,
  resolveAll,
  resolveVersion,
  templateComponents,
  templates,
  type Version,
} from "../configuration/index.ts";
import { resolveWorkflow, sourcesOfStep, stepsOf } from "../integrations/index.ts";
import type { RenderSetting } from "./dependencies.ts";
import { templateSource } from "./fill-context.ts";
import { mailSources } from "./fill-email.ts";
import { attachmentNameOf, attachmentsOf } from "./pipeline/attachments.ts";
import { rankBrands } from "./pipeline/choose-brand.ts";
import { testGuards } from "./pipeline/guards.ts";
import type { RequestOrder } from "./pipeline/plan-request.ts";
import { finishingSources } from "./plan-finishing.ts";
import { asRenderFailure } from "./render-failure.ts";
import { Resolver } from "./resolver.ts";

type Setting = Omit<RenderSetting, "brandIdentifier">;
type Named = Pick<RequestOrder, "template" | "emailServer">;

/** Each version that some brand would use for the order, with the first such brand. A mail comes before what it attaches. */
export async function versionsInAnyBrand(
  services: Services,
  setting: Setting,
  { template, emailServer }: Named,
): Promise<{ version: Version; brandIdentifier: string }[]> {
  const all = await collect(resolveAll(services, { ...setting, brandIdentifier: defaultBrand }, brands));
  const found = new Map<number, { version: Version; brandIdentifier: string }>();
  for (const brandIdentifier of new Set([defaultBrand, ...all.map(({ identifier }) => identifier)])) {
    const inBrand = { ...setting, brandIdentifier };
    const mail = emailServer ? await resolveVersion(services, inBrand, emailTemplates, template) : undefined;
    const attached = mail ? ((await readFields(services, emailTemplates, mail)).templates ?? []) : [];
    const documents = (emailServer ? attached : [template]).map((one) =>
      resolveVersion(services, inBrand, templates, one),
    );
    for (const version of [mail, ...(await Promise.all(documents))]) {
      if (version && !found.has(version.id)) found.set(version.id, { version, brandIdentifier });
    }
  }
  return [...found.values()];
}

type FieldSources = Parameters<Documents["listFields"]>[0];

const asOptional = (field: ListField): ListField => ({ ...field, isOptional: true });

/** Where the data names a component, any of them may read the row. */
async function fieldsIn(resolver: Resolver, sources: FieldSources): Promise<ListField[]> {
  const { services, setting } = resolver;
  const survey = (some: FieldSources): Promise<{ fields: ListField[]; looksUpComponents: boolean }> =>
    resolver.run((known) => services.documents.listFields({ ...some, ...known })).catch(asRenderFailure);
  const { fields, looksUpComponents } = await survey(sources);
  if (!looksUpComponents) return fields;
  const components = await collect(resolveAll(services, setting, templateComponents));
  const texts = components.map(
    ({ identifier }) =>
      ({ kind: "text", syntax: "angle", name: identifier, content: `<<ref:${identifier}>>` }) as const,
  );
  return [...fields, ...(await survey({ texts, conditions: [] })).fields.map(asOptional)];
}

/** An attachment that is missing is left for the request to report. */
async function attachmentNamesOf(resolver: Resolver, mail: Version): Promise<FieldSources["texts"]> {
  const identifiers = await attachmentsOf(resolver, mail);
  const versions = await Promise.all(identifiers.map((identifier) => resolver.find(emailAttachments, identifier)));
  return Promise.all(versions.flatMap((version) => (version ? attachmentNameOf(resolver, version) : [])));
}

async function fieldsOf(resolver: Resolver, version: Version): Promise<ListField[]> {
  const { services } = resolver;
  const own = version.type === templates.name ? await readFields(services, templates, version) : undefined;
  const { reviewCondition = "" } = own ?? (await readFields(services, emailTemplates, version));
  return fieldsIn(resolver, {
    source: own && (await templateSource(resolver, version)),
    texts: own
      ? [{ kind: "text", name: say("theFileName"), content: own.fileName ?? "" }]
      : [...(await mailSources(resolver, version)), ...(await attachmentNamesOf(resolver, version))],
    conditions: reviewCondition.trim() ? [{ name: say("reviewCondition"), content: reviewCondition }] : [],
  });
}

/** The field at a path that configuration names, such as `items[0].id`. */
export function fieldAt(path: string): ListField {
  return { path: path.replace(/\[\d+\]/g, "[]"), kind: "text", isPrinted: false, hasPattern: false };
}

/** None of them counts as printed, since a row is known by its printed values and a password must not be among those. */
async function finishingFieldsOf(resolver: Resolver, template: Version): Promise<ListField[]> {
  const { appendFrom } = await readFields(resolver.services, templates, template);
  const read = await fieldsIn(resolver, await finishingSources(resolver, template));
  return [...read.map((field) => ({ ...field, isPrinted: false })), ...(appendFrom ? [fieldAt(appendFrom)] : [])];
}

async function searchFieldsOf({ services }: Resolver, version: Version): Promise<ListField[]> {
  return (await readSearchPaths(services, version)).map((path) => asOptional(fieldAt(path)));
}

async function brandFieldsOf(shared: Resolver): Promise<ListField[]> {
  const conditions = (await rankBrands(shared.services, shared.setting)).map(({ identifier, condition }) => ({
    name: say("conditionOfBrand", { name: identifier }),
    content: condition,
  }));
  if (conditions.length === 0) return [];
  return (await fieldsIn(shared, { texts: [], conditions })).map(asOptional);
}

const asWritten = (field: ListField): ListField => ({ ...field, kind: "any", isPrinted: false, isOptional: true });

async function validatorFieldsOf(resolver: Resolver, version: Version): Promise<ListField[]> {
  const assigned = await listAssigned(resolver.services, resolver.setting, dataValidators, version);
  if (assigned.length === 0) return [];
  const conditions = assigned.map(({ version: { identifier }, fields }) => ({
    name: say("theValidator", { name: identifier }),
    content: fields.condition,
  }));
  const texts = assigned.map(({ version: { identifier }, fields }) => ({
    kind: "text" as const,
    name: say("validatorMessage", { name: identifier }),
    content: fields.errorMessage ?? "",
  }));
  return fieldsIn(resolver, { texts, conditions });
}

async function expressionFieldsOf({ documents }: Services, content: string): Promise<ListField[]> {
  const { paths } = await documents.listExpressionPaths({ content });
  return paths.map((steps) => ({ ...fieldAt(steps.join(".")), steps }));
}

async function stepFieldsOf(shared: Resolver, template: string): Promise<ListField[]> {
  const { services, setting } = shared;
  const fields: ListField[] = [];
  for (const step of stepsOf(await resolveWorkflow(services.store, setting, template))) {
    const { expressions, texts } = sourcesOfStep(step);
    if (texts.length > 0) fields.push(...(await fieldsIn(shared, { texts, conditions: [] })));
    for (const { content } of expressions) fields.push(...(await expressionFieldsOf(services, content)));
  }
  return fields;
}

/** A mapping counts unless its condition rules the template out, whatever a row holds. */
async function mappingFieldsOf(shared: Resolver, version: Version, template: string): Promise<ListField[]> {
  const { services } = shared;
  const { condition: content = "", code } = await readFields(services, dataMappings, version);
  const conditions = content.trim() ? [{ name: say("conditionOfMapping", { name: version.identifier }), content }] : [];
  const asked = conditions.length > 0 ? await fieldsIn(shared, { texts: [], conditions }) : [];
  if (conditions.length > 0 && asked.length === 0 && !/\$(?!template\b)/.test(content)) {
    const input = { data: "{}", now: isoTime(services.clock.now()), request: { template } };
    const [answer] = await testGuards(shared, input, conditions);
    if (answer?.holds === false) return [];
  }
  return [...asked, ...(await expressionFieldsOf(services, code))];
}

/** What the columns of a list can fill. Each row has a brand of its own, so the templates of all brands count. */
export async function findListFields(services: Services, setting: Setting, order: Named): Promise<ListField[]> {
  const fields = new Map<string, ListField>();
  const [finishing, searched, validated]: [ListField[], ListField[], ListField[]] = [[], [], []];
  const versions = await versionsInAnyBrand(services, setting, order);
  for (const { version, brandIdentifier } of versions) {
    const resolver = new Resolver(services, { ...setting, brandIdentifier });
    for (const field of await fieldsOf(resolver, version)) {
      const earlier = fields.get(field.path) ?? field;
      const telling = earlier.kind === "text" ? field : earlier;
      fields.set(field.path, {
        ...telling,
        isPrinted: earlier.isPrinted || field.isPrinted,
        isOptional: Boolean(earlier.isOptional && field.isOptional),
      });
    }
    if (version.type === templates.name) finishing.push(...(await finishingFieldsOf(resolver, version)));
    searched.push(...(await searchFieldsOf(resolver, version)));
    validated.push(...(await validatorFieldsOf(resolver, version)));
  }
  const shared = new Resolver(services, { ...setting, brandIdentifier: defaultBrand });
  const choosing = await brandFieldsOf(shared);
  const mapped: ListField[] = [];
  for await (const version of resolveAll(services, shared.setting, dataMappings))
    mapped.push(...(await mappingFieldsOf(shared, version, order.template)));
  const stepped: ListField[] = [];
  for (const identifier of new Set(versions.map(({ version }) => version.identifier)))
    stepped.push(...(await stepFieldsOf(shared, identifier)));
  // Where the page reads a field too, it decides how the column is understood.
  for (const field of [...finishing, ...choosing, ...searched, ...[...mapped, ...validated, ...stepped].map(asWritten)])
    if (!fields.has(field.path)) fields.set(field.path, field);
  const isInvoice = versions.some(({ version }) => version.compact.einvoiceProfile);
  return withInvoiceTerms([...fields.values()], isInvoice ? (await services.documents.listInvoiceTerms({})).terms : []);
}
