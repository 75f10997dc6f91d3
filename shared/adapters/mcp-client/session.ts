import {
  Client,
  ProtocolError,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import type { McpOffer } from "../../contracts/app/integrations.ts";
import { integrationLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { CallFailure } from "../../ports/call-failure.ts";
import type { McpEndpoint, McpToolResult } from "../../ports/mcp-client.ts";
import { type AddressRule, causeOf } from "../outbound/connect.ts";
import { type Exchange, exchange } from "../outbound/exchange.ts";

interface Target extends McpEndpoint {
  rule: AddressRule;
  version: string;
}

const brokenConnection = [SdkErrorCode.ConnectionClosed, SdkErrorCode.SendFailed, SdkErrorCode.NotConnected];

/** What is left as it is counts as a broken connection. */
function classify(error: unknown): unknown {
  const quoted = causeOf(error).slice(0, integrationLimits.quotedLength);
  if (error instanceof ProtocolError) return new CallFailure("protocol", say("rpcError", { code: error.code, quoted }));
  if (error instanceof SdkHttpError) {
    // A gateway's 5xx can hide a call that went through.
    return new CallFailure(
      error.status < 500 ? "unreachable" : "transport",
      say("mcpAnswer", { status: error.status }),
    );
  }
  // `fetch` reports the network's failures as a TypeError.
  if (error instanceof TypeError) return error;
  if (error instanceof SdkError && (brokenConnection.includes(error.code) || error.cause instanceof TypeError))
    return error;
  return new CallFailure("protocol", say("invalidMcp", { quoted }));
}

function inSession<Result>(
  { url, headers, timeoutMs, rule, version }: Target,
  work: (client: Client, options: RequestOptions) => Promise<Result>,
  rewrite: (body: string) => string = (body) => body,
): Promise<Result> {
  return exchange(
    rule,
    { timeoutMs, maxResponseBytes: integrationLimits.mcpAnswerBytes },
    async ({ fetch, signal }) => {
      const send: Exchange["fetch"] = (address, init) =>
        fetch(address, typeof init?.body === "string" ? { ...init, body: rewrite(init.body) } : init);
      const transport = new StreamableHTTPClientTransport(new URL(url), {
        fetch: send,
        requestInit: { headers },
        // Leaves redirects to `fetch`, which follows none. By default the transport itself would follow some.
        redirectPolicy: "follow",
      });
      const client = new Client({ name: "imprimatur", version }, { versionNegotiation: { mode: "auto" } });
      // The signal is the one deadline; the SDK's own must not come first.
      const options = { signal, timeout: 2 * timeoutMs };
      try {
        await client.connect(transport, options);
        return await work(client, options);
      } catch (error) {
        throw classify(error);
      } finally {
        // A courtesy to servers that keep sessions, which changes nothing about the outcome.
        await transport.terminateSession().catch(() => undefined);
        await client.close();
      }
    },
  );
}

export function discover(target: Target): Promise<McpOffer> {
  return inSession(target, async (client, options) => {
    const offers = client.getServerCapabilities() ?? {};
    const { tools = [] } = offers.tools ? await client.listTools(undefined, options) : {};
    const { resources = [] } = offers.resources ? await client.listResources(undefined, options) : {};
    const { prompts = [] } = offers.prompts ? await client.listPrompts(undefined, options) : {};
    return {
      protocolVersion: client.getNegotiatedProtocolVersion() ?? "",
      serverName: client.getServerVersion()?.name ?? "",
      tools: tools.map(({ name, description = "", inputSchema }) => ({ name, description, inputSchema })),
      resources: resources.map(({ name, description = "", uri }) => ({ name, description, uri })),
      prompts: prompts.map(({ name, description = "", arguments: inputs = [] }) => ({
        name,
        description,
        arguments: inputs.map((input) => ({ name: input.name, required: input.required ?? false })),
      })),
    };
  });
}

export function callTool(target: Target, name: string, argumentsJson: string): Promise<McpToolResult> {
  const rounded = JSON.parse(argumentsJson);
  return inSession(
    target,
    async (client, options) => {
      const {
        isError = false,
        content,
        structuredContent,
      } = await client.callTool({ name, arguments: rounded }, options);
      const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
      return { isError, text, structuredContent };
    },
    // The SDK writes numbers as JavaScript holds them, which would change a long id.
    (body) => body.replace(`"arguments":${JSON.stringify(rounded)}`, () => `"arguments":${argumentsJson}`),
  );
}
