import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { texts } from "./texts.ts";

export const connectionsSection: ScreenGroup = [
  {
    path: pagePaths.connections(),
    component: onDemand(() => import("./connections.tsx"), "Connections"),
    area: "integration",
    navigation: { label: { en: texts.en.title, de: texts.de.title }, order: 10 },
  },
  { path: pagePaths.files(":id"), component: onDemand(() => import("./work/files.tsx"), "Files"), area: "integration" },
  {
    path: pagePaths.openWork(":id"),
    component: onDemand(() => import("./work/open-work.tsx"), "OpenWorkList"),
    area: "integration",
  },
];
