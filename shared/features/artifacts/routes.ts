import * as z from "zod";
import type { FileList, FileView, UploadStart } from "../../contracts/app/files.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { artifactLimits } from "../../contracts/limits.ts";
import { inField, say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import type { RouteRequest, Routes } from "../../kernel/http/app-routes.ts";
import { bytesResponse, pngResponse } from "../../kernel/http/byte-responses.ts";
import { parseInput } from "../../kernel/parse-input.ts";
import type { Call } from "../../kernel/services.ts";
import { contentOf } from "./content.ts";
import { drawArtifactPage } from "./draw-page.ts";
import { asHolder } from "./holder.ts";
import { readLedger } from "./ledger.ts";
import { listOwnFiles } from "./list-files.ts";
import { loadArtifact, loadReady } from "./load-artifact.ts";
import type { Artifact } from "./records.ts";
import { continueUpload, finalizeUpload, receiveChunk, uploadInput } from "./upload.ts";
import { viewInBrowser } from "./views.ts";

const chunkAddress = z.object({ id: z.string(), offset: z.coerce.number().int().min(0) });
const pageAddress = z.object({ id: z.string(), page: z.coerce.number().int().min(1) });

/** Without a connection's id, the files are the session's own. */
type Place = { connectionId?: string };
type FileRequest<Param extends string = never> = RouteRequest<Param> & { params: Place };

const holder = ({ call, params }: Pick<FileRequest, "call" | "params">): Promise<Call> =>
  asHolder(call, params.connectionId);

async function chunkBody({ http }: Pick<RouteRequest, "http">): Promise<Uint8Array> {
  const bytes = new Uint8Array(await http.req.arrayBuffer());
  const { browserChunkBytes } = artifactLimits;
  if (bytes.length > 0 && bytes.length <= browserChunkBytes) return bytes;
  throw new ImprimaturError(
    bytes.length === 0 ? "INVALID_INPUT" : "LIMIT_EXCEEDED",
    say("chunkSize", { size: formatBytes(browserChunkBytes) }),
    say("sendThatSize"),
  );
}

async function chunkResponse(call: Call, file: Artifact, offset: number): Promise<Response> {
  if (offset >= file.size) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("offset", say("pastFileEnd", { size: file.size })),
      say("askEarlier"),
    );
  }
  const bytes = await contentOf(call, file).read({ start: offset, end: offset + artifactLimits.browserChunkBytes });
  return bytesResponse(bytes);
}

async function list(request: FileRequest): Promise<FileList> {
  const call = await holder(request);
  return {
    connectionName: call.actor.connection?.name ?? null,
    items: (await listOwnFiles(call)).map(viewInBrowser),
    quota: (await readLedger(call.store, call.actor, call.clock.now())).quota,
  };
}

async function begin(request: RouteRequest<never, never, UploadStart>): Promise<FileView> {
  return viewInBrowser(await continueUpload(await holder(request), await request.body(uploadInput)));
}

async function view(request: FileRequest<"id">): Promise<FileView> {
  return viewInBrowser(await loadArtifact(await holder(request), request.params.id));
}

async function receive(request: RouteRequest<"id" | "offset", never, Blob> & { params: Place }): Promise<FileView> {
  const { id, offset } = parseInput(chunkAddress, request.params);
  const bytes = await chunkBody(request);
  return viewInBrowser(await receiveChunk(await holder(request), id, offset, bytes));
}

async function finalize(request: FileRequest<"id">): Promise<FileView> {
  return viewInBrowser(await finalizeUpload(await holder(request), request.params.id));
}

async function readChunk(request: FileRequest<"id" | "offset">): Promise<Response> {
  const { id, offset } = parseInput(chunkAddress, request.params);
  const call = await holder(request);
  return chunkResponse(call, await loadReady(call, id), offset);
}

async function draw(request: FileRequest<"id" | "page">): Promise<Response> {
  const { id, page } = parseInput(pageAddress, request.params);
  const call = await holder(request);
  const pdf = await loadReady(call, id, { field: "id", kinds: ["pdf"] });
  return pngResponse((await drawArtifactPage(call, pdf, page)).png);
}

/** Removing a file is among the routes of open work, because it concerns edits, which build on files. */
export const fileRoutes = {
  "GET /files": list,
  "POST /files": begin,
  "GET /files/:id": view,
  "PUT /files/:id/chunks/:offset": receive,
  "POST /files/:id/finalize": finalize,
  "GET /files/:id/chunks/:offset": readChunk,
  "GET /files/:id/pages/:page": draw,
  "GET /connections/:connectionId/files": list,
  "POST /connections/:connectionId/files": begin,
  "GET /connections/:connectionId/files/:id": view,
  "PUT /connections/:connectionId/files/:id/chunks/:offset": receive,
  "POST /connections/:connectionId/files/:id/finalize": finalize,
  "GET /connections/:connectionId/files/:id/chunks/:offset": readChunk,
  "GET /connections/:connectionId/files/:id/pages/:page": draw,
} satisfies Routes;
