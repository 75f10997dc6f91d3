import type { PageSize, Warning } from "../../../contracts/documents.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import type { Forecast } from "../../../contracts/forecast.ts";
import { pdfLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import type { RenderServices, Services } from "../../../kernel/services.ts";
import type { Version } from "../../configuration/index.ts";
import { type Dependency, mergeDependencies } from "../dependencies.ts";
import { fillDocument, type Rendering, renderDocument } from "../render-document.ts";
import { withOverrides } from "./overrides.ts";
import { type Rehearsal, type Rehearsed, type Routed, rehearse, route } from "./rehearse.ts";
import { onRules } from "./rules.ts";

export interface PreviewRequest extends Omit<Rehearsal, "order" | "showing"> {
  template: Version;
  /** A draft to render in place of the version's own file. */
  docx?: Uint8Array | undefined;
  /** Left out, it is the brand that a request with this data gets, if that brand uses the template. */
  brandIdentifier?: string | undefined;
}

export interface Preview {
  bytes: Uint8Array;
  pages: PageSize[];
  warnings: Warning[];
  dependencies: Dependency[];
  production: Forecast;
}

function rehearsalOf({ template, brandIdentifier, ...request }: PreviewRequest): Rehearsal {
  return { ...request, order: { template: template.identifier }, showing: { template, brandIdentifier } };
}

/** The data and the brand with which a preview would fill the template. */
export function routeTemplate(services: Services, request: PreviewRequest): Promise<Routed> {
  return route(services, rehearsalOf(request));
}

/** A preview as far as it goes without the converter, which alone knows the pages and the fonts. */
export function rehearseTemplate(services: Services, request: PreviewRequest): Promise<Rehearsed> {
  const { docx } = request;
  return rehearse(services, rehearsalOf(request), (resolver, given) => fillDocument(resolver, { ...given, docx }));
}

/** The pages that production would make of this data, and whether it would let them out. */
export async function previewTemplate(services: RenderServices, request: PreviewRequest): Promise<Preview> {
  const { template, docx, mapped = false, overrides = [] } = request;
  const assumed = withOverrides(services, overrides);
  const setting = { ...request.setting, assuming: overrides.map(({ version }) => version) };
  // They are read first, so that a change in the meantime leaves the preview stale rather than wrong.
  const rules = await onRules(assumed, { ...setting, brandIdentifier: template.brandIdentifier }, template, [
    ...(mapped ? [] : (["mappings"] as const)),
    "brand_conditions",
    "validators",
  ]);

  const made: (Rendering & Pick<Preview, "pages">)[] = [];
  const rehearsed = await rehearse(services, rehearsalOf(request), async (resolver, given) => {
    const rendering = await renderDocument(assumed, { ...given, docx, setting: resolver.setting });
    const { pages = [] } = await services.documents.inspect({
      bytes: rendering.bytes,
      kind: "pdf",
      maxPages: pdfLimits.previewPages,
    });
    made.push({ ...rendering, pages });
    return { warnings: rendering.warnings, pageCount: pages.length };
  });
  const { forecast, warnings, refusal } = rehearsed;
  const [rendering] = made;
  if (!rendering) throw withoutPages(rehearsed.input ? refusal : undefined, forecast);

  const { brandIdentifier } = forecast;
  const owner = await onRules(assumed, { ...setting, brandIdentifier }, template, ["template_owner", "own_fonts"]);
  const dependencies = mergeDependencies(rendering.dependencies, rehearsed.dependencies, rules, owner);
  return { bytes: rendering.bytes, pages: rendering.pages, warnings, dependencies, production: forecast };
}

/** Without an error of the rendering itself, it is a mapping that failed. */
function withoutPages(refusal: ImprimaturError | undefined, { summary, cause, mappings }: Forecast): ImprimaturError {
  if (!refusal) {
    const nextStep = sentences(say("correctMappingOrData"), say("markAsMapped"));
    return new ImprimaturError("RENDER_FAILED", `${summary} ${cause}`, nextStep);
  }
  if (mappings.length === 0) return refusal;
  const message = sentences(refusal.said, say("mappedBy", { names: mappings.join(", ") }));
  return new ImprimaturError(refusal.code, message, refusal.saidNext);
}
