import type { FilePlace, FileView, UploadStart } from "../../../shared/contracts/app/files.ts";
import { type MimeType, mimeTypes } from "../../../shared/contracts/files.ts";
import { artifactLimits } from "../../../shared/contracts/limits.ts";
import { MINUTE } from "../../../shared/contracts/units.ts";
import { api, apiBlob } from "../api/index.ts";
import { typeOf } from "./file-types.ts";

/** What the browser's own checks found. */
export class FileProblem extends Error {
  constructor(readonly problem: "empty" | "tooLarge" | "wrongType" | "unreadable" | "damaged") {
    super(problem);
  }
}

export async function sha256Of(content: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A copy in memory, so that saving the file again meanwhile cannot mix two states of it. */
async function snapshot(file: File): Promise<Blob> {
  if (file.size === 0) throw new FileProblem("empty");
  if (file.size > artifactLimits.fileBytes) throw new FileProblem("tooLarge");
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) throw new FileProblem("unreadable");
  return new Blob([bytes]);
}

interface UploadOptions {
  /** By default every type that the server takes. */
  accept?: readonly MimeType[] | undefined;
  /** Pauses the upload. Uploading the same file again continues it. */
  signal?: AbortSignal;
  onProgress?: (file: FileView) => void;
}

/** Gives the finalised file. */
export async function uploadFile(place: FilePlace, file: File, options: UploadOptions = {}): Promise<FileView> {
  const { accept = mimeTypes, signal, onProgress } = options;
  const mimeType = typeOf(file.name, accept);
  if (!mimeType) throw new FileProblem("wrongType");
  const content = await snapshot(file);
  const start: UploadStart = { fileName: file.name, mimeType, size: content.size, sha256: await sha256Of(content) };
  let upload = await api(`POST ${place.path}`, { params: place, body: start });
  const params = { ...place, id: upload.artifactId };
  onProgress?.(upload);
  while (upload.receivedBytes < start.size) {
    // A chunk under way is let through, so that the server's offset stands still once the upload has paused.
    signal?.throwIfAborted();
    const offset = upload.receivedBytes;
    const chunk = content.slice(offset, offset + artifactLimits.browserChunkBytes);
    upload = await api(`PUT ${place.path}/:id/chunks/:offset`, { params: { ...params, offset }, body: chunk });
    onProgress?.(upload);
  }
  const stored = await api(`POST ${place.path}/:id/finalize`, { params });
  if (stored.size !== start.size || stored.sha256 !== start.sha256) throw new FileProblem("damaged");
  return stored;
}

export function saveFile(content: Blob, fileName: string): void {
  // Of this type, the browser never shows it as a page of this origin.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), MINUTE);
}

/** Saves the file only once its size and SHA-256 are right. */
export async function downloadInChunks(
  file: Pick<FileView, "fileName" | "size" | "sha256">,
  readChunk: (offset: number, length: number) => Promise<Blob>,
): Promise<void> {
  const { browserChunkBytes } = artifactLimits;
  const chunks: Blob[] = [];
  // A print file can have a thousand chunks, which must not all be asked for at once.
  const atOnce = 8;
  for (let start = 0; start < file.size; start += atOnce * browserChunkBytes) {
    const offsets = Array.from({ length: atOnce }, (_, index) => start + index * browserChunkBytes);
    chunks.push(
      ...(await Promise.all(
        offsets.filter((offset) => offset < file.size).map((offset) => readChunk(offset, browserChunkBytes)),
      )),
    );
  }
  const content = new Blob(chunks);
  if (content.size !== file.size || (await sha256Of(content)) !== file.sha256) throw new FileProblem("damaged");
  saveFile(content, file.fileName);
}

export async function downloadFile(place: FilePlace, artifactId: string): Promise<void> {
  const params = { ...place, id: artifactId };
  await downloadInChunks(await api(`GET ${place.path}/:id`, { params }), (offset) =>
    apiBlob(`GET ${place.path}/:id/chunks/:offset`, { params: { ...params, offset } }),
  );
}

export async function deleteFile(place: FilePlace, artifactId: string): Promise<void> {
  await api(`DELETE ${place.path}/:id`, { params: { ...place, id: artifactId } });
}
