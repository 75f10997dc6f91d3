import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { artifactKinds } from "../../../contracts/files.ts";
import { chunkInput, chunkOutput, readChunk } from "../../../kernel/chunking.ts";
import { defineTool } from "../../../kernel/tools/tool.ts";
import { contentOf } from "../content.ts";
import { loadReady } from "../load-artifact.ts";
import { artifactIdInput, linkOutput, linkTo, transferringFiles } from "../views.ts";

export const readArtifactChunk = defineTool({
  name: "read_artifact_chunk",
  description:
    'Reads a file in chunks of Base64, for programs; a JSON file also as text, with encoding "utf8". To hand a file to the user, give its browserUrl.',
  effect: "read",
  requires: transferringFiles,
  carries: "chunk",
  input: z.strictObject({ artifactId: artifactIdInput, ...chunkInput }),
  output: chunkOutput.extend(linkOutput.shape),
  async run(input, call) {
    const artifact = await loadReady(call, input.artifactId);
    if (artifact.withheld) {
      throw new ImprimaturError(
        "ACCESS_DENIED",
        `${artifact.fileName} holds a secret, such as a password, so its bytes are not given out.`,
        "Pass it as testDataArtifactId or fieldsArtifactId. The edit's context or the proposal then shows all the rest.",
      );
    }
    const refuse = (what: string): never => {
      throw new ImprimaturError(
        "INVALID_INPUT",
        `encoding: ${artifact.fileName} is not ${what}.`,
        "Leave encoding out.",
      );
    };
    const kind = artifactKinds[artifact.mimeType];
    if (input.encoding === "utf8" && !["json", "xml", "csv", "text"].includes(kind)) refuse("text");
    const chunk = await readChunk(contentOf(call, artifact), input);
    if (kind === "csv" && /[\0\ufffd]/.test(chunk.text ?? "")) refuse("UTF-8");
    return { ...chunk, ...linkTo(call.origin, artifact) };
  },
});
