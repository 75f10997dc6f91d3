import { configurationPaths } from "../../../../shared/contracts/app/configuration.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { texts } from "./texts.ts";

export const homeSection: ScreenGroup = [
  {
    path: "/",
    component: onDemand(() => import("./home.tsx"), "Home"),
    area: "home",
    navigation: { label: { en: texts.en.title, de: texts.de.title }, order: 10 },
  },
  {
    path: configurationPaths.addTemplate,
    component: onDemand(() => import("./add-template.tsx"), "AddTemplate"),
    area: "configuration",
  },
];
