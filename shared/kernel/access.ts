import { type AccessScope, baseScopes, hasRole, type Language, type Module, type Role } from "../contracts/access.ts";
import { ImprimaturError } from "../contracts/errors.ts";
import { say } from "../contracts/said.ts";

/** Whose work something is. */
export interface Owner {
  tenantId: string;
  userId: string;
}

export interface ActingConnection {
  id: string;
  name: string;
  scopes: AccessScope[];
  /** The browser session that consented; null for a token connection. */
  sessionId: string | null;
  expiresAt: number;
}

export interface ActingSession {
  id: string;
  /** The admin who acts as the user. */
  delegatedBy: { userId: string; email: string } | null;
  expiresAt: number;
}

/** Who is calling and with which rights, read from storage for this very call. */
export interface Actor extends Owner {
  email: string;
  name: string;
  roles: Role[];
  /** The sub-tenant that the user is confined to; null with main-tenant access. */
  subTenant: string | null;
  tenant: { name: string; modules: Module[]; timeZone: string; language: Language };
  /** Scopes limit a connection only. A browser session has all that its user's roles allow. */
  connection?: ActingConnection;
  session?: ActingSession;
}

export interface ConnectionActor extends Actor {
  connection: ActingConnection;
}

export interface SessionActor extends Actor {
  session: ActingSession;
}

export interface Requirement {
  /** Besides `mcp:read`, which everything needs. */
  scopes: readonly AccessScope[];
  role?: Role | undefined;
  module?: Module | undefined;
}

/** A requirement that tools share, under the name that `get_mcp_context` reports. */
export interface Feature extends Requirement {
  feature: string;
}

export interface Shortfall {
  scopes: AccessScope[];
  roles: Role[];
  modules: (Module | "extensions")[];
}

interface Caller {
  actor: Actor;
  settings: { extensions: boolean };
}

export function neededScopes(requirement: Requirement): AccessScope[] {
  return [...new Set<AccessScope>(["mcp:read", ...requirement.scopes])];
}

export function shortfall({ actor, settings }: Caller, requirement: Requirement): Shortfall {
  const { connection, roles, tenant } = actor;
  const { role, module } = requirement;
  const needed = connection ? neededScopes(requirement) : [];
  const modules: Shortfall["modules"] = [];
  if (!settings.extensions && needed.some((scope) => !baseScopes.includes(scope))) modules.push("extensions");
  if (module && !tenant.modules.includes(module)) modules.push(module);
  return {
    scopes: needed.filter((scope) => !connection?.scopes.includes(scope)),
    roles: role && !hasRole(roles, role) ? [role] : [],
    modules,
  };
}

export function isAllowed(caller: Caller, requirement: Requirement): boolean {
  const { scopes, roles, modules } = shortfall(caller, requirement);
  return scopes.length + roles.length + modules.length === 0;
}

export function checkAccess(caller: Caller, requirement: Requirement): void {
  const { scopes, roles, modules } = shortfall(caller, requirement);
  // First, because no new consent would help.
  if (modules.includes("extensions")) {
    throw new ImprimaturError(
      "MODULE_DISABLED",
      "The deployment switch `extensions` is off, so only tools for mcp:read and mcp:ai work.",
      "Ask whoever runs this deployment to switch extensions on. Signing in again does not help.",
    );
  }
  if (scopes.length > 0) {
    throw new ImprimaturError(
      "MCP_SCOPE_REQUIRED",
      `This connection lacks ${scopes.join(", ")}.`,
      "Ask the user to connect again and grant these scopes. A connection never gains scopes later.",
      scopes,
    );
  }
  if (roles.length > 0) {
    throw new ImprimaturError(
      "ROLE_REQUIRED",
      `This needs the role ${roles.join(", ")}.`,
      "Ask an admin of the tenant for the role. Signing in again does not help.",
    ).shownAs(say("roleNeeded"));
  }
  if (modules.length > 0) {
    throw new ImprimaturError(
      "MODULE_DISABLED",
      `The module ${modules.join(", ")} is off for this tenant.`,
      "Ask whoever runs this deployment to switch it on.",
    ).shownAs(say("moduleOff"));
  }
}

/** Where something belongs: to the main tenant (null) or a sub-tenant. Sub-tenants read the main tenant's defaults. */
export interface TenantPlace {
  subTenant: string | null;
  subTenantDefault: boolean;
}

export function canReach(
  actor: Actor,
  { subTenant, subTenantDefault }: TenantPlace,
  purpose: "read" | "change",
): boolean {
  if (subTenant === null) return actor.subTenant === null || (purpose === "read" && subTenantDefault);
  return actor.tenant.modules.includes("sub_tenants") && (actor.subTenant ?? subTenant) === subTenant;
}

export function checkReach(caller: Caller, placement: TenantPlace, purpose: "read" | "change", what: string): void {
  if (placement.subTenant !== null) checkAccess(caller, { scopes: [], module: "sub_tenants" });
  if (canReach(caller.actor, placement, purpose)) return;
  throw new ImprimaturError(
    "ACCESS_DENIED",
    `A user of the sub-tenant ${caller.actor.subTenant} may not ${purpose} ${what}.`,
    "Choose an item of your own sub-tenant, or ask a user with main-tenant access.",
  ).shownAs(say("outsideSubTenant"));
}

export function checkUndelegated({ session }: SessionActor, action: string): void {
  if (!session.delegatedBy) return;
  throw new ImprimaturError(
    "ACCESS_DENIED",
    `A session in which an admin acts as a user cannot ${action}.`,
    "The user must sign in and do this.",
  ).shownAs(say("delegated"));
}
