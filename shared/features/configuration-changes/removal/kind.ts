import * as z from "zod";
import { removalActions } from "../../../contracts/app/removal.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { fingerprint } from "../../../kernel/json.ts";
import { defineProposalKind } from "../../../kernel/proposal-kind.ts";
import {
  checkMayChange,
  deleteContents,
  deleteSome,
  loadItem,
  loadVersion,
  readingContent,
  retireItem,
  shortenHistory,
  stakesOfItems,
  typeNamed,
  versionSchema,
} from "../../configuration/index.ts";
import { checkUnused } from "./find-obstacle.ts";
import { findItemUsers, viewItemUser } from "./item-users.ts";

const removalSchema = z.object({ action: z.enum(removalActions), version: versionSchema });
type Removal = z.infer<typeof removalSchema>;

/** Only a person in the browser asks for this, and only where the tenant requires a second approver. */
export const configurationRemoval = defineProposalKind<Removal & { summary: string }, Removal>({
  name: "configuration_removal",
  requires: { scopes: [], role: "template_editor" },
  readRequires: readingContent,
  payload: removalSchema,
  prepare: async (_, { action, version }) => ({
    subject: version.identifier,
    payload: { action, version },
    binds: [],
    fields: { action, entityType: version.type, id: version.id },
    differences: [],
  }),
  stakes({ action, version }) {
    const stakes = stakesOfItems([version]);
    return action === "delete" ? { ...stakes, roles: ["admin"] } : stakes;
  },
  async fingerprint(call, { action, version }) {
    checkMayChange(call, typeNamed(version.type), version);
    // By its id, since an item that was deleted and made again has the same name and numbers its versions anew.
    const { item } = await loadVersion(call, typeNamed(version.type), version.id, "change");
    const users = action === "delete" ? await findItemUsers(call, item) : [];
    return fingerprint([item.lastVersion, item.retired === true, users.length]);
  },
  async stage(call, { action, version }, approval) {
    if (action !== "delete") return;
    // Searching the processes is too much for a transaction, and for every look at the proposal.
    await checkUnused(call, await loadItem(call, version, "change"));
    await shortenHistory(call, version, approval);
  },
  async apply(transaction, call, { action, version }, approval) {
    if (action !== "delete") await retireItem(transaction, call.actor, version, action === "retire", approval);
    else if (!(await deleteSome(transaction, call, version, approval))) {
      throw new ImprimaturError("CONFLICT", say("changedMeanwhile"), say("deleteAgain"));
    }
    return { entityId: version.id };
  },
  async start(call, { action, version }) {
    if (action === "delete") await deleteContents(call, version);
  },
  review: ({ action, version }) => ({ review: { kind: "configuration_removal", action, item: viewItemUser(version) } }),
});
