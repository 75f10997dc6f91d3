import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";

export const proposalsSection: ScreenGroup = [
  {
    path: pagePaths.proposal(":id"),
    component: onDemand(() => import("./proposal-screen.tsx"), "ProposalScreen"),
    area: "home",
    layout: "workspace",
  },
];
