import type { AffectedTemplate } from "../../../contracts/app/configuration.ts";
import type { PageTrial, Sides } from "../../../contracts/app/item-reviews.ts";
import { configurationLimits } from "../../../contracts/limits.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import {
  brands,
  defaultBrand,
  draftVersion,
  loadVersion,
  resolveVersion,
  templates,
  type Version,
} from "../../configuration/index.ts";
import type { Override } from "../../rendering/index.ts";
import { asVersion, findAffected } from "../impact.ts";
import { loadRendering } from "../test-renderings/load-rendering.ts";
import { orderWith } from "../test-renderings/sample.ts";
import { type RenderingOrder, readOrder, startRendering } from "../test-renderings/start-rendering.ts";
import { changedWordFile, type ItemPair, overridesOf, readSide } from "./item-pair.ts";
import { usualTestData, versionUsed } from "./version-used.ts";

type Side = keyof Sides<unknown>;

/** A document that shows the item. `on` gives what to render for one side, or nothing if that side has no document. */
interface Showcase {
  name: string;
  /** The stored template whose test data fits. */
  stored: Version | null;
  on: (side: Side, assuming: Override[]) => Promise<RenderingOrder | undefined>;
}

function asTemplate(call: Call, { item, shownBefore }: ItemPair): Showcase {
  const { identifier, subTenant } = item;
  const brandIdentifier = item.brandIdentifier === defaultBrand ? undefined : item.brandIdentifier;
  return {
    name: identifier,
    stored: shownBefore,
    async on(_, assuming) {
      const template = await versionUsed(call, item, assuming);
      return template && { template, assuming, brandIdentifier, subTenant };
    },
  };
}

async function inTemplate(
  call: Call,
  { id, subTenant, brands: [brand = defaultBrand] }: AffectedTemplate,
): Promise<Showcase> {
  const { version: template } = await loadVersion(call, templates, id);
  return {
    name: template.identifier,
    stored: template,
    async on(_, assuming) {
      const setting = { ...template, subTenant, assuming: assuming.map(({ version }) => version) };
      // A brand that is not there, or is off, leaves its requests to `default`.
      const hasBrand = template.brandIdentifier === brand || (await resolveVersion(call, setting, brands, brand));
      return { template, assuming, subTenant, brandIdentifier: hasBrand ? brand : defaultBrand };
    },
  };
}

/** A letterhead or component that no template is known to use is rendered as if it were one. */
function byItself(call: Call, pair: ItemPair, slot: string): Showcase {
  const { tenantId, identifier, subTenant } = pair.item;
  return {
    name: identifier,
    stored: null,
    async on(side, assuming) {
      const shown = side === "before" ? pair.shownBefore : pair.after;
      const stored = shown?.files[slot];
      if (!shown || !stored) return undefined;
      const file = { ...stored, bytes: await readSide(call, pair, shown, stored.sha256) };
      const { syntax } = await call.documents.checkTemplate({ template: file.bytes });
      const input = { identifier, subTenant, fields: { syntax, brandLayoutDisabled: true }, files: { file } };
      const { draft, contents } = draftVersion(tenantId, templates, input);
      const template = asVersion(draft);
      return {
        template,
        subTenant,
        assuming: [...assuming, { version: template, contents }],
        brandIdentifier: defaultBrand,
      };
    },
  };
}

async function listShowcases(call: Call, pair: ItemPair, impact: AffectedTemplate[]): Promise<Showcase[]> {
  if (pair.item.type === templates.name) return [asTemplate(call, pair)];
  const slot = changedWordFile(pair);
  // A template whose data chooses its components or pictures may not show this one, so those that always do come first.
  const certain = new Set((await findAffected(call, pair.item, { isCertain: true })).map(({ id }) => id));
  const shown = impact.toSorted((a, b) => Number(certain.has(b.id)) - Number(certain.has(a.id)));
  const inTemplates = shown.slice(0, configurationLimits.impactPreviews).map((one) => inTemplate(call, one));
  return [...(slot && certain.size === 0 ? [byItself(call, pair, slot)] : []), ...(await Promise.all(inTemplates))];
}

/** Starts to render the documents that show an item, each before and after with the same data and date. */
export async function tryPages(call: Call, pair: ItemPair, chosenId: number | undefined): Promise<PageTrial> {
  const impact = pair.impact ?? (await findAffected(call, pair.item));
  const others = pair.others.filter(({ item }) => item.type !== templates.name);
  const [showcases, overrides] = await Promise.all([
    listShowcases(call, pair, impact),
    overridesOf(call, pair, others),
  ]);
  const proposedWith = pair.renderId && chosenId === undefined ? await loadRendering(call, pair.renderId) : undefined;
  const now = isoTime(call.clock.now());

  const cases: PageTrial["cases"] = [];
  for (const { name, stored, on } of showcases) {
    const testDataId = chosenId ?? (await usualTestData(call, stored));
    const stated = testDataId === undefined ? { testData: {} } : { testDataId };
    const data = pair.sample && chosenId === undefined ? orderWith(pair.sample) : stated;
    const shared = proposedWith ? await readOrder(call, proposedWith) : { ...data, now };
    const start = async (side: Side): Promise<string | null> => {
      const order = await on(side, overrides[side]);
      return order ? (await startRendering(call, { ...order, ...shared })).id : null;
    };
    cases.push({ name, before: await start("before"), after: proposedWith?.id ?? (await start("after")) });
  }
  return { impact, cases };
}
