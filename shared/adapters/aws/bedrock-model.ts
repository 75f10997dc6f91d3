import { BedrockRuntimeClient, BedrockRuntimeServiceException, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";
import { say } from "../../contracts/said.ts";
import { SECOND } from "../../contracts/units.ts";
import { CallFailure } from "../../ports/call-failure.ts";
import type { Model } from "../../ports/model.ts";

/** `name` is a model id or an inference profile. Region and credentials are the SDK's own defaults. */
export function createBedrockModel(name: string): Model {
  const client = new BedrockRuntimeClient();
  return {
    name,
    async ask({ instructions, prompt, maxTokens, timeoutMs }) {
      const abortSignal = AbortSignal.timeout(timeoutMs);
      const command = new ConverseCommand({
        modelId: name,
        system: instructions ? [{ text: instructions }] : undefined,
        messages: [{ role: "user", content: [{ text: prompt }] }],
        inferenceConfig: { maxTokens },
      });
      const { output, stopReason } = await client.send(command, { abortSignal }).catch((error: Error) => {
        if (abortSignal.aborted) throw new CallFailure("timeout", say("noAnswer", { seconds: timeoutMs / SECOND }));
        const kind = error instanceof BedrockRuntimeServiceException ? "protocol" : "transport";
        throw new CallFailure(kind, say("bedrockFailed", { name: error.name, detail: error.message }));
      });
      if (stopReason && !["end_turn", "stop_sequence", "max_tokens"].includes(stopReason)) {
        throw new CallFailure("protocol", say("bedrockStopped", { stopReason }));
      }
      const blocks = output?.message?.content ?? [];
      return { text: blocks.map(({ text = "" }) => text).join(""), complete: stopReason !== "max_tokens" };
    },
  };
}
