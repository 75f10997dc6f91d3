import { hasRole } from "../../../../shared/contracts/access.ts";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import type { SessionView } from "../../../../shared/contracts/app/session.ts";
import { onDemand, type ScreenGroup } from "../../shell/index.ts";
import { texts as apiKeyTexts } from "./api-keys/texts.ts";
import { texts as mailServerTexts } from "./mail-servers/texts.ts";
import { texts as mcpServerTexts } from "./mcp-servers/texts.ts";
import { texts as sftpServerTexts } from "./sftp-servers/texts.ts";
import { texts as webhookTexts } from "./webhooks/texts.ts";
import { workflowsPath } from "./workflows/paths.ts";
import { texts as workflowTexts } from "./workflows/texts.ts";

const isIntegrator = ({ user }: SessionView): boolean => hasRole(user.roles, "integrator");

const listed = [
  {
    path: "/integration/api-keys",
    component: onDemand(() => import("./api-keys/api-keys.tsx"), "ApiKeys"),
    texts: apiKeyTexts,
  },
  {
    path: pagePaths.destinations("webhook"),
    component: onDemand(() => import("./webhooks/webhooks.tsx"), "Webhooks"),
    texts: webhookTexts,
  },
  {
    path: pagePaths.destinations("emailServer"),
    component: onDemand(() => import("./mail-servers/mail-servers.tsx"), "MailServers"),
    texts: mailServerTexts,
  },
  {
    path: pagePaths.destinations("sftpServer"),
    component: onDemand(() => import("./sftp-servers/sftp-servers.tsx"), "SftpServers"),
    texts: sftpServerTexts,
  },
  {
    path: "/integration/mcp-servers",
    component: onDemand(() => import("./mcp-servers/mcp-servers.tsx"), "McpServers"),
    texts: mcpServerTexts,
  },
  {
    path: workflowsPath,
    component: onDemand(() => import("./workflows/workflows.tsx"), "Workflows"),
    texts: workflowTexts,
  },
].map(({ texts, ...screen }, index): ScreenGroup[number] => ({
  ...screen,
  area: "integration",
  navigation: { label: { en: texts.en.title, de: texts.de.title }, order: 20 + index, shownTo: isIntegrator },
}));

export const integrationsSection: ScreenGroup = [
  ...listed,
  {
    path: `${workflowsPath}/edit`,
    component: onDemand(() => import("./workflows/workflow-editor.tsx"), "WorkflowEditor"),
    area: "integration",
  },
];
