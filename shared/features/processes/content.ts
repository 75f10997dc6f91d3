import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { sha256 } from "../../kernel/ids.ts";
import { allEnded } from "../../kernel/promises.ts";
import type { BusinessServices, Services } from "../../kernel/services.ts";
import type { PutOptions } from "../../ports/blobs.ts";
import type { Process, ProcessRef } from "./records.ts";

const folderOf = ({ tenantId, id }: ProcessRef): string => `${tenantId}/processes/${id}`;

const keyOf = (process: ProcessRef, hash: string): string => `${folderOf(process)}/${hash}`;

const beforeRecord: PutOptions = { precedesRecord: true };

/** Work that has a desk keeps there the content that it makes and the JSON that it reads, both by their keys. */
export interface AtDesk {
  desk?: { known: Map<string, Uint8Array>; unstored: Map<string, Uint8Array> };
}

/** From here on no content is stored until `storeFromDesk`. What an earlier desk knows, the new one knows too. */
export function withDesk<Given extends Services & AtDesk>(services: Given): Given & AtDesk {
  return { ...services, desk: { known: services.desk?.known ?? new Map(), unstored: new Map() } };
}

/** Must end before a record names any of that content. */
export async function storeFromDesk({ permanent, desk }: BusinessServices & AtDesk): Promise<void> {
  await allEnded([...(desk?.unstored ?? [])].map(([key, bytes]) => permanent.put(key, bytes, beforeRecord)));
}

/** Content is named by its hash, which is given back. So a worker that has lost its lease overwrites nothing. */
export async function putProcessContent(
  { permanent, desk }: BusinessServices & AtDesk,
  process: ProcessRef,
  content: Uint8Array | string,
): Promise<string> {
  const hash = sha256(content);
  const [key, bytes] = [keyOf(process, hash), typeof content === "string" ? Buffer.from(content) : content];
  if (desk) for (const held of [desk.known, desk.unstored]) held.set(key, bytes);
  else await permanent.put(key, bytes, beforeRecord);
  return hash;
}

export async function readProcessContent(
  { permanent, desk }: Services & AtDesk,
  process: ProcessRef,
  hash: string,
): Promise<Uint8Array> {
  const key = keyOf(process, hash);
  const bytes = desk?.known.get(key) ?? (await permanent.get(key));
  if (!bytes) throw erased(process);
  return bytes;
}

export function deleteProcessContent({ permanent }: BusinessServices, process: ProcessRef): Promise<void> {
  return permanent.removeFolder(folderOf(process));
}

/** A part of a process's content that can be deleted before the rest. */
export interface ContentFolder {
  /** Gives the hash that names the content. */
  put(content: Uint8Array | string): Promise<string>;
  read(hash: string, range?: { start: number; end: number }): Promise<Uint8Array>;
  remove(hash: string): Promise<void>;
  clear(): Promise<void>;
}

export function contentFolder({ permanent }: BusinessServices, process: ProcessRef, name: string): ContentFolder {
  const folder = `${folderOf(process)}/${name}`;
  return {
    async put(content) {
      const hash = sha256(content);
      await permanent.put(`${folder}/${hash}`, typeof content === "string" ? Buffer.from(content) : content);
      return hash;
    },
    async read(hash, range) {
      const bytes = await permanent.get(`${folder}/${hash}`, range);
      if (!bytes) throw erased(process);
      return bytes;
    },
    remove: (hash) => permanent.remove(`${folder}/${hash}`),
    clear: () => permanent.removeFolder(folder),
  };
}

export function erased({ id }: ProcessRef): ImprimaturError {
  return new ImprimaturError("RESOURCE_EXPIRED", say("contentErased", { number: id }), say("lookInArchive"));
}

function lacks(process: Process, what: string): ImprimaturError {
  if (process.anonymized) return erased(process);
  return new ImprimaturError("NOT_FOUND", say("processLacks", { id: process.id, what }), say("checkTypeAndState"));
}

/** Gives one part of a process as JSON text. */
export async function readProcessPart(
  services: Services & AtDesk,
  process: Process,
  part: keyof Process["parts"],
): Promise<string> {
  const hash = process.parts[part];
  if (!hash) throw lacks(process, part === "mail" ? "composed mail" : "payload");
  const bytes = await readProcessContent(services, process, hash);
  services.desk?.known.set(keyOf(process, hash), bytes);
  return Buffer.from(bytes).toString();
}

/** A request's payload is its data as it was posted; the others' is what the mappings made of it. */
export function readPayload(services: Services, process: Process): Promise<string> {
  return readProcessPart(services, process, process.type === "rendering_request" ? "posted" : "data");
}

export type ProcessFile = NonNullable<Process["file"]> & { bytes: Uint8Array };

export async function readProcessFile(services: Services, process: Process): Promise<ProcessFile> {
  if (!process.file) throw lacks(process, "file");
  return { ...process.file, bytes: await readProcessContent(services, process, process.file.sha256) };
}

/** A process's file without its password, if it has one. It is for drawing its pages, and is never delivered. */
export async function readUnlocked(services: Services, process: Process): Promise<Uint8Array> {
  const { unlocked } = process.parts;
  return unlocked ? readProcessContent(services, process, unlocked) : (await readProcessFile(services, process)).bytes;
}

export async function putFile(
  services: BusinessServices,
  process: ProcessRef,
  { bytes, ...file }: Omit<ProcessFile, "size" | "sha256">,
): Promise<NonNullable<Process["file"]>> {
  return { ...file, size: bytes.length, sha256: await putProcessContent(services, process, bytes) };
}
