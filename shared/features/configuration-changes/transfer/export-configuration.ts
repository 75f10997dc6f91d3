import { stringify } from "lossless-json";
import type { VersionState } from "../../../contracts/app/configuration.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { zipType } from "../../../contracts/files.ts";
import { artifactLimits, zipLimits } from "../../../contracts/limits.ts";
import { inField, say } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import { checkAccess } from "../../../kernel/access.ts";
import type { JsonObject } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import type { ArchiveEntry } from "../../../ports/documents.ts";
import { type Artifact, storeArtifact } from "../../artifacts/index.ts";
import { audit } from "../../audit/index.ts";
import {
  blaming,
  type ConfigurationType,
  inOrderOfEffect,
  loadVersion,
  readFields,
  readFile,
  stateOf,
  takesEffect,
  type Version,
  versionIdInput,
} from "../../configuration/index.ts";
import { checkMayLeave } from "./check-may-leave.ts";
import {
  byCategory,
  categories,
  formatName,
  formatVersion,
  isDefaultBrand,
  manifestEntry,
  scheduledTime,
  transferring,
} from "./format.ts";

export const selectionInput = byCategory(versionIdInput);

type Exported = Version & { state: VersionState };

/** Safe on every file system, so that unpacking and packing again changes no name. */
function portableName(name: string): string {
  return name
    .replace(/[^\w.-]+/g, "_")
    .slice(-60)
    .replace(/^\.|\.$/g, "_");
}

function jsonEntry(name: string, value: JsonObject): ArchiveEntry {
  return { name, bytes: Buffer.from(`${stringify(value, undefined, 2)}\n`) };
}

async function entriesOf(
  call: Call,
  type: ConfigurationType,
  version: Exported,
  folder: string,
): Promise<{ item: ArchiveEntry; files: ArchiveEntry[] }> {
  const { identifier, brandIdentifier, subTenant, subTenantDefault, description, comment, active, state } = version;
  const fields = await readFields(call, type, version);
  checkMayLeave(
    { description, comment, ...fields },
    say("theItem", { singular: type.singular, name: identifier, id: version.id }),
  );
  const files = Object.entries(version.files).map(([slot, { fileName, mimeType, sha256 }]) => ({
    slot,
    file: { entry: `${folder}/${slot}/${portableName(fileName)}`, fileName, mimeType, sha256 },
  }));
  return {
    item: jsonEntry(`${folder}/item.json`, {
      identifier,
      ...(type.branded && { brandIdentifier }),
      subTenant,
      subTenantDefault,
      version: version.version,
      state,
      activeFrom: scheduledTime(state, version.activeFrom),
      description,
      comment,
      active,
      fields,
      files: Object.fromEntries(files.map(({ slot, file }) => [slot, file])),
    }),
    files: await Promise.all(
      files.map(async ({ slot, file }) => ({ name: file.entry, bytes: await readFile(call, version, slot) })),
    ),
  };
}

/** An item's versions come in their order of effect, after those that never take effect. An import adds them so. */
async function loadSelected(call: Call, type: ConfigurationType, ids: readonly number[]): Promise<Exported[]> {
  const now = call.clock.now();
  const found = await Promise.all([...new Set(ids)].map((id) => loadVersion(call, type, id)));
  const loaded = found.map(({ version, item }) => ({ ...version, state: stateOf(version, item, now) }));
  const forbidden = loaded.find(({ identifier }) => isDefaultBrand(type, identifier));
  if (forbidden) {
    throw new ImprimaturError("INVALID_INPUT", say("defaultNotExported", { id: forbidden.id }), say("leaveItOut"));
  }
  const places = [...new Set(loaded.map(({ identifier }) => identifier))];
  return inOrderOfEffect(loaded).sort(
    (a, b) =>
      places.indexOf(a.identifier) - places.indexOf(b.identifier) || Number(takesEffect(a)) - Number(takesEffect(b)),
  );
}

export async function exportConfiguration(
  call: Call,
  selection: Record<string, number[] | undefined>,
): Promise<{ artifact: Artifact; versionCount: number }> {
  checkAccess(call, transferring);
  const exported: Version[] = [];
  const entries: ArchiveEntry[] = [];
  const items: Record<string, string[]> = {};
  for (const { category, type } of categories) {
    const versions = await blaming(`selection.${category}`, loadSelected(call, type, selection[category] ?? []));
    // One at a time, so that a selection past the limit is refused before all of it is in memory.
    for (const [index, version] of versions.entries()) {
      const folder = `${category}/${index}-${portableName(version.identifier)}`;
      const { item, files } = await entriesOf(call, type, version, folder);
      entries.push(item, ...files);
      checkSize(entries);
      items[category] = [...(items[category] ?? []), item.name];
    }
    exported.push(...versions);
  }

  const exportedAt = isoTime(call.clock.now());
  entries.unshift(jsonEntry(manifestEntry, { format: formatName, formatVersion, exportedAt, items }));
  checkSize(entries);
  const bytes = await call.documents.packZip({ entries });
  if (bytes.length > artifactLimits.fileBytes) throw tooLarge(artifactLimits.fileBytes, "as a ZIP");
  const file = { fileName: `${call.actor.tenantId}-${exportedAt.slice(0, 10)}.zip`, mimeType: zipType, bytes } as const;
  const rights = { requirements: [transferring], items: exported };
  return storeArtifact(call, { ...file, origin: "copy", rights }, (transaction, artifact) => {
    const target = `${exported.length} versions, SHA-256 ${artifact.sha256}`;
    audit(transaction, call.actor, { action: "export_configuration", target });
    return { artifact, versionCount: exported.length };
  });
}

function checkSize(entries: readonly ArchiveEntry[]): void {
  const size = entries.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (size > zipLimits.unpackedBytes) throw tooLarge(zipLimits.unpackedBytes, "unpacked");
}

function tooLarge(limit: number, measured: string): ImprimaturError {
  return new ImprimaturError(
    "LIMIT_EXCEEDED",
    inField("selection", say("largeExport", { size: formatBytes(limit), measured })),
    say("splitExport"),
  );
}
