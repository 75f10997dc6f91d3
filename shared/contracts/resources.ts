import { ImprimaturError } from "./errors.ts";
import { templateLimits } from "./limits.ts";
import { say } from "./said.ts";

export interface ChartSettings {
  /** A Chart.js 4 configuration as JSON5, with angle tags. */
  configuration: string;
  /** In pixels, of which 96 make an inch on the page. */
  width?: number | undefined;
  height?: number | undefined;
}

export const errorCorrectionLevels = ["L", "M", "Q", "H"] as const;

/** A SEPA credit transfer. Each field is text with tags. */
export interface GiroCodeSettings {
  name: string;
  iban: string;
  bic?: string | undefined;
  /** In euros. */
  amount?: string | undefined;
  reference?: string | undefined;
}

/** Has either `text` or `giroCode`. */
export interface QrCodeSettings {
  /** Text with tags. */
  text?: string | undefined;
  giroCode?: GiroCodeSettings | undefined;
  /** The edge with its margin, in pixels, of which 96 make an inch on the page. */
  size?: number | undefined;
  /** The margin is counted in modules, which are the code's little squares. */
  margin?: number | undefined;
  /** As `#rrggbb`. */
  darkColor?: string | undefined;
  lightColor?: string | undefined;
  /** A GiroCode always has `M`. */
  ecLevel?: (typeof errorCorrectionLevels)[number] | undefined;
  /** Text with tags, shown below the code. */
  caption?: string | undefined;
}

/** What each kind of stored item gives a template. */
export interface ResourceContents {
  /** Text with tags, or a DOCX. */
  component: string | Uint8Array;
  /** A PNG or JPEG. */
  image: Uint8Array;
  qr: QrCodeSettings;
  chart: ChartSettings;
  /** What `$std.identifier` reads: text, or any other JSON value. */
  standardValue: unknown;
}

export type ResourceKind = keyof ResourceContents;

export interface ResourceName {
  kind: ResourceKind;
  identifier: string;
}

export type Resource<Kind extends ResourceKind = ResourceKind> = {
  [Each in Kind]: { kind: Each; identifier: string; content: ResourceContents[Each] };
}[Kind];

/** What a job has been told so far. Without `absent` it asks for nothing, and takes `resources` to be all there is. */
export interface KnownResources {
  resources?: Resource[] | undefined;
  absent?: ResourceName[] | undefined;
}

/** Exactly what a finished job read, and what it looked for in vain. */
export interface ResourceUse {
  used: ResourceName[];
  missing: ResourceName[];
}

/** A job cannot call back, so it either finishes or says what it must be told first. */
export type Attempt<Result> = (Result & ResourceUse) | { needs: ResourceName[] };

export function resourceKey({ kind, identifier }: ResourceName): string {
  return `${kind} ${identifier}`;
}

/**
 * Repeats a job until it has all that it asks for: once more for each level of components. An identifier that `load`
 * is given may come from the data, and so be any text.
 */
export async function withResources<Result extends object>(
  attempt: (known: KnownResources) => Promise<Attempt<Result>>,
  load: (name: ResourceName) => Promise<Resource | undefined>,
): Promise<Result & ResourceUse> {
  let resources: Resource[] = [];
  let absent: ResourceName[] = [];
  for (let round = 0; round < templateLimits.resourceRounds; round++) {
    const answer = await attempt({ resources, absent });
    if (!("needs" in answer)) return answer;
    const loaded = await Promise.all(answer.needs.map((name) => load(name)));
    resources = [...resources, ...loaded.filter((resource) => resource !== undefined)];
    absent = [...absent, ...answer.needs.filter((_, index) => !loaded[index])];
  }
  throw new ImprimaturError(
    "LIMIT_EXCEEDED",
    say("resourceChain", { resourceRounds: templateLimits.resourceRounds }),
    say("fewerDependencies"),
  );
}
