import { hasRole } from "../../../../shared/contracts/access.ts";
import type { SessionView } from "../../../../shared/contracts/app/session.ts";

export const isAdmin = ({ user }: SessionView): boolean => hasRole(user.roles, "admin");
