import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import type { Owner } from "../../kernel/access.ts";
import type { Services } from "../../kernel/services.ts";

/** A change set or a check. Each keeps its files in a folder of its own, outside the user's quota of artifacts. */
export type WorkRef = Owner & { id: string };

export const workFolder = ({ tenantId, userId, id }: WorkRef): string => `${tenantId}/${userId}/${id}`;

export function putWorkFile({ temporary }: Services, work: WorkRef, name: string, bytes: Uint8Array): Promise<void> {
  return temporary.put(`${workFolder(work)}/${name}`, bytes);
}

export function findWorkFile({ temporary }: Services, work: WorkRef, name: string): Promise<Uint8Array | undefined> {
  return temporary.get(`${workFolder(work)}/${name}`);
}

export async function readWorkFile(services: Services, work: WorkRef, name: string): Promise<Uint8Array> {
  const bytes = await findWorkFile(services, work, name);
  if (bytes) return bytes;
  throw new ImprimaturError("RESOURCE_EXPIRED", say("checkFileEnded", { id: work.id }), say("checkAgain"));
}

export function removeWorkFiles({ temporary }: Services, work: WorkRef, folder?: string): Promise<void> {
  return temporary.removeFolder(folder ? `${workFolder(work)}/${folder}` : workFolder(work));
}

/** Fields and files that are not stored yet lie under this name. */
export const contentFile = (sha256: string): string => `contents/${sha256}`;

/** The services as they would be with the work's contents in permanent storage, each read when it is needed. */
export function withContentsOf<Given extends Services>(services: Given, work: WorkRef): Given {
  const get = async (key: string): Promise<Uint8Array | undefined> =>
    (await services.permanent.get(key)) ??
    findWorkFile(services, work, contentFile(key.slice(key.lastIndexOf("/") + 1)));
  return { ...services, permanent: { ...services.permanent, get } };
}
