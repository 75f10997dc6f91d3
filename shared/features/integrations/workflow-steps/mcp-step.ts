import { randomUUID } from "node:crypto";
import { integrationLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { jsonText } from "../../../kernel/json.ts";
import type { McpToolResult } from "../../../ports/mcp-client.ts";
import { findDestination } from "../destinations.ts";
import { mcpServers, openMcpServer } from "../mcp-servers.ts";
import { hideSecrets } from "../secrets.ts";
import type { StepOf } from "./records.ts";
import { evaluateForStep, resultOf, StepFailed, type StepRun, tryParseJson } from "./step-run.ts";

/** Most servers send structured content as text too, and only the text still has each number's digits. */
function resultText({ text, structuredContent }: McpToolResult): string {
  if (structuredContent === undefined) return text;
  const structured = JSON.stringify(structuredContent);
  return tryParseJson(text) && JSON.stringify(JSON.parse(text)) === structured ? text : structured;
}

export async function runMcpStep(run: StepRun, step: StepOf<"mcp">): Promise<unknown> {
  const { services, owner, timeoutMs, trace } = run;
  const server = await findDestination(services.store, mcpServers, owner, step.server);
  if (!server) throw new StepFailed("setup", say("noMcpServer", { server: step.server }));
  const tool = server.offer?.tools.find(({ name }) => name === step.tool && server.enabledTools.includes(name));
  if (!tool) throw new StepFailed("setup", say("noEnabledTool", { server: step.server, tool: step.tool }));
  const { url, headers, secrets, variables } = await openMcpServer(services, server);
  trace.secrets = secrets;

  // The expression sees a stand-in for each secret. Given the secret, it could spell it into the log piece by piece.
  const bound = variables.map((variable) => ({ ...variable, seen: variable.isSecret ? randomUUID() : variable.value }));
  const source = { name: say("theArguments"), content: step.arguments.trim() || "{}" };
  const evaluated = await evaluateForStep(run, source, {
    server: Object.fromEntries(bound.map(({ name, seen }) => [name, seen])),
  });
  const json = bound
    .filter(({ isSecret }) => isSecret)
    .reduce((text, { seen, value }) => text.replaceAll(seen, () => jsonText(value).slice(1, -1)), evaluated ?? "null");
  trace.request = `tools/call ${step.tool} at ${step.server}\n\n${json}`;
  const { problem } = await services.documents.checkAgainstSchema({ schema: tool.inputSchema, json });
  if (problem) throw new StepFailed("input", say("argumentsUnfit", { tool: step.tool, problem }));

  const result = await services.mcpClient.callTool({ url, headers, timeoutMs }, step.tool, json);
  const text = result.isError && result.text ? result.text : resultText(result);
  trace.response = text;
  if (result.isError)
    throw new StepFailed(
      "tool",
      say("toolReports", {
        tool: step.tool,
        text: hideSecrets(text, secrets).slice(0, integrationLimits.quotedLength),
      }),
    );
  return resultOf(run, text);
}
