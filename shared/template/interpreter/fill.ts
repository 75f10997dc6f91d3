import { isTimeZone } from "../../contracts/calendar.ts";
import type { PlacedPicture, Warning } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { templateLimits } from "../../contracts/limits.ts";
import { type Resource, type ResourceKind, type ResourceName, resourceKey } from "../../contracts/resources.ts";
import { inEnglish, type Said, say } from "../../contracts/said.ts";
import { isAbsence, limitWarnings, newWarning, type WarningCode } from "../../contracts/warnings.ts";
import { comparablePath } from "../language/expression.ts";
import { abridge, brokenTag, describeTag, pastLimit, type Tag } from "../language/tag.ts";
import { parseIsoDate } from "../values/dates.ts";
import { resolveLocale } from "../values/locales.ts";

export interface FillOptions {
  /** The reference time: a `Date` or ISO text. The default is the present. */
  now?: Date | string | undefined;
  /** The IANA zone in which instants are shown. The default is UTC. */
  timeZone?: string | undefined;
  /** For formats that name no locale of their own. The default is English. */
  locale?: string | undefined;
  /** The components, stored pictures, QR codes, charts and standard values that tags may name. */
  resources?: readonly Resource[] | undefined;
  /** What `$brand` reads: the brand's fields. */
  brand?: unknown;
  /** What `$vars` reads: the results of workflow steps. The default is the data's own `$vars` field. */
  vars?: unknown;
  /** What `$invoice` reads: an e-invoice's totals. */
  invoice?: unknown;
  /** Further variables, by their names without the `$`. */
  bound?: Readonly<Record<string, unknown>> | undefined;
  /** The paths that the data may lack although a tag prints them. `*` stands for all. */
  optionalFields?: readonly string[] | undefined;
  /** For a condition that stops what is wrong: it cannot tell from a field that the data lacks that all is well. */
  needsFields?: boolean | undefined;
  listener?: FillListener | undefined;
}

/** The field that a warning is about, and the start of its value. */
interface Culprit {
  field?: string | undefined;
  value?: string | undefined;
}

/** Is told what happens during a fill, also one that ends in an error. */
export interface FillListener {
  /** Called once for each resource that a tag asks for. */
  lookUp?(name: ResourceName, found: boolean, tag: Tag): void;
  printed?(text: string, tag: Tag): void;
  warning?(warning: Warning, tag: Tag): void;
  picture?(placed: PlacedPicture): void;
  /** A tag read `name` from `holder`, which lacks it. */
  absent?(name: string, holder: unknown, tag: Tag): void;
}

/** In steps: finding a component and setting out to write it takes about as long as writing this many pieces of text. */
const COMPONENT_COST = 200;

/** The state of one fill, shared by every part and component: settings, variables, warnings and what it has spent. */
export class Fill {
  readonly now: number;
  readonly timeZone: string;
  readonly locale: string;
  readonly optionalFields: ReadonlySet<string>;
  variables: Map<string, unknown>;
  /** The path that each variable was read from. It is undefined for one whose calculation gave no value. */
  readonly origins = new Map<string, string | undefined>();
  /** The results of `+` that were joined and yet look like numbers. Calculating with one would give a wrong sum. */
  readonly joined = new Set<string>();
  /** Whether the last thing printed was a single space beside a tag. */
  afterSpace = false;
  /** Whether a `<<list:continue>>` or `<<list:reset>>` has left its mark. */
  hasListMarks = false;
  /** Grows with every fault, also one that is not listed a second time. */
  faultsMet = 0;
  private readonly found = new Map<string, Warning>();
  private readonly counts = { absences: 0, others: 0 };
  private readonly warned = new Map<Tag, Set<string>>();
  private readonly resources: Map<string, Resource>;
  private readonly asked = new Set<string>();
  private readonly components: string[] = [];
  private steps = 0;
  private repeats = 0;
  private depth = 0;

  constructor(
    readonly data: unknown,
    readonly options: FillOptions,
  ) {
    const { now = new Date(), timeZone = "UTC", locale = "en", resources = [] } = options;
    this.variables = new Map(Object.entries(options.bound ?? {}));
    this.optionalFields = new Set(options.optionalFields?.map(comparablePath));
    this.resources = new Map(resources.map((resource) => [resourceKey(resource), resource]));
    if (!isTimeZone(timeZone)) throw badOption(say("timeZone"), timeZone, "Europe/Berlin");
    this.timeZone = timeZone;
    this.now = typeof now === "string" ? (parseIsoDate(now, "UTC")?.time.toMillis() ?? Number.NaN) : now.getTime();
    if (Number.isNaN(this.now)) throw badOption(say("referenceTime"), String(now), "2025-03-01T09:00:00Z");
    this.locale = locale === "en" ? locale : (resolveLocale(locale) ?? "");
    if (!this.locale) throw badOption("locale", locale, "de-DE");
  }

  /** Absent fields come last in a list that is cut, since some callers excuse them. */
  get warnings(): Warning[] {
    const all = [...this.found.values()];
    if (all.length > templateLimits.warnings) all.sort((a, b) => Number(isAbsence(a)) - Number(isAbsence(b)));
    return limitWarnings(all, templateLimits.warnings);
  }

  /** Whether there has been a fault other than an absent printed field. */
  get hasFailed(): boolean {
    return this.counts.others > 0;
  }

  /** Warns once about `topic`, at the first tag that meets it. `problem` continues "The tag … in …". */
  warn(code: WarningCode, tag: Tag, problem: Said, { field, value }: Culprit = {}, topic = inEnglish(problem)): void {
    this.faultsMet++;
    const key = `${code} ${topic}`;
    const kind = isAbsence({ code }) ? "absences" : "others";
    if (this.counts[kind] > templateLimits.warnings || this.found.has(key)) return;
    const warning = newWarning(code, say("tagProblem", { tag: describeTag(tag), problem }), { tag: abridge(tag.text) });
    if (field) warning.field = field;
    if (value !== undefined) warning.value = value;
    this.found.set(key, warning);
    this.counts[kind]++;
    this.options.listener?.warning?.(warning, tag);
  }

  /** Warns once for each tag and code, so that a column of bad values gives one warning. */
  warnForTag(code: WarningCode, tag: Tag, describe: () => Culprit & { problem: Said }): void {
    this.faultsMet++;
    const codes = this.warned.get(tag) ?? new Set();
    if (codes.has(code)) return;
    this.warned.set(tag, codes.add(code));
    const { problem, ...culprit } = describe();
    this.warn(code, tag, problem, culprit, tag.text);
  }

  lookUp<Kind extends ResourceKind>(kind: Kind, identifier: string, tag: Tag): Resource<Kind> | undefined {
    const key = resourceKey({ kind, identifier });
    const resource = this.resources.get(key);
    if (!this.asked.has(key)) {
      if (this.asked.add(key).size > templateLimits.resources)
        throw pastLimit(tag, templateLimits.resources, say("storedItems"));
      this.options.listener?.lookUp?.({ kind, identifier }, resource !== undefined, tag);
    }
    return isOfKind(resource, kind) ? resource : undefined;
  }

  spend(steps: number, tag: Tag | undefined): void {
    this.steps += steps;
    if (this.steps > templateLimits.steps) throw pastLimit(tag, templateLimits.steps, say("workSteps"));
  }

  countRepeats(rounds: number, tag: Tag): void {
    this.repeats += rounds;
    if (this.repeats > templateLimits.repeats) throw pastLimit(tag, templateLimits.repeats, "repeats");
  }

  /** Goes into a block or component. */
  enter(tag: Tag): void {
    if (++this.depth > templateLimits.depth) throw pastLimit(tag, templateLimits.depth, say("nestingLevels"));
  }

  leave(): void {
    this.depth--;
  }

  include(identifier: string, tag: Tag, write: () => void): void {
    this.spend(COMPONENT_COST, tag);
    const start = this.components.indexOf(identifier);
    if (start >= 0) {
      const cycle = [...this.components.slice(start), identifier].join(" → ");
      const problem = say("componentCycle", { cycle, count: templateLimits.depth });
      throw brokenTag(tag, problem, say("noSelfInclusion"));
    }
    this.components.push(identifier);
    write();
    this.components.pop();
  }
}

function isOfKind<Kind extends ResourceKind>(
  resource: { kind: string } | undefined,
  kind: Kind,
): resource is Resource<Kind> {
  return resource?.kind === kind;
}

function badOption(name: Said, value: string, example: string): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", say("badOption", { value, what: name }), say("giveExample", { example }));
}
