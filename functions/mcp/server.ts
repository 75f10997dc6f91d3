import { type Tool as ListedTool, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { describeError } from "../../shared/kernel/error-body.ts";
import type { Catalogue, ToolCall } from "../../shared/kernel/services.ts";
import { version } from "../../shared/runtime/version.ts";
import { instructions } from "./instructions.ts";
import { servePrompts } from "./prompts.ts";
import { serveResources } from "./resources.ts";
import { listTool, toolError, toolResult } from "./tool-results.ts";

/** Gives a maker of the server for one request. The tool list is built once, when it is first asked for. */
export function serverFactory({ tools }: Catalogue): (call: ToolCall) => Server {
  let listed: ListedTool[] | undefined;
  return (call) => {
    // With `listChanged`, a client would hold a subscription open, and with it a Lambda.
    const fixed = { listChanged: false };
    const extensions = { "io.modelcontextprotocol/ui": {} };
    const capabilities = { tools: fixed, resources: fixed, prompts: fixed, extensions };
    const server = new Server({ name: "imprimatur", title: "Imprimatur", version }, { capabilities, instructions });
    server.setRequestHandler("tools/list", () => {
      listed ??= tools.map(listTool);
      return { tools: listed };
    });
    server.setRequestHandler("tools/call", async ({ params }) => {
      const tool = tools.find(({ name }) => name === params.name);
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`);
      try {
        return toolResult(tool, await tool.call(params.arguments ?? {}, call));
      } catch (error) {
        return toolError(describeError(error, call.log).toJSON(), call);
      }
    });
    serveResources(server, call);
    servePrompts(server);
    return server;
  };
}
