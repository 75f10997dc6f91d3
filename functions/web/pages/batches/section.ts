import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { isOperator } from "../processes/parts/process-link.tsx";
import { batchesPath, newBatchPath } from "./paths.ts";
import { texts } from "./texts.ts";

export const batchesSection: ScreenGroup = [
  {
    path: batchesPath,
    component: onDemand(() => import("./batch-list.tsx"), "BatchList"),
    area: "production",
    navigation: { label: { en: texts.en.title, de: texts.de.title }, order: 35, shownTo: isOperator },
  },
  { path: newBatchPath, component: onDemand(() => import("./new-batch.tsx"), "NewBatch"), area: "production" },
  {
    path: pagePaths.batch(":id"),
    component: onDemand(() => import("./batch-screen.tsx"), "BatchScreen"),
    area: "production",
  },
];
