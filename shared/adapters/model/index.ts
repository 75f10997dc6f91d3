import * as z from "zod";
import { integrationLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { CallFailure } from "../../ports/call-failure.ts";
import type { Model } from "../../ports/model.ts";
import { createOutboundHttp } from "../outbound/index.ts";

export interface CompatibleEndpoint {
  name: string;
  /** What stands before `/chat/completions`. */
  url: string;
  apiKey?: string | undefined;
}

const choice = z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() });
const completion = z.object({ choices: z.tuple([choice], choice) });
const refusal = z.object({ error: z.object({ message: z.string(), param: z.string().nullish() }) });

/** The operator chose this address, which is often a model on the same machine. */
const http = createOutboundHttp(() => true);

function readJson(body: Uint8Array): unknown {
  try {
    return JSON.parse(Buffer.from(body).toString());
  } catch {
    return undefined;
  }
}

/** Any endpoint that speaks OpenAI's Chat Completions. */
export function createCompatibleModel({ name, url, apiKey }: CompatibleEndpoint): Model {
  const address = new URL(url);
  address.pathname = `${address.pathname.replace(/\/(chat\/completions\/?)?$/, "")}/chat/completions`;
  // Every compatible server knows the older name; OpenAI's reasoning models insist on the newer.
  let limitName = "max_tokens";

  const ask: Model["ask"] = async (question) => {
    const { instructions, prompt, maxTokens, timeoutMs } = question;
    const messages = [
      ...(instructions ? [{ role: "system", content: instructions }] : []),
      { role: "user", content: prompt },
    ];
    const usedName = limitName;
    const { status, body } = await http.send({
      url: address.href,
      method: "POST",
      headers: { "Content-Type": "application/json", ...(apiKey && { Authorization: `Bearer ${apiKey}` }) },
      body: Buffer.from(JSON.stringify({ model: name, messages, [usedName]: maxTokens })),
      timeoutMs,
      maxResponseBytes: integrationLimits.answerBytes,
    });
    const answer = readJson(body);
    if (status !== 200) {
      const error = refusal.safeParse(answer).data?.error;
      if (error?.param === "max_tokens" && usedName === "max_tokens") {
        limitName = "max_completion_tokens";
        return ask(question);
      }
      // The words of a refused sign-in tend to quote the key.
      const detail = error && status !== 401 ? `: ${error.message.slice(0, integrationLimits.quotedLength)}` : ".";
      throw new CallFailure("protocol", say("modelAnswer", { status, detail }));
    }
    const [first] = completion.safeParse(answer).data?.choices ?? [];
    if (!first) throw new CallFailure("protocol", say("noCompletion"));
    if (first.finish_reason === "content_filter") throw new CallFailure("protocol", say("modelFiltered"));
    return { text: first.message.content ?? "", complete: first.finish_reason !== "length" };
  };
  return { name, ask };
}
