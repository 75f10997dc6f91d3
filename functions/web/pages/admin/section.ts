import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import type { SessionView } from "../../../../shared/contracts/app/session.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { texts as alertTexts } from "./alerts/texts.ts";
import { texts as approvalTexts } from "./approval/texts.ts";
import { texts as auditTexts } from "./audit/texts.ts";
import { isAdmin } from "./index.ts";
import { texts as settingsTexts } from "./settings/texts.ts";
import { texts as signInTexts } from "./sign-in/texts.ts";
import { texts as userTexts } from "./users/texts.ts";

const isMainAdmin = (session: SessionView): boolean => isAdmin(session) && session.subTenant === null;

export const adminSection: ScreenGroup = [
  {
    path: "/admin/users",
    component: onDemand(() => import("./users/users.tsx"), "Users"),
    texts: userTexts,
    order: 10,
  },
  {
    path: "/admin/sign-in",
    component: onDemand(() => import("./sign-in/sign-in-settings.tsx"), "SignInSettingsScreen"),
    texts: signInTexts,
    order: 15,
    shownTo: isMainAdmin,
  },
  {
    path: pagePaths.approvalRule(),
    component: onDemand(() => import("./approval/approval-rule.tsx"), "ApprovalRuleScreen"),
    texts: approvalTexts,
    order: 17,
    shownTo: isMainAdmin,
  },
  {
    path: "/admin/settings",
    component: onDemand(() => import("./settings/settings.tsx"), "SettingsScreen"),
    texts: settingsTexts,
    order: 20,
  },
  {
    path: "/admin/alerts",
    component: onDemand(() => import("./alerts/alerts.tsx"), "Alerts"),
    texts: alertTexts,
    order: 25,
    shownTo: isMainAdmin,
  },
  {
    path: "/admin/audit",
    component: onDemand(() => import("./audit/audit-log.tsx"), "AuditLog"),
    texts: auditTexts,
    order: 90,
  },
].map(({ texts, order, shownTo = isAdmin, ...screen }) => ({
  ...screen,
  area: "admin",
  navigation: { label: { en: texts.en.title, de: texts.de.title }, order, shownTo },
}));
