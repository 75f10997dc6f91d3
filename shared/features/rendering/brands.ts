import { ImprimaturError } from "../../contracts/errors.ts";
import { inField, say } from "../../contracts/said.ts";
import { refusalOf } from "../../kernel/refusal.ts";
import type { Call, Services } from "../../kernel/services.ts";
import {
  brands,
  defaultBrand,
  resolveAll,
  resolveVersion,
  type Setting,
  templates,
  type Version,
} from "../configuration/index.ts";
import type { RenderSetting } from "./dependencies.ts";
import { Resolver } from "./resolver.ts";

/** The sub-tenant for which a caller previews a template. */
export function previewSubTenant({ actor }: Call, template: Pick<Version, "subTenant">): string | null {
  return template.subTenant ?? actor.subTenant;
}

export function previewSetting(
  call: Call,
  template: Pick<Version, "subTenant">,
  brandIdentifier: string,
): RenderSetting {
  const { tenantId, tenant, connection } = call.actor;
  return {
    tenantId,
    subTenant: previewSubTenant(call, template),
    brandIdentifier,
    timeZone: tenant.timeZone,
    hidesSecrets: connection !== undefined,
  };
}

type Placed = Pick<Version, "identifier" | "brandIdentifier" | "subTenant">;

/** The template that a brand has of its own in place of a shared one. */
async function findOwn(services: Services, setting: Setting, template: Placed): Promise<Version | undefined> {
  const used = await resolveVersion(services, setting, templates, template.identifier);
  return used?.brandIdentifier === defaultBrand ? undefined : used;
}

/** Refuses a brand in which no request would use the template, since its pages would then show nothing real. */
async function checkUses(services: Services, setting: Setting, template: Placed): Promise<void> {
  const { brandIdentifier } = setting;
  if (template.brandIdentifier === brandIdentifier) return;
  if (template.brandIdentifier !== defaultBrand) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("brandIdentifier", say("brandsOwn", { name: template.identifier, brand: template.brandIdentifier })),
      say("useSharedTemplate"),
    );
  }
  const own = await findOwn(services, setting, template);
  if (!own) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    inField("brandIdentifier", say("brandOverrides", { brand: brandIdentifier, name: template.identifier })),
    say("useBrandsTemplate", { id: own.id }),
  );
}

export async function checkBrand(call: Call, template: Placed, brandIdentifier: string): Promise<void> {
  const setting = previewSetting(call, template, brandIdentifier);
  await new Resolver(call, setting).brand();
  await checkUses(call, setting, template);
}

/** The brand that was asked for; else the one that the data gets, if that uses the template; else the template's own. */
export async function brandToShow(
  { services, setting }: Resolver,
  { template, brandIdentifier: asked }: { template: Placed; brandIdentifier?: string | undefined },
  requestBrand: string | undefined,
): Promise<string> {
  const brandIdentifier = asked ?? requestBrand ?? template.brandIdentifier;
  const refusal = await refusalOf(checkUses(services, { ...setting, brandIdentifier }, template));
  if (refusal && asked) throw refusal;
  return refusal ? template.brandIdentifier : brandIdentifier;
}

/** The brands that have no template of their own in this one's place. */
export async function listBrandsUsing(call: Call, template: Version): Promise<string[]> {
  if (template.brandIdentifier !== defaultBrand) return [template.brandIdentifier];
  const setting = { ...template, subTenant: previewSubTenant(call, template) };
  const using: string[] = [];
  for await (const { identifier } of resolveAll(call, setting, brands)) {
    if (!(await findOwn(call, { ...setting, brandIdentifier: identifier }, template))) using.push(identifier);
  }
  return using;
}
