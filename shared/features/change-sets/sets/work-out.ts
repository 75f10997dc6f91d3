import { ImprimaturError } from "../../../contracts/errors.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import {
  type Contents,
  changedParts,
  checkVersion,
  draftVersion,
  loadVersion,
  readFields,
  readStored,
  typeNamed,
  type Version,
  type VersionDraft,
} from "../../configuration/index.ts";
import {
  asVersion,
  type Change,
  draftEdit,
  type FileChanges,
  mergeFiles,
  type PreparedChange,
  prepareVersionAction,
  readShared,
} from "../../configuration-changes/index.ts";
import { withOverrides } from "../../rendering/index.ts";
import { syntaxOf } from "../search/places.ts";
import type { GivenParts, Replacement, Wish } from "./records.ts";
import { applyReplacements, type ReplacedParts } from "./replacements.ts";
import { withRevived } from "./revive.ts";

async function readWishedFiles(call: Call, item: Wish["item"], { files }: GivenParts): Promise<FileChanges> {
  const read = Object.entries(files).map(async ([slot, file]) => [
    slot,
    file && { ...file, bytes: await readStored(call, item, file.sha256) },
  ]);
  return Object.fromEntries(await Promise.all(read));
}

async function replaceIn(
  call: Call,
  version: VersionDraft,
  over: { fields: ReplacedParts["fields"]; files: FileChanges },
  replacements: readonly Replacement[],
): Promise<ReplacedParts> {
  if (replacements.length === 0) return { fields: {}, files: {} };
  const type = typeNamed(version.type);
  const fields = { description: version.description, ...(await readFields(call, type, version)), ...over.fields };
  const files = await mergeFiles(call, version, over.files);
  return applyReplacements(call, { type, syntax: syntaxOf(version), fields, files }, replacements);
}

type Effect = Change["effects"][number];

/** The scheduled versions that take effect after the changed one and stay, and then those that it revives. */
export function followingEffects({ item, effects }: Change): Effect[] {
  return effects.filter(
    ({ version, outcome }) =>
      outcome === "revived" || (["kept", "carried"].includes(outcome) && version.activeFrom > (item.activeFrom ?? 0)),
  );
}

/** Changes a scheduled version's own fields and files. That settles its conflicts there. */
async function changeScheduled(
  stored: Call,
  effect: Effect,
  { replacements, ...given }: GivenParts & { replacements: readonly Replacement[] },
  contents: Contents,
): Promise<{ effect: Effect; contents: Contents }> {
  const isAsked = replacements.length + Object.keys({ ...given.fields, ...given.files }).length > 0;
  if (!isAsked || !["kept", "carried"].includes(effect.outcome)) return { effect, contents: {} };
  const target = effect.successor ?? effect.version;
  const call = withOverrides(stored, [{ version: asVersion(target), contents }]);
  const type = typeNamed(target.type);
  const wished = { fields: given.fields, files: await readWishedFiles(call, target, given) };
  const replaced = await replaceIn(call, target, wished, replacements);
  const [changed, files] = [
    { ...wished.fields, ...replaced.fields },
    { ...wished.files, ...replaced.files },
  ];
  const fields = Object.entries({ ...(await readFields(call, type, target)), ...changed }).filter(
    ([name, value]) => name in type.fields.shape && value !== null,
  );
  const input = {
    ...target,
    ...readShared(changed),
    fields: Object.fromEntries(fields),
    files: await mergeFiles(call, target, files),
  };
  const { draft, contents: made } = draftVersion(target.tenantId, type, await checkVersion(call, type, input));
  const withMade = withOverrides(call, [{ version: asVersion(draft), contents: made }]);
  const carried = await changedParts(withMade, effect.version, draft);
  const conflicts = effect.conflicts.filter((part) => !(part in changed || part in files));
  return carried.length > 0
    ? { effect: { ...effect, outcome: "carried", successor: draft, carried, conflicts }, contents: made }
    : { effect: { ...effect, outcome: "kept", successor: null, carried, conflicts }, contents: {} };
}

/**
 * The replacements for a scheduled version. The search shows a text once for all versions that share its field or file, so
 * those of an earlier one count wherever the two are the same.
 */
async function replacementsFor(
  call: Call,
  { replacements, versionId }: Wish,
  version: Version,
  scheduled: readonly Version[],
): Promise<Replacement[]> {
  const chosenIn = ({ id }: Version): Replacement[] =>
    replacements.filter((one) => one.versionId === id && id !== versionId);
  const found: Replacement[] = [];
  for (const earlier of scheduled.filter((one) => one.activeFrom < version.activeFrom && chosenIn(one).length > 0)) {
    const differing = await changedParts(call, earlier, version);
    found.push(...chosenIn(earlier).filter(({ path: [part = ""] }) => !differing.includes(part)));
  }
  return [...found, ...chosenIn(version)];
}

function checkSettled({ effects }: Change): void {
  const open = effects.find(({ conflicts }) => conflicts.length > 0);
  if (!open) return;
  throw new ImprimaturError(
    "CONFLICT",
    `scheduled: version ${open.version.version} is scheduled for ${isoTime(open.version.activeFrom)}, and it changes ${open.conflicts.join(", ")} too.`,
    'Replace its matches as well, or pass scheduled: "keep" to let it take effect as it is, or "cancel" to call it off.',
  );
}

async function draftChange(call: Call, wish: Wish, activeFrom: number | undefined): Promise<PreparedChange> {
  const { action, versionId, scheduled } = wish;
  const type = typeNamed(wish.item.type);
  if (action !== "edit") {
    const options =
      action === "restore" ? { activeFrom: activeFrom ?? readShared(wish.fields).activeFrom, scheduled } : {};
    return prepareVersionAction(call, type, versionId ?? 0, { action, ...options });
  }
  const base = versionId === null ? undefined : (await loadVersion(call, type, versionId, "change")).version;
  const inBase = wish.replacements.filter((one) => one.versionId === versionId);
  const wished = { fields: wish.fields, files: await readWishedFiles(call, wish.item, wish) };
  const replaced = base && (await replaceIn(call, base, wished, inBase));
  const given = { ...wished.fields, ...replaced?.fields, ...(activeFrom && { activeFrom: isoTime(activeFrom) }) };
  return draftEdit(call, type, base?.id, given, {
    files: { ...wished.files, ...replaced?.files },
    scheduled: scheduled ?? "keep",
  });
}

/** Works out an item's change. `call` must find the wish's files in permanent storage. */
export async function workOut(call: Call, wish: Wish, activeFrom?: number): Promise<PreparedChange> {
  const drafted = await draftChange(call, wish, activeFrom);
  const contents = { ...drafted.contents };
  const effects: Effect[] = [];
  const versions = drafted.change.effects.map(({ version }) => version);
  for (const one of drafted.change.effects) {
    const { fields = {}, files = {} } = wish.later.find(({ versionId }) => versionId === one.version.id) ?? {};
    const replacements = await replacementsFor(call, wish, one.version, versions);
    const settled = await changeScheduled(call, one, { fields, files, replacements }, contents);
    effects.push(settled.effect);
    Object.assign(contents, settled.contents);
  }
  const change = { ...drafted.change, effects };
  if (wish.action === "edit" && !wish.scheduled) checkSettled(change);
  return withRevived(call, wish, { change, contents }, activeFrom);
}
