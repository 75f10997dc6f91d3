import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { type ProcessType, processTypes } from "../../contracts/processes.ts";
import { say } from "../../contracts/said.ts";
import { type Actor, checkReach, type Feature } from "../../kernel/access.ts";
import type { Call } from "../../kernel/services.ts";
import type { Reader } from "../../kernel/store/store.ts";
import { type Process, processes } from "./records.ts";

export const listingProcesses: Feature = { feature: "process_lists", scopes: [], role: "viewer" };
export const readingProcesses: Feature = { feature: "process_data", scopes: ["mcp:process-data"], role: "operator" };

export const processTypeInput = z.enum(processTypes);
export const processIdInput = z.int().min(1);

/** Which processes a user or an API key can see. */
export interface Reach {
  tenantId: string;
  /** Null for the main tenant, which sees its sub-tenants' processes too. */
  subTenant: string | null;
  /** Whether the module is on. */
  subTenants: boolean;
}

export function reachOf({ tenantId, subTenant, tenant }: Pick<Actor, "tenantId" | "subTenant" | "tenant">): Reach {
  return { tenantId, subTenant, subTenants: tenant.modules.includes("sub_tenants") };
}

export function isWithin(reach: Reach, { subTenant }: Pick<Process, "subTenant">): boolean {
  if (subTenant !== null && !reach.subTenants) return false;
  return reach.subTenant === null || reach.subTenant === subTenant;
}

export function noSuchProcess(id: number | string, type: string = "process"): ImprimaturError {
  return new ImprimaturError("NOT_FOUND", say("noProcess", { type, id }), say("checkProcessNumber"));
}

export async function loadProcess(call: Call, id: number, type?: ProcessType): Promise<Process> {
  const process = await call.store.get(processes, { tenantId: call.actor.tenantId, id });
  if (!process || (type && process.type !== type)) throw noSuchProcess(id, type);
  checkReach(call, { subTenant: process.subTenant, subTenantDefault: false }, "read", `process ${id}`);
  return process;
}

/** Finds the processes among these ids that exist. A request names its processes just before it makes them. */
export async function findProcesses(reader: Reader, tenantId: string, ids: readonly number[]): Promise<Process[]> {
  const found = await Promise.all(ids.map((id) => reader.get(processes, { tenantId, id })));
  return found.filter((process) => process !== undefined);
}
