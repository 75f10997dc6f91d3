import type { DeletionObstacle } from "../../../contracts/app/removal.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { processLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import type { Call } from "../../../kernel/services.ts";
import { collect } from "../../../kernel/store/store.ts";
import {
  brands,
  defaultBrand,
  emailTemplates,
  type Item,
  listItems,
  listVersions,
  subTenants,
  templates,
  typeNamed,
} from "../../configuration/index.ts";
import { stepsOf, workflows } from "../../integrations/index.ts";
import { examineProcesses, type Process } from "../../processes/index.ts";
import { findItemUsers } from "./item-users.ts";

/** A request can name these. */
const isRequested = ({ type }: Item): boolean => [templates.name, emailTemplates.name].includes(type);

/** Steps belong to an identifier, so they would wait for the next template that is given it. */
async function wouldOrphanSteps(call: Call, item: Item): Promise<boolean> {
  if (!isRequested(item)) return false;
  const all = await listItems(call, item.tenantId, typeNamed(item.type));
  if (all.filter(({ identifier }) => identifier === item.identifier).length > 1) return false;
  const found = await collect(call.store.list(workflows, item, { startingWith: [item.identifier] }));
  return found.some((workflow) => stepsOf(workflow).length > 0);
}

/** It reads the processes since the item was made, and the older ones that wait for a person. */
async function findNamingProcess(call: Call, item: Item): Promise<DeletionObstacle | null> {
  const history = await collect(listVersions(call, item, 100));
  const ids = new Set(history.map(({ id }) => id));
  const isSought = (process: Process): boolean =>
    !process.anonymized &&
    (process.versions.some(({ id }) => id !== null && ids.has(id)) ||
      (item.type === brands.name && process.brandIdentifier === item.identifier) ||
      (isRequested(item) && process.finishedAt === null && process.template === item.identifier));
  const reach = { tenantId: item.tenantId, subTenant: item.subTenant, subTenants: true };
  const createdFrom = Math.min(...history.map(({ createdAt }) => createdAt));
  const looks = await Promise.all(
    [{ createdFrom }, { blocked: true }].map((filters) =>
      examineProcesses(call, { reach, filters, most: processLimits.examined.forItem, enough: 1, isSought }),
    ),
  );
  const [process] = looks.flatMap(({ found }) => found);
  if (process) return { kind: "process", processId: process.id };
  return looks.every(({ isComplete }) => isComplete) ? null : { kind: "too_many_processes" };
}

export async function findObstacle(call: Call, item: Item): Promise<DeletionObstacle | null> {
  if (typeNamed(item.type).deletable) return null;
  // Users, keys and archived files lie in a sub-tenant too.
  const isPermanent = item.type === subTenants.name || (item.type === brands.name && item.identifier === defaultBrand);
  if (isPermanent) return { kind: "permanent" };
  if ((await findItemUsers(call, item)).length > 0) return { kind: "items" };
  if (await wouldOrphanSteps(call, item)) return { kind: "workflow" };
  return findNamingProcess(call, item);
}

const obstacles: Record<DeletionObstacle["kind"], string> = {
  permanent: "it is never deleted",
  items: "other items use it",
  workflow: "it has workflow steps",
  process: "a process that is still kept names it",
  too_many_processes: "there are too many processes to tell whether one names it",
};

export async function checkUnused(call: Call, item: Item): Promise<void> {
  const obstacle = await findObstacle(call, item);
  if (!obstacle) return;

  throw new ImprimaturError(
    "CONFLICT",
    `${item.identifier} cannot be deleted, because ${obstacles[obstacle.kind]}.`,
    "Retire it, or switch it off.",
  ).shownAs(
    say("itemInUse", {
      name: item.identifier,
    }),
  );
}
