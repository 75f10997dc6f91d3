import { ImprimaturError } from "../../contracts/errors.ts";
import { configurationLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import type { JsonObject } from "../../kernel/json.ts";
import type { BusinessCall, BusinessServices } from "../../kernel/services.ts";
import type { Nature } from "../../kernel/store/record-type.ts";
import { takeIds } from "../../kernel/store/sequence.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import type { ConfigurationType } from "./configuration-type.ts";
import {
  defaultBrand,
  type ItemRef,
  items,
  type StoredFile,
  type Version,
  type VersionDraft,
  versionDraftSchema,
  versionIds,
  versions,
} from "./records.ts";
import { raiseRevision } from "./revision.ts";
import { checkMayChange } from "./rights.ts";
import { remindOfSearchFields } from "./search-fields.ts";
import { stageContents } from "./staged-contents.ts";
import { extendTimeline, scheduledVersions } from "./timeline.ts";
import { brands } from "./types/all.ts";
import { describeFile, draftVersion, type NewFile, type VersionInput } from "./version-input.ts";

export async function stageFile(services: BusinessServices, item: ItemRef, file: NewFile): Promise<StoredFile> {
  const stored = describeFile(file);
  await stageContents(services, item, { [stored.sha256]: file.bytes });
  return stored;
}

export async function stageVersion(
  services: BusinessServices,
  tenantId: string,
  type: ConfigurationType,
  input: VersionInput,
): Promise<VersionDraft> {
  const { draft, contents } = draftVersion(tenantId, type, input);
  await stageContents(services, draft, contents);
  return draft;
}

export function stageDefaultBrand(
  services: BusinessServices,
  tenantId: string,
  displayName: string,
): Promise<VersionDraft> {
  return stageVersion(services, tenantId, brands, {
    identifier: defaultBrand,
    subTenantDefault: true,
    fields: { displayName },
  });
}

export type Authorship = Pick<Version, "createdBy"> & Partial<Pick<Version, "approval">>;

/** Numbers a version and stores it. `timelineWith` gives the item's timeline once the version is there. */
async function appendVersion(
  transaction: Transaction<Nature>,
  draft: VersionDraft,
  { createdBy, approval = null, ...marks }: Authorship & Pick<Version, "cancellation" | "historyOnly">,
  timelineWith: (version: Version, timeline: Version[]) => Version[],
): Promise<Version> {
  const { now } = transaction;
  const revision = await raiseRevision(transaction, draft, approval);
  const item = await transaction.get(items, draft);
  const version: Version = {
    ...versionDraftSchema.parse(draft),
    ...marks,
    id: await takeIds(transaction, "version"),
    version: (item?.lastVersion ?? 0) + 1,
    // No version takes effect in the past, not even when this machine's clock is behind the last writer's.
    activeFrom: Math.max(draft.activeFrom ?? now, now, ...(item?.timeline ?? []).map(({ createdAt }) => createdAt)),
    createdAt: now,
    createdBy,
    approval,
  };
  const timeline = timelineWith(version, item?.timeline ?? []);
  if (timeline.filter(({ activeFrom }) => activeFrom > now).length > configurationLimits.scheduledVersions) {
    throw new ImprimaturError(
      "LIMIT_EXCEEDED",
      say("manyScheduled", { number: configurationLimits.scheduledVersions }),
      say("cancelOne"),
    );
  }
  transaction.put(items, { ...draft, lastVersion: version.version, revision, timeline });
  transaction.put(versions, version);
  transaction.put(versionIds, version);
  await remindOfSearchFields(transaction, version);
  return version;
}

/**
 * Adds a version that takes effect. The draft's fields and files must be staged. It takes the place of the scheduled or
 * cancelled versions in `replaced`, and of one that is scheduled for the same instant.
 */
export async function addVersion(
  transaction: Transaction<Nature>,
  draft: VersionDraft,
  authorship: Authorship,
  replaced: readonly Version[] = [],
): Promise<Version> {
  const { now } = transaction;
  const gone = scheduledVersions(await transaction.get(items, draft), now).filter(
    ({ id, activeFrom }) => activeFrom === draft.activeFrom || replaced.some((one) => one.id === id),
  );
  const stays = ({ id }: Version): boolean => !gone.some((one) => one.id === id);
  const added = await appendVersion(transaction, draft, authorship, (version, timeline) =>
    extendTimeline(timeline.filter(stays), version, now),
  );
  for (const version of [...gone, ...replaced.filter(({ cancellation }) => cancellation)]) {
    // A record that was not read would be written as a new one.
    const stored = (await transaction.get(versions, version)) ?? version;
    transaction.put(versions, { ...stored, replacedBy: { id: added.id, version: added.version } });
  }
  return added;
}

/** Adds a version that never takes effect, as one that was superseded or cancelled where it comes from. */
export function addToHistory(
  transaction: Transaction<Nature>,
  draft: VersionDraft,
  authorship: Authorship & Pick<Version, "cancellation">,
): Promise<Version> {
  return appendVersion(transaction, draft, { ...authorship, historyOnly: true }, (_, timeline) => timeline);
}

/** Saves a version in a person's name, with no proposal. */
export async function saveVersion<Fields extends JsonObject>(
  call: BusinessCall,
  type: ConfigurationType<Fields>,
  input: VersionInput<NoInfer<Fields>>,
): Promise<Version> {
  const { draft, contents } = draftVersion(call.actor.tenantId, type, input);
  checkMayChange(call, type, draft);
  await stageContents(call, draft, contents);
  return call.store.transact((transaction) => addVersion(transaction, draft, { createdBy: call.actor.email }));
}
