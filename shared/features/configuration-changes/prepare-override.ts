import { say } from "../../contracts/said.ts";
import type { Call } from "../../kernel/services.ts";
import {
  type ConfigurationType,
  checkMayChange,
  findItem,
  loadVersion,
  readFields,
  referencesOf,
  versionDraftSchema,
  wrongField,
} from "../configuration/index.ts";
import type { PreparedChange } from "./change.ts";
import { checkNotTaken } from "./prepare-edit.ts";
import { readContents } from "./prepare-version-action.ts";

/** Works out a brand's own copy of a version. Nothing is stored. */
export async function prepareOverride(
  call: Call,
  type: ConfigurationType,
  id: number,
  brandIdentifier: string,
): Promise<PreparedChange> {
  if (!type.branded) throw wrongField("brandIdentifier", say("belongToNoBrand", { name: type.name }));
  const { version } = await loadVersion(call, type, id, "change");
  const draft = versionDraftSchema.parse({ ...version, brandIdentifier, comment: "", activeFrom: null });
  checkMayChange(call, type, draft);
  const item = await findItem(call, draft);
  checkNotTaken(call, type, item);
  return {
    change: {
      action: "create",
      named: null,
      before: null,
      after: draft,
      item: draft,
      revision: item?.revision ?? null,
      effects: [],
      references: referencesOf(type, draft, await readFields(call, type, version)),
    },
    contents: await readContents(call, version),
  };
}
