import type { SessionView } from "../../../../shared/contracts/app/session.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { isAdmin } from "../admin/index.ts";
import { isOperator } from "../processes/parts/process-link.tsx";
import { archivePath } from "./paths.ts";
import { texts } from "./texts.ts";

const hasArchive = ({ tenant }: SessionView): boolean => tenant.modules.includes("archive");

export const archiveSection: ScreenGroup = [
  {
    path: archivePath,
    component: onDemand(() => import("./archive-list.tsx"), "ArchiveList"),
    area: "production",
    navigation: {
      label: { en: texts.en.title, de: texts.de.title },
      order: 50,
      shownTo: (session) => hasArchive(session) && isOperator(session),
    },
  },
  {
    path: "/admin/retention",
    component: onDemand(() => import("./retention.tsx"), "RetentionScreen"),
    area: "admin",
    navigation: {
      label: { en: texts.en.retention.title, de: texts.de.retention.title },
      order: 70,
      shownTo: (session) => hasArchive(session) && isAdmin(session),
    },
  },
];
