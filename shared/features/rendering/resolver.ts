import { ImprimaturError } from "../../contracts/errors.ts";
import {
  type Attempt,
  type KnownResources,
  type Resource,
  type ResourceName,
  resourceKey,
  withResources,
} from "../../contracts/resources.ts";
import { inField, say } from "../../contracts/said.ts";
import type { JsonObject } from "../../kernel/json.ts";
import { fieldsWithoutSecrets } from "../../kernel/redaction.ts";
import type { Services } from "../../kernel/services.ts";
import {
  brands,
  type ConfigurationType,
  configurationTypes,
  findVersion,
  readWhole,
  resolveVersion,
  type Version,
  versionRead,
} from "../configuration/index.ts";
import { type Dependency, onFact, onVersion, type RenderSetting } from "./dependencies.ts";

export function typeOfResource({ kind }: Pick<ResourceName, "kind">): ConfigurationType {
  const type = configurationTypes.find(({ resource }) => resource?.kind === kind);
  if (!type) throw new Error(`No configuration type gives a ${kind}.`);
  return type;
}

/** The configuration of one piece of work. It gives each item once, and notes all that it gave or did not find. */
export class Resolver {
  private readonly found = new Map<string, Promise<Version | undefined>>();
  private readonly noted = new Map<string, Dependency>();

  constructor(
    readonly services: Services,
    readonly setting: RenderSetting,
  ) {}

  /** Notes a version that the caller chose. */
  note(type: string, identifier: string, version: Version | undefined): void {
    this.noted.set(`${type} ${identifier}`, onVersion(type, identifier, version));
  }

  /** Has a version stand for its item, whichever one is in force. */
  use(version: Version): void {
    this.found.set(`${version.type} ${version.identifier}`, Promise.resolve(version));
  }

  async find(type: ConfigurationType, identifier: string): Promise<Version | undefined> {
    const version = await this.lookUp(type, identifier);
    this.note(type.name, identifier, version);
    return version;
  }

  async brand(): Promise<Version> {
    const { brandIdentifier } = this.setting;
    const brand = await this.find(brands, brandIdentifier);
    if (brand) return brand;
    throw new ImprimaturError(
      "NOT_FOUND",
      inField("brandIdentifier", say("noActiveBrand", { name: brandIdentifier })),
      say("findBrand"),
    );
  }

  /** Runs a job of the Documents port with the stored items that it asks for. */
  async run<Result extends object>(job: (known: KnownResources) => Promise<Attempt<Result>>): Promise<Result> {
    const asked = new Map<string, ResourceName>();
    const noteAll = (names: Iterable<ResourceName>): Promise<unknown> =>
      Promise.all([...names].map((name) => this.find(typeOfResource(name), name.identifier)));
    const result = await withResources(job, (name) => {
      asked.set(resourceKey(name), name);
      return this.read(name);
    }).catch(async (error: unknown) => {
      await noteAll(asked.values());
      throw error;
    });
    // An early round, which knew less, may have asked for more than the last one read.
    await noteAll([...result.used, ...result.missing]);
    return result;
  }

  /** In a fixed order, so that equal lists have equal fingerprints. */
  dependencies(): Dependency[] {
    const versions = [...this.noted].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, dependency]) => dependency);
    return [...versions, onFact("time_zone", this.setting.timeZone)];
  }

  /** Stored fields as this work may print them. */
  printable(fields: JsonObject): JsonObject {
    return this.setting.hidesSecrets ? fieldsWithoutSecrets(fields) : fields;
  }

  private async read(name: ResourceName): Promise<Resource | undefined> {
    const type = typeOfResource(name);
    const version = await this.lookUp(type, name.identifier);
    if (!version) return undefined;
    const content = await readWhole(this.services, type, version);
    return type.resource?.read({ ...content, fields: this.printable(content.fields) });
  }

  private lookUp(type: ConfigurationType, identifier: string): Promise<Version | undefined> {
    const key = `${type.name} ${identifier}`;
    const version = this.found.get(key) ?? this.resolve(type, identifier);
    this.found.set(key, version);
    return version;
  }

  private async resolve(type: ConfigurationType, identifier: string): Promise<Version | undefined> {
    const { services, setting } = this;
    const pin = setting.pinned?.find((one) => one.type === type.name && one.identifier === identifier);
    if (!pin) return resolveVersion(services, setting, type, identifier);
    if (pin.id === null) return undefined;
    return versionRead(setting, type.name, identifier, pin.id) ?? findVersion(services, setting.tenantId, pin.id);
  }
}

export async function requireVersion(
  resolver: Resolver,
  type: ConfigurationType,
  identifier: string,
): Promise<Version> {
  const version = await resolver.find(type, identifier);
  if (version) return version;
  throw new ImprimaturError(
    "NOT_FOUND",
    say("noActiveItem", { type: type.singular, name: identifier, brand: resolver.setting.brandIdentifier }),
    say("activateThenRetry"),
  );
}
