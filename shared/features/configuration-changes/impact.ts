import type { AffectedTemplate } from "../../contracts/app/configuration.ts";
import type { Call } from "../../kernel/services.ts";
import { collect } from "../../kernel/store/store.ts";
import {
  brands,
  defaultBrand,
  itemRefSchema,
  listVersionsOfType,
  pdfFiles,
  resolveAll,
  resolveVersion,
  type Setting,
  templateComponents,
  templates,
  typeNamed,
  type Version,
  type VersionDraft,
} from "../configuration/index.ts";
import { type Mention, surveyMentions } from "./mentions.ts";

/** A version that is not stored, for a rendering to assume. */
export function asVersion(draft: VersionDraft): Version {
  return { ...draft, id: 0, version: 0, activeFrom: 0, createdAt: 0, createdBy: null, approval: null };
}

/** What requests get in place of an item that is not there: the `default` brand's, or the main tenant's. */
export async function findReplaced(call: Call, item: VersionDraft): Promise<Version | null> {
  const setting = { ...itemRefSchema.parse(item), assuming: [asVersion({ ...item, active: false })] };
  return (await resolveVersion(call, setting, typeNamed(item.type), item.identifier)) ?? null;
}

type Tracer = (template: Version) => Promise<boolean>;

/** For one brand and sub-tenant: whether a template's tags lead to the item, also through others and the letterhead. */
function createTracer(call: Call, setting: Setting, assuming: Version, isCertain: boolean): Tracer {
  const resolved = new Map<string, Promise<Version | undefined>>();
  function resolve({ type, identifier }: Mention): Promise<Version | undefined> {
    const key = `${type} ${identifier}`;
    const version = resolved.get(key) ?? resolveVersion(call, setting, typeNamed(type), identifier);
    resolved.set(key, version);
    return version;
  }
  let components: Promise<Version[]> | undefined;
  async function leadsTo(version: Version): Promise<(Version | undefined)[]> {
    const { mentions, lookups } = await surveyMentions(call, version);
    const named = await Promise.all(mentions.map(resolve));
    if (isCertain) return named;
    if (lookups.includes(assuming.type)) return [assuming];
    if (!lookups.includes(templateComponents.name)) return named;
    components ??= collect(resolveAll(call, setting, templateComponents));
    return [...named, ...(await Promise.all((await components).map(resolve)))];
  }
  const isItem = (version: Version | undefined): boolean => version?.id === assuming.id;

  return async (template) => {
    if (!isItem(await resolve(assuming))) return false;
    if ((await resolve(template))?.id !== template.id) return false;
    const brand = await resolve({ type: brands.name, identifier: setting.brandIdentifier });
    if (isItem(brand)) return true;
    // A template without the brand's letterhead still gets the PDFs that the brand appends.
    const usesBrand = !template.compact.brandLayoutDisabled || assuming.type === pdfFiles.name;
    const reached = new Set(brand && usesBrand ? [template, brand] : [template]);
    // A set's iterator also visits what is added on the way.
    for (const version of reached) {
      for (const next of await leadsTo(version)) {
        if (isItem(next)) return true;
        if (next) reached.add(next);
      }
    }
    return false;
  };
}

/**
 * The templates in force that use an item, or would use a new one, each with the brands in which it does. Unless `isCertain`
 * is set, one whose data chooses a component or a picture counts as using them all.
 */
export async function findAffected(
  call: Call,
  item: VersionDraft,
  { isCertain = false } = {},
): Promise<AffectedTemplate[]> {
  const isBrand = item.type === brands.name;
  if (!isBrand && !typeNamed(item.type).resource) return [];
  // Switched on and shared, so that those who lose the item are found too.
  const assuming = asVersion({ ...item, active: true, subTenantDefault: true });
  const places = new Map<string | null, Promise<[string, Tracer][]>>();

  async function tracersFor(subTenant: string | null): Promise<[string, Tracer][]> {
    const setting = { ...itemRefSchema.parse(item), subTenant, assuming: [assuming] };
    const own = isBrand ? item.identifier : item.brandIdentifier;
    const others = isBrand || own !== defaultBrand ? [] : await collect(resolveAll(call, setting, brands));
    return [...new Set([own, ...others.map(({ identifier }) => identifier)])].map((brandIdentifier) => [
      brandIdentifier,
      createTracer(call, { ...setting, brandIdentifier }, assuming, isCertain),
    ]);
  }

  const affected: AffectedTemplate[] = [];
  const { items: all } = await listVersionsOfType(call, templates, { page: 1, limit: Number.MAX_SAFE_INTEGER });
  for (const { version: template } of all) {
    const subTenant = template.subTenant ?? item.subTenant;
    const tracers = places.get(subTenant) ?? tracersFor(subTenant);
    places.set(subTenant, tracers);
    const using: string[] = [];
    for (const [brand, uses] of await tracers) if (await uses(template)) using.push(brand);
    if (using.length > 0) affected.push({ id: template.id, identifier: template.identifier, subTenant, brands: using });
  }
  return affected;
}
