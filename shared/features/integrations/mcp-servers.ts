import * as z from "zod";
import {
  type McpServer,
  type McpServerSettings,
  mcpOfferSchema,
  mcpServerInput,
} from "../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { integrationLimits } from "../../contracts/limits.ts";
import { inField, mapTexts, say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import { jsonBytes } from "../../kernel/json.ts";
import type { BusinessCall, BusinessServices } from "../../kernel/services.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { isoTime } from "../../kernel/time.ts";
import { CallFailure } from "../../ports/call-failure.ts";
import {
  changeDestination,
  type DestinationRef,
  type DestinationType,
  destinationKey,
  destinationShape,
  loadForChange,
} from "./destinations.ts";
import {
  type Credentials,
  hideSecrets,
  isSameOrigin,
  openAuthorization,
  sealAuthorization,
  sealedAuthorization,
  sealOrKeep,
  showAuthorization,
} from "./secrets.ts";

const schema = z.object({
  ...destinationShape,
  uri: z.string(),
  endpoint: z.string(),
  authorization: sealedAuthorization,
  headers: z.array(z.object({ name: z.string(), value: z.string() })),
  /** The `value` of a secret one is sealed. */
  variables: z.array(z.object({ name: z.string(), value: z.string(), isSecret: z.boolean() })),
  offer: mcpOfferSchema.extend({ loadedAt: z.string() }).nullable(),
  enabledTools: z.array(z.string()),
});
export type StoredMcpServer = z.infer<typeof schema>;

const variableTag = /<<(.*?)>>/g;

function fillHeaders(
  { headers }: Pick<McpServerSettings, "headers">,
  variables: Map<string, string>,
): Record<string, string> {
  const fill = (tag: string, content: string): string => {
    const value = variables.get(content.trim().replace(/^\$server\./, ""));
    if (value !== undefined) return value.replace(/[^ -~]+/g, encodeURIComponent);
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("headers", say("noServerVariable", { tag })),
      say("addVariable"),
    );
  };
  return Object.fromEntries(headers.map(({ name, value }) => [name.toLowerCase(), value.replace(variableTag, fill)]));
}

function urlOf({ uri, endpoint }: Pick<McpServerSettings, "uri" | "endpoint">): string {
  const url = new URL(uri);
  const path = `/${endpoint.replace(/^\/+/, "")}`;
  // People paste the whole address and fill in the endpoint as well.
  if (endpoint && !url.pathname.endsWith(path)) url.pathname = url.pathname.replace(/\/$/, "") + path;
  return url.href;
}

export const mcpServers: DestinationType<McpServerSettings, StoredMcpServer, McpServer> = {
  singular: "MCP server",
  records: defineRecord({ name: "mcp_server", schema, ...destinationKey }),
  input: mcpServerInput,
  async seal(call, input, stored) {
    fillHeaders(input, new Map(input.variables.map(({ name }) => [name, ""])));
    const kept = stored && isSameOrigin(stored.uri, input.uri) ? stored : undefined;
    const variables = input.variables.map(async ({ name, value, isSecret }, index) => {
      const sealed = kept?.variables.find((variable) => variable.isSecret && variable.name === name)?.value;
      return {
        name,
        isSecret,
        value: isSecret ? await sealOrKeep(call, `variables[${index}].value`, value, sealed) : value,
      };
    });
    return {
      ...input,
      tenantId: call.actor.tenantId,
      variables: await Promise.all(variables),
      authorization: await sealAuthorization(call, input.authorization, kept?.authorization),
      offer: stored && urlOf(stored) === urlOf(input) ? stored.offer : null,
      enabledTools: stored?.enabledTools ?? [],
    };
  },
  edited: ({ tenantId: _, offer: __, enabledTools: ___, ...edited }) => edited,
  show: ({ tenantId: _, authorization, variables, ...shown }) => ({
    ...shown,
    authorization: showAuthorization(authorization),
    variables: variables.map((variable) => (variable.isSecret ? { ...variable, value: "" } : variable)),
  }),
};

export interface OpenMcpServer extends Credentials {
  url: string;
  variables: StoredMcpServer["variables"];
}

export async function openMcpServer(services: BusinessServices, server: StoredMcpServer): Promise<OpenMcpServer> {
  const { tenantId } = server;
  const { headers, secrets } = await openAuthorization(services, tenantId, server.authorization);
  const variables = await Promise.all(
    server.variables.map(async (variable) =>
      variable.isSecret ? { ...variable, value: await services.vault.open(tenantId, variable.value) } : variable,
    ),
  );
  return {
    url: urlOf(server),
    headers: { ...fillHeaders(server, new Map(variables.map(({ name, value }) => [name, value]))), ...headers },
    secrets: [...secrets, ...variables.filter(({ isSecret }) => isSecret).map(({ value }) => value)],
    variables,
  };
}

type Ref = Omit<DestinationRef, "tenantId">;

/** A tool that is new stays off until someone enables it. A reload that fails changes nothing. */
export async function reloadMcpServer(call: BusinessCall, ref: Ref): Promise<void> {
  const { url, headers, secrets } = await openMcpServer(call, await loadForChange(call, mcpServers, ref));
  const offer = await call.mcpClient
    .discover({ url, headers, timeoutMs: integrationLimits.testMs })
    .catch((error: unknown) => {
      if (!(error instanceof CallFailure)) throw error;
      throw new ImprimaturError(
        "INVALID_INPUT",
        mapTexts(error.said, (text) => hideSecrets(text, secrets)),
        say("checkServer"),
      );
    });
  if (jsonBytes(offer).length > integrationLimits.mcpOfferBytes) {
    const problem = say("largeOffer", { size: formatBytes(integrationLimits.mcpOfferBytes) });
    throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("smallerEndpoint"));
  }
  await changeDestination(call, mcpServers, ref, "reload", async (stored) => ({
    ...stored,
    offer: { ...offer, loadedAt: isoTime(call.clock.now()) },
    enabledTools: stored.enabledTools.filter((name) => offer.tools.some((tool) => tool.name === name)),
  }));
}

export function switchTool(call: BusinessCall, ref: Ref, name: string, enabled: boolean): Promise<void> {
  return changeDestination(call, mcpServers, ref, enabled ? "enable_tool" : "disable_tool", async (stored) => {
    if (!stored.offer?.tools.some((tool) => tool.name === name)) {
      throw new ImprimaturError(
        "NOT_FOUND",
        say("offersNoTool", { name: ref.identifier, name2: name }),
        say("reloadServer"),
      );
    }
    return {
      ...stored,
      enabledTools: [...stored.enabledTools.filter((other) => other !== name), ...(enabled ? [name] : [])],
    };
  });
}
