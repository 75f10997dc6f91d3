import { onDemand, type ScreenGroup } from "../../shell/index.ts";

export const consentSection: ScreenGroup = [
  { path: "/consent", component: onDemand(() => import("./consent.tsx"), "Consent"), layout: "card" },
];
