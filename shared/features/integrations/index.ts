export { apiKeysOf, authenticateApiKey, createApiKey } from "./api-keys.ts";
export type { BareDestination, Channel, FileParcel } from "./channels/channel.ts";
export { channels } from "./channels/index.ts";
export { mailServers } from "./channels/mail/mail-servers.ts";
export { sftpServers } from "./channels/sftp/sftp-servers.ts";
export { createWebhook, webhooks } from "./channels/webhook/webhooks.ts";
export { addDestination, changeDestination, integrating, listDestinations, type Sender } from "./destinations.ts";
export {
  callNextMessage,
  callNextSoon,
  type DestinationPlace,
  destinationKeyOf,
  type Health,
  healthRecords,
  listOutages,
  noteAttempt,
  pauseAfter,
} from "./health.ts";
export { mcpServers, reloadMcpServer, switchTool } from "./mcp-servers.ts";
export { integrationRoutes } from "./routes.ts";
export { loadWorkflow, resolveWorkflow } from "./workflow-steps/load-workflow.ts";
export { stepsOf, workflowRefSchema, workflows } from "./workflow-steps/records.ts";
export { stepTestRoutes, workflowRoutes } from "./workflow-steps/routes.ts";
export { runStep } from "./workflow-steps/run-step.ts";
export { saveWorkflow } from "./workflow-steps/save-workflow.ts";
export { sourcesOfStep } from "./workflow-steps/step-sources.ts";
