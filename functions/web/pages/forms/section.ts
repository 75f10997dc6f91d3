import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { isOperator } from "../processes/parts/process-link.tsx";
import { formsPath } from "./paths.ts";
import { texts } from "./texts.ts";

export const formsSection: ScreenGroup = [
  {
    path: formsPath,
    component: onDemand(() => import("./forms.tsx"), "Forms"),
    area: "production",
    navigation: { label: { en: texts.en.title, de: texts.de.title }, order: 30, shownTo: isOperator },
  },
];
