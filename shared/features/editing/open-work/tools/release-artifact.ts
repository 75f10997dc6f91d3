import * as z from "zod";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import { artifactIdInput, transferringFiles } from "../../../artifacts/index.ts";
import { releaseFile } from "../discard.ts";

export const releaseArtifact = defineTool({
  name: "release_artifact",
  description:
    "Removes a temporary file and all that was made from it, and frees their quota. For a file of an earlier connection it also closes that file's edit; released is false if another edit still uses the file. An undecided proposal that rests on the file becomes stale. Stored templates are not touched.",
  effect: "discard",
  requires: transferringFiles,
  input: z.strictObject({ artifactId: artifactIdInput }),
  output: z.object({ released: z.boolean(), removedFiles: z.int(), freedBytes: z.int() }),
  run: ({ artifactId }, call) => releaseFile(call, artifactId),
});
