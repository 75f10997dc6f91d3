import type { Simulation } from "../../../contracts/app/processes.ts";
import type { Warning } from "../../../contracts/documents.ts";
import type { ImprimaturError } from "../../../contracts/errors.ts";
import type { Forecast } from "../../../contracts/forecast.ts";
import { isJsonObject, type JsonObject, jsonText, parseJson } from "../../../kernel/json.ts";
import { withoutSecrets } from "../../../kernel/redaction.ts";
import type { Services } from "../../../kernel/services.ts";
import { defaultBrand, type Version } from "../../configuration/index.ts";
import { resolveWorkflow } from "../../integrations/index.ts";
import { brandToShow } from "../brands.ts";
import { type Dependency, inDefaultBrand, type RenderSetting } from "../dependencies.ts";
import type { FilledEmail } from "../fill-email.ts";
import { fillDocument } from "../render-document.ts";
import { Resolver } from "../resolver.ts";
import { chooseBrand } from "./choose-brand.ts";
import { judge } from "./forecast.ts";
import { type GuardInput, requestFacts } from "./guards.ts";
import { listApplied, type Mapped, mapData } from "./map-data.ts";
import { type Override, withOverrides } from "./overrides.ts";
import { planRequest, type RequestOrder, type RequestPlan } from "./plan-request.ts";
import { type MakeDocument, Notes, type RehearsalStage, rehearseDocument, rehearseMail } from "./rehearse-outputs.ts";
import { describeInvalid, validateData } from "./validate-data.ts";

export interface Rehearsal extends Pick<GuardInput, "isSheetRow"> {
  setting: Omit<RenderSetting, "brandIdentifier" | "assuming">;
  /** What is left out is as in a request that names only its template. */
  order: Pick<RequestOrder, "template"> & Partial<RequestOrder>;
  /** JSON text, as a request would send it. */
  data: string;
  /** The data is written for the template, and skips the mappings. */
  mapped?: boolean | undefined;
  /** The results of the workflow steps, none of which is run. Left out, they are the data's own `$vars`. */
  vars?: JsonObject | undefined;
  /** The time that printed dates show. */
  now: string;
  overrides?: readonly Override[] | undefined;
  /** A version of the template to use, in force or not, and a brand in place of the one that the data gets. */
  showing?: { template: Version; brandIdentifier?: string | undefined } | undefined;
  /** Without `showing`: a brand in place of the one that the data gets. */
  inBrand?: string | undefined;
}

export interface Rehearsed {
  forecast: Forecast;
  mappings: Simulation["mappings"];
  validators: Simulation["validators"];
  /** What the templates are filled from: its `data` is the mapped data. Undefined if a mapping fails. */
  input: GuardInput | undefined;
  plan: RequestPlan | undefined;
  /** Finds items as the request does, in its brand. */
  resolver: Resolver;
  mail: FilledEmail | undefined;
  warnings: Warning[];
  dependencies: Dependency[];
  /** The error that ended it early, or else the latest that a stage refused with. */
  refusal: ImprimaturError | undefined;
}

const plainOrder = {
  format: "pdf",
  emailServer: null,
  externalId: null,
  metadata: "{}",
  skipValidation: false,
} as const;

/** A mapping may drop `$vars`, which in production is no part of the data. */
function varsIn(data: string): JsonObject {
  const parsed = data.includes('"$vars"') ? parseJson(data, "The data") : undefined;
  return isJsonObject(parsed) && isJsonObject(parsed.$vars) ? parsed.$vars : {};
}

/** A mapping's code could put a secret onto a page that an assistant sees. */
async function mapPrintably(shared: Resolver, input: GuardInput): Promise<Mapped> {
  const mapped = await mapData(shared, input);
  if (!shared.setting.hidesSecrets || mapped.data === input.data) return mapped;
  return { ...mapped, data: jsonText(withoutSecrets(parseJson(mapped.data, "The mapped data"))) };
}

async function listSteps({ services, setting }: Resolver, order: RequestOrder, plan?: RequestPlan): Promise<string[]> {
  const identifiers = new Set([order.template, ...(plan?.documents.map(({ template }) => template.identifier) ?? [])]);
  const workflows = await Promise.all([...identifiers].map((one) => resolveWorkflow(services.store, setting, one)));
  return workflows
    .flatMap((workflow) => (workflow ? [...workflow.before, ...workflow.after] : []))
    .map(({ name }) => name);
}

/** A request after the mappings and the choice of its brand. */
export interface Routed extends Omit<RehearsalStage, "input"> {
  /** Undefined if a mapping fails. */
  input: GuardInput | undefined;
  mapped: Mapped | undefined;
  requestBrand: string | undefined;
  /** Resolves in the brand `default`, for the conditions that are tested before the brand is known. */
  shared: Resolver;
}

export async function route(stored: Services, rehearsal: Rehearsal): Promise<Routed> {
  const { data, now, showing, isSheetRow, overrides = [], vars = varsIn(data) } = rehearsal;
  const services = withOverrides(stored, overrides);
  const setting = { ...rehearsal.setting, assuming: overrides.map(({ version }) => version) };
  const order = { ...plainOrder, ...rehearsal.order };
  const notes = new Notes();
  const shared = new Resolver(services, { ...setting, brandIdentifier: defaultBrand });

  const posted = { data, vars, now, skipValidation: order.skipValidation, request: requestFacts(order), isSheetRow };
  const mapped: Mapped | undefined = rehearsal.mapped
    ? { data, mappings: [], versions: [] }
    : await notes.attempt("mapping", mapPrintably(shared, posted));
  const input = mapped && { ...posted, data: mapped.data };

  const requestBrand = input && (await notes.attempt("validation", chooseBrand(shared, input)));
  const brandIdentifier = showing
    ? await brandToShow(shared, showing, requestBrand)
    : (rehearsal.inBrand ?? requestBrand);
  const resolver = new Resolver(services, { ...setting, brandIdentifier: brandIdentifier ?? defaultBrand });
  if (showing) resolver.use(showing.template);
  return { resolver, order, input, notes, mapped, requestBrand, shared };
}

/** Takes a request through production's own stages, in production's order, and neither stores nor sends anything. */
export async function rehearse(
  services: Services,
  rehearsal: Rehearsal,
  make: MakeDocument = fillDocument,
): Promise<Rehearsed> {
  const { resolver, order, input, notes, mapped, requestBrand, shared } = await route(services, rehearsal);
  const hasBrand = requestBrand !== undefined || (rehearsal.showing ?? rehearsal.inBrand) !== undefined;
  const plan = input && hasBrand ? await notes.attempt("validation", planRequest(resolver, order)) : undefined;
  const validators = (input && plan && (await notes.attempt("validation", validateData(resolver, plan, input)))) ?? [];
  notes.stop("validation", describeInvalid(validators));

  let mail: FilledEmail | undefined;
  if (input && plan) {
    const stage = { resolver, order, input, notes };
    for (const document of plan.documents) await rehearseDocument(stage, document, make);
    mail = plan.email && (await rehearseMail(stage, plan.email));
  }

  const { mappings = [], versions = [] } = mapped ?? {};
  return {
    forecast: {
      ...judge(notes.obstacles),
      mapped: rehearsal.mapped ?? false,
      mappings: listApplied(mappings),
      brandIdentifier: resolver.setting.brandIdentifier,
      requestBrand: requestBrand ?? null,
      stepsNotRun: await listSteps(resolver, order, plan),
    },
    mappings,
    validators,
    input,
    plan,
    resolver,
    mail,
    warnings: notes.warnings,
    dependencies: [...versions, ...resolver.dependencies(), ...inDefaultBrand(shared.dependencies())],
    refusal: notes.refusal,
  };
}
