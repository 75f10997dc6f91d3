import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { isAdmin } from "../admin/index.ts";
import { texts as dashboardTexts } from "./dashboard/texts.ts";
import { texts as erasureTexts } from "./erasure/texts.ts";
import { texts as listTexts } from "./list/texts.ts";
import { jobPath, listPath, processPath } from "./parts/paths.ts";

export const processesSection: ScreenGroup = [
  {
    path: "/dashboard",
    component: onDemand(() => import("./dashboard/dashboard.tsx"), "DashboardScreen"),
    area: "production",
    navigation: { label: { en: dashboardTexts.en.title, de: dashboardTexts.de.title }, order: 10 },
  },
  {
    path: listPath,
    component: onDemand(() => import("./list/process-list.tsx"), "ProcessList"),
    area: "production",
    navigation: { label: { en: listTexts.en.title, de: listTexts.de.title }, order: 20 },
  },
  { path: jobPath(":id"), component: onDemand(() => import("./jobs/job-screen.tsx"), "JobScreen"), area: "production" },
  {
    path: processPath(":id"),
    component: onDemand(() => import("./detail/process-screen.tsx"), "ProcessScreen"),
    area: "production",
  },
  {
    path: "/admin/erasure",
    component: onDemand(() => import("./erasure/erasure.tsx"), "ErasureScreen"),
    area: "admin",
    navigation: { label: { en: erasureTexts.en.title, de: erasureTexts.de.title }, order: 80, shownTo: isAdmin },
  },
];
