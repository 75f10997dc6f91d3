import { configurationPaths } from "../../../../shared/contracts/app/configuration.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { texts } from "./texts.ts";

const place = { area: "configuration", layout: "workspace" } as const;
const label = { en: texts.en.title, de: texts.de.title };

export const configurationSection: ScreenGroup = [
  {
    ...place,
    path: "/configuration",
    component: onDemand(() => import("./item-list.tsx"), "ItemList"),
    navigation: { label, order: 10 },
  },
  {
    ...place,
    path: configurationPaths.list(":type"),
    component: onDemand(() => import("./item-list.tsx"), "ItemList"),
  },
  {
    ...place,
    path: `${configurationPaths.list(":type")}/new`,
    component: onDemand(() => import("./item-form.tsx"), "NewItem"),
  },
  {
    ...place,
    path: configurationPaths.version(":type", ":id"),
    component: onDemand(() => import("./item-screen.tsx"), "ItemScreen"),
  },
  {
    ...place,
    path: `${configurationPaths.version(":type", ":id")}/edit`,
    component: onDemand(() => import("./item-form.tsx"), "EditItem"),
  },
];
