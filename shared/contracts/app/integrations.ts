import * as z from "zod";
import type { ChannelField, channelFacts } from "../channels.ts";
import { inputRule } from "../input-rules.ts";
import { configurationLimits, expressionLimits, integrationLimits as limits, sftpLimits } from "../limits.ts";
import type { Said } from "../said.ts";
import { basedOnInput, type Seen } from "../seen-state.ts";

const line = z
  .string()
  .trim()
  .max(limits.lineLength)
  .regex(/^\P{Cc}*$/u, inputRule("oneLine"));
const filledLine = line.min(1, "Required");
const headerText = line.regex(/^[ -~]*$/, inputRule("ascii"));
const name = z.string().trim().max(configurationLimits.identifierLength);
const variableName = name.regex(/^[A-Za-z]\w*$/, inputRule("variableName"));
const headerName = name
  .regex(/^[\w-]+$/, inputRule("headerName"))
  .refine(
    (text) => !/^(host|connection|content-length|transfer-encoding|keep-alive|upgrade|expect|te)$/i.test(text),
    inputRule("connectionHeader"),
  );

/** A secret is never sent back. Left empty, the stored one stays, as long as it still goes to the same host. */
const secret = line.default("");

export const webAddress = filledLine
  .refine((text) => /^https?:\/\/[^/]/i.test(text) && URL.canParse(text), {
    error: inputRule("webAddress"),
    abort: true,
  })
  .refine((text) => !new URL(text).username && !new URL(text).password, inputRule("credentialsInAddress"));

function uniqueBy<Item>(key: (item: Item) => string): [(items: Item[]) => boolean, string] {
  return [(items) => new Set(items.map(key)).size === items.length, inputRule("nameTwice")];
}

const headers = z
  .array(
    z.object({
      name: headerName.refine((text) => !/^authorization$/i.test(text), inputRule("authorizationHeader")),
      value: headerText,
    }),
  )
  .max(limits.headers)
  .refine(...uniqueBy((header: { name: string }) => header.name.toLowerCase()))
  .default([]);

const authorization = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("none") }),
    z.object({ type: z.literal("bearer"), secret: headerText.default("") }),
    z.object({ type: z.literal("basic"), name: filledLine.regex(/^[^:]*$/, inputRule("noColon")), secret }),
    z.object({ type: z.literal("header"), name: headerName, secret: headerText.default("") }),
  ])
  .default({ type: "none" });
export type Authorization = z.output<typeof authorization>;

const placement = {
  subTenant: name.min(1).nullable().default(null),
  /** Whether sub-tenants without their own use this one of the main tenant's. */
  subTenantDefault: z.boolean().default(false),
};

const destination = {
  identifier: name.regex(/^[A-Za-z\d][\w.-]*$/, inputRule("identifier")),
  description: line.default(""),
  ...placement,
};
export type Destination = z.output<z.ZodObject<typeof destination>>;

export type DestinationKind = (typeof channelFacts)[ChannelField]["path"] | "mcp-servers";

export interface Listing<Item> {
  items: (Item & Seen & { canChange: boolean; outage: DestinationOutage | null })[];
}

/** A destination that is down. One that has said that it is gone has no next probe. */
export interface DestinationOutage {
  since: string;
  nextProbeAt: string | null;
}

export const webhookInput = z.object({ ...destination, url: webAddress, authorization });
export type Webhook = z.output<typeof webhookInput>;

export interface SigningSecret {
  signingSecret: string;
}

export interface DeliveryTest {
  state: "delivered" | "retry" | "refused" | "unknown";
  message: string;
  said?: Said | undefined;
}

const hostLike = (example: string): z.ZodType<string, string> =>
  filledLine.pipe(z.union([z.hostname(), z.ipv6()], inputRule("hostName", { example })));
const port = z.int().min(1).max(65_535);

export const mailSecurities = ["starttls", "tls", "none"] as const;

export const mailServerInput = z.object({
  ...destination,
  host: hostLike("smtp.example.com"),
  port,
  security: z.enum(mailSecurities),
  username: line.default(""),
  signIn: z.enum(["password", "oauth"]).default("password"),
  password: secret,
  /** The fields from here to `refreshToken` are for OAuth. */
  tokenUrl: line.default(""),
  clientId: line.default(""),
  clientSecret: secret,
  scope: line.default(""),
  /** With `client_credentials` the application signs in as itself, and with `refresh_token` as the user who gave it. */
  grant: z.enum(["client_credentials", "refresh_token"]).default("client_credentials"),
  refreshToken: secret,
  /** The sender of a mail that names none. */
  from: filledLine.regex(/^([^<>]*<[^\s@<>]+@[^\s@<>]+>|[^\s@<>,]+@[^\s@<>,]+)$/, inputRule("oneAddress")),
});
export type MailServer = z.output<typeof mailServerInput>;

export const sftpServerInput = z.object({
  ...destination,
  host: hostLike("sftp.example.com"),
  port: port.default(22),
  /** A fingerprint or public key. While it is empty nothing is sent, and the test shows the server's fingerprints. */
  hostKey: line.default(""),
  folder: line.default(""),
  username: filledLine,
  signIn: z.enum(["password", "key"]),
  /** With a private key, this is its passphrase. */
  password: secret,
  privateKey: z.string().trim().max(sftpLimits.privateKeyLength).default(""),
});
export type SftpServer = z.output<typeof sftpServerInput>;

export const mcpServerInput = z.object({
  ...destination,
  uri: webAddress,
  /** A path after the URI. */
  endpoint: line.regex(/^(?!\w+:\/\/)/, inputRule("urlPath")).default(""),
  authorization,
  headers,
  variables: z
    .array(z.object({ name: variableName, value: line, isSecret: z.boolean().default(false) }))
    .max(limits.variables)
    .refine(...uniqueBy((variable: { name: string }) => variable.name))
    .default([]),
});
export type McpServerSettings = z.output<typeof mcpServerInput>;

const offered = { name: z.string(), description: z.string() };

export const mcpOfferSchema = z.object({
  protocolVersion: z.string(),
  serverName: z.string(),
  tools: z.array(z.object({ ...offered, inputSchema: z.record(z.string(), z.unknown()) })),
  resources: z.array(z.object({ ...offered, uri: z.string() })),
  prompts: z.array(z.object({ ...offered, arguments: z.array(z.object({ name: z.string(), required: z.boolean() })) })),
});
export type McpOffer = z.output<typeof mcpOfferSchema>;

export interface McpServer extends McpServerSettings {
  offer: (McpOffer & { loadedAt: string }) | null;
  enabledTools: string[];
}

export const apiKeyInput = z.object({
  name: name.min(1, "Required"),
  subTenant: placement.subTenant,
  /** From this moment on the key is refused. */
  expiresAt: z.iso.datetime({ offset: true }).nullable().default(null),
});

export interface ApiKey extends z.output<typeof apiKeyInput> {
  id: string;
  /** The key's last characters. */
  ending: string;
  createdAt: string;
  createdBy: string;
  /** It lags by up to `integrationLimits.keyUseMs`. */
  lastUsedAt: string | null;
  status: "active" | "expiring" | "expired";
}

export const httpMethods = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

const longText = z.string().max(expressionLimits.length);

const anyStep = {
  /** Templates read the step's result as `$vars.<name>`. */
  name: variableName.refine((text) => text !== "process", inputRule("takenByProcess")),
  timeoutSeconds: z.int().min(1).max(limits.stepSeconds.max).default(limits.stepSeconds.default),
  onFailure: z.enum(["block", "continue"]).default("block"),
  /** JSON text: the result after a failure that does not block. */
  defaultValue: longText.trim().default(""),
};

/** `arguments`, `body` and `expression` are JSONata. `url`, header values and `prompt` are text with tags. */
export const stepInput = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("mcp"),
    ...anyStep,
    server: filledLine,
    tool: filledLine,
    arguments: longText.default(""),
  }),
  z.object({
    kind: z.literal("http"),
    ...anyStep,
    method: z.enum(httpMethods).default("GET"),
    url: filledLine,
    authorization,
    headers,
    body: longText.default(""),
  }),
  z.object({ kind: z.literal("function"), ...anyStep, expression: longText.regex(/\S/, "Required") }),
  z.object({
    kind: z.literal("prompt"),
    ...anyStep,
    prompt: longText.regex(/\S/, "Required"),
    answer: z.enum(["text", "json"]).default("text"),
  }),
]);
export type Step = z.output<typeof stepInput>;

const steps = z.array(stepInput).max(limits.steps).default([]);
const workflowPlace = { templateIdentifier: name.min(1), subTenant: placement.subTenant };

/** A save names the `basedOn` or the `revision` that was read. */
export const workflowInput = z.object({
  ...workflowPlace,
  ...placement,
  revision: z.int().default(0),
  basedOn: basedOnInput,
  before: steps,
  after: steps,
});
export type WorkflowSettings = z.output<typeof workflowInput>;

export interface WorkflowView extends Omit<WorkflowSettings, "basedOn">, Seen {
  canChange: boolean;
  hasModel: boolean;
  /** The MCP servers that its steps can name, each with its enabled tools. */
  servers: { identifier: string; tools: McpOffer["tools"] }[];
}

/** Each template with the names of the steps that a request of the main tenant, or of `?subTenant=`, would get. */
export interface WorkflowList {
  items: { templateIdentifier: string; inherited: boolean; before: string[]; after: string[] }[];
}

export interface Choices {
  subTenants: string[];
  testData: { id: number; name: string }[];
}

/** A test really runs the step, saved or not. `vars` is JSON text; `data` is that too, or the id of test data. */
export const stepTestInput = z.object({
  ...workflowPlace,
  step: stepInput,
  data: z.union([z.string(), z.int()]),
  vars: z.string(),
});

export interface StepFailure {
  /**
   * `tool`: an MCP tool's own `isError`. `status`: an HTTP status other than 2xx. `input`: the data gives no valid
   * request. `setup`: what the step names is gone, switched off or not allowed.
   */
  kind: "timeout" | "transport" | "protocol" | "tool" | "status" | "input" | "setup";
  message: string;
  said?: Said | undefined;
}

/** Holds no secret. `request` and `response` are text, cut with a mark where they are long. */
export interface StepLog {
  step: string;
  kind: Step["kind"];
  request: string | null;
  response: string | null;
  durationMs: number;
}

export interface StepTest {
  /** JSON text. After a failure it is the default value, or null if the step blocks. */
  value: string | null;
  failure: StepFailure | null;
  log: StepLog;
}

export type StepTestRequest = z.output<typeof stepTestInput>;
