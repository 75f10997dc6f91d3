import * as z from "zod";
import { say } from "../../../contracts/said.ts";
import { basedOnInput } from "../../../contracts/seen-state.ts";
import { canReach, checkAccess } from "../../../kernel/access.ts";
import { guarded, type Routes } from "../../../kernel/http/app-routes.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { needsSecond } from "../../approval-rule/index.ts";
import {
  brands,
  checkMayChange,
  checkSeen,
  defaultBrand,
  deleteItem,
  type Item,
  idInPath,
  loadVersion,
  readingConfiguration,
  retireItem,
  stakesOfItems,
  typeInPath,
  type Version,
  wrongField,
} from "../../configuration/index.ts";
import { proposeToSecond } from "../../proposals/index.ts";
import { checkUnused, findObstacle } from "./find-obstacle.ts";
import { findItemUsers, viewItemUser } from "./item-users.ts";
import { configurationRemoval } from "./kind.ts";

type Named = { type: string; id: string };

async function loadToChange(call: BrowserCall, params: Named): Promise<{ version: Version; item: Item }> {
  const loaded = await loadVersion(call, typeInPath(params), idInPath(params), "change");
  checkMayChange(call, typeInPath(params), loaded.version);
  return loaded;
}

function loadToDelete(call: BrowserCall, params: Named): Promise<{ version: Version; item: Item }> {
  checkAccess(call, { scopes: [], role: "admin" });
  return loadToChange(call, params);
}

function needsTwo({ store, actor }: BrowserCall, version: Version): Promise<boolean> {
  return needsSecond(store, actor.tenantId, stakesOfItems([version]).kinds);
}

export const removalRoutes = guarded(readingConfiguration, {
  "GET /configuration/:type/:id/users": async ({ call, params }) => {
    const { item } = await loadVersion(call, typeInPath(params), idInPath(params));
    const users = await findItemUsers(call, item);
    return users.filter((user) => canReach(call.actor, user, "read")).map(viewItemUser);
  },
  "GET /configuration/:type/:id/deletion": async ({ call, params }) => ({
    obstacle: await findObstacle(call, (await loadToDelete(call, params)).item),
  }),
  "DELETE /configuration/:type/:id": async ({ call, params, query, http }) => {
    const { version, item } = await loadToDelete(call, params);
    await checkSeen(call, item, query(z.object({ basedOn: basedOnInput })).basedOn);
    if (await needsTwo(call, version)) {
      await checkUnused(call, item);
      return proposeToSecond({ call, http }, configurationRemoval, { action: "delete", version, summary: "" });
    }
    await deleteItem(call, version, typeInPath(params).deletable ? undefined : () => checkUnused(call, item));
    return {};
  },
  "PUT /configuration/:type/:id/retired": async ({ call, params, body, http }) => {
    const { retired } = await body(z.object({ retired: z.boolean() }));
    const { version, item } = await loadToChange(call, params);
    if (retired && version.type === brands.name && version.identifier === defaultBrand) {
      throw wrongField("retired", say("defaultStays"));
    }
    if (Boolean(item.retired) !== retired && (await needsTwo(call, version))) {
      const action = retired ? "retire" : "reinstate";
      return proposeToSecond({ call, http }, configurationRemoval, { action, version, summary: "" });
    }
    await call.store.transact((transaction) => retireItem(transaction, call.actor, version, retired, null));
    return {};
  },
} satisfies Routes);
