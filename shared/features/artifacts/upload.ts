import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { artifactKinds, jsonType, mimeTypes } from "../../contracts/files.ts";
import { inputRule } from "../../contracts/input-rules.ts";
import { artifactLimits } from "../../contracts/limits.ts";
import { inField, say, sentences } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import { sha256Input } from "../../kernel/chunking.ts";
import { sha256 } from "../../kernel/ids.ts";
import { parseJson } from "../../kernel/json.ts";
import { holdsSecret } from "../../kernel/redaction.ts";
import type { Call } from "../../kernel/services.ts";
import { within } from "../../kernel/within.ts";
import { findPart, folderOf, putPart, readPart } from "./content.ts";
import { listOwnFiles } from "./list-files.ts";
import { loadArtifact, loadReady } from "./load-artifact.ts";
import { type Artifact, type FileRecord, files } from "./records.ts";
import { abandon, admitFile } from "./store-artifact.ts";

type StagedChunk = FileRecord["chunks"][number];

const readAtOnce = 32;

export const uploadInput = z.strictObject({
  fileName: z
    .string()
    .trim()
    .min(1)
    .max(artifactLimits.fileNameLength)
    .refine((name) => !/[\p{Cc}/\\]/u.test(name), inputRule("plainFileName")),
  mimeType: z.enum(mimeTypes),
  size: z
    .int()
    .min(1)
    .describe(`In bytes, at most ${formatBytes(artifactLimits.fileBytes)}.`),
  sha256: sha256Input.describe("Of the whole file, in hex."),
});

/** Base64 in, bytes out. */
export function chunkData(maxBytes: number): z.ZodType<Uint8Array, string> {
  return z
    .base64()
    .min(1)
    .meta({ pattern: undefined, contentEncoding: undefined })
    .transform((text, context) => {
      const bytes = Buffer.from(text, "base64");
      if (bytes.length <= maxBytes) return bytes;
      const message = inputRule("chunkAtMost", { size: formatBytes(maxBytes) });
      context.issues.push({ code: "too_big", origin: "file", maximum: maxBytes, input: text, message });
      return z.NEVER;
    });
}

export function beginUpload(call: Call, input: z.output<typeof uploadInput>, withheld = false): Promise<Artifact> {
  return admitFile(call, { ...input, withheld, origin: "upload", state: "receiving", pages: null });
}

/** For the browser: the unfinished upload of this very file, or else a new one in place of any of the same name. */
export async function continueUpload(call: Call, input: z.output<typeof uploadInput>): Promise<Artifact> {
  const earlier = (await listOwnFiles(call)).find(
    ({ state, fileName }) => state === "receiving" && fileName === input.fileName,
  );
  if (earlier?.sha256 === input.sha256 && earlier.size === input.size && earlier.mimeType === input.mimeType) {
    return earlier;
  }
  if (earlier) await abandon(call, earlier);
  return beginUpload(call, input, input.mimeType === jsonType);
}

export function receivedBytes({ state, size, chunks }: FileRecord): number {
  return state === "ready" ? size : chunks.reduce((sum, chunk) => sum + chunk.size, 0);
}

/** With the hash in its name, a rival's other bytes for the same offset cannot replace a chunk that was accepted. */
const partOf = (chunk: StagedChunk): string => `chunks/${chunk.offset}-${chunk.sha256}`;

/** False for a chunk that was received before. */
function isNext(file: FileRecord, chunk: StagedChunk): boolean {
  if (file.chunks.some((earlier) => partOf(earlier) === partOf(chunk))) return false;
  const next = receivedBytes(file);
  if (file.state !== "receiving") {
    throw new ImprimaturError("CONFLICT", say("uploadFinal"), say("createOtherFile"));
  }
  if (chunk.offset !== next) {
    const problem = chunk.offset > next ? "would leave a gap" : "already holds other bytes";
    throw new ImprimaturError("CONFLICT", `offset: ${chunk.offset} ${problem}.`, say("continueAt", { next }));
  }
  if (next + chunk.size > file.size) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      say("pastAnnouncedSize", { next: next + chunk.size, size: file.size }),
      say("sendNoMore"),
    );
  }
  if (file.chunks.length >= artifactLimits.uploadChunks) {
    throw new ImprimaturError(
      "LIMIT_EXCEEDED",
      say("manyChunks", { uploadChunks: artifactLimits.uploadChunks }),
      say("largerChunks"),
    );
  }
  return true;
}

export async function receiveChunk(call: Call, id: string, offset: number, bytes: Uint8Array): Promise<Artifact> {
  const artifact = await loadArtifact(call, id);
  const chunk = { offset, size: bytes.length, sha256: sha256(bytes) };
  if (artifact.state === "ready" && offset < artifact.size) {
    const stored = await readPart(call, artifact, "content", { start: offset, end: offset + chunk.size });
    if (sha256(stored) === chunk.sha256) return artifact;
  }
  if (!isNext(artifact, chunk)) return artifact;
  await putPart(call, artifact, partOf(chunk), bytes);
  return call.store.transact(async (transaction) => {
    const file = (await transaction.get(files, artifact)) ?? artifact;
    if (!isNext(file, chunk)) return { ...artifact, ...file };
    const grown = { ...artifact, chunks: [...file.chunks, chunk] };
    transaction.put(files, grown);
    return grown;
  });
}

/** Undefined when the chunks are gone, as they are once another call has finalised the file. */
async function assemble(call: Call, file: FileRecord): Promise<Uint8Array | undefined> {
  const parts: (Uint8Array | undefined)[] = [];
  for (let start = 0; start < file.chunks.length; start += readAtOnce) {
    const batch = file.chunks.slice(start, start + readAtOnce);
    parts.push(...(await Promise.all(batch.map((chunk) => findPart(call, file, partOf(chunk))))));
  }
  return parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined;
}

/** A file with the wrong hash or content could never become ready, so it is removed and its quota freed. */
async function verify(
  call: Call,
  file: FileRecord,
  bytes: Uint8Array,
): Promise<Pick<FileRecord, "pages" | "withheld">> {
  try {
    if (sha256(bytes) !== file.sha256) {
      throw new ImprimaturError(
        "INVALID_INPUT",
        inField("sha256", say("uploadDiffers", { sha256: file.sha256, bytes: sha256(bytes) })),
        say("hashAgain"),
      );
    }
    const { pages = null } = await call.documents.inspect({ bytes, kind: artifactKinds[file.mimeType] });
    return { pages, withheld: file.withheld && holdsSecret(parseJson(bytes, file.fileName)) };
  } catch (error) {
    if (!(error instanceof ImprimaturError)) throw error;
    await abandon(call, file);
    throw new ImprimaturError(error.code, error.said, sentences(error.saidNext, say("uploadRemoved")));
  }
}

export async function finalizeUpload(call: Call, id: string): Promise<Artifact> {
  const artifact = await loadArtifact(call, id);
  if (artifact.state !== "receiving") return loadReady(call, id);
  const received = receivedBytes(artifact);
  if (received < artifact.size) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      say("uploadShort", { size: `size: ${artifact.size}`, received }),
      say("uploadFrom", { received }),
    );
  }
  const bytes = await assemble(call, artifact);
  if (!bytes) return loadReady(call, id);
  const found = await verify(call, artifact, bytes);
  await putPart(call, artifact, "content", bytes);
  const ready = await call.store.transact(async (transaction) => {
    const current = await loadArtifact(within(call, transaction), id);
    const finalised: Artifact = { ...current, state: "ready", chunks: [], ...found };
    transaction.put(files, finalised);
    return finalised;
  });
  await call.temporary.removeFolder(`${folderOf(artifact)}/chunks`);
  return ready;
}
