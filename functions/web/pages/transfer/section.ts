import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { isAdmin } from "../admin/index.ts";
import { texts } from "./texts.ts";

export const transferSection: ScreenGroup = [
  {
    path: "/admin/export",
    component: onDemand(() => import("./export.tsx"), "Export"),
    area: "admin",
    navigation: { label: { en: texts.en.export.title, de: texts.de.export.title }, order: 40, shownTo: isAdmin },
  },
  {
    path: "/admin/import",
    component: onDemand(() => import("./import.tsx"), "ImportScreen"),
    area: "admin",
    navigation: { label: { en: texts.en.import.title, de: texts.de.import.title }, order: 41, shownTo: isAdmin },
  },
];
