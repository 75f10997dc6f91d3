// Each line adds a section to the app: its screens, its navigation entries and their texts.
export { accountSection } from "./account/section.ts";
export { adminSection } from "./admin/section.ts";
export { archiveSection } from "./archive/section.ts";
export { batchesSection } from "./batches/section.ts";
export { configurationSection } from "./configuration/section.ts";
export { connectionsSection } from "./connections/section.ts";
export { consentSection } from "./consent/section.ts";
export { formsSection } from "./forms/section.ts";
export { homeSection } from "./home/section.ts";
export { integrationsSection } from "./integrations/section.ts";
export { processesSection } from "./processes/section.ts";
export { proposalsSection } from "./proposals/section.ts";
export { reportsSection } from "./reports/section.ts";
export { transferSection } from "./transfer/section.ts";
