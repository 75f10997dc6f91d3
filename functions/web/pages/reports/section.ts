import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { reportPath, reportsPath } from "./paths.ts";
import { texts } from "./texts.ts";

export const reportsSection: ScreenGroup = [
  {
    path: reportsPath,
    component: onDemand(() => import("./reports.tsx"), "Reports"),
    area: "production",
    navigation: { label: { en: texts.en.title, de: texts.de.title }, order: 40 },
  },
  {
    path: reportPath(":id"),
    component: onDemand(() => import("./report-screen.tsx"), "ReportScreen"),
    area: "production",
  },
];
