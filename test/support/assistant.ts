import { createHash } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "vitest";

export const sha256 = (bytes: Uint8Array | string) => createHash("sha256").update(bytes).digest("hex");

/** Drives the tools through any official SDK client that is connected. */
export function assistantOn(client: Pick<Client, "callTool">) {
  async function attempt(name: string, input: object) {
    const { isError, content } = await client.callTool({ name, arguments: { ...input } });
    const [text, image] = content;
    const result = JSON.parse(text.text);
    // The codes of messages are for the browser. They would take an assistant's room, and are not redacted.
    expect(text.text, name).not.toMatch(/"said(?:[A-Z]\w+)?":|"separator":|\[object Object]/);
    return { isError, result: image ? { ...result, png: Buffer.from(image.data, "base64") } : result };
  }

  /** Gives the result of a call that must succeed. An image is its `png`. */
  async function call(name: string, input: object = {}) {
    const { isError, result } = await attempt(name, input);
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(result)}`);
    return result;
  }

  return {
    call,
    attempt,
    /** Gives the error of a call that must fail. */
    async refused(name: string, input: object = {}) {
      const { isError, result } = await attempt(name, input);
      expect(isError, JSON.stringify(result)).toBe(true);
      expect(result.nextStep).not.toBe("");
      return result;
    },
    /** Joins the chunks of a tool's content. */
    async read(name: string, input: object) {
      const parts: Buffer[] = [];
      let position = { offset: 0 };
      for (;;) {
        const chunk = await call(name, { ...input, ...position });
        parts.push(chunk.text === undefined ? Buffer.from(chunk.dataBase64, "base64") : Buffer.from(chunk.text));
        if (chunk.nextOffset !== null) position = { offset: chunk.nextOffset, sha256: chunk.sha256 };
        else {
          expect(sha256(Buffer.concat(parts))).toBe(chunk.sha256);
          return Buffer.concat(parts);
        }
      }
    },
    async readJson(name: string, input: object) {
      return JSON.parse((await this.read(name, { ...input, encoding: "utf8" })).toString());
    },
    /** Sends every byte, and leaves finalising to the caller. */
    async send(bytes: Uint8Array, mimeType: string, announced: object = {}): Promise<string> {
      const file = { fileName: "upload", mimeType, size: bytes.length, sha256: sha256(bytes), ...announced };
      const { artifactId, chunkBytes } = await call("create_artifact", file);
      for (let offset = 0; offset < bytes.length; offset += chunkBytes) {
        const dataBase64 = Buffer.from(bytes.subarray(offset, offset + chunkBytes)).toString("base64");
        await call("upload_artifact_chunk", { artifactId, offset, dataBase64 });
      }
      return artifactId;
    },
    async upload(bytes: Uint8Array, mimeType: string, announced?: object): Promise<string> {
      const artifactId = await this.send(bytes, mimeType, announced);
      await call("finalize_artifact", { artifactId });
      return artifactId;
    },
    async idOf(entityType: string, identifier: string): Promise<number> {
      return (await call("list_entities", { entityType, identifier })).items[0].id;
    },
    quota: async () => (await call("get_artifact_status")).quota,
  };
}

export type Assistant = ReturnType<typeof assistantOn>;

export async function connectAssistant(url: string, token: string) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: "auto" } });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", url), { requestInit }));
  return { client, token, ...assistantOn(client) };
}
