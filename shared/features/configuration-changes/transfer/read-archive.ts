import type * as z from "zod";
import type { VersionState } from "../../../contracts/app/configuration.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { artifactLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { parseJson } from "../../../kernel/json.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { ArchiveEntry } from "../../../ports/documents.ts";
import {
  type ConfigurationType,
  defaultBrand,
  type NewFile,
  upgradeFields,
  type VersionInput,
} from "../../configuration/index.ts";
import {
  categories,
  formatSchema,
  formatVersion,
  isDefaultBrand,
  itemSchema,
  manifestEntry,
  manifestSchema,
  wrongEntry,
} from "./format.ts";

export interface ArchivedItem {
  category: string;
  index: number;
  entry: string;
  type: ConfigurationType;
  version: number;
  state: VersionState;
  input: VersionInput<unknown>;
}

/** Folders, and what macOS and Windows leave in a folder that someone has opened or packed. */
const noContent = /(?:^|\/)(?:|__MACOSX\/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

/** By their names from the manifest's folder, since packing a folder puts its name before every entry. */
function fromRoot(all: readonly ArchiveEntry[]): Map<string, Uint8Array> {
  const entries = all.filter(({ name }) => !noContent.test(name));
  const [manifest, second] = entries
    .map(({ name }) => name)
    .filter((name) => `/${name}`.endsWith(`/${manifestEntry}`))
    .sort((a, b) => a.length - b.length);
  if (!manifest) {
    const found = entries[0] ? say("zipBegins", { name: entries[0].name.slice(0, 200) }) : say("zipEmpty");
    throw wrongEntry(manifestEntry, say("noZipEntry", { found }), say("chooseExport"));
  }
  const root = manifest.slice(0, -manifestEntry.length);
  const outside = entries.find(({ name }) => !name.startsWith(root));
  if (outside && second) throw wrongEntry(second, say("severalExports"), say("packSeparately"));
  if (outside) throw unlisted(outside.name);
  const inside = all.filter(({ name }) => name.startsWith(root));
  return new Map(inside.map(({ name, bytes }) => [name.slice(root.length), bytes]));
}

function unlisted(entry: string): ImprimaturError {
  return wrongEntry(entry.slice(0, 300), say("unlistedEntry"), say("takeOutOfZip"));
}

/** Hands out each entry once, so that what is left over at the end belongs to nothing. */
function take(entries: Map<string, Uint8Array>, entry: string): Uint8Array {
  const bytes = entries.get(entry);
  if (!bytes) throw wrongEntry(entry, say("entryMissing"));
  entries.delete(entry);
  return bytes;
}

function parseEntry<Schema extends z.ZodType>(schema: Schema, entry: string, bytes: Uint8Array): z.output<Schema> {
  try {
    return parseInput(schema, parseJson(bytes, "It"));
  } catch (error) {
    if (!(error instanceof ImprimaturError)) throw error;
    throw new ImprimaturError(error.code, say("about", { subject: entry, problem: error.said }), say("correctEntry"));
  }
}

export function checkEntrySize(entry: string, bytes: Uint8Array): void {
  if (bytes.length <= artifactLimits.fileBytes) return;
  const problem = say("about", {
    subject: entry,
    problem: say("largeImport", { size: formatBytes(artifactLimits.fileBytes) }),
  });
  throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("makeSmaller"));
}

function readItem(
  entries: Map<string, Uint8Array>,
  type: ConfigurationType,
  entry: string,
): Pick<ArchivedItem, "version" | "state" | "input"> {
  const { version, state, files: listed, ...item } = parseEntry(itemSchema, entry, take(entries, entry));
  if (isDefaultBrand(type, item.identifier)) {
    throw wrongEntry(entry, say("defaultNotImported"), say("takeOutOfManifest"));
  }
  if (!type.branded && item.brandIdentifier !== defaultBrand) {
    throw wrongEntry(entry, say("entryWithBrand", { name: type.name }), say("leaveItOut"));
  }
  if (state === "scheduled" && item.activeFrom === null) {
    throw wrongEntry(entry, say("scheduledWithoutTime"), say("addTime"));
  }
  if (state === "in_force" && item.activeFrom !== null) {
    throw wrongEntry(entry, say("inForceWithTime"), say("leaveTimeOut"));
  }
  const files = Object.entries(listed).map(([slot, file]): [string, NewFile] => {
    const bytes = take(entries, file.entry);
    checkEntrySize(file.entry, bytes);
    if (sha256(bytes) !== file.sha256) {
      const nextStep = sentences(say("exportAgain"), say("putNewHash", { entry }));
      throw wrongEntry(file.entry, say("changedAfterExport"), nextStep);
    }
    return [slot, { fileName: file.fileName, mimeType: file.mimeType, bytes }];
  });
  return {
    version,
    state,
    input: { ...item, fields: upgradeFields(type, item.fields), files: Object.fromEntries(files) },
  };
}

/** Checks the ZIP's structure and hashes. What the items hold is not judged here. */
export function readExport(all: readonly ArchiveEntry[]): ArchivedItem[] {
  const entries = fromRoot(all);
  const manifestBytes = take(entries, manifestEntry);
  const written = parseEntry(formatSchema, manifestEntry, manifestBytes).formatVersion;
  if (written > formatVersion) {
    const problem = say("newerFormat", { written, formatVersion });
    throw wrongEntry(manifestEntry, problem, say("askForUpdate"));
  }
  const manifest = parseEntry(manifestSchema, manifestEntry, manifestBytes);
  const items = categories.flatMap(({ category, type }) =>
    (manifest.items[category] ?? []).map((entry, index) => ({
      category,
      index,
      entry,
      type,
      ...readItem(entries, type, entry),
    })),
  );
  const leftOver = [...entries.keys()].find((name) => !noContent.test(name));
  if (leftOver) throw unlisted(leftOver);
  return items;
}
