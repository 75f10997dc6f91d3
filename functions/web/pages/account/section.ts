import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { SingleSignOnReturn } from "../../sign-in/index.ts";

export const accountSection: ScreenGroup = [
  { path: "/account", component: onDemand(() => import("./account.tsx"), "Account") },
  {
    path: "/reset-password",
    component: onDemand(() => import("./reset-password.tsx"), "ResetPassword"),
    layout: "public",
  },
  { path: pagePaths.singleSignOn(), component: SingleSignOnReturn, layout: "public" },
];
