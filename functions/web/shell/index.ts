export { App } from "./app.tsx";
export { onDemand } from "./on-demand.tsx";
export type { ScreenGroup } from "./section.ts";
