import type { OutputFormat, PlacedPicture, Warning } from "../../contracts/documents.ts";
import { inEnglish } from "../../contracts/said.ts";
import { fingerprint } from "../../kernel/json.ts";
import type { RenderServices, Services } from "../../kernel/services.ts";
import type { Conversion, ConversionOptions, Engine } from "../../ports/converter.ts";
import { readFields, templates, type Version } from "../configuration/index.ts";
import { type Dependency, onFact, type RenderSetting } from "./dependencies.ts";
import { type FillInput, fillContext, templateSource } from "./fill-context.ts";
import { ownFontsFor } from "./own-fonts.ts";
import { type FinishingPlan, planFinishing } from "./plan-finishing.ts";
import { asRenderFailure } from "./render-failure.ts";
import { Resolver } from "./resolver.ts";

type Converting = Services & Pick<RenderServices, "converter">;

export interface RenderRequest extends FillInput {
  setting: RenderSetting;
  template: Version;
  /** A draft to render in place of the version's own file. */
  docx?: Uint8Array | undefined;
  format: OutputFormat;
  pdfA?: boolean | undefined;
  /** For a PDF whose Word file has none. Left out, it is the template's identifier. */
  title?: string | undefined;
}

export interface Rendering {
  bytes: Uint8Array;
  /** The Word file that was converted. */
  filled: Uint8Array;
  /** It is undefined unless the engine has counted the very pages of `bytes`. */
  pageCount: number | undefined;
  /** Production locks the PDF with it. A preview stays open, so that its pages can be drawn. */
  password: string | undefined;
  warnings: Warning[];
  dependencies: Dependency[];
}

export interface FilledDocument extends FinishingPlan {
  docx: Uint8Array;
  /** These are empty unless the setting has `reportsContent`. The text ends with the addresses of the links. */
  text: string;
  pictures: PlacedPicture[];
}

function onEngine({ name, fontsSha256 }: Engine): Dependency[] {
  return [onFact("converter", name), { ...onFact("fonts", "fonts"), sha256: fontsSha256 }];
}

/** Whether the engine that made an earlier rendering is still here, with the same fonts. */
export async function hasSameEngine({ converter }: Converting, dependencies: readonly Dependency[]): Promise<boolean> {
  const name = dependencies.find(({ type }) => type === "converter")?.identifier;
  const used = dependencies.map(fingerprint);
  return (await converter.engines(name)).some((engine) =>
    onEngine(engine).every((one) => used.includes(fingerprint(one))),
  );
}

/** The Word file that a rendering converts, and what is to be done to the PDF afterwards. */
export async function fillDocument(
  resolver: Resolver,
  request: Omit<RenderRequest, "setting">,
): Promise<FilledDocument> {
  const { template, docx, data, format, title = template.identifier } = request;
  const job = { data, forConversion: format !== "docx", title: format === "pdf" ? title : undefined };
  const filled = await Promise.all([templateSource(resolver, template, docx), fillContext(resolver, request, template)])
    .then(([source, context]) =>
      resolver.run((known) => resolver.services.documents.fill({ ...source, ...context, ...known, ...job })),
    )
    .catch(asRenderFailure);
  const plan = await planFinishing(resolver, request);
  const { text = "", links = [] } = filled.wholeText ?? {};
  return {
    ...plan,
    docx: filled.docx,
    text: [text, ...links].join("\n"),
    pictures: filled.pictures ?? [],
    warnings: [...filled.warnings, ...plan.warnings],
  };
}

export async function renderDocument(services: Converting, request: RenderRequest): Promise<Rendering> {
  const resolver = new Resolver(services, request.setting);
  return convertDocument(services, resolver, request, await fillDocument(resolver, request));
}

/** The second half of a rendering, for a caller who looks at the filled file first. */
export async function convertDocument(
  services: Converting,
  resolver: Resolver,
  request: Omit<RenderRequest, "setting">,
  filled: FilledDocument,
): Promise<Rendering> {
  const { format, pdfA = false } = request;
  const { engine } = await readFields(services, templates, request.template);
  const converted =
    format === "docx"
      ? await withPageNumbers(services, resolver, filled.docx, request.now, engine)
      : await services.converter.convert(filled.docx, {
          format,
          pdfA,
          engine,
          fonts: await ownFontsFor(resolver, filled.docx),
        });
  const cutOff =
    format === "pdf" && !converted.isWhole
      ? await services.documents.checkBoxes({ pdf: converted.bytes, filled: filled.docx })
      : [];
  const finished =
    filled.finishing && (await services.documents.finishPdf({ ...filled.finishing, pdf: converted.bytes }));
  return {
    bytes: finished?.pdf ?? converted.bytes,
    pageCount: finished ? undefined : converted.pageCount,
    password: filled.password,
    filled: filled.docx,
    warnings: [...filled.warnings, ...converted.warnings, ...cutOff, ...(finished?.warnings ?? [])],
    dependencies: [
      ...resolver.dependencies(),
      ...(converted.engine ? onEngine(converted.engine) : []),
      ...(converted.obstacles ?? []).map((obstacle) => onFact("obstacle", inEnglish(obstacle))),
    ],
  };
}

/** Only a conversion can tell the pages that a table of contents names. */
async function withPageNumbers(
  { documents, converter }: Converting,
  resolver: Resolver,
  docx: Uint8Array,
  now: string,
  choice: ConversionOptions["engine"],
): Promise<Omit<Conversion, "engine"> & { engine?: Engine }> {
  const { marked } = await documents.markPages({ docx, now, timeZone: resolver.setting.timeZone });
  if (!marked) return { bytes: docx, warnings: [] };
  const { bytes: pdf, engine } = await converter.convert(marked, {
    format: "pdf",
    engine: choice,
    fonts: await ownFontsFor(resolver, docx),
  });
  return { bytes: await documents.writePageNumbers({ docx, pdf }), warnings: [], engine };
}
